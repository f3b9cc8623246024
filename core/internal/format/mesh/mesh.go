// Package mesh reads the shape of a PRIM: its positions and triangles, without materials or bones.
package mesh

import (
	"context"
	"math"
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/words"
)

// Codec is the viewer.
var Codec = codec.Codec{Matches: codec.OfTypes("PRIM"), Read: read}

const (
	headerKind, meshKind = 1, 2
	floatPositions       = 8
	// Meshes may share their data, so a file may stand for this many times its size.
	maxGrowth = 16
)

type mesh struct {
	// levels has a bit for each level of detail that it is part of, the finest lowest.
	levels             int
	floats             bool
	scale, bias        [3]float32
	vertices           int
	positions, indices []byte
}

func (m mesh) triangles() int { return len(m.indices) / 6 }

func read(_ context.Context, r codec.Resource) (codec.Contents, error) {
	data, err := r.Bytes()
	if err != nil {
		return codec.Contents{}, err
	}
	meshes, err := readMeshes(data)
	if err != nil {
		return codec.Contents{}, err
	}
	view := codec.View{Kind: codec.Meshes, Meshes: make([]codec.Mesh, len(meshes)), Summary: "No triangles"}
	for i, m := range meshes {
		view.Meshes[i] = codec.Mesh{Vertices: m.vertices, Triangles: m.triangles()}
	}
	levels := levelsOf(meshes)
	model := &codec.Model{Geometry: func(level int) codec.Geometry { return join(levels[level]) }}
	for _, level := range levels {
		model.Levels = append(model.Levels, trianglesOf(level))
	}
	contents := codec.Contents{View: view, Model: model}
	if len(levels) > 0 {
		contents.Summary = words.Count(model.Levels[0], "triangle") + " in " + words.Count(len(levels[0]), "part")
		contents.Files = []codec.File{{Suffix: ".glb", Label: "glTF", Write: glb(r.ID.String(), levels[0])}}
	}
	return contents, nil
}

func readMeshes(data []byte) ([]mesh, error) {
	c := &codec.Cursor{Data: data}
	header := c.U32()
	if c.Seek(header+2).U16() != headerKind {
		return nil, codec.Unreadable("it has no model's header")
	}
	count := c.Seek(header + 12).U32()
	offsets := &codec.Cursor{Data: c.Seek(c.U32()).Take(4 * count)}
	if offsets.Left()/4 > codec.MaxItems {
		return nil, codec.TooMany(codec.MaxItems, "part")
	}
	var meshes []mesh
	budget := maxGrowth * len(data)
	for offsets.Left() > 0 && !c.Short {
		m, isMesh := readMesh(c, offsets.U32())
		budget -= 64 + len(m.positions) + len(m.indices)
		if !isMesh {
			return nil, codec.Unreadable("its mesh %d is damaged", len(meshes))
		}
		if budget < 0 {
			return nil, codec.Unreadable("its meshes stand for over %d times its size", maxGrowth)
		}
		meshes = append(meshes, m)
	}
	if c.Short {
		return nil, codec.Unreadable("it is cut short")
	}
	return meshes, nil
}

func readMesh(c *codec.Cursor, at int) (m mesh, isMesh bool) {
	kind := c.Seek(at + 2).U16()
	m.floats = c.Seek(at+5).U8()&floatPositions != 0
	m.levels = c.U8()
	m.scale = vector(c.Seek(at + 48))
	m.bias = vector(c.Seek(at + 64))
	submesh := c.Seek(c.Seek(at + 44).U32()).U32()
	m.vertices = c.Seek(submesh + 44).U32()
	positionsAt := c.U32()
	indices := c.U32()
	m.indices = c.Seek(c.Seek(submesh + 60).U32()).Take(indices / 3 * 6)
	stride := 8
	if m.floats {
		stride = 12
	}
	m.positions = c.Seek(positionsAt).Take(m.vertices * stride)
	for each := (codec.Cursor{Data: m.indices}); each.Left() > 0; {
		if each.U16() >= m.vertices {
			return m, false
		}
	}
	return m, kind == meshKind
}

func vector(c *codec.Cursor) (v [3]float32) {
	for axis := range v {
		v[axis] = math.Float32frombits(uint32(c.U32()))
	}
	return v
}

// levelsOf leaves out a level that is empty, or has the same meshes as the one before.
func levelsOf(meshes []mesh) (levels [][]*mesh) {
	for bit := range 8 {
		var level []*mesh
		for i, m := range meshes {
			if m.levels>>bit&1 != 0 && m.triangles() > 0 {
				level = append(level, &meshes[i])
			}
		}
		if level != nil {
			levels = append(levels, level)
		}
	}
	return slices.CompactFunc(levels, slices.Equal)
}

func trianglesOf(level []*mesh) (total int) {
	for _, m := range level {
		total += m.triangles()
	}
	return total
}

func join(meshes []*mesh) (g codec.Geometry) {
	for _, m := range meshes {
		first := uint32(len(g.Positions))
		for c := (&codec.Cursor{Data: m.indices}); c.Left() > 0; {
			g.Indices = append(g.Indices, first+uint32(c.U16()))
		}
		for c := (&codec.Cursor{Data: m.positions}); c.Left() > 0; {
			p := m.position(c)
			// The game has Z up.
			g.Positions = append(g.Positions, [3]float32{finite(p[0]), finite(p[2]), finite(-p[1])})
		}
	}
	return g
}

func (m *mesh) position(c *codec.Cursor) (p [3]float32) {
	if m.floats {
		return vector(c)
	}
	for axis := range p {
		p[axis] = float32(int16(c.U16()))/math.MaxInt16*m.scale[axis] + m.bias[axis]
	}
	c.U16()
	return p
}

func finite(value float32) float32 {
	if math.Abs(float64(value)) <= math.MaxFloat32 {
		return value
	}
	return 0
}
