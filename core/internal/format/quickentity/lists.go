package quickentity

// This file has the lists at the top of a document. A patch adds one item to such a list, or removes one.

import (
	"cmp"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
)

// topList is one of those lists.
type topList struct {
	// key is its member of the JSON. name follows Add or Remove in its operations' names, and label names an item.
	key, name, label string
	// tolerant is true if the framework goes on after removing an item that is absent.
	tolerant bool
	read     func(r *reading, item *jsontree.Value) listItem
	items    func(s *speller) []*jsontree.Value
}

// listItem is an item that has been read.
type listItem struct {
	add func(*Document)
	// remove reports whether the item was there.
	remove func(*Document) (bool, error)
	// plain is the item in the spelling that the list's items have.
	plain *jsontree.Value
	// writes is set for an item that has places of its own.
	writes func(adds bool) []codec.Write
	// overrideBytes is set for a group of property overrides. See [maxOverrideBytes].
	overrideBytes int
}

const scenesKey = "externalScenes"

// topLists are in the order of the JSON.
var topLists = []topList{
	{
		key: "propertyOverrides", name: "PropertyOverride", label: "property override",
		read: (*reading).overrideGroup, items: (*speller).overrides,
	},
	{
		key: "overrideDeletes", name: "OverrideDelete", label: "deletion", read: (*reading).deletion,
		items: func(s *speller) []*jsontree.Value { return jsontree.ListOf(s.blueprint.Deleted, s.refJSON).Items() },
	},
	farPinList("pinConnectionOverrides", "PinConnectionOverride", "added connection", true),
	farPinList("pinConnectionOverrideDeletes", "PinConnectionOverrideDelete", "removed connection", false),
	{
		key: scenesKey, name: "ExternalScene", label: "external scene", tolerant: true, read: (*reading).scene,
		items: func(s *speller) []*jsontree.Value { return jsontree.ListOf(s.template.Scenes, resourceText).Items() },
	},
	extrasList("extraFactoryDependencies", "ExtraFactoryDependency", factoryHalf),
	extrasList("extraBlueprintDependencies", "ExtraBlueprintDependency", blueprintHalf),
	{
		key: "comments", name: "Comment", label: "comment", read: (*reading).comment,
		items: func(s *speller) []*jsontree.Value { return s.comments },
	},
}

func (l topList) operation(adds bool) documentOperation {
	return func(r *reading, argument *jsontree.Value) step {
		item := l.read(r, argument)
		writes := func() []codec.Write {
			if item.writes != nil {
				return item.writes(adds)
			}
			w := codec.Write{
				Place: []string{l.key, codec.ItemPart(ItemKey(item.plain))}, Key: l.key,
				Label: "the " + l.label + " " + brief(item.plain),
			}
			if adds {
				w.Value = item.plain
			} else {
				w.Needs, w.Stops = len(w.Place), !l.tolerant
			}
			return []codec.Write{w}
		}
		if adds {
			return step{func(d *Document) error {
				if d.overrideBytes+item.overrideBytes > maxOverrideBytes {
					return errTooManyOverrides
				}
				d.overrideBytes += item.overrideBytes
				item.add(d)
				return nil
			}, writes}
		}
		return step{func(d *Document) error {
			switch found, err := item.remove(d); {
			case found || err != nil:
				return err
			case l.tolerant:
				return alreadyGone("%s %s", l.label, brief(item.plain))
			}
			return missing("%s %s", l.label, brief(item.plain))
		}, writes}
	}
}

// brief is a value for a sentence.
func brief(value *jsontree.Value) string {
	const longest = 200
	text := []rune(cmp.Or(value.Text(), value.String()))
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}

