package gametext

import (
	"strings"

	"github.com/packice/packice/core/internal/format/text"
)

// stringTable holds all the strings of one resource in one Go string, which can be searched in one pass and has no
// pointer for each string.
type stringTable struct {
	// Languages names each slot.
	Languages []string

	keys []keyAndTag
	// all has a cell for each language slot of the first key, then of the second, and so on. Each cell ends in a NUL,
	// which no string contains, so no match can span two. starts has each cell's offset, and then the total length.
	all    string
	starts []uint32
	// hasText has a bit for each slot in which any string is not empty.
	hasText uint64
}

type keyAndTag struct{ number, tag uint32 }

func newStringTable(t *text.Table) *stringTable {
	w := &stringTable{Languages: t.Languages}
	cells := w.arrange(t)
	size := len(cells)
	for i := range cells {
		size += len(cells[i].Text)
	}
	var all strings.Builder
	all.Grow(size)
	w.starts = make([]uint32, len(cells)+1)
	for i := range cells {
		if cell := &cells[i]; cell.Text != "" {
			all.WriteString(cell.Text)
			w.hasText |= 1 << cell.Slot
		}
		all.WriteByte(0)
		w.starts[i+1] = uint32(all.Len())
	}
	w.all = all.String()
	return w
}

// arrange lists the keys, and returns a line for each cell. A LOCR stores its lines by language, so they must be
// regrouped. The other types are in this order already.
func (w *stringTable) arrange(t *text.Table) []text.Line {
	slots := len(t.Languages)
	if t.Type != "LOCR" {
		w.keys = make([]keyAndTag, len(t.Lines)/max(1, slots))
		for i := range w.keys {
			w.keys[i] = keyAndTag{t.Lines[i*slots].Key, t.Lines[i*slots].Tag}
		}
		return t.Lines
	}
	groups := t.ByKey()
	cells := make([]text.Line, len(groups)*slots)
	for i, lines := range groups {
		w.keys = append(w.keys, keyAndTag{lines[0].Key, lines[0].Tag})
		for _, line := range lines {
			cells[i*slots+line.Slot] = line
		}
	}
	return cells
}

func (w *stringTable) at(index, slot int) string {
	cell := index*len(w.Languages) + slot
	return w.all[w.starts[cell] : w.starts[cell+1]-1]
}

// Everything returns all the text of the resource, in no particular order.
func (w *stringTable) Everything() string { return w.all }
