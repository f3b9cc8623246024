// Package entity reads and writes TEMP and TBLU, and shows a TEMP with its TBLU, or either alone, as a tree of
// entities.
package entity

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/words"
)

// Codec is the viewer.
var Codec = codec.Codec{Matches: codec.OfTypes("TEMP", "TBLU"), Read: read}

// tree is a template, a blueprint or both. An entity has the same index in each.
type tree struct {
	resource  codec.Resource
	template  *Template
	blueprint *Blueprint

	// nodeOf gives each entity's place in the outline.
	nodeOf []int
	// wires has each entity's connections, once they have been asked for.
	wires map[int][]wire
	// aliases has the names that blueprints offer, and searched the blueprints that have given theirs.
	aliases  labels.Labels
	searched map[rrid.ID]bool
}

func read(_ context.Context, r codec.Resource) (codec.Contents, error) {
	t := &tree{resource: r}
	var note string
	var err error
	if r.Type == "TBLU" {
		t.blueprint, err = ReadBlueprint(r)
		note = "A blueprint has the names and connections. The properties are in the TEMP that refers to it."
	} else {
		note, err = t.readPair()
	}
	if err != nil {
		return codec.Contents{}, err
	}
	view := codec.View{Kind: codec.Entities, Note: note, Summary: entities(t.count()), Hint: t.hint()}
	if t.has(t.root()) {
		view.Root = t.id(t.root())
	}
	return codec.Contents{View: view, Outline: t.outline(), Complete: t.complete}, nil
}

func entities(count int) string {
	if count == 1 {
		return "1 entity"
	}
	return words.Number(count) + " entities"
}

// readPair reads a TEMP and its TBLU. If the TBLU cannot be used, the note says why.
func (t *tree) readPair() (note string, err error) {
	t.template, err = ReadTemplate(t.resource)
	if err != nil {
		return "", err
	}
	const nameless = "Its entities have no names here: "
	if t.resource.References.Len() == 0 {
		return nameless + codec.NoReferences + ".", nil
	}
	other, found := t.resource.Neighbour(t.template.Blueprint.ID)
	if !found {
		return nameless + "its blueprint is not open, or does not load.", nil
	}
	b, err := ReadBlueprint(other)
	switch {
	case err != nil:
		return nameless + "its blueprint cannot be read, as " + fault.In("", err).Cause + ".", nil
	case len(b.Entities) != t.count():
		return fmt.Sprintf("%sits blueprint, %s, has %s, so the two were not made together.", nameless, other.ID,
			entities(len(b.Entities))), nil
	}
	t.blueprint = b
	return "", nil
}

// LayoutOf says which game's layout a TEMP has. It is nil if none fits.
func LayoutOf(template codec.Resource) *Layout {
	r, err := open(template, (*Layout).templateHalf)
	if err != nil {
		return nil
	}
	return r.Layout
}

// Count returns the number of entities in a TEMP or a TBLU. For a TEMP it also returns the ID of its blueprint.
func Count(r codec.Resource) (count int, blueprint rrid.ID, err error) {
	halfOf := (*Layout).blueprintHalf
	if r.Type == "TEMP" {
		halfOf = (*Layout).templateHalf
	}
	f, err := open(r, halfOf)
	if err != nil {
		return 0, 0, err
	}
	if r.Type == "TEMP" {
		blueprint = f.readReference(4).ID
	}
	h := halfOf(f.Layout)
	count = f.Array(h.entities, h.entity.size).Len
	return count, blueprint, f.Err
}

func (t *tree) count() int {
	if t.template != nil {
		return len(t.template.Entities)
	}
	return len(t.blueprint.Entities)
}

func (t *tree) has(entity int) bool { return entity >= 0 && entity < t.count() }

func (t *tree) root() int {
	if t.template != nil {
		return t.template.Root.Index
	}
	return t.blueprint.Root.Index
}

// parent is the template's where there is one. The two disagreed in one real scene.
func (t *tree) parent(entity int) Ref {
	if t.template != nil {
		return t.template.Entities[entity].Parent
	}
	return t.blueprint.Entities[entity].Parent
}

// id returns an entity's ID. Without a blueprint there are no IDs, so it returns the entity's index.
func (t *tree) id(entity int) string {
	if t.blueprint == nil {
		return "#" + strconv.Itoa(entity)
	}
	return IDText(t.blueprint.Entities[entity].ID)
}

// IDText spells an entity's ID.
func IDText(id uint64) string {
	var digits [16]byte
	for i := range digits {
		digits[15-i] = "0123456789abcdef"[id>>(4*i)&15]
	}
	return string(digits[:])
}

func (t *tree) name(entity int) string {
	if t.blueprint == nil {
		return ""
	}
	return t.blueprint.Entities[entity].Name
}

func (t *tree) label(entity int) string {
	if name := t.name(entity); name != "" {
		return name
	}
	return "Entity " + t.id(entity)
}

// hint is the source's path that First Light stores, or else the root's name.
func (t *tree) hint() string {
	switch {
	case t.template != nil && t.template.source != "":
		return t.template.source
	case t.blueprint != nil && t.has(t.root()):
		return cmp.Or(t.blueprint.source, t.name(t.root()))
	}
	return ""
}

// propertyName finds the name for a CRC, or returns "". After the known names, it tries the aliases of this blueprint
// and of the entity's own blueprint, which is where a template's properties are named.
func (t *tree) propertyName(entity int, key uint32) string {
	name := cmp.Or(t.resource.Label(key), t.aliases[key])
	if name != "" || t.blueprint == nil {
		return name
	}
	if t.aliases == nil {
		t.aliases = labels.Labels{}
		t.searched = map[rrid.ID]bool{}
		t.learn(t.blueprint)
	}
	if t.has(entity) && t.aliases[key] == "" {
		t.learnFrom(t.blueprint.Entities[entity].Blueprint.ID)
	}
	return t.aliases[key]
}

func (t *tree) learnFrom(id rrid.ID) {
	if t.searched[id] {
		return
	}
	t.searched[id] = true
	other, found := t.resource.Neighbour(id)
	if !found || other.Type != "TBLU" {
		return
	}
	// One that cannot be read says so when it is chosen itself.
	if b, err := ReadBlueprint(other); err == nil {
		t.learn(b)
	}
}

func (t *tree) learn(b *Blueprint) {
	for _, entity := range b.Entities {
		for _, a := range entity.Aliases {
			t.aliases.Add(a.Name)
			t.aliases.Add(a.Property)
		}
	}
}

func (t *tree) properties(entity int) []Property {
	if t.template == nil {
		return nil
	}
	return t.template.Entities[entity].Properties
}
