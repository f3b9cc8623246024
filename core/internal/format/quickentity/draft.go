package quickentity

// This file shows an entity tree for changing: its nodes, and each node's form.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
)

type draft struct {
	*Document
	game *Document
}

func openDraft(r, game codec.Resource) (codec.Draft, error) {
	if r.Type != "TEMP" {
		return nil, codec.Refuse("Choose the TEMP that refers to it.", "a blueprint is edited together with its TEMP")
	}
	if layout := entity.LayoutOf(r); layout != nil && layout != entity.Hitman3 {
		return nil, codec.Refuse("You can still replace all its bytes in the Build tab.",
			"it is another game's entity, and Packice writes only Hitman 3's")
	}
	d, err := Read(r)
	if err != nil {
		return nil, err
	}
	original, err := Read(game)
	if err != nil {
		// The project has replaced a resource that cannot be read, so there is nothing else to compare with.
		original, err = Read(r)
	}
	return &draft{d, original}, err
}

func (d *draft) EditsFrom(older codec.Resource) (edits []codec.Edit, with rrid.ID, err error) {
	before, err := Read(older)
	if err != nil {
		return nil, 0, err
	}
	// No act changes the extra references, but which of them count as extra depends on the values.
	d.extras, d.wiring = before.extras, nil
	operations, err := Diff(before, d.Document)
	for _, o := range operations {
		edits = append(edits, codec.Edit{Operation: Patch, Value: o.String(), Names: namesIn(o, d.Document, before)})
	}
	if edits != nil {
		edits = append(edits, codec.Edit{Operation: EndPatch})
	}
	return edits, d.Blueprint(), err
}

// namesIn gives the [codec.Edit.Names] of an operation, from the first document that has each of its entities.
func namesIn(operation *jsontree.Value, documents ...*Document) string {
	names := jsontree.NewObject()
	for key := range strings.SplitSeq(operation.String(), `"`) {
		for _, d := range documents {
			if m, found := d.findByKey(key); found && m.named.Name != "" && names.Get(key) == nil {
				names.Set(key, text(m.named.Name))
			}
		}
	}
	if names.Len() == 0 {
		return ""
	}
	return names.String()
}

// othersKey is the node above the entities of other scenes.
const othersKey = "others"

func (m member) title() string { return cmp.Or(m.named.Name, "Entity "+entity.IDText(m.named.ID)) }

func (d *Document) findByKey(key string) (member, bool) {
	id, err := strconv.ParseUint(key, 16, 64)
	if err != nil || len(key) != len(entity.IDText(0)) {
		return member{}, false
	}
	return d.find(id)
}

// ownerKey is the key of the node that has the overrides of an entity.
func ownerKey(owner entity.Ref) string {
	key := entity.IDText(owner.ID) + " in " + owner.Scene.String()
	return strings.TrimSuffix(key+" → "+owner.Exposed, " → ")
}

// owners lists the entities that the draft or the game overrides.
func (d *draft) owners() (owners []entity.Ref) {
	met := map[entity.Ref]bool{}
	for _, o := range slices.Concat(d.game.template.Overrides, d.template.Overrides) {
		if !met[o.Owner] {
			met[o.Owner], owners = true, append(owners, o.Owner)
		}
	}
	return owners
}

func (d *draft) findOwner(key string) (entity.Ref, bool) {
	for _, owner := range d.owners() {
		if ownerKey(owner) == key {
			return owner, true
		}
	}
	return entity.Ref{}, false
}

// marks has the nodes that differ from the game's, by their keys.
func (d *draft) marks() map[string]codec.Mark {
	differences := newDiffer(d.game, d.Document, exactTolerance)
	differences.compare()
	marks := map[string]codec.Mark{}
	for _, o := range differences.operations {
		marks[o.Get("SubEntityOperation").Item(0).Text()] = codec.IsChanged
		marks[o.Get("AddEntity").Item(0).Text()] = codec.IsAdded
		marks[o.Get("RemoveEntityByID").Text()] = codec.IsRemoved
		if override := cmp.Or(o.Get("AddPropertyOverrideConnection"),
			o.Get("RemovePropertyOverrideConnection")); override != nil {
			marks[ownerKey(new(reading).ref(override.Get("entity")))] = codec.IsChanged
		}
	}
	return marks
}

// withRemoved lists the draft's entities, and those that only the game has, in the game's order.
func (d *draft) withRemoved() (all []member) {
	for old := range d.game.members {
		if m, found := d.find(old.named.ID); found {
			old = m
		}
		all = append(all, old)
	}
	for m := range d.members {
		if _, found := d.game.find(m.named.ID); !found {
			all = append(all, m)
		}
	}
	return all
}

// childrenOf has the entities below each entity, by its ID.
func childrenOf(all []member) map[uint64][]member {
	children := map[uint64][]member{}
	for _, m := range all {
		if m.made.Parent.IsLocal() {
			children[m.made.Parent.ID] = append(children[m.made.Parent.ID], m)
		}
	}
	return children
}

