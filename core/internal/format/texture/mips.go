package texture

import (
	"github.com/pierrec/lz4/v4"

	"github.com/packice/packice/core/internal/format/codec"
)

// mostMissing is how many bytes a mip may lack. In some published textures the largest mip unpacks 11 bytes short,
// and other tools leave the rest zero. One that lacks much more is damaged.
const mostMissing = 64

// mip is one size as it is stored.
type mip struct {
	stored     []byte
	compressed bool
}

// unpack gives length bytes, and says how many of them are zeros that stand for missing ones.
func (m mip) unpack(length int) (pixels []byte, missing int, err error) {
	const bestRatio = 256
	if m.compressed && length <= bestRatio*len(m.stored) {
		pixels = make([]byte, length)
		n, err := lz4.UncompressBlock(m.stored, pixels)
		isShort := n > 0 && length-n <= mostMissing && len(m.stored) != length
		if err == nil && (n == length || isShort) {
			clear(pixels[n:]) // the decoder may have written past its result
			return pixels, length - n, nil
		}
	}
	// First Light's tools store a mip uncompressed if compression does not make it smaller.
	if len(m.stored) == length {
		return m.stored, 0, nil
	}
	return nil, 0, codec.Unreadable("one of its mips is damaged")
}

// cut returns the mip at the start of data. It finds the mip's end by walking the LZ4 block where it can. The header's
// table of stored sizes is less reliable, because in a TEXT that a tool has rebuilt it may describe only the TEXD.
func (h *header) cut(data []byte, level int) (mip, bool) {
	length := h.mipLength(level)
	if !h.compressed {
		return mip{stored: data[:min(length, len(data))]}, length <= len(data)
	}
	if stored := blockLength(data, length); stored > 0 {
		return mip{data[:stored], true}, true
	}
	// Only the table tells where a mip ends that is uncompressed or unpacks short.
	stored := h.storedEnds[level] - h.storedStart(level)
	if stored < 0 || stored > len(data) {
		return mip{}, false
	}
	m := mip{data[:stored], true}
	_, _, err := m.unpack(length)
	return m, err == nil
}

func (h *header) storedStart(level int) int {
	if level == 0 {
		return 0
	}
	return h.storedEnds[level-1]
}

// ownMips are those from the first on, as far as the TEXT has them.
func (h *header) ownMips(text []byte) (mips []mip) {
	rest := text[h.start:]
	for level := h.first; level < len(h.sizes); level++ {
		m, whole := h.cut(rest, level)
		if !whole {
			break
		}
		mips = append(mips, m)
		rest = rest[len(m.stored):]
	}
	return mips
}

// span is where a mip lies in the TEXD, which has a header of its own before Hitman 3.
func (h *header) span(level int) (start, end int) {
	if h.Layout == Hitman3 {
		return h.storedStart(level), h.storedEnds[level]
	}
	return h.start + h.length(0, level), h.start + h.length(0, level+1)
}

// fits reports whether a TEXD of some length is the one that this header describes.
func (h *header) fits(length int64) bool {
	_, end := h.span(len(h.sizes) - 1)
	return int64(end) == length || h.Layout != Hitman3 && int64(end) < length
}

// largeMip unpacks a mip that only the TEXD has.
func (h *header) largeMip(texd codec.Resource, level int) (pixels []byte, missing int, err error) {
	start, end := h.span(level)
	data, err := texd.Head(min(end, codec.MaxSize))
	if err != nil {
		return nil, 0, err
	}
	pixels, missing, err = mip{data[min(start, len(data)):], h.compressed}.unpack(h.mipLength(level))
	if err != nil {
		return nil, 0, codec.Unreadable("its TEXD does not hold the mips that it describes")
	}
	return pixels, missing, nil
}

// blockLength returns the length of the LZ4 block at the start of data that decompresses to exactly the given number of
// bytes, or 0 if there is no such block. It only adds up the lengths of literals and matches, and decompresses nothing.
func blockLength(data []byte, decoded int) int {
	c := &codec.Cursor{Data: data}
	longer := func(n int) int {
		for more := n == 15; more; {
			next := c.U8()
			n += next
			more = next == 255
		}
		return n
	}
	for made := 0; made < decoded && !c.Short; {
		token := c.U8()
		made += len(c.Take(longer(token >> 4)))
		if made == decoded && !c.Short {
			return c.At
		}
		if offset := c.U16(); offset == 0 || offset > made {
			return 0
		}
		made += longer(token&15) + 4
	}
	return 0
}
