// Package quickentity is an entity as modders edit it: QuickEntity 3.1's JSON, and its patches.
//
// QuickEntity itself takes a game's entity through JSON and back, which reorders lists and rounds colours and matrices.
// A [Document] holds the binary form instead, and makes JSON only of what is asked for. So a patch changes only what
// it names, and needs the type table only for the values that it brings.
package quickentity

import (
	"slices"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// Document is a TEMP with its TBLU. Inside it, a reference to one of its own entities has that entity's ID and the
// index 0, because patches add and remove entities.
type Document struct {
	// Types may be nil. Label names a property by its CRC, or gives "". It may be nil too.
	Types *typetable.Table
	Label func(uint32) string

	self      bin1.Reference
	template  *entity.Template
	blueprint *entity.Blueprint
	// places gives an entity's index in both halves' lists, by its ID. A removed entity is only taken out of this map,
	// and stays in the lists until [Document.compact].
	places map[uint64]int
	// unwired has the removed entities whose pins and subsets have yet to be removed. It is nil after a check.
	unwired map[uint64]bool
	// subsets are kept apart from their owners, since a patch may name an owner before it adds it.
	subsets []subset
	// extras has the references that nothing else implies, of the TEMP and then of the TBLU.
	extras   [2][]bin1.Reference
	comments []*jsontree.Value

	// wiring is nil until the JSON of an entity is asked for, and again after each change.
	wiring map[uint64]*wiring
	// overridePlaces is nil until an override is looked for, and again after one is removed.
	overridePlaces map[overrideKey]int
	// subsetPlaces and sceneIndex are nil until they are needed, and again after a removal from their lists.
	subsetPlaces map[subsetKey]int
	sceneIndex   map[rrid.ID]bin1.Reference
	// overrideBytes and comparisons count the work that patches have asked for, so that it can be limited.
	overrideBytes, comparisons int
	// replacedAxes has the axes of the transforms that operations have replaced or removed.
	replacedAxes map[turn]axes
	// unchecked is what has been done since [Document.Check].
	unchecked unchecked
}

type subset struct {
	subsetKey
	members []uint64
}

type subsetKey struct {
	owner uint64
	name  string
}

func local(id uint64) entity.Ref { return entity.Ref{ID: id} }

var nobody = entity.Ref{Index: entity.NoEntity}

// usualFlag is the flag of a reference whose JSON gives none.
const usualFlag = 0x1F

func referenceTo(id rrid.ID) bin1.Reference {
	return bin1.Reference{Reference: rpkg.Reference{ID: id, Flag: usualFlag}}
}

// Read reads a TEMP and its TBLU, which is r.Other or else the neighbour that the TEMP names.
func Read(r codec.Resource) (*Document, error) {
	template, err := entity.ReadTemplate(r)
	if err != nil {
		return nil, err
	}
	other := r.Other
	if other == nil {
		neighbour, found := r.Neighbour(template.Blueprint.ID)
		if !found {
			return nil, codec.Unreadable("its blueprint is not open, or does not load")
		}
		other = &neighbour
	}
	blueprint, err := entity.ReadBlueprint(*other)
	switch {
	case err != nil:
		return nil, err
	case template.Layout != entity.Hitman3 || blueprint.Layout != entity.Hitman3:
		return nil, codec.Unreadable("it is not Hitman 3's, and QuickEntity 3.1 is only for that game")
	case len(template.Entities) != len(blueprint.Entities):
		return nil, codec.Unreadable("its TEMP has %d entities and its TBLU has %d, so the two were not made together",
			len(template.Entities), len(blueprint.Entities))
	}
	d := &Document{Types: r.Types, Label: r.Label, self: referenceTo(r.ID), template: template, blueprint: blueprint}
	// A patch's tbluHash is what the framework goes by, whatever the TEMP refers to.
	if template.Blueprint.ID != other.ID {
		template.Blueprint = referenceTo(other.ID)
	}
	return d, d.takeHalves()
}

// Blueprint is the ID of its TBLU.
func (d *Document) Blueprint() rrid.ID { return d.template.Blueprint.ID }

// takeHalves turns indexes into IDs.
func (d *Document) takeHalves() (err error) {
	entities := d.blueprint.Entities
	d.places = make(map[uint64]int, len(entities))
	for i := range entities {
		d.places[entities[i].ID] = i
	}
	if len(d.places) < len(entities) {
		return codec.Unreadable("two of its entities have the same ID")
	}
	d.eachRef(func(r *entity.Ref) {
		if r.Index >= len(entities) || r.Index < entity.Outside {
			err = codec.Unreadable("it refers to entity number %d, and has only %d", r.Index, len(entities))
		} else if r.IsLocal() {
			r.ID, r.Index = entities[r.Index].ID, 0
		}
	})
	for i := range entities {
		for _, group := range entities[i].Subsets {
			s := subset{subsetKey: subsetKey{entities[i].ID, group.Name}}
			for _, member := range group.Members {
				if !member.IsLocal() {
					err = codec.Unreadable("one of its subsets has a member that is not an entity")
				}
				s.members = append(s.members, member.ID)
			}
			d.subsets = append(d.subsets, s)
		}
		entities[i].Subsets = nil
	}
	if err != nil {
		return err
	}
	d.eachProperty(func(p *entity.Property) {
		// A value may have been kept as JSON only because its platform's number is not known. The resources and the
		// entities that it refers to still count. If it cannot be converted either, it stays as it is.
		if p.Unconverted && p.Platform != nil && p.Platform.Number == entity.UnknownPlatform {
			_ = d.convert(&p.Value)
		}
	})
	return d.findExtras()
}

// eachRef visits every reference to an entity, apart from those of subsets. No entity may have been removed since
// [Document.compact].
func (d *Document) eachRef(visit func(*entity.Ref)) {
	d.template.EachRef(visit)
	d.blueprint.EachRef(visit)
}

// member is one entity's part of each half.
type member struct {
	made  *entity.Made
	named *entity.Named
}

func (d *Document) find(id uint64) (member, bool) {
	at, found := d.places[id]
	if !found {
		return member{}, false
	}
	return member{&d.template.Entities[at], &d.blueprint.Entities[at]}, true
}

// members yields the entities in order.
func (d *Document) members(yield func(member) bool) {
	for i := range d.blueprint.Entities {
		named := &d.blueprint.Entities[i]
		if at, found := d.places[named.ID]; found && at == i && !yield(member{&d.template.Entities[i], named}) {
			return
		}
	}
}

// compact closes the gaps that removed entities have left.
func (d *Document) compact() {
	if len(d.places) == len(d.blueprint.Entities) {
		return
	}
	made, named := make([]entity.Made, 0, len(d.places)), make([]entity.Named, 0, len(d.places))
	for m := range d.members {
		made, named = append(made, *m.made), append(named, *m.named)
	}
	for i := range named {
		d.places[named[i].ID] = i
	}
	d.template.Entities, d.blueprint.Entities = made, named
}

// Write gives the TEMP, with the TBLU as its other half. The document must have been checked since it was changed.
func (d *Document) Write() codec.Applied {
	d.compact()
	entities := d.blueprint.Entities
	for _, s := range d.subsets {
		group := entity.Group{Name: s.name}
		for _, id := range s.members {
			group.Members = append(group.Members, local(id))
		}
		owner := &entities[d.places[s.owner]]
		owner.Subsets = append(owner.Subsets, group)
	}
	d.eachRef(func(r *entity.Ref) {
		if r.IsLocal() {
			r.Index = d.places[r.ID]
		}
	})
	template, blueprint := d.referenceList(factoryHalf), d.referenceList(blueprintHalf)
	written := codec.Applied{Data: d.template.Write(template.indexOf), References: template.encoded()}
	written.Other = &codec.Applied{Data: d.blueprint.Write(blueprint.indexOf), References: blueprint.encoded()}
	written.StandIn, written.Other.StandIn = d.standIns()

	for i := range entities {
		entities[i].Subsets = nil
	}
	d.eachRef(func(r *entity.Ref) { r.Index = min(r.Index, 0) })
	return written
}

// standIns returns a note for each half that has values which are still JSON, and "" for a half that has none.
func (d *Document) standIns() (template, blueprint string) {
	note := "Some of its values are kept as the mod spells them, because the type table is needed to convert them. " +
		typetable.WhereToGet
	if d.Types != nil {
		note = "Some of its values are kept as the mod spells them, because they could not be converted."
	}
	d.eachProperty(func(p *entity.Property) {
		if p.Unconverted || p.Platform != nil && p.Platform.Number == entity.UnknownPlatform {
			template = note
		}
	})
	for _, pins := range d.blueprint.PinLists() {
		if slices.ContainsFunc(*pins, func(p entity.Pin) bool { return p.Constant.Unconverted }) {
			blueprint = note
		}
	}
	return template, blueprint
}

// eachProperty visits the overrides too.
func (d *Document) eachProperty(visit func(*entity.Property)) {
	for m := range d.members {
		for i := range m.made.Properties {
			visit(&m.made.Properties[i])
		}
	}
	for i := range d.template.Overrides {
		visit(&d.template.Overrides[i].Property)
	}
}