func (r *reading) deletion(value *jsontree.Value) listItem {
	ref := r.ref(value)
	return listItem{
		add: func(d *Document) {
			d.blueprint.Deleted = append(d.blueprint.Deleted, ref)
			d.unchecked.noteRef(&ref)
		},
		remove: func(d *Document) (bool, error) {
			return removeFirst(&d.blueprint.Deleted, func(other entity.Ref) bool { return other == ref }), nil
		},
		plain: (*Document)(nil).refJSON(ref),
	}
}

func farPinList(key, name, label string, isAdded bool) topList {
	listIn := func(d *Document) *[]entity.Pin {
		if isAdded {
			return &d.blueprint.FarAdded
		}
		return &d.blueprint.FarRemoved
	}
	read := func(r *reading, value *jsontree.Value) listItem {
		p := r.farPin(value)
		item := listItem{
			add: func(d *Document) {
				d.finishUnwiring()
				*listIn(d) = append(*listIn(d), p)
				d.unchecked.notePin(&p)
			},
			remove: func(d *Document) (bool, error) {
				d.finishUnwiring()
				return d.removePin(p, listIn(d))
			},
			plain: (&speller{}).farPin(p),
		}
		if isAdded && startsHere(&p) {
			// Once the entity has been written, this connection is one of the events of the entity that it starts at.
			item.writes = func(adds bool) []codec.Write {
				return onEntity(p.From.ID, pinStep(events, p, adds)).writes()
			}
		}
		return item
	}
	items := func(s *speller) (all []*jsontree.Value) {
		for _, p := range *listIn(s.Document) {
			// One that starts at an entity of this document is among that entity's events.
			if !isAdded || !startsHere(&p) {
				all = append(all, s.farPin(p))
			}
		}
		return all
	}
	return topList{key: key, name: name, label: label, read: read, items: items}
}

func (r *reading) scene(value *jsontree.Value) listItem {
	scene := r.resource(value)
	isIt := func(other bin1.Reference) bool { return other.ID == scene.ID }
	return listItem{
		add: func(d *Document) {
			d.template.Scenes, d.blueprint.Scenes = append(d.template.Scenes, scene), append(d.blueprint.Scenes, scene)
			d.sceneIndex = nil
		},
		remove: func(d *Document) (bool, error) {
			removeFirst(&d.blueprint.Scenes, isIt)
			d.sceneIndex = nil
			d.unchecked.noteRemoval(uint64(scene.ID))
			return removeFirst(&d.template.Scenes, isIt), nil
		},
		plain: resourceText(scene),
	}
}

const extraLabel = "extra dependency"

func extrasList(key, name string, half int) topList {
	read := func(r *reading, value *jsontree.Value) listItem {
		extra := r.resource(value)
		return listItem{
			add: func(d *Document) { d.extras[half] = append(d.extras[half], extra) },
			remove: func(d *Document) (bool, error) {
				isIt := func(other bin1.Reference) bool { return other.Reference == extra.Reference }
				return removeFirst(&d.extras[half], isIt), nil
			},
			plain: resourceJSON(extra),
		}
	}
	items := func(s *speller) []*jsontree.Value { return jsontree.ListOf(s.extras[half], resourceJSON).Items() }
	return topList{key: key, name: name, label: extraLabel, read: read, items: items}
}

// comment reads a comment. The binary form has none, so a patch can remove only one that the same mod has added.
// Comments have no writes, because they never reach the game.
func (r *reading) comment(value *jsontree.Value) listItem {
	plain := jsontree.NewObject().Set("parent", (*Document)(nil).refJSON(inside(r, value, "parent", r.ref))).
		Set("name", jsontree.NewString(inside(r, value, "name", r.text))).
		Set("text", jsontree.NewString(inside(r, value, "text", r.text)))
	return listItem{
		add: func(d *Document) { d.comments = append(d.comments, plain) },
		remove: func(d *Document) (bool, error) {
			return removeFirst(&d.comments, func(other *jsontree.Value) bool { return Same(other, plain) }), nil
		},
		plain:  plain,
		writes: func(bool) []codec.Write { return nil },
	}
}
