package quickentity

// This file writes an .entity.json.

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/sorting"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// speller makes JSON of parts of a document. Where it cannot convert a value, it writes the bytes and keeps the reason.
// Its document may be nil for parts that came as JSON.
type speller struct {
	*Document
	err error
}

// JSON is the whole document. It fails if the type table is needed for a value, or lacks its type.
func (d *Document) JSON() (*jsontree.Value, error) {
	s := &speller{Document: d}
	entities := jsontree.NewObject()
	for m := range d.members {
		entities.Set(entity.IDText(m.named.ID), s.entity(m, d.wiringOf(m.named.ID)))
	}
	file := jsontree.NewObject().
		Set("tempHash", jsontree.NewString(d.self.ID.String())).
		Set("tbluHash", jsontree.NewString(d.template.Blueprint.ID.String())).
		Set("rootEntity", d.refJSON(d.template.Root)).
		Set("entities", entities)
	for _, l := range topLists {
		if l.key == "extraFactoryDependencies" {
			file.Set("subType", subTypeJSON(d.template.Kind)).Set("quickEntityVersion", jsontree.NewFloat(version, 64))
		}
		file.Set(l.key, jsontree.NewList(l.items(s)...))
	}
	return file, s.err
}

func subTypeJSON(kind int) *jsontree.Value {
	return jsontree.NewString(subTypes[min(max(kind, 0), len(subTypes)-1)])
}

// wiringOf returns an entity's pins and subsets. The first call indexes those of every entity.
func (d *Document) wiringOf(id uint64) wiring {
	if d.wiring == nil {
		d.wiring = map[uint64]*wiring{}
		of := func(id uint64) *wiring {
			if d.wiring[id] == nil {
				d.wiring[id] = &wiring{}
			}
			return d.wiring[id]
		}
		for kind := range pinKinds {
			for _, p := range d.pinsOfKind(kind) {
				of(p.From.ID).pins[kind] = append(of(p.From.ID).pins[kind], p)
			}
		}
		for _, m := range d.memberships() {
			of(m.member).memberships = append(of(m.member).memberships, m)
		}
	}
	return *cmp.Or(d.wiring[id], &wiring{})
}

func (d *Document) memberships() (all []membership) {
	for _, s := range d.subsets {
		for _, id := range s.members {
			all = append(all, membership{s.name, s.owner, id})
		}
	}
	return all
}

func (s *speller) entity(m member, w wiring) *jsontree.Value {
	e := jsontree.NewObject().Set("parent", s.refJSON(m.made.Parent)).Set("name", jsontree.NewString(m.named.Name)).
		Set("factory", resourceText(m.made.Factory))
	if flag := m.made.Factory.Flag; flag != usualFlag && m.made.Factory.ID != 0 {
		e.Set("factoryFlag", flagJSON(flag))
	}
	e.Set("blueprint", resourceText(m.named.Blueprint))
	if m.named.EditorOnly {
		e.Set("editorOnly", jsontree.NewBool(true))
	}
	for i := range m.made.Properties {
		p := &m.made.Properties[i]
		s.holderOf(p, e).Set(s.propertyName(p), s.property(p))
	}
	for kind, pins := range w.pins {
		for _, p := range pins {
			e.Within(pinKinds[kind].key, jsontree.Object).Within(p.Output, jsontree.Object).
				Within(p.Input, jsontree.List).Add(s.target(p))
		}
	}
	s.addOffers(e, m.named)
	for _, in := range w.memberships {
		e.Within("subsets", jsontree.Object).Within(in.name, jsontree.List).Add(idJSON(in.owner))
	}
	return e
}

// holderOf returns the object in an entity's JSON that a property belongs in. It adds the object if it is absent.
func (s *speller) holderOf(p *entity.Property, e *jsontree.Value) *jsontree.Value {
	if p.Platform == nil {
		return e.Within(propertiesPart, jsontree.Object)
	}
	return e.Within(platformsPart, jsontree.Object).Within(s.platform(p), jsontree.Object)
}

