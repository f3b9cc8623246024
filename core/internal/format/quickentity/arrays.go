package quickentity

// This file has PatchArrayPropertyValue, which adds and removes the items of a list.

import (
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// arrayStep is one step of PatchArrayPropertyValue. anchor is nil unless the item goes beside another.
type arrayStep struct {
	name         string
	item, anchor *jsontree.Value
}

const removeItem, addAfter, addBefore, addItem = "RemoveItemByValue", "AddItemAfter", "AddItemBefore", "AddItem"

func (r *reading) arrayStep(value *jsontree.Value) (s arrayStep) {
	s.name, s.item = r.unwrap(value)
	switch s.name {
	case addAfter, addBefore:
		parts := r.arguments(s.item, 2)
		s.anchor, s.item = parts[0], parts[1]
	case addItem, removeItem:
	default:
		r.misfit(value, "a step such as AddItem")
	}
	return s
}

// apply appends an item whose anchor is absent, and passes silently over the removal of one that is.
func (s arrayStep) apply(items []*jsontree.Value, same func(a, b *jsontree.Value) bool) []*jsontree.Value {
	if s.name == removeItem {
		return slices.DeleteFunc(items, func(item *jsontree.Value) bool { return same(item, s.item) })
	}
	at := -1
	if s.anchor != nil {
		at = slices.IndexFunc(items, func(item *jsontree.Value) bool { return same(item, s.anchor) })
	}
	switch {
	case at < 0:
		at = len(items)
	case s.name == addAfter:
		at++
	}
	return slices.Insert(items, at, s.item)
}

// maxComparisons limits the steps of all the array patches on a document, each multiplied by the length of its list.
const maxComparisons = 1 << 23

func patchArray(r *reading, n propertyName, argument *jsontree.Value) entityStep {
	var steps []arrayStep
	for _, value := range r.items(argument) {
		steps = append(steps, r.arrayStep(value))
	}
	return changing(n, func(d *Document, p *entity.Property) error {
		list, err := d.valueJSON(p.Value)
		switch {
		case err != nil:
			return err
		case list.Kind() != jsontree.List:
			return missing("list in the property %s", n)
		}
		d.comparisons += len(steps) * min(list.Len()+len(steps), maxComparisons)
		if d.comparisons > maxComparisons {
			return fault.New(fault.ErrUnsupported, "Tell the mod's author to set the whole list instead.",
				"patching the list %s item by item would take too long", n)
		}
		items := slices.Clone(list.Items())
		for _, s := range steps {
			items = s.apply(items, sameItem(p.Type))
		}
		p.Value = given(p.Type, jsontree.NewList(items...))
		return nil
	}, func() (writes []codec.Write) {
		for _, s := range steps {
			w := n.write(s.item, "value", codec.ItemPart(ItemKey(s.item)))
			w.Label = "the item " + brief(s.item) + " in " + w.Label
			if s.name == removeItem {
				w.Value = nil
			}
			writes = append(writes, w)
		}
		return writes
	})
}

// sameItem returns the comparison for the items of a list. An entity's ID may be written without its leading zeros.
func sameItem(listType string) func(a, b *jsontree.Value) bool {
	if listType != typetable.EntityRefs {
		return sameOfType(listType)
	}
	return func(a, b *jsontree.Value) bool {
		var r reading
		return r.ref(a) == r.ref(b) && r.err == nil
	}
}
