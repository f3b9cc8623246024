package quickentity

// This file is the part of making a patch that compares lists.

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

func (d *differ) compareOffers(old, m member) {
	id := m.named.ID
	gone, added := changed(old.named.Aliases, m.named.Aliases, itself)
	for _, a := range gone {
		d.addOn(id, "RemoveConnectionForPropertyAlias", text(a.Name), d.older.alias(a))
	}
	for _, a := range added {
		d.addOn(id, "AddPropertyAliasConnection", text(a.Name), d.newer.alias(a))
	}
	d.compareGroups(old, m, exposedEntities, "ExposedEntity")
	d.compareGroups(old, m, exposedInterfaces, "ExposedInterface")
}

func (d *differ) compareGroups(old, m member, kind groupKind, name string) {
	before, after := *kind.listIn(old), *kind.listIn(m)
	if len(before)+len(after) == 0 {
		return
	}
	// Of two groups with one name, JSON has the later.
	byName := func(groups []entity.Group) map[string]*entity.Group {
		index := map[string]*entity.Group{}
		for i, g := range groups {
			index[g.Name] = &groups[i]
		}
		return index
	}
	older, newer := byName(before), byName(after)
	for i, g := range before {
		if newer[g.Name] == nil && older[g.Name] == &before[i] {
			d.addOn(m.named.ID, "Remove"+name, text(g.Name))
		}
	}
	for i, g := range after {
		was := older[g.Name]
		if newer[g.Name] == &after[i] &&
			(was == nil || was.IsList != g.IsList || !slices.Equal(was.Members, g.Members)) {
			d.addOn(m.named.ID, "Set"+name, text(g.Name), kind.spell(d.newer, g))
		}
	}
}

type pinKey struct {
	from, to                entity.Ref
	output, input, constant string
}

// keyedPin is a pin with what tells it from others.
type keyedPin struct {
	entity.Pin
	key pinKey
}

func (d *differ) keyed(doc *Document, kind int) (all []keyedPin) {
	s := &speller{Document: doc}
	for _, p := range doc.pinsOfKind(kind) {
		key := pinKey{from: p.From, to: p.To, output: p.Output, input: p.Input}
		switch constant := s.constant(p.Constant); {
		case constant == nil:
		case d.forgiving && doc.Types == nil && typetable.Plain(p.Constant.Type) == nil:
			key.constant = p.Constant.Type
		case holdsText(p.Constant.Type):
			key.constant = constant.Key()
		default:
			key.constant = ItemKey(constant)
		}
		all = append(all, keyedPin{p, key})
	}
	return all
}

// compareWiring leaves out the entities that are added or removed, whose own operations take their wiring along.
func (d *differ) compareWiring() {
	inBoth := func(id uint64) bool {
		_, was := d.older.places[id]
		_, is := d.newer.places[id]
		return was && is
	}
	for kind, k := range pinKinds {
		gone, added := changed(d.keyed(d.older.Document, kind), d.keyed(d.newer.Document, kind),
			func(p keyedPin) pinKey { return p.key })
		for i, p := range slices.Concat(gone, added) {
			s, name := d.newer, "Add"
			if i < len(gone) {
				s, name = d.older, "Remove"
			}
			if inBoth(p.From.ID) {
				d.addOn(p.From.ID, name+k.name+"Connection", text(p.Output), text(p.Input), s.target(p.Pin))
			}
		}
	}
	gone, added := changed(d.older.memberships(), d.newer.memberships(), itself)
	for i, m := range slices.Concat(gone, added) {
		name := "AddSubset"
		if i < len(gone) {
			name = "RemoveSubset"
		}
		if inBoth(m.member) {
			d.addOn(m.member, name, text(m.name), idJSON(m.owner))
		}
	}
}

func (d *differ) compareOverrides() {
	connection := func(s *speller, o *entity.Override) *jsontree.Value {
		return jsontree.NewObject().Set("entity", s.refJSON(o.Owner)).
			Set("propertyName", text(s.propertyName(&o.Property))).
			Set("propertyOverride", typedJSON(o.Type, s.value(o.Value)))
	}
	before, after := d.older.template.Overrides, d.newer.template.Overrides
	for i := range before {
		if _, stays := d.newer.overrideAt(overrideKey{before[i].Owner, before[i].Key}); !stays {
			d.add("RemovePropertyOverrideConnection", connection(d.older, &before[i]))
		}
	}
	for i := range after {
		o := &after[i]
		last, _ := d.newer.overrideAt(overrideKey{o.Owner, o.Key})
		was, found := d.older.overrideAt(overrideKey{o.Owner, o.Key})
		if last == i && (!found || before[was].Type != o.Type || !d.sameValue(before[was].Value, o.Value)) {
			d.add("AddPropertyOverrideConnection", connection(d.newer, o))
		}
	}
}

func (d *differ) compareList(l topList) {
	// A deploy keeps no comments, and which references count as extra depends on how the rest were spelled.
	if d.forgiving && (l.key == "comments" || l.label == extraLabel) {
		return
	}
	older, newer := &speller{Document: d.older.Document}, &speller{Document: d.newer.Document}
	gone, added := changed(l.items(older), l.items(newer), ItemKey)
	if len(gone)+len(added) > 0 && (older.err != nil || newer.err != nil) {
		if d.forgiving && len(gone) == len(added) {
			return
		}
		d.older.err, d.newer.err = cmp.Or(d.older.err, older.err), cmp.Or(d.newer.err, newer.err)
	}
	for _, item := range gone {
		d.add("Remove"+l.name, item)
	}
	for _, item := range added {
		d.add("Add"+l.name, item)
	}
}
