package quickentity

// This file makes a patch from two versions of an entity.

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/entity"
)

// Diff lists operations that make after of before, apart from the order of the entities and of their lists.
// It fails if the type table is needed to spell something that has changed.
func Diff(before, after *Document) ([]*jsontree.Value, error) {
	d := newDiffer(before, after, exactTolerance)
	d.compare()
	return d.operations, cmp.Or(d.older.err, d.newer.err)
}

// PatchFile is an .entity.patch.json with some operations for this entity.
func (d *Document) PatchFile(operations []*jsontree.Value) *jsontree.Value {
	return jsontree.NewObject().Set("tempHash", jsontree.NewString(d.self.ID.String())).
		Set("tbluHash", jsontree.NewString(d.template.Blueprint.ID.String())).
		Set("patch", jsontree.NewList(operations...)).Set("patchVersion", jsontree.NewInt(PatchVersion))
}

type differ struct {
	// older and newer spell only what goes into the patch, so their errors are the patch's.
	older, newer *speller
	tolerance    float64
	// forgiving passes over all that a deploy may change by itself, and all that cannot be compared.
	forgiving  bool
	operations []*jsontree.Value
}

func newDiffer(before, after *Document, tolerance float64) *differ {
	return &differ{older: &speller{Document: before}, newer: &speller{Document: after}, tolerance: tolerance}
}

func operationJSON(name string, arguments ...*jsontree.Value) *jsontree.Value {
	if len(arguments) == 1 {
		return jsontree.NewObject().Set(name, arguments[0])
	}
	return jsontree.NewObject().Set(name, jsontree.NewList(arguments...))
}

func (d *differ) add(name string, arguments ...*jsontree.Value) {
	d.operations = append(d.operations, operationJSON(name, arguments...))
}

func (d *differ) addOn(id uint64, name string, arguments ...*jsontree.Value) {
	d.add("SubEntityOperation", idJSON(id), operationJSON(name, arguments...))
}

var text = jsontree.NewString

func (d *differ) compare() {
	before, after := d.older.Document, d.newer.Document
	if before.template.Root != after.template.Root {
		d.add("SetRootEntity", after.refJSON(after.template.Root))
	}
	if before.template.Kind != after.template.Kind {
		d.add("SetSubType", subTypeJSON(after.template.Kind))
	}
	for m := range before.members {
		if _, stays := after.places[m.named.ID]; !stays {
			d.add("RemoveEntityByID", idJSON(m.named.ID))
		}
	}
	for m := range after.members {
		if old, found := before.find(m.named.ID); found {
			d.compareFields(old, m)
			d.compareProperties(old, m)
			d.compareOffers(old, m)
		} else {
			d.add("AddEntity", idJSON(m.named.ID), d.newer.entity(m, after.wiringOf(m.named.ID)))
		}
	}
	d.compareWiring()
	d.compareOverrides()
	for _, l := range topLists[1:] {
		d.compareList(l)
	}
}

func (d *differ) compareFields(old, m member) {
	id, factory := m.named.ID, m.made.Factory
	if old.made.Parent != m.made.Parent {
		d.addOn(id, "SetParent", d.newer.refJSON(m.made.Parent))
	}
	if old.named.Name != m.named.Name {
		d.addOn(id, "SetName", text(m.named.Name))
	}
	if old.made.Factory.ID != factory.ID {
		d.addOn(id, "SetFactory", resourceText(factory))
	}
	if old.made.Factory.Flag != factory.Flag && factory.ID != 0 && !d.forgiving {
		d.addOn(id, "SetFactoryFlag", flagJSON(factory.Flag))
	}
	if old.named.Blueprint.ID != m.named.Blueprint.ID {
		d.addOn(id, "SetBlueprint", resourceText(m.named.Blueprint))
	}
	if old.named.EditorOnly != m.named.EditorOnly {
		d.addOn(id, "SetEditorOnly", jsontree.NewBool(m.named.EditorOnly))
	}
}

// lastLike finds the property that JSON would have under another's name. It is nil if there is none.
func lastLike(properties []entity.Property, like *entity.Property) *entity.Property {
	for i := len(properties) - 1; i >= 0; i-- {
		if p := &properties[i]; p.Key == like.Key && samePlatform(p.Platform, like.Platform) {
			return p
		}
	}
	return nil
}

