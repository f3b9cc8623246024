package entity

import (
	"hash/crc32"

	"github.com/packice/packice/core/internal/format/bin1"
)

// Draft is an entity to write. The first of a list is the root.
type Draft struct {
	ID   uint64
	Name string
	// Parent is a place in the list, or -1.
	Parent      int
	Properties  []Setting
	Connections []Wiring
}

// Setting is a property. Value is a bool, an int32, a float32, a [3]float32, a string, a [Local] or a [Reference].
type Setting struct {
	Name  string
	Value any
}

// Local is an entity by its place in the list.
type Local int

// Reference is a resource by its place among the TEMP's references.
type Reference int

// Wiring sends an output to another entity's input.
type Wiring struct {
	Output string
	To     int
	Input  string
}

type writer struct {
	bin1.Writer
	*Layout
}

// blank writes a struct whose strings and lists are empty, but for those that the caller writes.
func (w *writer) blank(at int, s shape, written ...int) {
	skipped := map[int]bool{}
	for _, field := range written {
		skipped[field] = true
	}
	for _, field := range s.strings {
		if !skipped[field] {
			w.String(at+field, "")
		}
	}
	for _, field := range s.lists {
		if !skipped[field] {
			w.Array(at+field, 0, 1)
		}
	}
}

func (w *writer) putRef(at, index int) {
	w.Put(at+w.ref.id, int64(-1))
	w.Put(at+w.ref.scene, int32(-1))
	w.Put(at+w.ref.index, int32(index))
	w.String(at+w.ref.exposed, "")
}

// WriteTemplate gives a TEMP. blueprint is the place of its TBLU among its references.
func WriteTemplate(l *Layout, drafts []Draft, blueprint int) []byte {
	w := &writer{Layout: l}
	h := l.templateHalf()
	w.blank(w.Allocate(h.root.size), h.root, h.entities)
	w.Put(4, int32(blueprint))
	list := w.Array(h.entities, len(drafts), h.entity.size)
	for i, d := range drafts {
		at := list.At(i)
		w.blank(at, h.entity, l.ref.exposed, l.made.properties)
		w.putRef(at, d.Parent)
		w.Put(at+l.made.kind, int32(-1))
		properties := w.Array(at+l.made.properties, len(d.Properties), propertySize)
		for j, setting := range d.Properties {
			w.Put(properties.At(j), crc32.ChecksumIEEE([]byte(setting.Name)))
			w.putValue(properties.At(j)+8, setting.Value)
		}
	}
	return w.Bytes()
}

func (w *writer) putValue(at int, value any) {
	switch v := value.(type) {
	case bool:
		w.Put(w.Variant(at, "bool", 1), v)
	case int32:
		w.Put(w.Variant(at, "int32", 4), v)
	case float32:
		w.Put(w.Variant(at, "float32", 4), v)
	case [3]float32:
		w.Put(w.Variant(at, "SVector3", 12), v)
	case string:
		w.String(w.Variant(at, "ZString", 16), v)
	case Local:
		w.putRef(w.Variant(at, "SEntityTemplateReference", w.ref.size), int(v))
	case Reference:
		w.Put(w.Variant(at, "ZRuntimeResourceID", 8), int32(0), int32(v))
	}
}

// WriteBlueprint gives a TBLU.
func WriteBlueprint(l *Layout, drafts []Draft) []byte {
	w := &writer{Layout: l}
	h := l.blueprintHalf()
	w.blank(w.Allocate(h.root.size), h.root, h.entities, l.blueprint.pins)
	list := w.Array(h.entities, len(drafts), h.entity.size)
	var pins []pin
	for i, d := range drafts {
		at := list.At(i)
		w.blank(at, h.entity, l.ref.exposed, l.named.name)
		w.putRef(at, d.Parent)
		w.Put(at+l.named.kind, int32(-1))
		w.Put(at+l.named.id, d.ID)
		w.String(at+l.named.name, d.Name)
		for _, c := range d.Connections {
			pins = append(pins, pin{from: ref{index: i}, to: ref{index: c.To}, output: c.Output, input: c.Input})
		}
	}
	list = w.Array(l.blueprint.pins, len(pins), l.pinSize)
	for i, p := range pins {
		at := list.At(i)
		w.Put(at, int32(p.from.index), int32(p.to.index))
		w.String(at+8, p.output)
		w.String(at+24, p.input)
		if l.pinSize > 40 {
			w.Variant(at+40, "void", 0)
		}
	}
	return w.Bytes()
}
