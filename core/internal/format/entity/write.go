package entity

// This file writes in the game's own placement, so that a resource which is read and written back keeps its bytes.
// That holds for the three Hitman games' layouts. Of First Light's it writes only the fields that Hitman has too.

import (
	"cmp"
	"math"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/bin1"
)

type writer struct {
	bin1.Writer
	*Layout
	scenes map[rrid.ID]int
}

// These are about how many bytes a file has for an entity beside its struct, and for a property.
const usualMadeExtra, usualNamedExtra, usualProperty = 64, 112, 64

// AsRead is the indexOf for a half whose references stay as they are. It returns the index that r was read from.
func AsRead(r bin1.Reference) int { return r.Place - 1 }

// newWriter begins a file with its root. It reserves room for the size that the file had, or else for a guess.
func newWriter(h *Head, rootSize, guess int, indexOf func(bin1.Reference) int) *writer {
	w := &writer{Writer: bin1.Writer{IndexOf: indexOf}, Layout: h.Layout, scenes: map[rrid.ID]int{}}
	for i, scene := range h.Scenes {
		if _, listed := w.scenes[scene.ID]; !listed {
			w.scenes[scene.ID] = i
		}
	}
	w.Reserve(cmp.Or(h.size+h.size/16, 2*rootSize+guess))
	w.PutInt(w.Allocate(rootSize), h.Kind)
	return w
}

// putList writes nothing for a list that the game lacks.
func (w *writer) putList(start, field, count, stride int, put func(i, at int)) {
	if field == 0 {
		return
	}
	items := w.Array(start+field, count, stride)
	for i := range count {
		put(i, items.At(i))
	}
}

func (w *writer) putSource(at int, h *Head) {
	if at != 0 {
		w.String(at, h.source)
	}
}

func (w *writer) putScenes(at, idsAt int, h *Head) {
	w.putList(0, at, len(h.Scenes), 4, func(i, at int) { w.PutInt(at, w.IndexOf(h.Scenes[i])) })
	w.putList(0, idsAt, 0, 8, nil)
}

func (w *writer) putRef(at int, r Ref) {
	id, scene := uint64(math.MaxUint64), -1
	if r.Index == Outside {
		id = r.ID
		if index, listed := w.scenes[r.Scene]; listed {
			scene = index
		}
	}
	w.PutLong(at+w.ref.id, id)
	w.PutInt(at+w.ref.scene, scene)
	w.PutInt(at+w.ref.index, r.Index)
	w.String(at+w.ref.exposed, r.Exposed)
}

func (w *writer) putRefs(at int, refs []Ref) {
	items := w.Array(at, len(refs), w.ref.size)
	for i, r := range refs {
		w.putRef(items.At(i), r)
	}
}

// Write gives the TEMP. indexOf says where each resource stands among the references that the caller will give it.
func (t *Template) Write(indexOf func(bin1.Reference) int) []byte {
	at := t.Layout.template
	guess := 0
	for i := range t.Entities {
		guess += t.Layout.made.size + usualMadeExtra + usualProperty*len(t.Entities[i].Properties)
	}
	w := newWriter(&t.Head, at.size, guess, indexOf)
	w.PutInt(4, indexOf(t.Blueprint))
	w.PutInt(8, t.Root.Index)
	w.putSource(at.source, &t.Head)
	w.putList(0, at.made, len(t.Entities), w.made.size, func(i, at int) { w.putMade(at, &t.Entities[i]) })
	w.putList(0, at.overrides, len(t.Overrides), w.overrideSize, func(i, at int) {
		w.putRef(at, t.Overrides[i].Owner)
		w.putProperty(at+w.ref.size, &t.Overrides[i].Property)
	})
	w.putScenes(at.scenes, at.sceneIDs, &t.Head)
	return w.Bytes()
}

