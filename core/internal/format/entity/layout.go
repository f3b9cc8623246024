package entity

import (
	"slices"

	"github.com/packice/packice/core/internal/format/bin1"
)

// Layout is where one game's structs have their fields. 0 stands for a field that the game lacks.
type Layout struct {
	ref       refLayout
	template  templateLayout
	made      madeLayout
	blueprint blueprintLayout
	named     namedLayout

	overrideSize, pinSize int
	// oneExposed is true where an exposed entity is one reference, and no list.
	oneExposed bool
}

type (
	refLayout       struct{ size, id, scene, index, exposed int }
	templateLayout  struct{ size, source, made, overrides, scenes, sceneIDs int }
	madeLayout      struct{ size, kind, properties, afterInit, platforms int }
	blueprintLayout struct {
		size, source, named, scenes, sceneIDs, pins, inputs, outputs, deleted, farAdded,
		farRemoved int
	}
	namedLayout struct{ size, kind, id, editorOnly, excluded, name, aliases, exposed, interfaces, subsets int }
)

// The layouts.
var (
	Hitman3 = &Layout{
		ref:      refLayout{size: 32, id: 0, scene: 8, index: 12, exposed: 16},
		template: templateLayout{size: 88, made: 16, overrides: 40, scenes: 64},
		made:     madeLayout{size: 112, kind: 32, properties: 40, afterInit: 64, platforms: 88},
		blueprint: blueprintLayout{
			size: 200, named: 8, scenes: 32, pins: 56, inputs: 80, outputs: 104, deleted: 128, farAdded: 152,
			farRemoved: 176,
		},
		named: namedLayout{
			size: 168, kind: 32, id: 40, editorOnly: 48, name: 56, aliases: 72, exposed: 96, interfaces: 120,
			subsets: 144,
		},
		overrideSize: 56, pinSize: 56,
	}
	Hitman2 = &Layout{
		ref: Hitman3.ref, template: Hitman3.template, blueprint: Hitman3.blueprint, named: Hitman3.named,
		made:         madeLayout{size: 88, kind: 32, properties: 40, afterInit: 64},
		overrideSize: 56, pinSize: 56,
	}
	Hitman2016 = &Layout{
		ref: Hitman3.ref, template: Hitman3.template, made: Hitman2.made,
		blueprint: blueprintLayout{
			size: 152, named: 8, scenes: 32, pins: 56, inputs: 80, outputs: 104, deleted: 128,
		},
		named: namedLayout{
			size: 160, kind: 32, id: 40, name: 48, aliases: 64, exposed: 88, interfaces: 112, subsets: 136,
		},
		overrideSize: 56, pinSize: 40, oneExposed: true,
	}
	FirstLight = &Layout{
		ref:      refLayout{size: 40, index: 0, id: 8, exposed: 16, scene: 32},
		template: templateLayout{size: 128, source: 16, made: 32, overrides: 56, scenes: 80, sceneIDs: 104},
		made:     madeLayout{size: 120, kind: 40, properties: 48, afterInit: 72, platforms: 96},
		blueprint: blueprintLayout{
			size: 240, source: 8, named: 24, scenes: 48, sceneIDs: 72, pins: 96, inputs: 120, outputs: 144,
			deleted: 168, farAdded: 192, farRemoved: 216,
		},
		named: namedLayout{
			size: 176, kind: 40, id: 48, editorOnly: 56, excluded: 64, name: 88, aliases: 104, exposed: 128,
			interfaces: 152,
		},
		overrideSize: 72, pinSize: 56,
	}
)

// shape is a struct's size, and where it has strings and lists.
type shape struct {
	size           int
	strings, lists []int
}

func shapeOf(size int, strings []int, lists ...int) shape {
	lacking := func(at int) bool { return at == 0 }
	return shape{size, slices.DeleteFunc(strings, lacking), slices.DeleteFunc(lists, lacking)}
}

// half is the shapes of a TEMP or a TBLU: its root, and each of the entities that it lists.
type half struct {
	root, entity shape
	entities     int
}

func (l *Layout) templateHalf() half {
	t, m := l.template, l.made
	return half{
		shapeOf(t.size, []int{t.source}, t.made, t.overrides, t.scenes, t.sceneIDs),
		shapeOf(m.size, []int{l.ref.exposed}, m.properties, m.afterInit, m.platforms), t.made,
	}
}

func (l *Layout) blueprintHalf() half {
	b, n := l.blueprint, l.named
	return half{
		shapeOf(b.size, []int{b.source}, b.named, b.scenes, b.sceneIDs, b.pins, b.inputs, b.outputs, b.deleted,
			b.farAdded, b.farRemoved),
		shapeOf(n.size, []int{l.ref.exposed, n.name}, n.excluded, n.aliases, n.exposed, n.interfaces,
			n.subsets), b.named,
	}
}

// layoutOf finds the layout that has pointers where the file lists them, since a file does not say which game it is
// from. It returns nil if no layout fits.
func layoutOf(f *bin1.File, halfOf func(*Layout) half) *Layout {
	for _, l := range []*Layout{Hitman3, Hitman2, Hitman2016, FirstLight} {
		if halfOf(l).fits(f) {
			return l
		}
	}
	return nil
}

func (h half) fits(f *bin1.File) bool {
	// With the wrong size for an entity, the pointers stop matching long before this many entities.
	const tried = 32
	if !h.root.fits(f, 0) {
		return false
	}
	start := f.Pointer(h.entities)
	length := f.Pointer(h.entities+8) - start
	for at := 0; at < min(length, tried*h.entity.size); at += h.entity.size {
		if !h.entity.fits(f, start+at) {
			return false
		}
	}
	return length%h.entity.size == 0
}

// fits checks one struct. A list may have no listed pointers, because a short list can keep its items in their place.
func (s shape) fits(f *bin1.File, start int) bool {
	if start < 0 || start+s.size > len(f.Data) {
		return false
	}
	for at := 0; at < s.size; at += 8 {
		inList := slices.ContainsFunc(s.lists, func(list int) bool { return list <= at && at < list+24 })
		switch listed := f.IsPointer(start + at); {
		case !inList && listed != slices.Contains(s.strings, at-8):
			return false
		case inList && !listed && slices.Contains(s.lists, at-16) && f.U64(start+at)>>62&1 == 0:
			return false
		}
	}
	return true
}

func (l *Layout) farPinSize() int { return 2*l.ref.size + 48 }

// hasConstants is false of Hitman 2016, whose pins carry no value.
func (l *Layout) hasConstants() bool { return l.pinSize > 40 }
