package quickentity

// This file has the property overrides. JSON groups them, and the TEMP lists one for each entity and property.

import (
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
)

// maxOverrideBytes limits the JSON of a document's groups of overrides, counted once for each entity in a group.
// Without it, a small file that gives many properties to many entities would fill the memory.
const maxOverrideBytes = 16 << 20

var errTooManyOverrides = fault.New(fault.ErrUnsupported, "Tell the mod's author.",
	"the property overrides come to more than %d MiB when they are listed for each entity", maxOverrideBytes>>20)

// overrideGroup reads {entities, properties}.
func (r *reading) overrideGroup(value *jsontree.Value) listItem {
	owners, properties := inside(r, value, "entities", r.items), value.Get("properties")
	// One byte more than the limit is enough to fail, and keeps the product from overflowing.
	size := min(len(properties.String()), maxOverrideBytes/max(len(owners), 1)+1) * len(owners)
	r.overrideBytes += size
	if r.overrideBytes > maxOverrideBytes {
		r.fail(errTooManyOverrides)
	}
	var overrides []entity.Override
	for i := 0; i < len(owners) && r.err == nil; i++ {
		r.eachMember(properties, func(name string, p *jsontree.Value) {
			overrides = append(overrides, r.override(owners[i], name, p))
		})
	}
	item := overrideItem(overrides, value, true)
	item.overrideBytes = size
	return item
}

// overrideConnection reads {entity, propertyName, propertyOverride}.
func (r *reading) overrideConnection(value *jsontree.Value) listItem {
	name := inside(r, value, "propertyName", r.text)
	o := r.override(value.Get("entity"), name, value.Get("propertyOverride"))
	return overrideItem([]entity.Override{o}, value, false)
}

func (r *reading) override(owner *jsontree.Value, name string, value *jsontree.Value) entity.Override {
	return entity.Override{
		Owner: r.ref(owner), Property: entity.Property{Key: propertyKey(name), Name: name, Value: r.typed(value)},
	}
}

// changeOverrides adds or removes one override. Removing one that is absent is silent, as it is in the framework.
func changeOverrides(read func(*reading, *jsontree.Value) listItem, adds bool) documentOperation {
	return func(r *reading, argument *jsontree.Value) step {
		item := read(r, argument)
		return step{func(d *Document) (err error) {
			if adds {
				item.add(d)
			} else {
				_, err = item.remove(d)
			}
			return err
		}, func() []codec.Write { return item.writes(adds) }}
	}
}

const overridesPart = "overrides"

// overrideItem is a group of overrides, or a single one. Removing a group stops the deploy if it is absent.
func overrideItem(overrides []entity.Override, plain *jsontree.Value, isGroup bool) listItem {
	add := func(d *Document) {
		for _, o := range overrides {
			d.putOverride(o)
		}
	}
	writes := func(adds bool) (writes []codec.Write) {
		for _, o := range overrides {
			w := codec.Write{
				Place: []string{overridesPart, refLabel(o.Owner), keyText(o.Key)},
				Label: "the override of " + o.Name + " on " + refLabel(o.Owner),
				Key:   shortID(o.Owner.ID) + "/" + o.Name,
			}
			if adds {
				w.Value = (&speller{}).value(o.Value)
			} else if isGroup {
				w.Needs, w.Stops = len(w.Place), true
			}
			writes = append(writes, w)
		}
		return writes
	}
	remove := func(d *Document) (bool, error) { return d.removeOverrides(overrides) }
	return listItem{add: add, remove: remove, plain: plain, writes: writes}
}

// removeOverrides removes every override that equals one of some that a patch names. If any of those is absent, it
// removes nothing and reports false.
func (d *Document) removeOverrides(named []entity.Override) (bool, error) {
	wanted, found := map[overrideKey]entity.Value{}, map[overrideKey]bool{}
	// Most overrides are ruled out by their CRC alone, which is much quicker to look up.
	keys := map[uint32]bool{}
	for _, o := range named {
		wanted[overrideKey{o.Owner, o.Key}], keys[o.Key] = o.Value, true
	}
	s := &speller{Document: d}
	matches := func(o entity.Override) bool {
		if !keys[o.Key] {
			return false
		}
		v, isNamed := wanted[overrideKey{o.Owner, o.Key}]
		return isNamed && o.Type == v.Type && sameOfType(v.Type)(s.value(o.Value), s.value(v))
	}
	for _, o := range d.template.Overrides {
		if matches(o) {
			found[overrideKey{o.Owner, o.Key}] = true
			d.rememberAxes(o.Value)
		}
	}
	if len(found) < len(wanted) {
		return false, s.err
	}
	d.template.Overrides, d.overridePlaces = slices.DeleteFunc(d.template.Overrides, matches), nil
	return true, nil
}

type overrideKey struct {
	owner entity.Ref
	key   uint32
}

// overrideAt finds the last override of a property.
func (d *Document) overrideAt(key overrideKey) (int, bool) {
	if d.overridePlaces == nil {
		d.overridePlaces = map[overrideKey]int{}
		for i, o := range d.template.Overrides {
			d.overridePlaces[overrideKey{o.Owner, o.Key}] = i
		}
	}
	at, found := d.overridePlaces[key]
	return at, found
}

// putOverride takes the place of an override of the same property, since regrouping would keep only the later.
func (d *Document) putOverride(o entity.Override) {
	key := overrideKey{o.Owner, o.Key}
	if at, found := d.overrideAt(key); found {
		d.rememberAxes(d.template.Overrides[at].Value)
		d.template.Overrides[at] = o
	} else {
		d.overridePlaces[key] = len(d.template.Overrides)
		d.template.Overrides = append(d.template.Overrides, o)
	}
	d.unchecked.noteRef(&o.Owner)
	d.unchecked.noteOverride(o.JSON)
}