func (w *writer) putMade(at int, m *Made) {
	w.putRef(at, m.Parent)
	w.PutInt(at+w.made.kind, w.IndexOf(m.Factory))
	var ordinary, afterInit, platforms []*Property
	for i := range m.Properties {
		switch p := &m.Properties[i]; {
		case p.Platform != nil:
			platforms = append(platforms, p)
		case p.AfterInit:
			afterInit = append(afterInit, p)
		default:
			ordinary = append(ordinary, p)
		}
	}
	w.putList(at, w.made.properties, len(ordinary), propertySize, func(i, at int) { w.putProperty(at, ordinary[i]) })
	w.putList(at, w.made.afterInit, len(afterInit), propertySize, func(i, at int) { w.putProperty(at, afterInit[i]) })
	w.putList(at, w.made.platforms, len(platforms), platformPropertySize, func(i, at int) {
		w.putProperty(at, platforms[i])
		w.PutInt(at+24, platforms[i].Platform.Number)
		w.PutBool(at+28, platforms[i].AfterInit)
	})
}

// Write gives the TBLU; see [Template.Write].
func (b *Blueprint) Write(indexOf func(bin1.Reference) int) []byte {
	at := b.Layout.blueprint
	w := newWriter(&b.Head, at.size, len(b.Entities)*(b.Layout.named.size+usualNamedExtra), indexOf)
	w.PutInt(4, b.Root.Index)
	w.putSource(at.source, &b.Head)
	w.putList(0, at.named, len(b.Entities), w.named.size, func(i, at int) { w.putNamed(at, &b.Entities[i]) })
	w.putScenes(at.scenes, at.sceneIDs, &b.Head)
	w.putPins(at.pins, b.Pins)
	w.putPins(at.inputs, b.Inputs)
	w.putPins(at.outputs, b.Outputs)
	w.putRefs(at.deleted, b.Deleted)
	w.putFarPins(at.farAdded, b.FarAdded)
	w.putFarPins(at.farRemoved, b.FarRemoved)
	return w.Bytes()
}

func (w *writer) putNamed(at int, n *Named) {
	l := &w.named
	w.putRef(at, n.Parent)
	w.PutInt(at+l.kind, w.IndexOf(n.Blueprint))
	w.PutLong(at+l.id, n.ID)
	w.PutBool(at+l.editorOnly, n.EditorOnly && l.editorOnly != 0)
	w.putList(at, l.excluded, 0, 4, nil)
	w.String(at+l.name, n.Name)
	w.putList(at, l.aliases, len(n.Aliases), aliasSize, func(i, at int) {
		w.String(at, n.Aliases[i].Property)
		w.PutInt(at+16, n.Aliases[i].Target.Index)
		w.String(at+24, n.Aliases[i].Name)
	})
	w.putList(at, l.exposed, len(n.Exposed), exposedSize, func(i, at int) { w.putExposed(at, n.Exposed[i]) })
	w.putList(at, l.interfaces, len(n.Interfaces), interfaceSize, func(i, at int) {
		w.String(at, n.Interfaces[i].Name)
		w.PutInt(at+16, n.Interfaces[i].Members[0].Index)
	})
	w.putList(at, l.subsets, len(n.Subsets), subsetSize, func(i, at int) {
		members := n.Subsets[i].Members
		w.String(at, n.Subsets[i].Name)
		w.putList(at, 16, len(members), 4, func(i, at int) { w.PutInt(at, members[i].Index) })
	})
}

func (w *writer) putExposed(at int, g Group) {
	w.String(at, g.Name)
	if w.oneExposed {
		w.putRef(at+16, g.Members[0])
		return
	}
	w.PutBool(at+16, g.IsList)
	w.putRefs(at+24, g.Members)
}

func (w *writer) putPins(field int, pins []Pin) {
	w.putList(0, field, len(pins), w.pinSize, func(i, at int) {
		p := &pins[i]
		w.PutInt(at, p.From.Index)
		w.PutInt(at+4, p.To.Index)
		w.String(at+8, p.Output)
		w.String(at+24, p.Input)
		if w.hasConstants() {
			w.putValue(at+40, p.Constant)
		}
	})
}

func (w *writer) putFarPins(field int, pins []Pin) {
	w.putList(0, field, len(pins), w.farPinSize(), func(i, at int) {
		p, rest := &pins[i], at+2*w.ref.size
		w.putRef(at, p.From)
		w.putRef(at+w.ref.size, p.To)
		w.String(rest, p.Output)
		w.String(rest+16, p.Input)
		w.putValue(rest+32, p.Constant)
	})
}
