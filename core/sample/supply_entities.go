package sample

// This file gives the game the entities that its mods patch, and then writes the mods' patches to fit them.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/binjson"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/typetable"
)

// patchedScene is a TEMP as the text describes it, and what the mods' lines ask of it.
type patchedScene struct {
	scene
	// types has the type that each property has in the game, or in the mod that creates its entity.
	types map[propertyOf]string
	// mixed has the properties to which some mod gives a value of another type.
	mixed map[propertyOf]bool
	// created has the properties of each entity that a mod creates.
	created map[uint64]*jsontree.Value
}

type propertyOf struct {
	entity uint64
	name   string
}

func (s *supplier) supplyEntities(id rrid.ID, changes []change) {
	template := s.realTemplate(id)
	p := &patchedScene{
		scene: scene{game: *s.install, references: template.references},
		types: map[propertyOf]string{}, mixed: map[propertyOf]bool{}, created: map[uint64]*jsontree.Value{},
	}
	p.read(template.entities)
	for _, d := range p.drafts {
		for _, setting := range d.Properties {
			p.types[propertyOf{d.ID, setting.Name}] = setting.Type()
		}
	}
	for _, c := range changes {
		if c.keyword == creates {
			p.created[p.idOf(c.place[0])] = jsontree.NewObject()
		}
	}
	supplied := s.supplied[template.blueprint()]
	for _, group := range byPlace(changes) {
		if d, isNeeded := p.draftFor(group); isNeeded && !s.lacks(id, group[0].place[0]) {
			supplied = append(supplied, d)
		}
	}
	s.supplied[template.blueprint()] = supplied
	for _, c := range changes {
		c.mod.files[c.file] = indented(map[string]any{
			"tempHash": id, "tbluHash": template.blueprint(), "patch": p.operations(c),
			"patchVersion": quickentity.PatchVersion,
		})
	}
}

// realTemplate gives the game's copy of a TEMP entities and a TBLU, if it lacks them. A mod that replaces it gets the
// same entities.
func (s *supplier) realTemplate(id rrid.ID) *resourceSpec {
	own := s.ownOrNew(id, "TEMP", nil)
	own.typeName = "TEMP"
	if first, found := s.own[own.blueprint()]; !found || first.typeName != "TBLU" {
		made := rpkg.Reference{ID: rrid.Hash(id.String(), 0), Flag: rpkg.FlagsFirst.Flag(rpkg.Normal)}
		own.references = slices.Insert(own.references, 0, made)
	}
	if s.lacks(id) && !slices.Contains(own.in.resources, own.resourceSpec) {
		return own.resourceSpec
	}
	blueprint := s.ownOrNew(own.blueprint(), "TBLU", own.in)
	if own.entities == nil {
		own.entities = blueprint.entities
	}
	if own.entities == nil && s.lifelike {
		own.entities = usualEntities
	}
	lines := own.entities
	if lines == nil || own.text != nil {
		own.entities = withTextInRoot(lines, cmp.Or(strings.Join(own.text, " "), own.in.file))
	}
	own.text, blueprint.text, blueprint.entities = nil, nil, own.entities
	for _, r := range s.replaced[id] {
		if r.typeName == "TEMP" {
			r.entities, r.references, r.text = withTextInRoot(lines, r.text[0]), own.references, nil
		}
	}
	return own.resourceSpec
}

// withTextInRoot keeps a copy's text in its root entity, so that two copies differ if their texts do.
func withTextInRoot(lines []string, text string) []string {
	return append(slices.Clip(lines), "Scene m_sTitle = "+text)
}

// idOf takes a word for an entity's name, unless it is hexadecimal and no entity has that name.
func (p *patchedScene) idOf(word string) uint64 {
	id, err := strconv.ParseUint(word, 16, 64)
	if _, isName := p.places[word]; isName || err != nil {
		return entityID(word)
	}
	return id
}

func (p *patchedScene) nameOf(word string) string {
	if p.idOf(word) == entityID(word) {
		return word
	}
	return "Entity_" + word
}