// addOffers adds what an entity offers to the scenes that use its tree.
func (s *speller) addOffers(e *jsontree.Value, n *entity.Named) {
	aliases := slices.Clone(n.Aliases)
	sorting.Stable(aliases, func(a, b entity.Alias) int { return cmp.Compare(a.Name, b.Name) })
	for _, a := range aliases {
		e.Within("propertyAliases", jsontree.Object).Within(a.Name, jsontree.List).Add(s.alias(a))
	}
	for _, g := range n.Exposed {
		e.Within("exposedEntities", jsontree.Object).Set(g.Name, s.exposed(g))
	}
	for _, g := range n.Interfaces {
		e.Within("exposedInterfaces", jsontree.Object).Set(g.Name, s.refJSON(g.Members[0]))
	}
}

// keep returns a converted value. After an error it keeps the error, and returns a stand-in for the stored value.
func (s *speller) keep(value *jsontree.Value, err error, stored entity.Value) *jsontree.Value {
	if err != nil {
		s.err = cmp.Or(s.err, err)
		return storedJSON(stored.Block)
	}
	return value
}

func (s *speller) value(v entity.Value) *jsontree.Value {
	value, err := s.valueJSON(v)
	return s.keep(value, err, v)
}

func (s *speller) platform(p *entity.Property) string {
	if p.Platform.Label != "" {
		return p.Platform.Label
	}
	label, err := platformLabel(s.Types, p.Platform)
	s.err = cmp.Or(s.err, err)
	return label
}

func typedJSON(typeName string, value *jsontree.Value) *jsontree.Value {
	return jsontree.NewObject().Set("type", jsontree.NewString(typeName)).Set("value", value)
}

func (s *speller) property(p *entity.Property) *jsontree.Value {
	object := typedJSON(p.Type, s.value(p.Value))
	if p.AfterInit {
		object.Set("postInit", jsontree.NewBool(true))
	}
	return object
}

// constant is nil for a pin that has none.
func (s *speller) constant(v entity.Value) *jsontree.Value {
	if v.Type == "" || v.Type == typetable.Void {
		return nil
	}
	value, err := s.constantJSON(v)
	return typedJSON(v.Type, s.keep(value, err, v))
}

func (s *speller) target(p entity.Pin) *jsontree.Value {
	if constant := s.constant(p.Constant); constant != nil {
		return jsontree.NewObject().Set("ref", s.refJSON(p.To)).Set("value", constant)
	}
	return s.refJSON(p.To)
}

func (s *speller) farPin(p entity.Pin) *jsontree.Value {
	return jsontree.NewObject().Set("fromEntity", s.refJSON(p.From)).Set("fromPin", jsontree.NewString(p.Output)).
		Set("toEntity", s.refJSON(p.To)).Set("toPin", jsontree.NewString(p.Input)).Set("value", s.constant(p.Constant))
}

func (s *speller) alias(a entity.Alias) *jsontree.Value {
	return jsontree.NewObject().Set("originalProperty", jsontree.NewString(a.Property)).
		Set("originalEntity", s.refJSON(a.Target))
}

func (s *speller) exposed(g entity.Group) *jsontree.Value {
	return jsontree.NewObject().Set("isArray", jsontree.NewBool(g.IsList)).
		Set("refersTo", jsontree.ListOf(g.Members, s.refJSON))
}

// overrides gathers the properties of each owner, and then joins the owners whose properties are equal.
func (s *speller) overrides() (groups []*jsontree.Value) {
	var owners []entity.Ref
	properties := map[entity.Ref]*jsontree.Value{}
	for i := range s.template.Overrides {
		o := &s.template.Overrides[i]
		if properties[o.Owner] == nil {
			owners = append(owners, o.Owner)
			properties[o.Owner] = jsontree.NewObject()
		}
		properties[o.Owner].Set(s.propertyName(&o.Property), typedJSON(o.Type, s.value(o.Value)))
	}
	lists := map[string]*jsontree.Value{}
	for _, owner := range owners {
		key := properties[owner].Key()
		if lists[key] == nil {
			lists[key] = jsontree.NewList()
			group := jsontree.NewObject().Set("entities", lists[key]).Set("properties", properties[owner])
			groups = append(groups, group)
		}
		lists[key].Add(s.refJSON(owner))
	}
	return groups
}