// descend visits an entity and all below it that have not been met, in reading order.
func descend(top member, children map[uint64][]member, met map[uint64]bool, visit func(m member, depth int)) {
	type waiting struct {
		member
		depth int
	}
	for stack := []waiting{{top, 0}}; len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if met[next.named.ID] {
			continue
		}
		met[next.named.ID] = true
		visit(next.member, next.depth)
		for _, child := range slices.Backward(children[next.named.ID]) {
			stack = append(stack, waiting{child, next.depth + 1})
		}
	}
}

func (d *draft) Outline() *codec.Outline {
	o, marks, all := &codec.Outline{}, d.marks(), d.withRemoved()
	add := func(key, label string, depth int) {
		o.Nodes = append(o.Nodes, codec.Node{Key: key, Label: label, Depth: depth, Mark: marks[key]})
	}
	children, met := childrenOf(all), map[uint64]bool{}
	// The second round finds the entities whose parents form a loop.
	for _, takesAny := range []bool{false, true} {
		for _, m := range all {
			if takesAny || !m.made.Parent.IsLocal() {
				descend(m, children, met,
					func(m member, depth int) { add(entity.IDText(m.named.ID), m.title(), depth) })
			}
		}
	}
	add(othersKey, "Changes to other scenes", 0)
	firstOwner, owners := len(o.Nodes), d.owners()
	for _, owner := range owners {
		add(ownerKey(owner), ownerKey(owner), 1)
	}
	overrides := map[entity.Ref][]field{}
	o.Searched = func(node int) string {
		if node < firstOwner {
			m, found := d.findByKey(o.Nodes[node].Key)
			if !found {
				return ""
			}
			return searchedText(d.entityFields(m))
		}
		if len(overrides) == 0 {
			for i := range d.template.Overrides {
				each := &d.template.Overrides[i]
				overrides[each.Owner] = append(overrides[each.Owner], d.overrideField(each))
			}
		}
		return searchedText(overrides[owners[node-firstOwner]])
	}
	return o
}

func searchedText(fields []field) string {
	var all strings.Builder
	for _, f := range fields {
		all.WriteString(f.Name + "\n" + f.shown() + "\n")
	}
	return all.String()
}

// pair is a field as the draft has it and as the game does. Either may be nil.
type pair struct{ now, game *field }

func (p pair) mark() codec.Mark {
	switch {
	case p.game == nil:
		return codec.IsAdded
	case p.now == nil:
		return codec.IsRemoved
	case p.now.Type != p.game.Type || !jsontree.Equal(p.now.value, p.game.value):
		return codec.IsChanged
	}
	return ""
}

// pairsOf lists a node's fields. A new entity is compared with itself, and a removed one has no fields.
func (d *draft) pairsOf(key string) (pairs []pair) {
	var now, game []field
	if m, found := d.findByKey(key); found {
		now = d.entityFields(m)
		game = now
		if old, found := d.game.findByKey(key); found {
			game = d.game.entityFields(old)
		}
	} else if owner, found := d.findOwner(key); found {
		now, game = d.overrideFields(owner), d.game.overrideFields(owner)
	}
	// The game's order is kept, so that a removed field stays where it was.
	places := map[string]int{}
	for i := range game {
		places[game[i].Key], pairs = len(pairs), append(pairs, pair{game: &game[i]})
	}
	for i := range now {
		if at, found := places[now[i].Key]; found {
			pairs[at].now = &now[i]
		} else {
			pairs = append(pairs, pair{now: &now[i]})
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int {
		return slices.Index(groups, cmp.Or(a.now, a.game).Group) - slices.Index(groups, cmp.Or(b.now, b.game).Group)
	})
	return pairs
}

func (d *draft) Form(key string) codec.NodeForm {
	form := codec.NodeForm{Label: key}
	for _, p := range d.pairsOf(key) {
		input := cmp.Or(p.now, p.game).FormField
		input.Mark = p.mark()
		if input.Mark != "" {
			form.Mark = codec.IsChanged
		}
		if input.Mark != "" && p.game != nil {
			input.Was = p.game.shown()
		}
		if p.now == nil {
			input.Control, input.Text, input.Note = nil, "", ""
		}
		input.Removable = p.now != nil && p.now.remove != nil
		form.Inputs = append(form.Inputs, input)
	}
	m, exists := d.findByKey(key)
	old, inGame := d.game.findByKey(key)
	_, isOwner := d.findOwner(key)
	switch {
	case exists:
		// The JSON can change what has no field.
		form.Label, form.Mark, form.Offers = m.title(), d.marks()[key], d.entityOffers(m)
	case inGame:
		form.Label, form.Mark = old.title(), codec.IsRemoved
	case isOwner:
		form.Offers = []codec.Offer{overrideOffer(false)}
	case key == othersKey:
		form.Label, form.Offers = "Changes to other scenes", []codec.Offer{overrideOffer(true)}
		form.Note = "An override sets a property of an entity in another scene."
	default:
		return codec.NodeForm{}
	}
	if form.Mark != "" {
		form.Offers = slices.Insert(form.Offers, 0, codec.Offer{Kind: codec.Revert, Label: "Revert all of it"})
	}
	return form
}
