package mesh

import (
	"math"

	"github.com/packice/packice/core/internal/format/codec"
)

// Part is a mesh to write. Z is up, and a position is a share of Scale, out of 32,767.
type Part struct {
	// Levels has a bit for each level of detail that it is part of.
	Levels    byte
	Scale     float32
	Positions [][3]int16
	Indices   []uint16
	// Attributes go with the positions. If there are too few, the rest are zero.
	Attributes []Attributes
	// Material is an index among the resource's references.
	Material uint16
}

// Attributes are a vertex's. The tangent points to the right of a texture, and the bitangent down it.
type Attributes struct {
	Normal, Tangent, Bitangent [3]float64
	// UV is from -8 to 8.
	UV [2]float64
}

const uvScale = 8

func (a Attributes) appendTo(out []byte) []byte {
	for _, direction := range [][3]float64{a.Normal, a.Tangent, a.Bitangent} {
		for _, share := range direction {
			// The small excess keeps a share of almost 0, whose sign depends on the processor, from rounding two ways.
			out = append(out, byte(128.001+127.49*share))
		}
		out = append(out, 0x80)
	}
	for _, share := range a.UV {
		out = codec.Put(out, int16(math.Round(share/uvScale*math.MaxInt16)))
	}
	return out
}

// Write gives a PRIM that has only what Packice reads.
func Write(parts ...Part) []byte {
	out := make([]byte, 16)
	here := func() uint32 { return uint32(len(out)) }
	var meshes []uint32
	for _, part := range parts {
		positions := here()
		for _, p := range part.Positions {
			out = codec.Put(out, p[:], int16(math.MaxInt16))
		}
		attributes := make([]Attributes, len(part.Positions))
		copy(attributes, part.Attributes)
		for _, a := range attributes {
			out = a.appendTo(out)
		}
		indices := here()
		out = codec.Put(out, part.Indices)
		submesh := here()
		out = codec.Put(out, make([]byte, 44), uint32(len(part.Positions)), positions, uint32(len(part.Indices)),
			uint32(0), indices, uint64(0), uint32(1))
		link := here()
		out = codec.Put(out, submesh)
		meshes = append(meshes, here())
		out = codec.Put(out, []byte{0, 0, meshKind, 0, 0, 0, part.Levels, 0, 0, 0}, part.Material, make([]byte, 32),
			link, []float32{part.Scale, part.Scale, part.Scale, 1, 0, 0, 0, 0, uvScale, uvScale, 0, 0})
	}
	table := here()
	out = codec.Put(out, meshes)
	copy(out, codec.Put(nil, here()))
	return codec.Put(out, uint16(0), uint16(headerKind), uint32(0), int32(-1), uint32(len(parts)), table)
}
