package quickentity

// This file reads an .entity.json.

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/typetable"
)

const version = 3.1

// Parse reads an entity's JSON. The result is as if a patch had just made it, so it must be checked. types may be nil.
func Parse(file *jsontree.Value, types *typetable.Table) (*Document, error) {
	if stated, isNumber := file.Get("quickEntityVersion").Float(); isNumber && stated != version {
		fix := "Deploy it once: the framework then upgrades the mod's files."
		if stated > version {
			fix = "Get the version of the mod that is made for Simple Mod Framework 2."
		}
		return nil, fault.New(fault.ErrUnsupported, fix,
			"it is for QuickEntity %s, and Packice reads only %v", file.Get("quickEntityVersion"), version)
	}
	r := &reading{}
	head := entity.Head{Layout: entity.Hitman3, Root: inside(r, file, "rootEntity", r.localRef)}
	head.Kind = inside(r, file, "subType", r.subType)
	d := &Document{
		Types: types, self: inside(r, file, "tempHash", r.resource),
		template:  &entity.Template{Head: head, Blueprint: inside(r, file, "tbluHash", r.resource)},
		blueprint: &entity.Blueprint{Head: head},
	}
	d.reserve(file.Get("entities"))
	inside(r, file, "entities", func(entities *jsontree.Value) bool {
		if entities.Kind() != jsontree.Object {
			r.misfit(entities, "an object")
		}
		r.eachMember(entities, func(id string, described *jsontree.Value) {
			if r.err == nil {
				e := r.entity(r.id(jsontree.NewString(id)), described)
				d.put(&e)
			}
		})
		return true
	})
	// The events that lead out of the document go after the connections of pinConnectionOverrides.
	farEvents := d.blueprint.FarAdded
	d.blueprint.FarAdded = nil
	for _, l := range topLists {
		inside(r, file, l.key, func(list *jsontree.Value) bool {
			for _, item := range r.items(list) {
				if change := l.read(r, item); r.err == nil {
					change.add(d)
				}
			}
			return true
		})
	}
	d.blueprint.FarAdded, d.overrideBytes = append(d.blueprint.FarAdded, farEvents...), r.overrideBytes
	if file.Get("quickEntityVersion").Kind() != jsontree.Number {
		inside(r, file, "quickEntityVersion", func(v *jsontree.Value) bool { r.misfit(v, "3.1"); return true })
	}
	return d, r.err
}

// reserve prepares a new document for the entities that its JSON lists.
func (d *Document) reserve(entities *jsontree.Value) {
	// A file that lists a great many things may turn out to have no entity at all.
	count := min(entities.Len(), 1<<16)
	d.places = make(map[uint64]int, count)
	d.template.Entities, d.blueprint.Entities = make([]entity.Made, 0, count), make([]entity.Named, 0, count)
	d.unchecked = unchecked{
		everything: true, entities: make(map[uint64]int, count), parents: make(map[uint64]int, count),
		values: make(map[*jsontree.Value]int, count),
	}
}

func (r *reading) subType(value *jsontree.Value) int {
	kind := slices.Index(subTypes, value.Text())
	if kind < 0 {
		r.misfit(value, "template, scene or brick")
	}
	return kind
}

// described is one entity as JSON gives it, with what the binary form keeps elsewhere.
type described struct {
	entity.Made
	named entity.Named
	wiring
}

// wiring is an entity's pins of each of [pinKinds], and the subsets that it belongs to.
type wiring struct {
	pins        [3][]entity.Pin
	memberships []membership
}

type membership struct {
	name          string
	owner, member uint64
}

