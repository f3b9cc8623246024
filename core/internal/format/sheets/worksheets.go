package sheets

import (
	"fmt"
	"slices"

	"github.com/packice/packice/core/fault"
)

// FromTables reads the worksheets of a workbook. An error names the file.
func FromTables(file string, tables []Table) (Sheet, error) {
	readers := make([]tableReader, len(tables))
	for i, table := range tables {
		if err := readers[i].addTable(table, len(tables) > 1); err != nil {
			return Sheet{}, fault.In(file, err)
		}
	}
	first := slices.IndexFunc(readers, func(t tableReader) bool { return t.headings != nil })
	if first < 0 {
		return Sheet{}, fault.In(file, errNoHeading)
	}
	s := Sheet{File: file}
	latest := readers[first].headings
	for i, t := range readers {
		if t.headings != nil {
			latest = t.headings
		} else if why := t.borrow(latest); why != nil {
			s.Omitted = append(s.Omitted, Omission{fmt.Sprintf("worksheet %q", tables[i].Name), why})
		}
		if s.Rows == nil {
			s.Rows = t.rows
		} else {
			s.Rows = append(s.Rows, t.rows...)
		}
	}
	markGarbled(s.Rows)
	return s, nil
}

func (t *tableReader) addTable(table Table, named bool) error {
	converted := map[int][]int{}
	for _, cell := range table.Converted {
		converted[cell[0]] = append(converted[cell[0]], cell[1])
	}
	filled := 0
	for _, cells := range table.Cells {
		filled += min(1, len(cells))
	}
	t.rows = slices.Grow(t.rows, filled)
	for i, cells := range table.Cells {
		place := fmt.Sprint("row ", i+1)
		if named {
			place += " of " + table.Name
		}
		if err := t.add(record{cells: cells, place: place, converted: converted[i]}); err != nil {
			return err
		}
	}
	return nil
}

// borrow reads a worksheet that has no headings, using the headings of another. It refuses if the two do not seem to
// have the same columns, because a source text or a note could then be taken for the translation.
func (t *tableReader) borrow(h *headings) *fault.Error {
	const fix = "If it holds translations, give it a heading row like the other worksheet's."
	if t.above == nil {
		return nil
	}
	width := 0
	for _, r := range t.above {
		if hasKey(r.cells) {
			width = max(width, filledWidth(r.cells))
		}
	}
	needed := 0
	for _, c := range columns[:alwaysWritten] {
		needed = max(needed, h.places[c.heading]+1)
	}
	switch {
	case width == 0:
		return fault.New(fault.ErrFormat, fix, "it has no headings and no keys")
	case width < needed || width > h.width:
		return fault.New(fault.ErrFormat, fix, "it has no headings, and its columns do not match the other worksheets")
	}
	t.use(h)
	return nil
}
