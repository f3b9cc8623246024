package text

import (
	"maps"
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
)

const absent = 0xFFFFFFFF

// readLOCR reads a string table. Later games start it with one extra byte that Hitman 2016 lacks, so it tries both
// ways.
func (t *Table) readLOCR(firstLight bool) error {
	for _, t.lead = range []int{1, 0} {
		fills, count := t.walkLOCR()
		if count > codec.MaxItems {
			return codec.TooMany(codec.MaxItems, "string")
		}
		if fills {
			err := t.decipher(t.Lines, firstLight)
			t.Languages = languagesOf(len(t.blocks), t.lead == 1 && t.Cipher == Hitman)
			return err
		}
	}
	return codec.Unreadable("it is damaged, or is not a string table of up to %d languages",
		maxSlots)
}

// walkLOCR reads the table of offsets and then each language's block. It reports whether the blocks follow each other
// and fill the file exactly, and how many strings they have. It stops early if there are too many.
func (t *Table) walkLOCR() (fills bool, total int) {
	c := &codec.Cursor{Data: t.data}
	c.Take(t.lead)
	t.blocks = nil
	t.Lines = t.Lines[:0]
	// The number of languages is not stored. The offsets end where the first block begins.
	for end := len(t.data); c.At < end && len(t.blocks) < maxSlots; {
		t.blocks = append(t.blocks, c.U32())
		end = min(end, t.blocks[len(t.blocks)-1])
	}
	for slot, start := range t.blocks {
		if start == absent {
			continue
		}
		if start != c.At {
			return false, total
		}
		const leastSize = 9
		count := c.Count(leastSize)
		total += count
		if total > codec.MaxItems {
			return false, total
		}
		t.Lines = slices.Grow(t.Lines, count)
		for range count {
			key := uint32(c.U32())
			t.Lines = append(t.Lines, Line{Key: key, Tag: key, Slot: slot, sealed: c.Take(c.U32())})
			c.Take(1)
		}
	}
	return !c.Short && c.Left() == 0 && len(t.blocks) > 0, total
}

func (t *Table) writeLOCR(changed int, texts map[uint32]string) []byte {
	slots := make([][]Line, len(t.blocks))
	for slot, start := range t.blocks {
		if start != absent {
			slots[slot] = []Line{}
		}
	}
	missing := maps.Clone(texts)
	for _, line := range t.Lines {
		if text, given := texts[line.Key]; given && line.Slot == changed {
			delete(missing, line.Key)
			if text != line.Text {
				line.sealed = t.Cipher.seal(text)
			}
		}
		slots[line.Slot] = append(slots[line.Slot], line)
	}
	for _, key := range slices.Sorted(maps.Keys(missing)) {
		slots[changed] = append(slots[changed], Line{Key: key, sealed: t.Cipher.seal(missing[key])})
	}
	return joinLOCR(t.data[:t.lead], slots)
}

func joinLOCR(lead []byte, slots [][]Line) []byte {
	table := slices.Clone(lead)
	var blocks []byte
	for _, lines := range slots {
		if lines == nil {
			table = codec.Put(table, uint32(absent))
			continue
		}
		table = codec.Put(table, uint32(len(lead)+4*len(slots)+len(blocks)))
		blocks = codec.Put(blocks, uint32(len(lines)))
		for _, line := range lines {
			blocks = append(appendSized(codec.Put(blocks, line.Key), line.sealed), 0)
		}
	}
	return append(table, blocks...)
}

// NewLOCR writes a string table. lead is empty for 2016, and a nil slot has no block.
func NewLOCR(cipher Cipher, lead []byte, slots [][]Line) []byte {
	sealed := make([][]Line, len(slots))
	for slot, lines := range slots {
		sealed[slot] = slices.Clone(lines)
		for i, line := range lines {
			sealed[slot][i].sealed = cipher.seal(line.Text)
		}
	}
	return joinLOCR(lead, sealed)
}

// NewLine writes a LINE, which stands for the string of a name. Its one reference must be the table with that string.
func NewLine(key string) []byte { return codec.Put(nil, labels.LineKey(key), byte(0)) }
