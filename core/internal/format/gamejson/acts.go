package gamejson

// This file has the acts that change a draft.

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

const addField = "add-field"

// The names of the offers' controls.
const holderName, fieldName, kindName, valueName, idName = "Inside", "Name", "Kind", "Value", "New ID"

var valueKinds = map[string]codec.ControlKind{
	"Text": codec.TextControl, "Number": codec.NumberControl, "True or false": codec.JSONControl,
	"JSON": codec.JSONControl,
}

func (d *draft) offers(n node) (offers []codec.Offer) {
	if n.Mark != "" {
		offers = append(offers, codec.Offer{Kind: codec.Revert, Label: "Revert all of it"})
	}
	if n.value == nil {
		return offers
	}
	if objects := n.objects(); objects != nil {
		offers = append(offers, n.fieldOffer(objects))
	}
	if d.form != plain {
		offers = append(offers, codec.Offer{
			Kind: codec.Duplicate, Label: "Duplicate", Note: "Leave the ID empty to have one made.",
			Controls: []codec.Control{{Kind: codec.NameControl, Name: idName}},
		})
	}
	if !n.isDivided {
		text := codec.Control{Kind: codec.CodeControl, Text: string(n.value.Indented())}
		offers = append(offers,
			codec.Offer{Kind: codec.SetJSON, Label: "Edit as JSON", Controls: []codec.Control{text}})
	}
	if d.canRemove(n.spot) {
		offers = append(offers, codec.Offer{Kind: codec.Remove, Label: "Delete", Note: "It goes with all its fields."})
	}
	return offers
}

func (n node) fieldOffer(objects []spot) codec.Offer {
	offer := codec.Offer{Kind: addField, Label: "Add a field", Controls: []codec.Control{
		{Kind: codec.NameControl, Name: fieldName},
		{
			Kind:    codec.ChoiceControl,
			Name:    kindName,
			Text:    "Text",
			Options: []string{"Text", "Number", "True or false", "JSON"},
		},
		{Kind: codec.TextControl, Name: valueName},
	}}
	if len(objects) > 1 {
		holder := codec.Control{Kind: codec.ChoiceControl, Name: holderName, Text: n.nameOf(objects[0])}
		for _, object := range objects {
			holder.Options = append(holder.Options, n.nameOf(object))
		}
		offer.Controls = append(offer.Controls, holder)
	}
	return offer
}

func (d *draft) Do(act codec.Act) (codec.Done, error) {
	n, found := d.find(act.Node)
	if !found || n.value == nil && act.Kind != codec.Revert {
		return codec.Done{}, codec.ErrOutdated
	}
	if act.Kind == addField {
		return d.addField(n, act)
	}
	target, thing := n.spot, n.Label
	if act.Field != "" {
		fields := n.fields()
		at := slices.IndexFunc(fields, func(f spot) bool { return keyOf(f.place) == act.Field })
		if at < 0 || d.isID(fields[at]) {
			return codec.Done{}, codec.ErrOutdated
		}
		target, thing = fields[at], n.nameOf(fields[at])+" of "+n.Label
	}
	done := codec.Done{Label: codec.Doing(act.Kind, thing)}
	var err error
	switch {
	case act.Kind == codec.Set || act.Kind == codec.SetJSON:
		err = d.set(target, act.Given(""))
	case act.Kind == codec.Remove:
		err = d.put(target, nil)
	case act.Kind == codec.Revert:
		err = d.put(target, target.game)
	case act.Kind == codec.Duplicate && d.form != plain:
		done.Node, err = d.duplicate(n, act.Typed(idName))
	default:
		err = codec.ErrOutdated
	}
	return done, err
}

func (d *draft) set(s spot, given codec.Control) error {
	value, err := given.Value(nil)
	if err != nil {
		return err
	}
	if key := d.form.idKey(); key != "" && len(s.place) == 1 && !jsontree.Equal(value.Get(key), s.value.Get(key)) {
		return codec.Refuse("To get another ID, duplicate the item.", "an item's %s must stay as it is", key)
	}
	return d.put(s, value)
}

// put leaves a value at a place, or with nil leaves nothing there.
func (d *draft) put(s spot, value *jsontree.Value) error {
	name := "replace"
	switch {
	case value == nil && s.value == nil:
		return nil
	case value == nil:
		name = "remove"
	case s.value == nil:
		name = "add"
	}
	root, err := jsontree.Patch(d.root, PatchOperation(name, s.place, value))
	if err != nil {
		return codec.Refuse("Revert those first.", "the items before it in its list have been removed too")
	}
	d.root = root
	return nil
}

func (d *draft) addField(n node, act codec.Act) (codec.Done, error) {
	objects, name := n.objects(), act.Typed(fieldName)
	at := slices.IndexFunc(objects, func(s spot) bool {
		return len(objects) == 1 || n.nameOf(s) == act.Given(holderName).Text
	})
	switch {
	case at < 0:
		return codec.Done{}, codec.ErrOutdated
	case name == "":
		return codec.Done{}, codec.Refuse("Type one.", "the field has no name")
	case objects[at].value.Get(name) != nil:
		return codec.Done{}, codec.Refuse("Change that one, or choose another name.", "it has a field %.80s already",
			name)
	}
	kind := act.Typed(kindName)
	value, err := codec.Control{Kind: valueKinds[kind], Text: act.Given(valueName).Text}.Value(nil)
	if kind == "True or false" && value.Kind() != jsontree.Bool {
		err = codec.Refuse("Type one of those.", "%.40q is neither true nor false", act.Typed(valueName))
	}
	if err != nil {
		return codec.Done{}, err
	}
	added := spot{place: append(slices.Clip(objects[at].place), name)}
	return codec.Done{Label: codec.Doing(addField, name+" to "+n.Label), Field: keyOf(added.place)}, d.put(added, value)
}

var guidPattern = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)

// duplicate returns the new item's ID.
func (d *draft) duplicate(n node, id string) (string, error) {
	// The game reads the repository's IDs as GUIDs.
	if d.form == repository && id != "" {
		id = strings.ToLower(id)
		if !guidPattern.MatchString(id) {
			return "", codec.Refuse("Leave it empty to have one made.", "%.60q is not a GUID, as an item's ID must be",
				id)
		}
	}
	if d.form == repository {
		id = cmp.Or(id, newGUID())
	}
	for copies := 2; id == ""; copies++ {
		if tried := n.Key + "_" + strconv.Itoa(copies); d.root.Get(tried) == nil && d.game.Get(tried) == nil {
			id = tried
		}
	}
	if d.root.Get(id) != nil || d.game.Get(id) != nil {
		return "", codec.Refuse("Choose another.", "an item has the ID %.80s already", id)
	}
	if n.value.Kind() != jsontree.Object {
		return "", codec.Refuse("Choose another item.", "it has no fields, and so cannot have an ID")
	}
	item := n.value.Clone().Set(d.form.idKey(), jsontree.NewString(id))
	// An unlockable has a second ID, which must be its own too.
	if d.form == unlockables && item.Get("Guid") != nil {
		item.Set("Guid", jsontree.NewString(newGUID()))
	}
	d.root.Set(id, item)
	return id, nil
}

// newGUID is random, as version 4 is, so that no other mod has it.
func newGUID() string {
	a, b := rand.Uint64(), rand.Uint64()
	return fmt.Sprintf("%08x-%04x-4%03x-%04x-%012x", a>>32, a>>16&0xFFFF, a&0xFFF, b>>50|0x8000, b&(1<<48-1))
}
