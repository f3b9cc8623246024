package texture

import (
	"image"
	"slices"

	"github.com/pierrec/lz4/v4"

	"github.com/packice/packice/core/internal/format/codec"
)

// Draft is a texture to write.
type Draft struct {
	Layout     Layout
	FirstLight bool
	Format     Format
	Size       image.Point
	// Mips are in Format, largest first. The TEXT gets those from First on.
	// Each mip of a cube map is its six faces, one after another.
	Mips  [][]byte
	First int
	// Compress needs Hitman 3's layout.
	Compress bool
}

// Write gives a TEXT and its TEXD.
func (d Draft) Write() (text, texd []byte) {
	head := make([]byte, d.Layout.size)
	put := func(at int, values ...any) { copy(head[at:], codec.Put(nil, values...)) }
	put(0, uint16(1))
	put(d.Layout.dimensions, uint16(d.Size.X), uint16(d.Size.Y), uint16(d.code()), byte(len(d.Mips)))
	put(d.Layout.atlas+4, uint32(d.Layout.size))
	stored := slices.Clone(d.Mips)
	decodedEnd, storedEnd := 0, 0
	for level, pixels := range d.Mips {
		if d.Compress {
			stored[level] = compressed(pixels)
			put(d.Layout.flags, uint32(withLZ4))
		}
		decodedEnd += len(pixels)
		storedEnd += len(stored[level])
		put(d.Layout.decoded+4*level, uint32(decodedEnd))
		if d.Layout != Hitman2016 {
			put(storedAt+4*level, uint32(storedEnd))
		}
	}
	texd = slices.Concat(stored...)
	switch d.Layout {
	case Hitman3:
		put(firstAt-1, []byte{0xFF, byte(d.First), byte(d.First), byte(len(d.Mips) - d.First)})
	case Hitman2016:
		put(d.Layout.atlas+4, uint32(d.Layout.size-8))
	}
	if d.Layout != Hitman3 {
		texd = slices.Concat(head, texd)
	}
	return slices.Concat(head, slices.Concat(stored[d.First:]...)), texd
}

func (d Draft) code() int {
	for _, each := range codes {
		if each.format.Name == d.Format.Name && d.FirstLight {
			return each.firstLight
		} else if each.format.Name == d.Format.Name {
			return each.hitman
		}
	}
	return 0
}

func compressed(data []byte) []byte {
	block := make([]byte, lz4.CompressBlockBound(len(data)))
	n, _ := lz4.CompressBlock(data, block, nil) // with room for the worst case it cannot fail
	return block[:n]
}
