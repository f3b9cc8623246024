package quickentity

// This file lets a document be compared with other mods' work, place by place.

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
)

// valueRules are all that comparing two values needs.
var valueRules = &codec.PlaceRules{Same: Same, ItemKey: ItemKey}

func openTree(r codec.Resource) (codec.Tree, error) {
	if r.Type != "TEMP" {
		return nil, codec.Unreadable("a blueprint is compared together with its TEMP")
	}
	d, err := Read(r)
	return tree{d, map[uint64]*jsontree.Value{}}, err
}

func writesOf(e codec.Edit) []codec.Write {
	if e.Operation != Patch {
		return nil
	}
	o, err := parseEdit(e)
	if err != nil {
		return nil
	}
	return o.Writes()
}

// placesOf is an entity's JSON as places address it. It is the same before and after the entity is written: properties
// are listed by their CRC, and members that have their default value are not left out.
func (s *speller) placesOf(m member, w wiring) *jsontree.Value {
	// Writing the entity moves the events that lead out of it to the end, and lists its subsets by their owners.
	far := slices.DeleteFunc(slices.Clone(w.pins[events]), func(p entity.Pin) bool { return isPlain(p.To) })
	near := slices.DeleteFunc(slices.Clone(w.pins[events]), func(p entity.Pin) bool { return !isPlain(p.To) })
	w.pins[events], w.memberships = slices.Concat(near, far), slices.Clone(w.memberships)
	sorting.Stable(w.memberships, func(a, b membership) int { return cmp.Compare(a.owner, b.owner) })

	bare := *m.made
	bare.Properties = nil
	e := s.entity(member{&bare, m.named}, w).
		Set("factoryFlag", flagJSON(m.made.Factory.Flag)).Set("editorOnly", jsontree.NewBool(m.named.EditorOnly))
	for i := range m.made.Properties {
		p := &m.made.Properties[i]
		s.holderOf(p, e).Set(keyText(p.Key), s.property(p).Set("postInit", jsontree.NewBool(p.AfterInit)))
	}
	return e
}

type tree struct {
	*Document
	// spelled has the entities that have been asked for.
	spelled map[uint64]*jsontree.Value
}

func (t tree) memberAt(place []string) (member, bool) {
	if len(place) < 2 || place[0] != entitiesPart {
		return member{}, false
	}
	id, _ := strconv.ParseUint(place[1], 16, 64) // IDText wrote it.
	return t.find(id)
}

func (t tree) At(place []string) *jsontree.Value {
	s := &speller{Document: t.Document}
	if m, found := t.memberAt(place); found {
		id := m.named.ID
		if t.spelled[id] == nil {
			t.spelled[id] = s.placesOf(m, t.wiringOf(id))
		}
		return valueRules.Inside(t.spelled[id], place[2:])
	}
	switch {
	case len(place) == 0 || len(place) == 1 && place[0] == entitiesPart:
		return jsontree.NewObject()
	case place[0] == "root":
		return t.refJSON(t.template.Root)
	case place[0] == "subType":
		return subTypeJSON(t.template.Kind)
	case place[0] == overridesPart && len(place) == 3:
		return t.override(s, place[1], place[2])
	}
	for _, l := range topLists {
		if l.key == place[0] {
			return valueRules.Inside(jsontree.NewList(l.items(s)...), place[1:])
		}
	}
	return nil
}

func (t tree) override(s *speller, owner, keyDigits string) (value *jsontree.Value) {
	key := propertyKey(keyDigits)
	for i := range t.template.Overrides {
		if o := &t.template.Overrides[i]; o.Key == key && refLabel(o.Owner) == owner {
			value = s.value(o.Value)
		}
	}
	return value
}

func (t tree) Caption(place []string) string {
	if m, found := t.memberAt(place); found {
		return m.named.Name
	}
	return ""
}

func (t tree) WritesFrom(older codec.Tree) (writes []codec.Write) {
	d := newDiffer(older.(tree).Document, t.Document, convertedTolerance)
	d.compare()
	for _, value := range d.operations {
		if o, err := ParseOperation(value); err == nil {
			writes = append(writes, o.Writes()...)
		}
	}
	return writes
}

func (t tree) Resembles(other codec.Tree) bool {
	d := newDiffer(other.(tree).Document, t.Document, convertedTolerance)
	d.forgiving = true
	d.compare()
	return d.operations == nil
}
