package text

import (
	"slices"

	"github.com/packice/packice/core/internal/base/xtea"
	"github.com/packice/packice/core/internal/resource/codec"
)

// DialogueLayout is how many bytes come before a voice line's slots, and before the text of each.
type DialogueLayout struct{ gap, beforeText int }

// The layouts.
var (
	Dialogue2016       = DialogueLayout{0, 12}
	DialogueHitman     = DialogueLayout{4, 8}
	DialogueFirstLight = DialogueLayout{5, 9}
)

const voiceLine, random, sequence = 1, 2, 4

// slotCounts are tried in turn, the usual ones first, as no file stores its own.
var slotCounts = []int{10, 13, 12, 15, 16, 9, 6, 11, 14, 17, 18, 19, 20, 8, 7, 5, 4, 3, 2, 1}

func (t *Table) readDLGE(firstLight bool) error {
	layouts := []DialogueLayout{DialogueHitman, Dialogue2016, DialogueFirstLight}
	if firstLight {
		slices.Reverse(layouts)
	}
	for _, slots := range slotCounts {
		for _, layout := range layouts {
			fills := t.walkDLGE(layout, slots)
			if len(t.Lines) > codec.MaxItems {
				return codec.TooMany(codec.MaxItems, "string")
			}
			if fills {
				t.Languages = languagesOf(slots, layout == DialogueHitman)
				return t.decipher(t.Lines, firstLight)
			}
		}
	}
	return codec.Unreadable("its records fit no game's dialogue")
}

// walkDLGE reports whether the records end just before the link to the root.
func (t *Table) walkDLGE(layout DialogueLayout, slots int) bool {
	const linkSize = 2
	c := &codec.Cursor{Data: t.data}
	c.Take(8)
	t.Lines = t.Lines[:0]
	for c.Left() > linkSize && len(t.Lines) <= codec.MaxItems {
		kind := c.U8()
		tag := uint32(c.U32())
		c.Take(4)
		switch {
		case kind == voiceLine:
			if !t.readSlots(c, layout, slots, tag) {
				return false
			}
		case kind >= random && kind <= sequence:
			for range c.Count(linkSize + 4) {
				c.Take(linkSize)
				c.Take(4 * c.Count(4))
			}
		default:
			return false
		}
	}
	return !c.Short && c.Left() == linkSize
}

func (t *Table) readSlots(c *codec.Cursor, layout DialogueLayout, slots int, tag uint32) bool {
	key := uint32(len(t.Lines) / slots)
	t.Lines = slices.Grow(t.Lines, slots)
	c.Take(layout.gap)
	for slot := range slots {
		c.Take(layout.beforeText)
		field := c.At
		sealed := c.Take(c.U32())
		if c.Short || len(sealed)%xtea.BlockSize != 0 {
			return false
		}
		t.Lines = append(t.Lines, Line{Key: key, Tag: tag, Slot: slot, field: field, sealed: sealed})
	}
	return true
}

// writeDLGE replaces only lengths and texts, which it can since a DLGE has no offsets.
func (t *Table) writeDLGE(changed []Line) (out []byte) {
	copied := 0
	for _, line := range changed {
		out = sized(append(out, t.data[copied:line.field]...), t.Cipher.seal(line.Text))
		copied = line.field + 4 + len(line.sealed)
	}
	return append(out, t.data[copied:]...)
}

// NewDLGE writes a sequence of voice lines with no recordings, each with a subtitle for every slot.
func NewDLGE(cipher Cipher, layout DialogueLayout, lines [][]string) []byte {
	out := codec.Put(nil, uint32(0), uint32(1))
	for _, slots := range lines {
		out = codec.Put(out, byte(voiceLine), make([]byte, 8+layout.gap))
		for _, subtitle := range slots {
			out = codec.Put(out, make([]byte, layout.beforeText-8), uint32(absent), uint32(absent))
			out = sized(out, cipher.seal(subtitle))
		}
	}
	out = codec.Put(out, byte(sequence), uint64(0), uint32(len(lines)))
	for i := range lines {
		out = codec.Put(out, uint16(voiceLine<<12|i), uint32(0))
	}
	return codec.Put(out, uint16(sequence<<12))
}
