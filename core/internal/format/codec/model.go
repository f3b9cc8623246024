package codec

import (
	"context"
	"encoding/binary"
	"image"
	"math"

	"github.com/packice/packice/core/glacier/rrid"
)

// Model is some meshes, in one or more levels of detail.
type Model struct {
	// Levels has the number of triangles of each, finest first.
	Levels []int
	// Geometry is all the meshes of a level as one, with Y up.
	Geometry func(level int) Geometry
	// Materials finds what the meshes are drawn with. It fails only if ctx ends.
	Materials func(ctx context.Context) (*Materials, error)
}

// Geometry is triangles, in glTF's conventions. Each vertex has all four attributes.
type Geometry struct {
	Positions, Normals [][3]float32
	// A tangent points to the right of a texture. The normal crossed with it, times its fourth number, points up.
	Tangents [][4]float32
	// UVs start at a texture's top left corner.
	UVs     [][2]float32
	Indices []uint32
	Parts   []Span
}

// Span is a stretch of a [Geometry]'s indices.
type Span struct {
	Start int `json:"start"`
	Count int `json:"count"`
	// Surface is an index into [Materials.Surfaces], or -1.
	Surface int `json:"surface"`
}

// Materials are a model's surfaces, and the textures that they share.
type Materials struct {
	Surfaces []Surface
	Textures []Texture
	// Notes are sentences about what is missing, and is drawn without.
	Notes []string
}

// Surface is how the parts with one material are drawn.
type Surface struct {
	ID   rrid.ID `json:"id"`
	Name string  `json:"name"`
	// Colour and Normals are indexes into [Materials.Textures], or -1.
	Colour  int `json:"colour"`
	Normals int `json:"normals"`
	// Alpha is glTF's name for what the colour's alpha does: OPAQUE, MASK or BLEND.
	Alpha    string `json:"alpha"`
	TwoSided bool   `json:"twoSided"`
}

// Texture is a picture on a surface.
type Texture struct {
	ID        rrid.ID
	IsNormals bool
	// Decode gives it at a size that is fit to draw. A normal map has all three channels, and its green points up.
	Decode func(ctx context.Context) (*image.NRGBA, error)
}

// Bytes has the positions, normals, tangents, UVs and indices, one after another, as graphics cards take them.
func (g Geometry) Bytes() []byte {
	data := make([]byte, 0, VertexSize*len(g.Positions)+4*len(g.Indices))
	put := func(values []float32) {
		for _, value := range values {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
		}
	}
	for i := range g.Positions {
		put(g.Positions[i][:])
	}
	for i := range g.Normals {
		put(g.Normals[i][:])
	}
	for i := range g.Tangents {
		put(g.Tangents[i][:])
	}
	for i := range g.UVs {
		put(g.UVs[i][:])
	}
	return Put(data, g.Indices)
}

// VertexSize is how many bytes a vertex of a [Geometry] takes.
const VertexSize = 4 * (3 + 3 + 4 + 2)

// Bounds measures the box around the positions.
func (g Geometry) Bounds() (least, most [3]float32) {
	for i, position := range g.Positions {
		if i == 0 {
			least, most = position, position
		}
		for axis, value := range position {
			least[axis] = min(least[axis], value)
			most[axis] = max(most[axis], value)
		}
	}
	return least, most
}
