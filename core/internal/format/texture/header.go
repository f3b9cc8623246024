package texture

import (
	"image"
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
)

// Layout is where a game's TEXT header has its fields.
type Layout struct {
	// size is the header's own, which it states as the offset of its atlas.
	size                              int
	flags, dimensions, decoded, atlas int
}

// The layouts. First Light's is Hitman 3's.
var (
	Hitman3    = Layout{size: 0x98, flags: 0x08, dimensions: 0x0C, decoded: 0x18, atlas: 0x88}
	Hitman2    = Layout{size: 0x90, flags: 0x08, dimensions: 0x0C, decoded: 0x18, atlas: 0x88}
	Hitman2016 = Layout{size: 0x5C, flags: 0x0C, dimensions: 0x10, decoded: 0x1C, atlas: 0x54}
)

const (
	maxMips = 14
	// MaxPixels is four times the largest real texture's.
	MaxPixels = 8192 * 8192

	storedAt, firstAt = 0x50, 0x91
	swizzled, withLZ4 = 0x01, 0x40
)

// codes gives each format's number in Hitman, then in First Light, where the same numbers mean other formats.
var codes = []struct {
	format             *Format
	hitman, firstLight int
}{
	{&RGBA16F, 0x0A, -1}, {&RGBA8, 0x1C, 0x1C}, {&RG8, 0x34, 0x37}, {&A8, 0x42, 0x45}, {&BC1, 0x49, 0x4C},
	{&BC2, 0x4C, 0x4F}, {&BC3, 0x4F, 0x52}, {&BC4, 0x52, 0x55}, {&BC5, 0x55, 0x58}, {&BC7, 0x5A, 0x5E},
}

// formatNamed returns nil for a name that no TEXT's format has.
func formatNamed(name string) *Format {
	for _, each := range codes {
		if each.format.Name == name {
			return each.format
		}
	}
	return nil
}

type header struct {
	Layout
	format Format
	// sizes has each mip's, largest first.
	sizes []image.Point
	// faces is how many pictures of its size each mip holds: six for a cube map, and otherwise one.
	faces int
	// first is the largest mip that the TEXT holds itself, and start is where.
	first, start int
	compressed   bool
	// storedEnds is the running total of the mips as they are stored.
	storedEnds []int
}

func layoutOf(data []byte) (Layout, bool) {
	for _, layout := range []Layout{Hitman3, Hitman2, Hitman2016} {
		if len(data) < layout.size || le.Uint16(data) != 1 {
			continue
		}
		// 2016 counts from the ninth byte.
		stated := int(le.Uint32(data[layout.atlas+4:]))
		if stated == layout.size || layout == Hitman2016 && stated == layout.size-8 {
			return layout, true
		}
	}
	return Layout{}, false
}

func readHeader(data []byte, firstLight bool) (*header, error) {
	layout, known := layoutOf(data)
	if !known {
		return nil, codec.Unreadable("its header does not match any game's texture format")
	}
	c := &codec.Cursor{Data: data}
	h := &header{Layout: layout, start: layout.size + c.Seek(layout.atlas).U32()}
	size := image.Pt(c.Seek(layout.dimensions).U16(), c.U16())
	code := c.U16()
	mips := c.U8()
	for _, each := range codes {
		if firstLight && each.firstLight == code || !firstLight && each.hitman == code {
			h.format = *each.format
		}
	}
	switch {
	case h.format.Name == "":
		return nil, codec.Unreadable("Packice does not know its pixel format, %#x", code)
	case c.Seek(layout.flags).U32()&swizzled != 0:
		return nil, codec.Unreadable("it is a console texture with swizzled pixels, which Packice does not read")
	case mips > maxMips:
		return nil, codec.TooMany(maxMips, "mip")
	case mips == 0 || h.start > len(data):
		return nil, codec.Unreadable("its header is damaged")
	}
	h.sizes = mipSizes(size, mips)
	if err := checkSize(size); err != nil {
		return nil, err
	}
	// The table of decoded sizes tells a cube map in every game's layout, whatever the game calls that kind.
	h.faces = 1
	if c.Seek(layout.decoded).U32() == cubeFaces*h.format.Length(size) {
		h.faces = cubeFaces
	}
	h.findMips(c)
	return h, checkSize(h.shownSize(0))
}

func checkSize(size image.Point) error {
	if size.X <= 0 || size.Y <= 0 || size.X > MaxPixels/size.Y {
		return codec.Unreadable("it claims %d by %d pixels, and at most 8192 by 8192 are shown", size.X, size.Y)
	}
	return nil
}

func mipSizes(size image.Point, count int) []image.Point {
	sizes := make([]image.Point, count)
	for i := range sizes {
		sizes[i] = image.Pt(max(1, size.X>>i), max(1, size.Y>>i))
	}
	return sizes
}

func (h *header) findMips(c *codec.Cursor) {
	if h.Layout != Hitman3 {
		// Only the TEXT's length tells which mips it holds.
		for h.first < len(h.sizes) && h.length(h.first, len(h.sizes)) > len(c.Data)-h.start {
			h.first++
		}
		return
	}
	h.first = min(c.Seek(firstAt).U8(), len(h.sizes))
	h.compressed = !slices.Equal(c.Data[h.decoded:][:4*len(h.sizes)], c.Data[storedAt:][:4*len(h.sizes)])
	c.Seek(storedAt)
	for range h.sizes {
		h.storedEnds = append(h.storedEnds, c.U32())
	}
}

// mipLength is that of one mip, decoded.
func (h *header) mipLength(level int) int { return h.length(level, level+1) }

// length is that of some mips, decoded.
func (h *header) length(from, to int) (total int) {
	for _, size := range h.sizes[from:to] {
		total += h.faces * h.format.Length(size)
	}
	return total
}
