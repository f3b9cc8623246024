// Package bcn compresses pixels into the block formats of Direct3D: BC1 to BC5, and BC7.
//
// Each block of 4 × 4 pixels is encoded without regard to any other, so a picture can be cut into strips and shared
// among workers. All arithmetic is on integers, so every machine gives the same bytes. The package imports almost
// nothing, which keeps a WebAssembly module that holds it small. The decoders are in package texture.
package bcn

import "errors"

// block is 4 × 4 pixels, row by row. Each has red in its lowest byte and alpha in its highest.
type block [16]uint32

// A format's function returns a block's first 8 bytes and its last 8, as little-endian numbers.
type format struct {
	name   string
	size   int
	encode func(*block) (first, second uint64)
}

var formats = []format{
	{"BC1", 8, func(b *block) (uint64, uint64) { return encodeBC1(b), 0 }},
	{"BC2", 16, func(b *block) (uint64, uint64) { return encodeFourBitAlpha(b), encodeFourColours(b) }},
	{"BC3", 16, func(b *block) (uint64, uint64) { return encodeChannel(b, alpha), encodeFourColours(b) }},
	{"BC4", 8, func(b *block) (uint64, uint64) { return encodeChannel(b, red), 0 }},
	{"BC5", 16, func(b *block) (uint64, uint64) { return encodeChannel(b, red), encodeChannel(b, green) }},
	{"BC7", 16, encodeBC7},
}

const (
	red = iota
	green
	blue
	alpha
)

// Encode compresses whole rows of pixels, top row first, into the format named "BC1", "BC2", "BC3", "BC4", "BC5" or
// "BC7". A pixel is four bytes: red, green, blue and straight alpha. BC4 keeps red, and BC5 keeps red and green.
// BC1 makes a pixel clear if its alpha is under 128, and otherwise opaque.
//
// If every strip of a picture but the last has a multiple of four rows, their results joined are those of the whole
// picture. A block that overhangs an edge is filled by repeating the last column or row.
func Encode(formatName string, rgba []byte, width int) ([]byte, error) {
	if width <= 0 || width > len(rgba)/4 || len(rgba)%(4*width) != 0 {
		return nil, errors.New("bcn: the pixels are not whole rows of the given width")
	}
	for _, f := range formats {
		if f.name == formatName {
			return f.encodeRows(rgba, width, len(rgba)/(4*width)), nil
		}
	}
	return nil, errors.New("bcn: there is no encoder for " + formatName)
}

func (f format) encodeRows(rgba []byte, width, height int) []byte {
	out := make([]byte, 0, (width+3)/4*((height+3)/4)*f.size)
	var pixels, previous block
	var first, second uint64
	for top := 0; top < height; top += 4 {
		for left := 0; left < width; left += 4 {
			pixels.load(rgba, width, height, left, top)
			// Textures have large flat areas, where a block repeats the one before it.
			if len(out) == 0 || pixels != previous {
				first, second = f.encode(&pixels)
				previous = pixels
			}
			out = appendWord(out, first)
			if f.size == 16 {
				out = appendWord(out, second)
			}
		}
	}
	return out
}

func (b *block) load(rgba []byte, width, height, left, top int) {
	for y := range 4 {
		row := rgba[4*(min(top+y, height-1)*width+left):]
		if left+4 <= width {
			row := row[:16]
			b[4*y], b[4*y+1], b[4*y+2], b[4*y+3] = pixelAt(row), pixelAt(row[4:]), pixelAt(row[8:]), pixelAt(row[12:])
			continue
		}
		for x := range 4 {
			b[4*y+x] = pixelAt(row[4*min(x, width-1-left):])
		}
	}
}

// pixelAt and appendWord stand in for encoding/binary, which would bring package reflect into the module.
func pixelAt(data []byte) uint32 {
	_ = data[3]
	return uint32(data[0]) | uint32(data[1])<<8 | uint32(data[2])<<16 | uint32(data[3])<<24
}

func appendWord(out []byte, w uint64) []byte {
	return append(out, byte(w), byte(w>>8), byte(w>>16), byte(w>>24),
		byte(w>>32), byte(w>>40), byte(w>>48), byte(w>>56))
}
