package texture

import (
	"bytes"
	"context"
	"image"

	"github.com/packice/packice/core/internal/format/codec"
)

// A DDS names its format by four letters, by a number after DX10, or by which bits are red.
var (
	ddsByLetters = map[string]*Format{
		"DXT1": &BC1, "DXT3": &BC2, "DXT5": &BC3, "ATI1": &BC4, "BC4U": &BC4, "ATI2": &BC5, "BC5U": &BC5,
	}
	ddsByNumber = map[int]*Format{
		10: &RGBA16F, 28: &RGBA8, 29: &RGBA8, 49: &RG8, 65: &A8, 71: &BC1, 72: &BC1, 74: &BC2, 75: &BC2,
		77: &BC3, 78: &BC3, 80: &BC4, 83: &BC5, 87: &bgra8, 91: &bgra8, 98: &BC7, 99: &BC7,
	}
	ddsByRed = map[int]*Format{0xFF: &RGBA8, 0xFF0000: &bgra8}
)

func isDDS(head []byte) bool { return bytes.HasPrefix(head, []byte("DDS \x7c\x00\x00\x00")) }

func readDDS(data []byte) (codec.Contents, error) {
	c := &codec.Cursor{Data: data}
	height := c.Seek(12).U32()
	size := image.Pt(c.U32(), height)
	count := max(1, min(c.Seek(28).U32(), maxMips))
	format := ddsFormat(c)
	if format == nil {
		return codec.Contents{}, codec.Unreadable("it is a DDS picture in a pixel format that Packice does not know")
	}
	if err := checkSize(size); err != nil {
		return codec.Contents{}, err
	}
	picture := &codec.Picture{}
	var mips [][]byte
	for _, size := range mipSizes(size, count) {
		if pixels := c.Take(format.Length(size)); !c.Short {
			picture.Sizes = append(picture.Sizes, size)
			mips = append(mips, pixels)
		}
	}
	if mips == nil {
		return codec.Contents{}, codec.Unreadable("it is cut short")
	}
	picture.Decode = func(ctx context.Context, i int) (*image.NRGBA, error) {
		return format.Decode(ctx, mips[i], picture.Sizes[i])
	}
	return contentsOf(picture, size, "DDS "+format.Name), nil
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
	}
	return ddsByLetters[letters]
}
