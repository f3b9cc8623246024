package sheets

import (
	"cmp"
	"strings"
)

// tableReader reads the records of one table. A sort can put the headings anywhere among them.
type tableReader struct {
	// headings is nil until they are met, and above holds the records until then.
	headings *headings
	above    []record
	rows     []Row
	// unfinished is the number of cells in the previous record, if it stopped at or before the translation column and
	// so may continue in the next. Otherwise it is 0.
	unfinished int
}

func (t *tableReader) add(r record) error {
	switch {
	case filledWidth(r.cells) == 0 && r.converted == nil:
	case isHeadingRow(r.cells):
		// Headings come a second time where two sheets were joined.
		h, err := readHeadings(r.cells)
		if err != nil {
			return err
		}
		t.use(h)
	case t.headings == nil:
		t.above = append(t.above, r)
	default:
		t.take(r)
	}
	return nil
}

// use sets the headings for the records that follow, and for those that came before any.
func (t *tableReader) use(h *headings) {
	t.headings, t.unfinished = h, 0
	for _, r := range t.above {
		t.take(r)
	}
	t.above = nil
}

// take passes over a record that has neither a key nor a translation, such as a title.
func (t *tableReader) take(r record) {
	row := t.headings.row(r)
	// Two lines that together have no more cells than one row are most likely one row, cut in two.
	if t.unfinished > 0 && !hasKey(r.cells) && t.unfinished+len(r.cells)-1 <= t.headings.width {
		before := &t.rows[len(t.rows)-1]
		before.Damage = cmp.Or(before.Damage, errBrokenLine)
		return
	}
	t.unfinished = 0
	if r.separated && isKey(row.Key) && len(r.cells) <= t.headings.places["translation"]+1 {
		t.unfinished = len(r.cells)
	}
	if row.Damage != nil || isKey(row.Key) || strings.TrimSpace(row.Translation+row.OldTranslation) != "" {
		t.rows = append(t.rows, row)
	}
}
