package quickentity

// This file has the operations on one entity, apart from those on its properties, pins and subsets.

import (
	"slices"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
)

// entityStep is what an operation does to an entity that exists.
type entityStep struct {
	apply func(d *Document, m member) error
	// writes have places, labels and keys that start inside the entity. Needs counts from there too.
	writes func() []codec.Write
}

type entityOperation func(r *reading, id uint64, argument *jsontree.Value) entityStep

// onEntity makes sure that the entity exists, and names it in errors and writes.
func onEntity(id uint64, inner entityStep) step {
	apply := func(d *Document) error {
		m, found := d.find(id)
		if !found {
			return missing("entity %s", entity.IDText(id))
		}
		d.unchecked.noteEntity(id)
		parent := m.made.Parent
		if err := inner.apply(d, m); err != nil {
			return inEntity(m, err)
		}
		if m.made.Parent != parent {
			d.unchecked.noteParent(id)
		}
		return nil
	}
	writes := func() []codec.Write {
		writes := inner.writes()
		for i, w := range writes {
			whole := entityWrite(id, w.Value, w.Place...)
			whole.Label, whole.Key = w.Label+" of "+whole.Label, whole.Key+"/"+w.Key
			whole.Needs, whole.Stops = 2+w.Needs, true
			writes[i] = whole
		}
		return writes
	}
	return step{apply, writes}
}

var entityOperations = func() map[string]entityOperation {
	all := map[string]entityOperation{
		"SetName": setField("name", (*reading).text, jsontree.NewString,
			func(m member, name string) { m.named.Name = name }),
		"SetParent": setField("parent", (*reading).ref, (*Document)(nil).refJSON,
			func(m member, parent entity.Ref) { m.made.Parent, m.named.Parent = parent, parent }),
		"SetFactory": setField("factory", (*reading).resource, resourceText, func(m member, factory bin1.Reference) {
			if m.made.Factory.ID != 0 {
				factory.Flag = m.made.Factory.Flag
			}
			m.made.Factory = factory
		}),
		"SetFactoryFlag": setField("factoryFlag", (*reading).referenceFlag, flagJSON,
			func(m member, flag byte) { m.made.Factory.Flag, m.made.Factory.Place = flag, 0 }),
		"SetBlueprint": setField("blueprint", (*reading).resource, resourceText,
			func(m member, blueprint bin1.Reference) { m.named.Blueprint = blueprint }),
		"SetEditorOnly": setField("editorOnly", (*reading).flag, jsontree.NewBool,
			func(m member, editorOnly bool) { m.named.EditorOnly = editorOnly }),

		"AddPropertyAliasConnection": addAlias, "RemoveConnectionForPropertyAlias": removeAlias,
		"RemovePropertyAlias": removeAllAliases,
		"AddSubset":           addSubset, "RemoveSubset": removeSubset, "RemoveAllSubsetsFor": removeAllSubsets,
		"SetExposedEntity": exposedEntities.set, "RemoveExposedEntity": exposedEntities.remove,
		"SetExposedInterface": exposedInterfaces.set, "RemoveExposedInterface": exposedInterfaces.remove,
	}
	addPropertyOperations(all)
	addPinOperations(all)
	return all
}()

func setField[T any](
	key string, read func(*reading, *jsontree.Value) T, spell func(T) *jsontree.Value, set func(member, T),
) entityOperation {
	return func(r *reading, _ uint64, argument *jsontree.Value) entityStep {
		value := read(r, argument)
		return entityStep{
			func(_ *Document, m member) error { set(m, value); return nil },
			func() []codec.Write {
				return []codec.Write{{Place: []string{key}, Value: spell(value), Label: "the " + key, Key: key}}
			},
		}
	}
}

// adding is the write of an operation that adds an item to the list at a place.
func adding(item *jsontree.Value, label string, place ...string) func() []codec.Write {
	return func() []codec.Write {
		return []codec.Write{{
			Place: append(slices.Clip(place), codec.ItemPart(ItemKey(item))), Value: item, Label: label, Key: place[1],
		}}
	}
}

