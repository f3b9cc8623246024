package gamejson

// This file has the edit that changes one field of an item that exists. A merge would do the same today, but after an
// update it would bring back a part of an item that has gone, or drop what a list has gained.

import (
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
)

// settingField is a [SetField] edit. item is the one that the place leads into, and before may be nil.
func settingField(place []string, item, before, after *jsontree.Value) codec.Edit {
	change := jsontree.NewObject().Set("path", jsontree.NewString(jsontree.Pointer(place))).Set("value", after)
	if before.Kind() == jsontree.List {
		change.Set("was", before)
	}
	if title := titleOf(item); title != "" {
		change.Set("title", jsontree.NewString(title))
	}
	return codec.Edit{Operation: SetField, Value: change.String()}
}

// asMerge is the items that set one place.
func asMerge(place []string, value *jsontree.Value) *jsontree.Value {
	for _, name := range slices.Backward(place) {
		value = jsontree.NewObject().Set(name, value)
	}
	return value
}

// setField makes a [SetField] edit. unedited opens the resource as it was before any of the edits.
func (d *document) setField(change *jsontree.Value, unedited func() (*document, error)) error {
	place, valid := jsontree.SplitPointer(change.Get("path"))
	value, was := change.Get("value"), change.Get("was")
	if !valid || len(place) < 2 || value == nil {
		return fault.New(fault.ErrDamaged, "Make the change again.", "the edit names no field")
	}
	item, last := place[0], len(place)-1
	if title := change.Get("title").Text(); title != "" {
		item = title + " (" + item + ")"
	}
	const fix = "Make the change again where it now belongs, or open the game that it was made for."
	switch now := d.root.Get(place...); {
	case d.root.Get(place[0]) == nil:
		return fault.New(fault.ErrUsage, fix, "the game no longer has the item %s", item)
	case d.root.Get(place[:last]...).Kind() != jsontree.Object:
		return fault.New(fault.ErrUsage, fix, "the item %s no longer has %s", item, place[last-1])
	case was != nil && now == nil:
		return fault.New(fault.ErrUsage, fix, "the item %s no longer has %s", item, place[last])
	case was == nil || jsontree.Equal(now, was) || jsontree.Equal(now, value):
	case now.Kind() == jsontree.List && begins(value, was):
		value = withAppended(now, was, value.Items()[was.Len():])
	default:
		// If only an earlier edit has changed the list, the later one wins as usual.
		start, err := unedited()
		if err != nil {
			return err
		}
		if !jsontree.Equal(start.root.Get(place...), was) {
			return fault.New(fault.ErrUsage, "Make the change again in the list as it now is.",
				"the %s list of %s has changed since it was edited, from %.200s to %.200s", place[last], item, was, now)
		}
	}
	d.merge(asMerge(place, value))
	return nil
}

// begins reports whether a list has all of another at its start.
func begins(list, start *jsontree.Value) bool {
	return list.Kind() == jsontree.List && list.Len() >= start.Len() &&
		slices.EqualFunc(list.Items()[:start.Len()], start.Items(), jsontree.Equal)
}

// withAppended adds items to a list that has changed since it was as was, except those that it has gained meanwhile.
func withAppended(now, was *jsontree.Value, items []*jsontree.Value) *jsontree.Value {
	gained := map[string]int{}
	for _, item := range now.Items() {
		gained[item.Key()]++
	}
	for _, item := range was.Items() {
		gained[item.Key()]--
	}
	list := now.Clone()
	for _, item := range items {
		gained[item.Key()]--
		if gained[item.Key()] < 0 {
			list.Add(item)
		}
	}
	return list
}
