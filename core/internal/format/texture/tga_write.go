package texture

import (
	"image"

	"github.com/packice/packice/core/internal/format/codec"
)

// encodeTGA writes 32-bit pixels, or only red as 8-bit grey, with the top row first.
func encodeTGA(pixels *image.NRGBA, asGrey bool) []byte {
	const footer = "\x00\x00\x00\x00\x00\x00\x00\x00TRUEVISION-XFILE.\x00"
	kind, depth, alphaBits := byte(tgaColour), byte(32), byte(8)
	if asGrey {
		kind, depth, alphaBits = tgaGrey, 8, 0
	}
	size := pixels.Rect.Size()
	out := make([]byte, 0, 18+size.X*size.Y*int(depth/8)+len(footer))
	out = codec.Put(out, []byte{2: kind, 11: 0}, uint16(size.X), uint16(size.Y), depth, alphaBits|tgaTopFirst)
	for y := range size.Y {
		for row := pixels.Pix[y*pixels.Stride:][:4*size.X]; len(row) > 0; row = row[4:] {
			if asGrey {
				out = append(out, row[0])
			} else {
				out = append(out, row[2], row[1], row[0], row[3])
			}
		}
	}
	return append(out, footer...)
}
