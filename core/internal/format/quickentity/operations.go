package quickentity

// This file reads a patch's operations, and has those that act on the whole document.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
)

// PatchVersion is the only patchVersion that can be applied.
const PatchVersion = 6

// Operation is one step of a patch, which has been found to be well formed. It can be applied only once.
type Operation struct {
	// Name is QuickEntity's name for it. For a SubEntityOperation it is the name of the inner operation.
	Name string
	step
}

// step is what an operation does.
type step struct {
	apply  func(*Document) error
	writes func() []codec.Write
}

// Writes says what the operation would do, whatever document it is applied to. Some things are known only by applying
// it: whether a value fits its type, whether a reference leads anywhere, whether a list holds a removed item twice, and
// whether an override has the value that its removal names.
func (o Operation) Writes() []codec.Write { return o.writes() }

// Apply makes an operation. An error of the kind [codec.ErrSkipped] would not stop Simple Mod Framework.
// [Document.Check] must follow the last operation. It reports any problem that this one caused under number.
func (d *Document) Apply(o Operation, number int) error {
	d.wiring, d.unchecked.operation = nil, number
	return o.apply(d)
}

// ParseOperation reads one item of a patch.
func ParseOperation(value *jsontree.Value) (Operation, error) {
	r := &reading{}
	o := Operation{}
	name, argument := r.unwrap(value)
	o.Name = name
	switch read := documentOperations[name]; {
	case r.err != nil:
	case name == "SubEntityOperation":
		parts := r.arguments(argument, 2)
		id := r.id(parts[0])
		o.Name, argument = r.unwrap(parts[1])
		if read := entityOperations[o.Name]; read != nil {
			o.step = onEntity(id, read(r, id, argument))
		}
	case read != nil:
		o.step = read(r, argument)
	}
	if o.apply == nil && r.err == nil {
		return o, fault.New(fault.ErrDamaged, codec.TellAuthor, "QuickEntity has no operation %.60q", o.Name)
	}
	return o, r.err
}

// unwrap takes apart an object with one member.
func (r *reading) unwrap(value *jsontree.Value) (name string, argument *jsontree.Value) {
	if value.Kind() != jsontree.Object || value.Len() != 1 {
		r.misfit(value, "an operation")
	}
	for name, argument := range value.Members() {
		r.place = append(r.place[:0], name)
		return name, argument
	}
	return "", nil
}

// arguments returns count values, even after an error. In a patch one argument stands alone, and several are a list.
func (r *reading) arguments(value *jsontree.Value, count int) []*jsontree.Value {
	if count == 1 {
		return []*jsontree.Value{value}
	}
	if len(value.Items()) != count {
		r.misfit(value, fmt.Sprintf("a list of %d arguments", count))
		return make([]*jsontree.Value, count)
	}
	return value.Items()
}

// missing says that an operation's target is not there.
func missing(format string, args ...any) error {
	return fault.New(fault.ErrUsage, codec.GetNewer, "there is no "+format, args...)
}

// alreadyGone is [missing] for a removal that the framework passes over.
func alreadyGone(format string, args ...any) error {
	return fault.New(codec.ErrSkipped, codec.GetNewer, "there is no "+format, args...)
}

type documentOperation func(r *reading, argument *jsontree.Value) step

var documentOperations = func() map[string]documentOperation {
	all := map[string]documentOperation{
		"SetRootEntity": setRoot, "SetSubType": setSubType, "AddEntity": addEntity, "RemoveEntityByID": removeEntity,
		"AddPropertyOverrideConnection":    changeOverrides((*reading).overrideConnection, true),
		"RemovePropertyOverrideConnection": changeOverrides((*reading).overrideConnection, false),
	}
	for _, l := range topLists {
		all["Add"+l.name], all["Remove"+l.name] = l.operation(true), l.operation(false)
	}
	return all
}()

func setTop(key, label string, value *jsontree.Value) func() []codec.Write {
	return func() []codec.Write {
		return []codec.Write{{Place: []string{key}, Value: value, Label: label, Key: key}}
	}
}

