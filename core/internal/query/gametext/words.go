package gametext

import (
	"strings"

	"github.com/packice/packice/core/internal/format/text"
)

// words is all that one resource says, with no pointer for each string.
type words struct {
	// Languages names each slot.
	Languages []string

	keys []keyAndTag
	// all has a cell for each slot of each key in turn. A cell ends in a NUL, which no string has, so no match spans
	// two.
	all    string
	starts []uint32
	// spoken has a bit for each slot that says anything.
	spoken uint64
}

type keyAndTag struct{ number, tag uint32 }

func wordsOf(t *text.Table) *words {
	w := &words{Languages: t.Languages}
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
			w.spoken |= 1 << cell.Slot
		}
		all.WriteByte(0)
		w.starts[i+1] = uint32(all.Len())
	}
	w.all = all.String()
	return w
}

// arrange lists the keys, and gives a line for each cell. Only a LOCR's are not stored so.
func (w *words) arrange(t *text.Table) []text.Line {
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

func (w *words) at(index, slot int) string {
	cell := index*len(w.Languages) + slot
	return w.all[w.starts[cell] : w.starts[cell+1]-1]
}

// Everything is all that it says, in no stated order.
func (w *words) Everything() string { return w.all }
