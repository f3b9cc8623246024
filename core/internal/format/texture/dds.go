package texture

import (
	"bytes"
	"context"
	"image"
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
)

// A DDS names its format by four letters, by a number after DX10, or by which bits are red.
var (
	ddsByLetters = map[string]*Format{
		"DXT1": &BC1, "DXT3": &BC2, "DXT5": &BC3, "ATI1": &BC4, "BC4U": &BC4, "ATI2": &BC5, "BC5U": &BC5,
	}
	ddsByNumber = map[int]*Format{
		10: &RGBA16F, 28: &RGBA8, 29: &RGBA8, 49: &RG8, 65: &A8, 71: &BC1, 72: &BC1, 74: &BC2, 75: &BC2,
		77: &BC3, 78: &BC3, 80: &BC4, 83: &BC5, 87: &bgra8, 88: &bgrx8, 91: &bgra8, 98: &BC7, 99: &BC7,
	}
	ddsByRed = map[int]*Format{0xFF: &RGBA8, 0xFF0000: &bgra8}
)

// IsDDS goes by a file's first bytes.
func IsDDS(head []byte) bool { return bytes.HasPrefix(head, []byte("DDS \x7c\x00\x00\x00")) }

// DDS is a DDS file whose header has been checked.
type DDS struct {
	Format Format
	// Sizes are those of the mips that the header lists, largest first. Mips has as many as the file holds whole,
	// which is at least one.
	Sizes []image.Point
	Mips  [][]byte
	// Layered is set for a cube map, a volume or an array, of which Mips is only a part.
	Layered bool
	head    []byte
}

// OpenDDS finds a file's mips, and decodes none.
func OpenDDS(data []byte) (*DDS, error) {
	const cubeOrVolume, arrayLengthAt = 0x200 | 0x20_0000, 140
	c := &codec.Cursor{Data: data}
	height := c.Seek(12).U32()
	size := image.Pt(c.U32(), height)
	count := max(1, min(c.Seek(28).U32(), maxMips))
	layered := c.Seek(112).U32()&cubeOrVolume != 0
	format := ddsFormat(c)
	switch {
	case c.Short:
		return nil, codec.Unreadable("it is cut short")
	case format == nil:
		return nil, codec.Unreadable("it is a DDS picture in a pixel format that Packice does not know")
	}
	if err := checkSize(size); err != nil {
		return nil, err
	}
	d := &DDS{Format: *format, Sizes: mipSizes(size, count), head: data[:c.At]}
	d.Layered = layered || d.Extended() && le.Uint32(d.head[arrayLengthAt:]) > 1
	for _, size := range d.Sizes {
		if pixels := c.Take(format.Length(size)); !c.Short {
			d.Mips = append(d.Mips, pixels)
		}
	}
	if d.Mips == nil {
		return nil, codec.Unreadable("it is cut short")
	}
	return d, nil
}

// Extended reports whether the file has the longer header of Direct3D 10, which older readers do not know.
func (d *DDS) Extended() bool { return len(d.head) > 128 }

// Write makes a file with the same header and other pixels. encoded is all the mips, one after another.
func (d *DDS) Write(encoded []byte) ([]byte, error) {
	if _, err := d.Format.cut(encoded, d.Sizes); err != nil {
		return nil, err
	}
	return slices.Concat(d.head, encoded), nil
}

func readDDS(data []byte) (codec.Contents, error) {
	d, err := OpenDDS(data)
	if err != nil {
		return codec.Contents{}, err
	}
	picture := &codec.Picture{Sizes: d.Sizes[:len(d.Mips)]}
	picture.Decode = func(ctx context.Context, i int) (*image.NRGBA, error) {
		return d.Format.Decode(ctx, d.Mips[i], d.Sizes[i])
	}
	return contentsOf(picture, d.Sizes[0], "DDS "+d.Format.Name), nil
}

// ddsFormat leaves the cursor at the pixels.
func ddsFormat(c *codec.Cursor) *Format {
	letters := string(c.Seek(84).Take(4))
	depth := c.U32()
	red := c.U32()
	hasAlpha := c.Seek(104).U32() != 0
	c.Seek(128)
	switch {
	case letters == "DX10":
		number := c.U32()
		c.Take(16)
		return ddsByNumber[number]
	case letters == "\x00\x00\x00\x00" && depth == 32 && hasAlpha:
		return ddsByRed[red]
	case letters == "\x00\x00\x00\x00" && red == 0xFF0000 && depth == 32:
		return &bgrx8
	case letters == "\x00\x00\x00\x00" && red == 0xFF0000 && depth == 24:
		return &bgr8
	}
	return ddsByLetters[letters]
}