func setRoot(r *reading, argument *jsontree.Value) step {
	root := r.localRef(argument)
	return step{func(d *Document) error {
		d.template.Root, d.blueprint.Root = root, root
		d.unchecked.noteRef(&root)
		return nil
	}, setTop("root", "the root entity", idJSON(root.ID))}
}

func setSubType(r *reading, argument *jsontree.Value) step {
	kind := r.subType(argument)
	return step{func(d *Document) error {
		d.template.Kind, d.blueprint.Kind = kind, kind
		return nil
	}, setTop("subType", "the kind of entity", argument)}
}

// shortID spells an ID without its leading zeros.
func shortID(id uint64) string { return fmt.Sprintf("%x", id) }

// entityWrite is a write to one entity, or to a place inside it.
func entityWrite(id uint64, value *jsontree.Value, inside ...string) codec.Write {
	return codec.Write{
		Place: append([]string{entitiesPart, entity.IDText(id)}, inside...), Value: value,
		Label: "entity " + shortID(id), Key: shortID(id),
	}
}

const entitiesPart = "entities"

func addEntity(r *reading, argument *jsontree.Value) step {
	parts := r.arguments(argument, 2)
	id := r.id(parts[0])
	e := r.entity(id, parts[1])
	return step{
		func(d *Document) error { d.put(&e); return nil },
		func() []codec.Write {
			return []codec.Write{entityWrite(id, (&speller{}).placesOf(member{&e.Made, &e.named}, e.wiring))}
		},
	}
}

// put adds an entity at the end, or in the place of the one that has its ID.
func (d *Document) put(e *described) {
	id := e.named.ID
	if old, found := d.find(id); found {
		d.unwire(id)
		*old.made, *old.named = e.Made, e.named
	} else {
		d.places[id] = len(d.blueprint.Entities)
		d.template.Entities = append(d.template.Entities, e.Made)
		d.blueprint.Entities = append(d.blueprint.Entities, e.named)
	}
	if d.unwired[id] {
		d.finishUnwiring()
	}
	for kind, pins := range e.pins {
		for _, p := range pins {
			d.addPin(kind, p)
		}
	}
	for _, m := range e.memberships {
		d.join(m)
	}
	for _, p := range e.Properties {
		d.unchecked.noteValue(p.JSON)
	}
	d.unchecked.noteEntity(id)
	d.unchecked.noteParent(id)
}

// unwire marks an entity's pins and its places in subsets for removal. JSON lists those under the entity, but the TBLU
// lists all entities' together. Searching those lists for each of many removed entities would be quadratic, so that is
// put off until [Document.finishUnwiring].
func (d *Document) unwire(id uint64) {
	if d.unwired == nil {
		d.unwired = map[uint64]bool{}
	}
	d.unwired[id] = true
}

// finishUnwiring removes what [Document.unwire] has marked, in one pass. An operation on the pins of an entity that
// exists need not call it first, since none of those is marked.
func (d *Document) finishUnwiring() {
	if d.unwired == nil {
		return
	}
	for kind := range pinKinds {
		d.removePins(kind, func(p *entity.Pin) bool { return d.unwired[p.From.ID] })
	}
	d.leave(func(m membership) bool { return d.unwired[m.member] })
	d.unwired = nil
}

func removeEntity(r *reading, argument *jsontree.Value) step {
	id := r.id(argument)
	return step{func(d *Document) error {
		if _, found := d.places[id]; !found {
			return alreadyGone("entity %s", entity.IDText(id))
		}
		d.unwire(id)
		delete(d.places, id)
		d.unchecked.noteRemoval(id)
		return nil
	}, func() []codec.Write { return []codec.Write{entityWrite(id, nil)} }}
}

// refLabel names an entity of any scene.
func refLabel(r entity.Ref) string {
	label := "entity " + shortID(r.ID)
	if r.Scene != 0 {
		label += " in " + r.Scene.String()
	}
	return strings.TrimSuffix(label+" → "+r.Exposed, " → ")
}

// removeFirst removes the first item that matches, and reports whether there was one.
func removeFirst[T any](list *[]T, matches func(T) bool) bool {
	at := slices.IndexFunc(*list, matches)
	if at >= 0 {
		*list = slices.Delete(*list, at, at+1)
	}
	return at >= 0
}
