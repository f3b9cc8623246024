package material

// This file reads the tree of nodes that a MATI is.

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// Real materials have a few hundred nodes, nested four deep. These limits are needed because nodes can share their
// children or contain themselves, so even a tiny file could describe an endless tree.
const (
	maxNodes   = 1 << 14
	maxDepth   = 8
	maxText    = 1 << 10
	maxNumbers = 64
)

// The types of node.
const (
	floatsNode = iota
	textNode
	integerNode
	listNode
)

const (
	headerSize, nodeSize = 32, 16
	// Where the header has the shader's reference, the effects' reference and the root's offset.
	shaderAt, effectsAt, rootAt = 4, 16, 28
	noReference                 = math.MaxUint32
)

// node has one of four values, as its kind says.
type node struct {
	tag      string
	kind     int
	floats   []float32
	text     string
	integer  int
	children []node
}

// child gives an empty node if there is none with the tag.
func (n node) child(tag string) node {
	at := slices.IndexFunc(n.children, func(child node) bool { return child.tag == tag })
	if at < 0 {
		return node{}
	}
	return n.children[at]
}

func readBinary(data []byte, references []rrid.ID) (*Material, error) {
	t := &treeReader{data: data}
	header := t.at(t.at(0, 4, "the offset of its header").U32(), headerSize, "its header")
	class := t.text(header.U32())
	root := t.node(header.Seek(rootAt).U32(), 1)
	if t.err != nil {
		return nil, t.err
	}
	if root.tag != "INST" || root.kind != listNode {
		return nil, codec.Unreadable("it has no material header")
	}
	referred := func(index int) rrid.ID {
		if index >= len(references) {
			return 0
		}
		return references[index]
	}
	m := &Material{
		Name: root.child("NAME").text, class: class, tags: root.child("TAGS").text,
		shader: referred(header.Seek(shaderAt).U32()), effects: referred(header.Seek(effectsAt).U32()),
	}
	for _, n := range root.child("BIND").children {
		name, enabled := n.child("NAME").text, n.child("ENAB").integer != 0
		switch n.tag {
		case "TEXT":
			t := texture{name: name, use: n.child("TYPE").text, enabled: enabled}
			if index := n.child("TXID"); index.kind == integerNode && index.integer != noReference {
				t.id, t.isUnlisted = referred(index.integer), index.integer >= len(references)
			}
			m.textures = append(m.textures, t)
		case "COLO":
			m.colours = append(m.colours, value{name, enabled, n.child("VALU").floats})
		case "FLTV":
			m.values = append(m.values, value{name, enabled, n.child("VALU").floats})
		case "RSTA":
			m.state = n.children
			m.Blends, m.CutsOut = n.child("BENA").integer != 0, n.child("ATST").integer != 0
			m.TwoSided = n.child("CULL").text == "TwoSided"
		}
	}
	return m, nil
}

// treeReader keeps its first error, and reads no more nodes after it.
type treeReader struct {
	data  []byte
	nodes int
	err   error
}

func (t *treeReader) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// at gives some bytes of the file. what names them in the error if they are not there.
func (t *treeReader) at(offset, length int, what string) *codec.Cursor {
	file := &codec.Cursor{Data: t.data}
	part := file.Seek(offset).Take(length)
	if file.Short {
		t.fail(codec.PastTheEnd(what, len(t.data)))
	}
	return &codec.Cursor{Data: part}
}

func (t *treeReader) text(offset int) string {
	rest := t.data[min(offset, len(t.data)):]
	text, _, ends := bytes.Cut(rest[:min(len(rest), maxText+1)], []byte{0})
	switch {
	case len(text) > maxText:
		t.fail(codec.Unreadable("it has a name of over %s", words.Count(maxText, "byte")))
	case !ends:
		t.fail(codec.PastTheEnd("one of its names", len(t.data)))
	}
	return strings.ToValidUTF8(string(text), "\uFFFD")
}

func (t *treeReader) node(offset, depth int) node {
	c := t.at(offset, nodeSize, "one of its properties")
	tag := slices.Clone(c.Take(4))
	slices.Reverse(tag)
	held, count := c.U32(), c.U32()
	n := node{tag: strings.ToValidUTF8(string(tag), "\uFFFD"), kind: c.U32()}
	t.nodes++
	switch {
	case t.nodes > maxNodes:
		t.fail(codec.Unreadable("it has over %s properties", words.Number(maxNodes)))
	case depth > maxDepth:
		t.fail(codec.Unreadable("its properties are nested over %d deep", maxDepth))
	case n.kind == floatsNode && count > maxNumbers:
		t.fail(codec.Unreadable("it has a value of over %d numbers", maxNumbers))
	case n.kind == floatsNode && count == 1:
		n.floats = []float32{math.Float32frombits(uint32(held))}
	case n.kind == floatsNode:
		for numbers := t.at(held, 4*count, "one of its values"); numbers.Left() > 0; {
			n.floats = append(n.floats, math.Float32frombits(uint32(numbers.U32())))
		}
	case n.kind == textNode:
		n.text = t.text(held)
	case n.kind == integerNode:
		n.integer = held
	case n.kind == listNode:
		for i := 0; i < count && t.err == nil; i++ {
			n.children = append(n.children, t.node(held+nodeSize*i, depth+1))
		}
	default:
		t.fail(codec.Unreadable("its property at offset %#x has the unknown type %d", offset, n.kind))
	}
	return n
}
