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
		indices := here()
		out = codec.Put(out, part.Indices)
		submesh := here()
		out = codec.Put(out, make([]byte, 44), uint32(len(part.Positions)), positions, uint32(len(part.Indices)),
			uint32(0), indices)
		link := here()
		out = codec.Put(out, submesh)
		meshes = append(meshes, here())
		out = codec.Put(out, []byte{0, 0, meshKind, 0, 0, 0, part.Levels}, make([]byte, 37), link, []float32{
			part.Scale, part.Scale, part.Scale, 1, 0, 0, 0, 0,
		})
	}
	table := here()
	out = codec.Put(out, meshes)
	copy(out, codec.Put(nil, here()))
	return codec.Put(out, uint16(0), uint16(headerKind), uint32(0), int32(-1), uint32(len(parts)), table)
}