// draftFor is what the game needs for the changes to one place. It needs nothing if a mod creates the entity.
func (p *patchedScene) draftFor(changes []change) (d entity.Draft, isNeeded bool) {
	first := changes[0]
	d = entity.Draft{ID: p.idOf(first.place[0]), Name: p.nameOf(first.place[0])}
	created := p.created[d.ID]
	if first.keyword != sets {
		return d, created == nil
	}
	property := propertyOf{d.ID, first.place[1]}
	if p.types[property] == "" && !p.game.lacks(first.id, first.place...) {
		kind, value := typeOf(first.value), original(valuesOf(changes)...)
		block, err := binjson.Encode(nil, kind, value)
		if err != nil || kind == typetable.EntityRef {
			kind, value = "ZString", jsontree.NewString(originalText)
			block, _ = binjson.Encode(nil, kind, value)
		}
		p.types[property] = kind
		d.Properties = []entity.Setting{{Name: property.name, Value: entity.Value{Type: kind, Block: block}}}
		if created != nil {
			created.Set(property.name, jsontree.NewObject().Set("type", jsontree.NewString(kind)).Set("value", value))
		}
	}
	for _, c := range changes {
		if kind, _ := p.fit(c.value, p.types[property]); kind != p.types[property] && p.types[property] != "" {
			p.mixed[property] = true
		}
	}
	return d, created == nil
}

// typeOf is the type of property that can hold a value.
func typeOf(value *jsontree.Value) string {
	// This is no type of the game's, so its values stay as they are spelled.
	const anyValue = "SAnyValue"
	kinds := map[jsontree.Kind][]string{
		jsontree.Bool: {"bool"}, jsontree.Number: {"float32", "float64"}, jsontree.String: {"ZString"},
		jsontree.List: {"TArray<ZString>", "TArray<float32>", "TArray<bool>"}, jsontree.Object: {"SVector3"},
	}
	if value.IsNothing() {
		return typetable.EntityRef
	}
	for _, kind := range kinds[value.Kind()] {
		if _, err := binjson.Encode(nil, kind, value); err == nil {
			return kind
		}
	}
	return anyValue
}

// fit reads a text as an entity line would, if that gives it the type that is wanted.
func (p *patchedScene) fit(value *jsontree.Value, wanted string) (kind string, fitted *jsontree.Value) {
	if value.Kind() != jsontree.String {
		return typeOf(value), value
	}
	switch vector, isVector := p.value(value.Text()).([3]float32); {
	case wanted == "SVector3" && isVector:
		fitted = jsontree.NewObject()
		for i, axis := range []string{"x", "y", "z"} {
			fitted.Set(axis, jsontree.NewFloat(float64(vector[i]), 32))
		}
		return wanted, fitted
	case wanted == typetable.EntityRef && p.hasEntity(value.Text()):
		return wanted, jsontree.NewString(entity.IDText(p.idOf(value.Text())))
	case wanted == typetable.ResourceID:
		return wanted, jsontree.NewString(p.game.scheme.ID(value.Text()).String())
	}
	return "ZString", value
}

func (p *patchedScene) hasEntity(word string) bool {
	_, isDescribed := p.places[word]
	return isDescribed || p.created[p.idOf(word)] != nil
}

// operations are the content of a line's patch.
func (p *patchedScene) operations(c change) []any {
	type object = map[string]any
	id := p.idOf(c.place[0])
	target := entity.IDText(id)
	switch c.keyword {
	case removes:
		return []any{object{"RemoveEntityByID": target}}
	case creates:
		// A made-up entity is an instance of nothing, as the game's own are.
		return []any{object{"AddEntity": []any{target, object{
			"parent": entity.IDText(p.drafts[0].ID), "name": p.nameOf(c.place[0]), "properties": p.created[id],
			"factory": rrid.ID(0), "blueprint": rrid.ID(0),
		}}}}
	}
	property := propertyOf{id, c.place[1]}
	kind, value := p.fit(c.value, p.types[property])
	onEntity := func(name string, argument any) any {
		return object{"SubEntityOperation": []any{target, object{name: argument}}}
	}
	setValue := onEntity("SetPropertyValue", object{"property_name": property.name, "value": value})
	if p.mixed[property] {
		return []any{onEntity("SetPropertyType", []any{property.name, kind}), setValue}
	}
	return []any{setValue}
}
