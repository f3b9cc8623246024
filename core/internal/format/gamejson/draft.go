package gamejson

// This file shows these resources for changing: their nodes, and each node's form.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

// longestNode is the most bytes of plain JSON that one node shows. The containers in a longer one are nodes too.
const longestNode = 8 << 10

type draft struct {
	*document
	game  *jsontree.Value
	nodes []node
}

// spot is a place, with what the draft and the game have there. Either may be nil.
type spot struct {
	place       []string
	value, game *jsontree.Value
}

type node struct {
	codec.Node
	spot
	// isDivided is true if the containers in it are nodes of their own.
	isDivided bool
}

func openDraft(r, game codec.Resource) (codec.Draft, error) {
	d, err := open(r)
	if err != nil {
		return nil, err
	}
	if d.form == index {
		return nil, codec.Refuse("Edit the resources that it lists.", "it is an index, which is not edited as JSON")
	}
	result := &draft{document: d, game: d.root.Clone()}
	// The project may have replaced a resource that holds something else.
	if original, err := open(game); err == nil && original.form == d.form {
		result.game = original.root
	}
	whole := spot{nil, d.root, result.game}
	if d.form == plain {
		result.divide(whole, "The whole file", 0)
	} else {
		result.listItems(whole)
	}
	if len(result.nodes) > codec.MaxItems {
		return nil, codec.TooMany(codec.MaxItems, "item")
	}
	return result, nil
}

// either is the draft's value, or else the game's.
func (s spot) either() *jsontree.Value { return cmp.Or(s.value, s.game) }

func (s spot) name() string { return s.place[len(s.place)-1] }

// inside lists the members or items of both containers. Those that only the game has come last.
func (s spot) inside() (all []spot) {
	add := func(name string, value, game *jsontree.Value) {
		all = append(all, spot{append(slices.Clip(s.place), name), value, game})
	}
	for name, member := range s.value.Members() {
		add(name, member, s.game.Get(name))
	}
	for name, member := range s.game.Members() {
		if s.value.Get(name) == nil {
			add(name, nil, member)
		}
	}
	for i := range max(len(s.value.Items()), len(s.game.Items())) {
		add(strconv.Itoa(i), s.value.Item(i), s.game.Item(i))
	}
	return all
}

func isContainer(value *jsontree.Value) bool {
	return value.Kind() == jsontree.Object || value.Kind() == jsontree.List
}

// isBranch reports whether what is inside gets fields of its own. A list of plain values is one field.
func (s spot) isBranch() bool {
	if s.value.Kind() != s.game.Kind() || !isContainer(s.value) || len(s.place) > jsontree.MaxDepth {
		return false
	}
	if s.value.Kind() == jsontree.List {
		return slices.ContainsFunc(s.value.Items(), isContainer) || slices.ContainsFunc(s.game.Items(), isContainer)
	}
	return s.value.Len()+s.game.Len() > 0
}

func (d *draft) listItems(whole spot) {
	for _, item := range whole.inside() {
		n := codec.Node{Key: item.name(), Label: item.name(), Mark: codec.MarkOf(item.value, item.game)}
		if title := titleOf(item.either()); title != "" {
			n.Label, n.Note = title, item.name()
		}
		d.nodes = append(d.nodes, node{Node: n, spot: item})
	}
}

func (d *draft) divide(s spot, label string, depth int) {
	const deepest = 32
	n := node{spot: s, Node: codec.Node{
		Key: keyOf(s.place), Label: label, Note: cmp.Or(titleOf(s.either()), s.either().Peek("Id").Text()),
		Depth: depth, Mark: codec.MarkOf(s.value, s.game),
	}}
	// The game's size decides, so that an edit does not rearrange the tree.
	n.isDivided = depth < deepest && len(s.game.Append(nil)) > longestNode && s.isBranch()
	d.nodes = append(d.nodes, n)
	if !n.isDivided {
		return
	}
	for _, part := range s.inside() {
		if isContainer(part.either()) && len(d.nodes) <= codec.MaxItems {
			d.divide(part, part.name(), depth+1)
		}
	}
}

// keyOf is never empty, since an act with no field is one on the node.
func keyOf(place []string) string { return "#" + jsontree.Pointer(place) }

