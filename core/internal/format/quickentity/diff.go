package quickentity

// This file makes a patch from two versions of an entity.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// Diff lists the operations that turn before into after, apart from the order of the entities and of their lists.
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
	// older and newer spell only what goes into the patch, so an error in either means that the patch is incomplete.
	older, newer *speller
	tolerance    float64
	// forgiving ignores the differences that a deploy may introduce by itself, and the values that cannot be compared.
	forgiving  bool
	operations []*jsontree.Value
}

func newDiffer(before, after *Document, tolerance float64) *differ {
	// QuickEntity finds a scene by its text, so the patch must spell a scene that is already listed as before does.
	respelled := *after
	respelled.sceneIndex = indexOfScenes(slices.Concat(before.template.Scenes, after.template.Scenes))
	return &differ{older: &speller{Document: before}, newer: &speller{Document: &respelled}, tolerance: tolerance}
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

// propertyID is the same for two properties that JSON would list under one name.
type propertyID struct {
	key         uint32
	hasPlatform bool
	platform    entity.Platform
}

func idOf(p *entity.Property) propertyID {
	id := propertyID{key: p.Key, hasPlatform: p.Platform != nil}
	if id.hasPlatform {
		id.platform.Number = p.Platform.Number
		if p.Platform.Number == entity.UnknownPlatform {
			id.platform.Label = p.Platform.Label
		}
	}
	return id
}

// indexProperties fills a map with the properties that JSON would have, which are the last of each name.
func indexProperties(index map[propertyID]*entity.Property, properties []entity.Property) {
	for i := range properties {
		index[idOf(&properties[i])] = &properties[i]
	}
}

func (d *differ) compareProperties(old, m member) {
	id, before, after := m.named.ID, old.made.Properties, m.made.Properties
	older, newer := map[propertyID]*entity.Property{}, map[propertyID]*entity.Property{}
	indexProperties(older, before)
	indexProperties(newer, after)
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
		if p := &before[i]; newer[idOf(p)] == nil && older[idOf(p)] == p {
			on(d.older, p, "RemovePropertyByName")
		}
	}
	for i := range after {
		p := &after[i]
		switch was := older[idOf(p)]; {
		case newer[idOf(p)] != p:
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
		!d.sameJSON(listType, jsontree.NewList(items...), jsontree.NewList(after[:len(items)]...)) {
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
	if !a.Unconverted && !b.Unconverted {
		// Compare what was stored, and not how it was spelled.
		a.JSON, b.JSON = nil, nil
	}
	older, newer := speller{Document: d.older.Document}, speller{Document: d.newer.Document}
	x, y := older.value(a), newer.value(b)
	if d.forgiving && (older.err != nil || newer.err != nil) {
		// Only two enums' numbers can be told apart. ResourceTool leaves junk in a struct's padding.
		return x.Kind() != jsontree.Number || y.Kind() != jsontree.Number
	}
	return d.sameJSON(a.Type, x, y)
}

// sameJSON compares two values of one type. It is stricter than [Same], which has to guess the type: a text inside a
// struct is not taken for a colour or an ID, and a float of 64 bits is not narrowed.
func (d *differ) sameJSON(typeName string, a, b *jsontree.Value) bool {
	isTableType := typetable.Plain(typeName) == nil
	if holdsText(typeName) || strings.Contains(typeName, "float64") || isTableType && !d.forgiving {
		return jsontree.Equal(a, b)
	}
	return sameWithin(a, b, d.tolerance)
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

// changed compares two lists as multisets: their order does not count, but the number of equal items does.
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
