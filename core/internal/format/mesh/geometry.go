package mesh

// This file decodes vertices, and makes up for the normals and tangents that are missing or damaged.

import (
	"math"

	"github.com/packice/packice/core/internal/format/codec"
)

func join(meshes []*mesh) (g codec.Geometry) {
	for _, m := range meshes {
		first := len(g.Positions)
		g.Parts = append(g.Parts, codec.Span{Start: len(g.Indices), Count: 3 * m.triangles(), Surface: m.surface})
		for c := (&codec.Cursor{Data: m.indices}); c.Left() > 0; {
			g.Indices = append(g.Indices, uint32(first+c.U16()))
		}
		for c := (&codec.Cursor{Data: m.positions}); c.Left() > 0; {
			g.Positions = append(g.Positions, m.position(c).withYUp())
		}
		m.addAttributes(&g, g.Positions[first:])
	}
	return g
}

func (m *mesh) position(c *codec.Cursor) (p vector) {
	if m.floats {
		return readVector(c)
	}
	for axis := range p {
		p[axis] = readShare(c)*m.scale[axis] + m.bias[axis]
	}
	c.U16()
	return p
}

// readShare reads a number from -1 to 1.
func readShare(c *codec.Cursor) float32 { return float32(int16(c.U16())) / math.MaxInt16 }

func (m *mesh) addAttributes(g *codec.Geometry, positions [][3]float32) {
	var ofFaces []vector
	all := &codec.Cursor{Data: m.attributes}
	for i := range m.vertices {
		c := &codec.Cursor{Data: all.Take(len(m.attributes) / m.vertices)}
		normal, tangent, bitangent := readDirection(c), readDirection(c), readDirection(c)
		if normal == (vector{}) {
			if ofFaces == nil {
				ofFaces = m.normalsOfFaces(positions)
			}
			normal = ofFaces[i].unitOr(vector{0, 1, 0})
		}
		// A tangent must be at right angles to the normal. Where there is none, any such direction will do.
		tangent = normal.cross(tangent).cross(normal)
		if tangent.length() < 0.1 {
			tangent = normal.cross(vector{1, 0, 0}).unitOr(vector{0, 1, 0})
		}
		tangent = tangent.unitOr(tangent)
		// The game's bitangent points down the texture, and glTF's up.
		side := float32(1)
		if normal.cross(tangent).dot(bitangent) > 0 {
			side = -1
		}
		var uv [2]float32
		for axis := range uv {
			uv[axis] = finite(readShare(c)*m.uvScale[axis] + m.uvBias[axis])
		}
		g.Normals = append(g.Normals, normal)
		g.Tangents = append(g.Tangents, [4]float32{tangent[0], tangent[1], tangent[2], side})
		g.UVs = append(g.UVs, uv)
	}
}

// readDirection gives a unit vector, or zero if the stored one is too far from that length to be a direction.
func readDirection(c *codec.Cursor) (v vector) {
	for axis := range v {
		v[axis] = float32(c.U8())/127.5 - 1
	}
	c.U8()
	if length := v.length(); length < 0.5 || length > 1.5 {
		return vector{}
	}
	return v.withYUp().unitOr(v)
}

// normalsOfFaces adds up the normals of the triangles around each vertex. A larger triangle counts for more.
func (m *mesh) normalsOfFaces(positions [][3]float32) []vector {
	sums := make([]vector, len(positions))
	for c := (&codec.Cursor{Data: m.indices}); c.Left() > 0; {
		corners := [3]int{c.U16(), c.U16(), c.U16()}
		back := vector(positions[corners[0]]).times(-1)
		normal := back.plus(positions[corners[1]]).cross(back.plus(positions[corners[2]]))
		for _, corner := range corners {
			sums[corner] = sums[corner].plus(normal)
		}
	}
	return sums
}

type vector [3]float32

// withYUp turns a vector of the game's, which has Z up.
func (v vector) withYUp() vector { return vector{finite(v[0]), finite(v[2]), finite(-v[1])} }

func (v vector) plus(w vector) vector { return vector{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }
func (v vector) times(factor float32) vector {
	return vector{v[0] * factor, v[1] * factor, v[2] * factor}
}
func (v vector) dot(w vector) float32 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }
func (v vector) length() float32      { return float32(math.Sqrt(float64(v.dot(v)))) }

func (v vector) cross(w vector) vector {
	return vector{v[1]*w[2] - v[2]*w[1], v[2]*w[0] - v[0]*w[2], v[0]*w[1] - v[1]*w[0]}
}

// unitOr scales a vector to a length of 1. It gives the other if this one is too short or too long for that.
func (v vector) unitOr(other vector) vector {
	if length := finite(v.length()); length > 1e-15 {
		return v.times(1 / length)
	}
	return other
}

func finite(value float32) float32 {
	if math.Abs(float64(value)) <= math.MaxFloat32 {
		return value
	}
	return 0
}