// removing is the write of an operation that removes an item from the list at a place, or the whole place if item is
// nil. The operation fails if that is absent.
func removing(item *jsontree.Value, label string, place ...string) func() []codec.Write {
	return func() []codec.Write {
		w := codec.Write{Place: place, Label: label, Key: place[1]}
		if item != nil {
			w.Place = append(slices.Clip(place), codec.ItemPart(ItemKey(item)))
		}
		w.Needs = len(w.Place)
		return []codec.Write{w}
	}
}

// removed returns the error of a removal that found nothing. label starts with "the".
func removed(found bool, label string) error {
	if found {
		return nil
	}
	return missing("%s", label[len("the "):])
}

// removeAll removes every item that matches, and reports whether there were any.
func removeAll[T any](list *[]T, matches func(T) bool) bool {
	count := len(*list)
	*list = slices.DeleteFunc(*list, matches)
	return len(*list) < count
}

func (r *reading) namedAlias(argument *jsontree.Value) (a entity.Alias, item *jsontree.Value, label string) {
	parts := r.arguments(argument, 2)
	a = r.alias(r.text(parts[0]), parts[1])
	return a, (&speller{}).alias(a), "the alias " + a.Name + " for " + a.Property + " on " + refLabel(a.Target)
}

func addAlias(r *reading, _ uint64, argument *jsontree.Value) entityStep {
	a, item, label := r.namedAlias(argument)
	return entityStep{func(_ *Document, m member) error {
		m.named.Aliases = append(m.named.Aliases, a)
		return nil
	}, adding(item, label, "propertyAliases", a.Name)}
}

func removeAlias(r *reading, _ uint64, argument *jsontree.Value) entityStep {
	a, item, label := r.namedAlias(argument)
	return entityStep{func(_ *Document, m member) error {
		return removed(removeFirst(&m.named.Aliases, func(other entity.Alias) bool { return other == a }), label)
	}, removing(item, label, "propertyAliases", a.Name)}
}

func removeAllAliases(r *reading, _ uint64, argument *jsontree.Value) entityStep {
	name := r.text(argument)
	label := "the alias " + name
	return entityStep{func(_ *Document, m member) error {
		return removed(removeAll(&m.named.Aliases, func(a entity.Alias) bool { return a.Name == name }), label)
	}, removing(nil, label, "propertyAliases", name)}
}

// groupKind is the exposed entities, or the exposed interfaces.
type groupKind struct {
	key, label string
	listIn     func(member) *[]entity.Group
	read       func(r *reading, name string, value *jsontree.Value) entity.Group
	spell      func(s *speller, g entity.Group) *jsontree.Value
}

var (
	exposedEntities = groupKind{
		"exposedEntities", "the exposed entity ", func(m member) *[]entity.Group { return &m.named.Exposed },
		(*reading).exposed, (*speller).exposed,
	}
	exposedInterfaces = groupKind{
		"exposedInterfaces", "the interface ", func(m member) *[]entity.Group { return &m.named.Interfaces },
		(*reading).exposedInterface,
		func(s *speller, g entity.Group) *jsontree.Value { return s.refJSON(g.Members[0]) },
	}
)

func (k groupKind) set(r *reading, _ uint64, argument *jsontree.Value) entityStep {
	parts := r.arguments(argument, 2)
	g := k.read(r, r.text(parts[0]), parts[1])
	return entityStep{func(_ *Document, m member) error {
		list := k.listIn(m)
		if at := slices.IndexFunc(*list, func(other entity.Group) bool { return other.Name == g.Name }); at >= 0 {
			(*list)[at] = g
		} else {
			*list = append(*list, g)
		}
		return nil
	}, func() []codec.Write {
		return []codec.Write{
			{Place: []string{k.key, g.Name}, Value: k.spell(&speller{}, g), Label: k.label + g.Name, Key: g.Name},
		}
	}}
}

func (k groupKind) remove(r *reading, _ uint64, argument *jsontree.Value) entityStep {
	name := r.text(argument)
	return entityStep{func(_ *Document, m member) error {
		return removed(removeAll(k.listIn(m), func(g entity.Group) bool { return g.Name == name }), k.label+name)
	}, removing(nil, k.label+name, k.key, name)}
}
