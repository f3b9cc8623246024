package gamejson

// This file finds the edits between a resource and a version of its JSON that was edited elsewhere.

import (
	"slices"
	"strconv"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

// EditsTo lists small edits that make a resource hold the given JSON. Each changes one value, or adds or removes one.
// What stays keeps its order and its spelling, and new members and items go last, as the framework puts them.
func EditsTo(r codec.Resource, given *jsontree.Value) ([]codec.Edit, error) {
	d, err := open(r)
	if err != nil {
		return nil, err
	}
	found := &differences{idKey: d.form.idKey()}
	switch d.form {
	case index:
		return nil, codec.Unreadable("it is an index, which is not edited as JSON")
	case plain:
		EachDifference(nil, d.root, given, found.add)
		return found.edits, nil
	}
	if err := checkItems(d.root, given, found.idKey); err != nil {
		return nil, err
	}
	items := keyed(given, found.idKey)
	found.items = items
	if slices.Equal(sharedNames(d.root, items), sharedNames(items, d.root)) {
		EachDifference(nil, d.root, items, found.add)
	} else {
		// No smaller edit can move an item.
		found.patch("replace", nil, items)
	}
	return found.edits, nil
}

// checkItems refuses a list in which an item would be lost, because its ID does not tell it from the others.
func checkItems(old, list *jsontree.Value, idKey string) error {
	if list.Kind() != jsontree.List {
		return fault.New(fault.ErrFormat, "Convert the resource again, and edit that file.",
			"it is not a list of items")
	}
	met := map[string]bool{}
	for i, item := range list.Items() {
		id := item.Peek(idKey).Text()
		switch {
		case id == "" && old.Get(keyOfUnnamed(i)) == nil:
			return fault.New(fault.ErrFormat, "Give it one that no other item has.", "item %d has no %s", i+1, idKey)
		case id != "" && met[id]:
			return fault.New(fault.ErrFormat, "Give the new item an ID that no other has.",
				"two items have the %s %.80s", idKey, id)
		}
		met[id] = true
	}
	return nil
}

// sharedNames lists the members of a that b has too, in a's order.
func sharedNames(a, b *jsontree.Value) (names []string) {
	for name := range a.Members() {
		if b.Get(name) != nil {
			names = append(names, name)
		}
	}
	return names
}

type differences struct {
	// items is nil for plain JSON. Otherwise it has the given items by their IDs, which are in the member idKey.
	items *jsontree.Value
	idKey string
	edits []codec.Edit
}

// EachDifference walks two values side by side, into every object that both have, and visits each place where they
// differ. before is nil for a member that was added, and after for one that was removed. It does not enter lists,
// since the best way to pair their items depends on what the edits are for.
func EachDifference(
	place []string, before, after *jsontree.Value, visit func(place []string, before, after *jsontree.Value),
) {
	switch {
	case jsontree.Equal(before, after):
	case before.Kind() == jsontree.Object && after.Kind() == jsontree.Object:
		for name, member := range before.Members() {
			if after.Get(name) == nil {
				visit(append(slices.Clip(place), name), member, nil)
			}
		}
		for name, member := range after.Members() {
			EachDifference(append(slices.Clip(place), name), before.Get(name), member, visit)
		}
	default:
		visit(place, before, after)
	}
}

// PatchOperation is one operation of RFC 6902. value may be nil.
func PatchOperation(name string, place []string, value *jsontree.Value) *jsontree.Value {
	return jsontree.NewObject().Set("op", jsontree.NewString(name)).
		Set("path", jsontree.NewString(jsontree.Pointer(place))).Set("value", value)
}

// add finds the edits for one place that differs.
func (d *differences) add(place []string, before, after *jsontree.Value) {
	switch {
	case after == nil:
		d.patch("remove", place, nil)
	case d.items != nil && d.items.Get(place[0]).Peek(d.idKey) != nil:
		d.setInItem(place, before, after)
	case before.Kind() == jsontree.List && after.Kind() == jsontree.List:
		d.compareLists(place, before.Items(), after.Items())
	case before == nil:
		d.patch("add", place, after)
	default:
		d.patch("replace", place, after)
	}
}

// compareLists leaves alone the items that the two lists end with, and pairs the others from the start.
func (d *differences) compareLists(place []string, before, after []*jsontree.Value) {
	var keptEnd int
	for len(before) > 0 && len(after) > 0 && jsontree.Equal(before[len(before)-1], after[len(after)-1]) {
		before, after, keptEnd = before[:len(before)-1], after[:len(after)-1], keptEnd+1
	}
	at := func(i int) []string { return append(place, strconv.Itoa(i)) }
	paired := min(len(before), len(after))
	for i := range paired {
		EachDifference(at(i), before[i], after[i], d.add)
	}
	for i := len(before) - 1; i >= paired; i-- {
		d.patch("remove", at(i), nil)
	}
	for i := paired; i < len(after); i++ {
		if keptEnd == 0 {
			d.patch("add", append(place, "-"), after[i])
		} else {
			d.patch("add", at(i), after[i])
		}
	}
}

// setInItem adds a whole item, or sets one of its fields.
func (d *differences) setInItem(place []string, before, after *jsontree.Value) {
	e := codec.Edit{Operation: MergeItems, Value: asMerge(place, after).String()}
	if len(place) > 1 {
		e = settingField(place, d.items.Get(place[0]), before, after)
	}
	d.edits = append(d.edits, e)
}

func (d *differences) patch(name string, place []string, value *jsontree.Value) {
	d.edits = append(d.edits, codec.Edit{Operation: PatchJSON, Value: PatchOperation(name, place, value).String()})
}
