package texture

import (
	"github.com/pierrec/lz4/v4"

	"github.com/packice/packice/core/internal/resource/codec"
)

// mip is one size as it is stored.
type mip struct {
	stored     []byte
	compressed bool
}

func (m mip) bytes(length int) ([]byte, error) {
	if !m.compressed {
		return m.stored, nil
	}
	data := make([]byte, length)
	if n, err := lz4.UncompressBlock(m.stored, data); err != nil || n != length {
		return nil, codec.Unreadable("one of its mips is damaged")
	}
	return data, nil
}

// cut takes the mip at the start of data. It goes by the decoded size, since a rebuilt TEXT's table may fit only its TEXD.
func (h *header) cut(data []byte, level int) (mip, bool) {
	length := h.format.Length(h.sizes[level])
	if !h.compressed {
		return mip{stored: data[:min(length, len(data))]}, length <= len(data)
	}
	if stored := blockLength(data, length); stored > 0 {
		return mip{data[:stored], true}, true
	}
	// First Light's tools store a mip as it is where that is no longer.
	isRaw := h.storedEnds[level]-h.storedStart(level) == length && length <= len(data)
	return mip{stored: data[:min(length, len(data))]}, isRaw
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

func (h *header) largeMip(texd codec.Resource, level int) ([]byte, error) {
	start, end := h.span(level)
	data, err := texd.Head(min(end, codec.MaxSize))
	if err != nil {
		return nil, err
	}
	length := h.format.Length(h.sizes[level])
	data = data[min(start, len(data)):]
	const bestRatio = 256
	if length > bestRatio*len(data) {
		return nil, codec.Unreadable("its TEXD is too short for it")
	}
	pixels, err := mip{data, h.compressed}.bytes(length)
	if len(pixels) != length && len(data) != length {
		return nil, codec.Unreadable("its TEXD does not hold the mips that it describes")
	}
	if err != nil {
		return data, nil
	}
	return pixels, nil
}

// blockLength walks an LZ4 block until it has made so many bytes. It gives 0 if no block there does.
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