func (d *differ) compareProperties(old, m member) {
	id, before, after := m.named.ID, old.made.Properties, m.made.Properties
	on := func(s *speller, p *entity.Property, name string, arguments ...*jsontree.Value) {
		arguments = append([]*jsontree.Value{text(s.propertyName(p))}, arguments...)
		if p.Platform != nil {
			name, arguments = forPlatform(name), append([]*jsontree.Value{text(s.platform(p))}, arguments...)
		}
		// A label cannot be matched with a number without the type table.
		if p.Platform == nil || !d.forgiving || s.Types != nil {
			d.addOn(id, name, arguments...)
		}
	}
	for i := range before {
		if p := &before[i]; lastLike(after, p) == nil && lastLike(before, p) == p {
			on(d.older, p, "RemovePropertyByName")
		}
	}
	for i := range after {
		p := &after[i]
		switch was := lastLike(before, p); {
		case lastLike(after, p) != p:
		case was == nil || was.Type != p.Type:
			on(d.newer, p, "AddProperty", d.newer.property(p))
		default:
			if !d.sameValue(was.Value, p.Value) {
				d.changeValue(id, was, p, on)
			}
			if was.AfterInit != p.AfterInit {
				on(d.newer, p, "SetPropertyPostInit", jsontree.NewBool(p.AfterInit))
			}
		}
	}
}

// changeValue adds and removes a list's items where that gives the new list, so that other mods' items are kept.
func (d *differ) changeValue(
	id uint64, was, p *entity.Property, on func(*speller, *entity.Property, string, ...*jsontree.Value),
) {
	value := d.newer.value(p.Value)
	if before, err := d.older.valueJSON(was.Value); err == nil && before.Len() > 0 && value.Kind() == jsontree.List {
		if steps := d.arraySteps(before.Items(), value.Items(), p.Type); steps != nil {
			on(d.newer, p, "PatchArrayPropertyValue", jsontree.NewList(steps...))
			return
		}
	}
	name, argument := "SetPropertyValue", jsontree.NewObject()
	if p.Platform != nil {
		name = forPlatform(name)
		argument.Set("platform", text(d.newer.platform(p)))
	}
	d.addOn(id, name, argument.Set("property_name", text(d.newer.propertyName(p))).Set("value", value))
}

// arraySteps is nil unless removing some items and appending others gives the new list.
func (d *differ) arraySteps(before, after []*jsontree.Value, listType string) (steps []*jsontree.Value) {
	const mostSteps = 200
	gone, _ := changed(before, after, ItemKey)
	if len(gone) > mostSteps {
		return nil
	}
	items := slices.Clone(before)
	for _, item := range gone {
		steps = append(steps, operationJSON(removeItem, item))
		items = arrayStep{name: removeItem, item: item}.apply(items, sameItem(listType))
	}
	if len(items) == 0 || len(items) > len(after) ||
		!sameWithin(jsontree.NewList(items...), jsontree.NewList(after[:len(items)]...), d.tolerance) {
		return nil
	}
	for _, item := range after[len(items):] {
		steps = append(steps, operationJSON(addItem, item))
	}
	return steps
}

// sameValue compares two values of one type.
func (d *differ) sameValue(a, b entity.Value) bool {
	if !a.Unconverted && !b.Unconverted && slices.Equal(a.Refs, b.Refs) && a.Block.Same(b.Block) &&
		(d.forgiving || sameFlags(a, b)) {
		return true
	}
	older, newer := speller{Document: d.older.Document}, speller{Document: d.newer.Document}
	x, y := older.value(a), newer.value(b)
	if d.forgiving && (older.err != nil || newer.err != nil) {
		// Only two enums' numbers can be told apart. ResourceTool leaves junk in a struct's padding.
		return x.Kind() != jsontree.Number || y.Kind() != jsontree.Number
	}
	return sameWithin(x, y, d.tolerance)
}

func sameFlags(a, b entity.Value) bool {
	flagsOf := func(v entity.Value) (flags []byte) {
		for r := range v.Block.References {
			flags = append(flags, r.Flag)
		}
		return flags
	}
	return a.Block == nil || a.Block.Fields == nil || slices.Equal(flagsOf(a), flagsOf(b))
}

// changed compares two lists whose order does not count.
func changed[T any, K comparable](before, after []T, key func(T) K) (gone, added []T) {
	if len(before)+len(after) == 0 {
		return nil, nil
	}
	spare := make(map[K]int, len(before))
	for _, item := range before {
		spare[key(item)]++
	}
	for _, item := range after {
		if k := key(item); spare[k] > 0 {
			spare[k]--
		} else {
			added = append(added, item)
		}
	}
	for _, item := range before {
		if k := key(item); spare[k] > 0 {
			spare[k]--
			gone = append(gone, item)
		}
	}
	return gone, added
}

func itself[T any](value T) T { return value }