func (d *draft) Outline() *codec.Outline {
	o := &codec.Outline{Nodes: make([]codec.Node, len(d.nodes))}
	for i, n := range d.nodes {
		o.Nodes[i] = n.Node
	}
	o.Searched = func(i int) string {
		n := d.nodes[i]
		if !n.isDivided {
			return string(n.either().Append(nil))
		}
		var text strings.Builder
		for _, f := range n.fields() {
			text.WriteString(f.name() + " " + f.either().String() + "\n")
		}
		return text.String()
	}
	return o
}

func (d *draft) find(key string) (node, bool) {
	at := slices.IndexFunc(d.nodes, func(n node) bool { return n.Key == key })
	if at < 0 {
		return node{}, false
	}
	return d.nodes[at], true
}

// walk visits all that a node shows, from the outside in. A node that is new is compared with itself.
func (n node) walk(visit func(s spot, isField bool)) {
	var enter func(s spot, isTop bool)
	enter = func(s spot, isTop bool) {
		if !isTop && n.isDivided && isContainer(s.either()) {
			return
		}
		visit(s, !s.isBranch())
		if s.isBranch() {
			for _, part := range s.inside() {
				enter(part, false)
			}
		}
	}
	if n.value != nil {
		enter(spot{n.place, n.value, cmp.Or(n.game, n.value)}, true)
	}
}

func (n node) fields() (fields []spot) {
	n.walk(func(s spot, isField bool) {
		if isField {
			fields = append(fields, s)
		}
	})
	return fields
}

// objects lists the places in a node that can take a new field.
func (n node) objects() (objects []spot) {
	n.walk(func(s spot, _ bool) {
		if s.value.Kind() == jsontree.Object {
			objects = append(objects, s)
		}
	})
	return objects
}

// nameOf spells a place inside the node.
func (n node) nameOf(s spot) string {
	return cmp.Or(strings.Join(s.place[len(n.place):], " › "), n.Label)
}

func (d *draft) Form(key string) codec.NodeForm {
	n, found := d.find(key)
	if !found {
		return codec.NodeForm{}
	}
	form := codec.NodeForm{Label: n.Label, Mark: n.Mark, Offers: d.offers(n)}
	for _, f := range n.fields() {
		input := codec.FormField{Key: keyOf(f.place), Name: n.nameOf(f), Mark: codec.MarkOf(f.value, f.game)}
		if input.Mark != "" && f.game != nil {
			input.Was = controlOf(f.game, nil).Shown()
		}
		switch {
		case d.isID(f):
			input.Text, input.Note = f.either().Text(), "To get another ID, duplicate the item."
		case f.value != nil:
			input.Control = new(controlOf(f.value, f.game))
			input.Removable = len(f.place) > len(n.place) && d.canRemove(f)
		}
		form.Inputs = append(form.Inputs, input)
	}
	return form
}

func (d *draft) isID(s spot) bool {
	return d.form != plain && len(s.place) == 2 && s.name() == d.form.idKey()
}

// canRemove allows only the last item of a list to be removed, since the items after any other would count as changed.
func (d *draft) canRemove(s spot) bool {
	if len(s.place) == 0 {
		return false
	}
	holder := d.root.Follow(s.place[:len(s.place)-1])
	return holder.Kind() == jsontree.Object || s.name() == strconv.Itoa(holder.Len()-1)
}

// controlOf gives a list of plain values a control for each. Its new items are like its last, or like the game's.
func controlOf(value, game *jsontree.Value) codec.Control {
	if value.Kind() != jsontree.List || value.Len() > codec.MostItems ||
		slices.ContainsFunc(value.Items(), isContainer) {
		return codec.ControlOf(value)
	}
	list := codec.Control{Kind: codec.ListControl, Item: &codec.Control{Kind: codec.TextControl}}
	for _, item := range value.Items() {
		list.Parts = append(list.Parts, codec.ControlOf(item))
	}
	if like := cmp.Or(value.Item(value.Len()-1), game.Item(0)); like != nil && like.Kind() != jsontree.String {
		list.Item = new(codec.ControlOf(like))
	}
	return list
}

func (d *draft) EditsFrom(older codec.Resource) ([]codec.Edit, rrid.ID, error) {
	before, err := open(older)
	if err != nil {
		return nil, 0, err
	}
	found := &differences{idKey: d.form.idKey()}
	if d.form != plain {
		found.items = d.root
	}
	EachDifference(nil, before.root, d.root, found.add)
	return found.edits, 0, nil
}