func (r *reading) entity(id uint64, value *jsontree.Value) described {
	if value.Kind() != jsontree.Object {
		r.misfit(value, "an entity")
	}
	e := described{named: entity.Named{
		ID: id, Name: inside(r, value, "name", r.text), Parent: inside(r, value, "parent", r.ref),
		Blueprint: inside(r, value, "blueprint", r.resource), EditorOnly: inside(r, value, "editorOnly", r.flag),
	}}
	e.Parent, e.Factory = e.named.Parent, r.factory(value)
	each := func(key string, read func(name string, member *jsontree.Value)) {
		if member := value.Get(key); member != nil {
			r.place = append(r.place, key)
			r.eachMember(member, read)
			r.place = r.place[:len(r.place)-1]
		}
	}
	each("properties", func(name string, p *jsontree.Value) {
		e.Properties = append(e.Properties, r.property(name, p, nil))
	})
	each("platformSpecificProperties", func(label string, properties *jsontree.Value) {
		platform := platformOf(nil, label)
		r.eachMember(properties, func(name string, p *jsontree.Value) {
			e.Properties = append(e.Properties, r.property(name, p, platform))
		})
	})
	for kind := range pinKinds {
		each(pinKinds[kind].key, func(output string, inputs *jsontree.Value) {
			r.eachMember(inputs, func(input string, targets *jsontree.Value) {
				for _, target := range r.items(targets) {
					if p := r.pin(id, output, input, target); !isDropped(kind, p) {
						e.pins[kind] = append(e.pins[kind], p)
					}
				}
			})
		})
	}
	each("propertyAliases", func(name string, aliases *jsontree.Value) {
		for _, alias := range r.items(aliases) {
			e.named.Aliases = append(e.named.Aliases, r.alias(name, alias))
		}
	})
	each("exposedEntities", func(name string, exposed *jsontree.Value) {
		e.named.Exposed = append(e.named.Exposed, r.exposed(name, exposed))
	})
	each("exposedInterfaces", func(name string, target *jsontree.Value) {
		e.named.Interfaces = append(e.named.Interfaces, r.exposedInterface(name, target))
	})
	each("subsets", func(name string, owners *jsontree.Value) {
		for _, owner := range r.items(owners) {
			e.memberships = append(e.memberships, membership{name, r.id(owner), id})
		}
	})
	return e
}

// factory reads an entity's factory and its flag. Older files call those template and templateFlag.
func (r *reading) factory(value *jsontree.Value) bin1.Reference {
	key := "factory"
	if value.Get(key) == nil && value.Get("template") != nil {
		key = "template"
	}
	factory := inside(r, value, key, r.resource)
	factory.Flag = r.referenceFlag(cmp.Or(value.Get("factoryFlag"), value.Get("templateFlag")))
	return factory
}

func (r *reading) property(name string, value *jsontree.Value, platform *entity.Platform) entity.Property {
	return entity.Property{
		Key: propertyKey(name), Name: name, Value: r.typed(value), Platform: platform,
		AfterInit: r.flag(value.Get("postInit")),
	}
}

// pin reads a target, which is a reference or {ref, value}.
func (r *reading) pin(from uint64, output, input string, target *jsontree.Value) entity.Pin {
	p := entity.Pin{From: local(from), Output: output, Input: input}
	if constant := target.Get("value"); constant != nil {
		p.Constant, target = r.constant(constant), target.Get("ref")
	}
	p.To = r.ref(target)
	return p
}

func (r *reading) constant(value *jsontree.Value) entity.Value {
	if value.IsNothing() || value.Get("type").Text() == typetable.Void {
		return entity.Value{}
	}
	return r.typed(value)
}

func (r *reading) farPin(value *jsontree.Value) entity.Pin {
	return entity.Pin{
		From: inside(r, value, "fromEntity", r.ref), Output: inside(r, value, "fromPin", r.text),
		To: inside(r, value, "toEntity", r.ref), Input: inside(r, value, "toPin", r.text),
		Constant: inside(r, value, "value", r.constant),
	}
}

func (r *reading) alias(name string, value *jsontree.Value) entity.Alias {
	return entity.Alias{
		Name: name, Property: inside(r, value, "originalProperty", r.text),
		Target: inside(r, value, "originalEntity", r.localRef),
	}
}

func (r *reading) exposed(name string, value *jsontree.Value) entity.Group {
	g := entity.Group{Name: name, IsList: inside(r, value, "isArray", r.flag)}
	for _, member := range inside(r, value, "refersTo", r.items) {
		g.Members = append(g.Members, r.ref(member))
	}
	return g
}

func (r *reading) exposedInterface(name string, target *jsontree.Value) entity.Group {
	return entity.Group{Name: name, Members: []entity.Ref{local(r.id(target))}}
}
