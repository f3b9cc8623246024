package sheets

import (
	"slices"
	"unicode/utf16"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/csvcells"
	"github.com/packice/packice/core/words"
)

// Table is one worksheet.
type Table struct {
	Name  string     `json:"name"`
	Cells [][]string `json:"cells"`
	// Converted lists the cells, as row and column, that hold a date, a decimal or another value in place of the text
	// that was typed.
	Converted [][2]int `json:"converted,omitempty"`
}

type column struct {
	heading string
	field   func(*Row) *string
}

// The columns after the first alwaysWritten are written only if a row has something for them.
const alwaysWritten = 6

var columns = []column{
	{"key", func(r *Row) *string { return &r.Key }},
	{"name", func(r *Row) *string { return &r.Name }},
	{"source", func(r *Row) *string { return &r.Source }},
	{"translation", func(r *Row) *string { return &r.Translation }},
	{"source language", func(r *Row) *string { return &r.Language }},
	{"resource", func(r *Row) *string { return &r.Resource }},
	{"update", func(r *Row) *string { return (*string)(&r.Update) }},
	{"old source", func(r *Row) *string { return &r.OldSource }},
	{"old translation", func(r *Row) *string { return &r.OldTranslation }},
}

var scriptColumns = []column{
	{"file", func(r *Row) *string { return &r.Recording }},
	{"length", func(r *Row) *string { return &r.Length }},
}

func (c column) isUsed(rows []Row) bool {
	for i := range rows {
		if *c.field(&rows[i]) != "" {
			return true
		}
	}
	return false
}

// cellsOf returns the headings, and then the cells of each row.
func cellsOf(rows []Row) [][]string {
	var written []column
	if scriptColumns[0].isUsed(rows) {
		written = slices.Clone(scriptColumns)
	}
	for i, c := range columns {
		if i < alwaysWritten || c.isUsed(rows) {
			written = append(written, c)
		}
	}
	cells := slices.Collect(slices.Chunk(make([]string, (len(rows)+1)*len(written)), len(written)))
	for at, c := range written {
		cells[0][at] = c.heading
		for i := range rows {
			cells[i+1][at] = *c.field(&rows[i])
		}
	}
	return cells
}

// maxCell is the most that Excel keeps in a cell, in UTF-16 units.
const maxCell = 32767

// AsTable refuses rows that a spreadsheet would cut short.
func AsTable(rows []Row) (Table, error) {
	t := Table{Name: "Text", Cells: cellsOf(rows)}
	for _, cells := range t.Cells {
		for i, cell := range cells {
			if csvcells.Plain(cell) != cell {
				cells[i] = csvcells.Literal(cell)
			}
			if len(cell) > maxCell && len(utf16.Encode([]rune(cell))) > maxCell {
				return Table{}, fault.New(fault.ErrUnsupported, "Save it as a PO file.",
					"%s is longer than the %s characters that a workbook's cell holds", cells[0], words.Number(maxCell))
			}
		}
	}
	return t, nil
}
