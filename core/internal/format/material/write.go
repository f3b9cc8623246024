package material

import (
	"math"
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
)

// Draft is a material to write.
type Draft struct {
	Name string
	// Shader, Colour and Normals are indexes among the resource's references, or -1.
	Shader, Colour, Normals   int
	Tint                      [3]float32
	Gloss                     float32
	Blends, CutsOut, TwoSided bool
}

// Write gives a MATI that has only what Packice reads.
func (d Draft) Write() []byte {
	text := func(tag, text string) node { return node{tag: tag, kind: textNode, text: text} }
	integer := func(tag string, n int) node { return node{tag: tag, kind: integerNode, integer: n} }
	list := func(tag string, children ...node) node { return node{tag: tag, kind: listNode, children: children} }
	property := func(tag, name string, more ...node) node {
		return list(tag, append([]node{text("NAME", name), integer("ENAB", 1)}, more...)...)
	}
	flag, culling := map[bool]int{true: 1}, map[bool]string{true: "TwoSided", false: "DontCare"}
	root := list("INST", text("NAME", d.Name), text("TAGS", ""), list("BIND",
		property("RSTA", "RenderState", integer("BENA", flag[d.Blends]), integer("ATST", flag[d.CutsOut]),
			text("CULL", culling[d.TwoSided])),
		property("TEXT", colourName, integer("TXID", d.Colour), text("TYPE", "AsColorMap")),
		property("TEXT", normalsName, integer("TXID", d.Normals), text("TYPE", asNormalMap)),
		property("COLO", "Diffuse_Color_01_Value", node{tag: "VALU", floats: d.Tint[:]}),
		property("FLTV", "ShaderLOD_Gloss", node{tag: "VALU", floats: []float32{d.Gloss}}),
	))
	w := &treeWriter{data: make([]byte, 16)}
	class, rootOffset := w.add([]byte("Standard\x00")), w.add(w.record(root))
	header := w.add(codec.Put(nil, class, int32(d.Shader), uint64(0), int32(-1), uint64(0), rootOffset))
	copy(w.data, codec.Put(nil, header))
	return w.data
}

type treeWriter struct{ data []byte }

// add returns the offset of what it has added.
func (w *treeWriter) add(data []byte) uint32 {
	w.data = append(w.data, data...)
	return uint32(len(w.data) - len(data))
}

// record adds what a node holds, and returns the node's own bytes.
func (w *treeWriter) record(n node) []byte {
	held, count := uint32(n.integer), 1
	switch {
	case n.kind == floatsNode && len(n.floats) == 1:
		held = math.Float32bits(n.floats[0])
	case n.kind == floatsNode:
		held, count = w.add(codec.Put(nil, n.floats)), len(n.floats)
	case n.kind == textNode:
		held, count = w.add([]byte(n.text+"\x00")), len(n.text)+1
	case n.kind == listNode:
		var records []byte
		for _, child := range n.children {
			records = append(records, w.record(child)...)
		}
		held, count = w.add(records), len(n.children)
	}
	tag := []byte(n.tag)
	slices.Reverse(tag)
	return codec.Put(tag, held, uint32(count), uint32(n.kind))
}
