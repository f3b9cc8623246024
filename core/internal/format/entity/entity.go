// Package entity reads a TEMP with its TBLU, or either alone, as a tree of entities.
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

// tree has at least one of its halves. Entity i is the same in both.
type tree struct {
	resource  codec.Resource
	template  *template
	blueprint *blueprint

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
		t.blueprint, err = readBlueprint(r)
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

// readPair says why, if the template must do without its blueprint.
func (t *tree) readPair() (note string, err error) {
	t.template, err = readTemplate(t.resource)
	if err != nil {
		return "", err
	}
	const nameless = "Its entities have no names here: "
	if t.resource.References.Len() == 0 {
		return nameless + codec.NoReferences + ".", nil
	}
	other, found := t.resource.Neighbour(t.template.blueprint)
	if !found {
		return nameless + "its blueprint is not open, or does not load.", nil
	}
	b, err := readBlueprint(other)
	switch {
	case err != nil:
		return nameless + "its blueprint cannot be read, as " + fault.In("", err).Cause + ".", nil
	case len(b.entities) != t.count():
		return fmt.Sprintf("%sits blueprint, %s, has %s, so the two were not made together.", nameless, other.ID,
			entities(len(b.entities))), nil
	}
	t.blueprint = b
	return "", nil
}

// Count says how many entities a TEMP or a TBLU has and, of a TEMP, which its blueprint is.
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
		blueprint = f.resource(f.I32(4))
	}
	h := halfOf(f.Layout)
	count = f.Array(h.entities, h.entity.size).Len
	return count, blueprint, f.Err
}

func (t *tree) count() int {
	if t.template != nil {
		return len(t.template.entities)
	}
	return len(t.blueprint.entities)
}

func (t *tree) has(entity int) bool { return entity >= 0 && entity < t.count() }

func (t *tree) root() int {
	if t.template != nil {
		return t.template.root
	}
	return t.blueprint.root
}

// parent is the template's where there is one. The two disagreed in one real scene.
func (t *tree) parent(entity int) ref {
	if t.template != nil {
		return t.template.entities[entity].parent
	}
	return t.blueprint.entities[entity].parent
}

// id is only a place where there is no blueprint.
func (t *tree) id(entity int) string {
	if t.blueprint == nil {
		return "#" + strconv.Itoa(entity)
	}
	return idText(t.blueprint.entities[entity].id)
}

func idText(id uint64) string {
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
	return t.blueprint.entities[entity].name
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

// propertyName also tries the aliases of this blueprint and of the entity's own, which is where a template's properties
// are named.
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
		t.learnFrom(t.blueprint.entities[entity].kind)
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
	if b, err := readBlueprint(other); err == nil {
		t.learn(b)
	}
}

func (t *tree) learn(b *blueprint) {
	for _, entity := range b.entities {
		for _, a := range entity.aliases {
			t.aliases.Add(a.name)
			t.aliases.Add(a.property)
		}
	}
}

func (t *tree) complete(v *codec.View) {
	v.Entities = make([]codec.Entity, t.count())
	for i := range v.Entities {
		e := codec.Entity{ID: t.id(i), Name: t.name(i), Parent: t.plain(t.parent(i)), Properties: []codec.Property{}}
		for _, p := range t.properties(i) {
			e.Properties = append(e.Properties, codec.Property{
				ID: labels.KeyText(p.key), Name: t.propertyName(i, p.key), Type: p.typeName, Value: t.plain(p.value),
				Platform: p.platform, AfterInit: p.afterInit,
			})
		}
		for _, w := range t.wiresOf(i) {
			if w.group == connections {
				e.Connections = append(e.Connections, codec.Connection{
					Output: w.output, To: t.plain(w.to), Input: w.input,
				})
			}
		}
		v.Entities[i] = e
	}
}

func (t *tree) properties(entity int) []property {
	if t.template == nil {
		return nil
	}
	return t.template.entities[entity].properties
}
