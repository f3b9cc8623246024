package text

import (
	"slices"

	"github.com/packice/packice/core/internal/base/xtea"
	"github.com/packice/packice/core/internal/format/codec"
)

// DialogueLayout is how many bytes come before a voice line's slots, and before the text of each.
type DialogueLayout struct{ gap, beforeText int }

// The layouts.
var (
	Dialogue2016       = DialogueLayout{0, 12}
	DialogueHitman     = DialogueLayout{4, 8}
	DialogueFirstLight = DialogueLayout{5, 9}
)

const voiceLine, random, switched, sequence = 1, 2, 3, 4

// switchMark follows the kind of a First Light voice line that has a switch of recordings.
const switchMark = 1

// slotCounts are the numbers of languages to try, the usual ones first. A DLGE does not store how many it has.
var slotCounts = []int{10, 13, 12, 15, 16, 9, 6, 11, 14, 17, 18, 19, 20, 8, 7, 5, 4, 3, 2, 1}

// readDLGE tries each number of languages with each game's layout, since the file states neither. It takes the first
// combination whose records end exactly where they should.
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
	return codec.Unreadable("it is damaged, or is a kind of dialogue that Packice does not read")
}

// walkDLGE reports whether the records end just before the link to the root.
func (t *Table) walkDLGE(layout DialogueLayout, slots int) bool {
	const linkSize = 2
	c := &codec.Cursor{Data: t.data}
	c.Take(8)
	t.Lines = t.Lines[:0]
	for c.Left() > linkSize && len(t.Lines) <= codec.MaxItems {
		switch kind := c.U8(); {
		case kind == voiceLine:
			if !t.readVoiceLine(c, layout, slots) {
				return false
			}
		case kind >= random && kind <= sequence:
			c.Take(8) // the switch key and the default case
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

// readVoiceLine reads a voice line of either form. Only First Light has the second form, which holds a switch of
// recordings. The byte that marks it is also how one ordinary line's tag in 256 begins, so a line that has the mark
// is read as an ordinary one if the rest of it does not fit.
func (t *Table) readVoiceLine(c *codec.Cursor, layout DialogueLayout, slots int) bool {
	start, lines := *c, len(t.Lines)
	if layout == DialogueFirstLight && c.U8() == switchMark {
		c.Take(4)
		variants := c.Count(4)
		c.Take(4)
		tag := uint32(c.U32())
		c.Take(8) // the CRC of the recording's name, and an unknown number
		if variants > 0 && t.readSlots(c, layout, slots, tag, variants) {
			return true
		}
	}
	*c, t.Lines = start, t.Lines[:lines]
	tag := uint32(c.U32())
	c.Take(4 + layout.gap)
	return t.readSlots(c, layout, slots, tag, 1)
}

// readSlots reads one subtitle for each language. A slot that has a recording lists one for each variant.
func (t *Table) readSlots(c *codec.Cursor, layout DialogueLayout, slots int, tag uint32, variants int) bool {
	key := uint32(len(t.Lines) / slots)
	t.Lines = slices.Grow(t.Lines, slots)
	for slot := range slots {
		rest := layout.beforeText - 4
		if layout == Dialogue2016 {
			// Its unused bytes come before the recording.
			c.Take(4)
			rest -= 4
		}
		var recordings []byte
		if start := c.At; c.U32() != absent {
			c.Take(4 * (variants - 1))
			if !c.Short {
				recordings = c.Data[start:c.At]
			}
		}
		c.Take(rest)
		field := c.At
		sealed := c.Take(c.U32())
		if c.Short || len(sealed)%xtea.BlockSize != 0 {
			return false
		}
		t.Lines = append(t.Lines, Line{
			Key: key, Tag: tag, Slot: slot, field: field, sealed: sealed, recordings: recordings,
		})
	}
	return true
}

// writeDLGE replaces only lengths and texts, which it can since a DLGE has no offsets.
func (t *Table) writeDLGE(changed []Line) (out []byte) {
	copied := 0
	for _, line := range changed {
		out = appendSized(append(out, t.data[copied:line.field]...), t.Cipher.seal(line.Text))
		copied = line.field + 4 + len(line.sealed)
	}
	return append(out, t.data[copied:]...)
}

// NewDLGE writes a sequence of voice lines with no recordings, each with a subtitle for every slot.
func NewDLGE(cipher Cipher, layout DialogueLayout, lines [][]string) []byte {
	voiceLines := make([]VoiceLine, len(lines))
	for i, subtitles := range lines {
		voiceLines[i].Subtitles = subtitles
	}
	return NewDialogue(cipher, layout, voiceLines)
}

// VoiceLine is a line for [NewDialogue] to write.
type VoiceLine struct {
	Tag uint32
	// Subtitles has one text for each slot.
	Subtitles []string
	// Variants, unless it is 0, gives the line a switch of so many recordings in each slot that has a subtitle.
	// It needs First Light's layout.
	Variants int
	// Recording, unless it is nil, is the index of the reference that is heard in the second slot, which is English.
	Recording *uint32
}

// NewDialogue writes a DLGE that is a sequence of voice lines.
func NewDialogue(cipher Cipher, layout DialogueLayout, lines []VoiceLine) []byte {
	out := codec.Put(nil, uint32(0), uint32(1))
	for _, line := range lines {
		out = line.appendTo(out, cipher, layout)
	}
	out = codec.Put(out, byte(sequence), uint64(0), uint32(len(lines)))
	for i := range lines {
		out = codec.Put(out, uint16(voiceLine<<12|i), uint32(0))
	}
	return codec.Put(out, uint16(sequence<<12))
}

func (line VoiceLine) appendTo(out []byte, cipher Cipher, layout DialogueLayout) []byte {
	if line.Variants > 0 {
		out = codec.Put(out, []byte{voiceLine, switchMark}, []uint32{0, uint32(line.Variants), 0, line.Tag, 0, 0})
	} else {
		out = codec.Put(out, byte(voiceLine), line.Tag, make([]byte, 4+layout.gap))
	}
	for slot, subtitle := range line.Subtitles {
		recordings := []uint32{absent}
		if line.Recording != nil && slot == 1 {
			recordings[0] = *line.Recording
		}
		if line.Variants > 0 && subtitle != "" {
			recordings = slices.Repeat([]uint32{2}, line.Variants)
		}
		// The rest of the space before the text is unused. It comes before the recording in 2016, and after it in
		// First Light.
		before, after := make([]byte, layout.beforeText-8), []byte{}
		if layout == DialogueFirstLight {
			before, after = after, before
		}
		out = appendSized(codec.Put(out, before, recordings, after, uint32(absent)), cipher.seal(subtitle))
	}
	return out
}
