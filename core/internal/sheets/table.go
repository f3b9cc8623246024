package sheets

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/sheet"
	"github.com/packice/packice/core/words"
)

// Table is one worksheet.
type Table struct {
	Name  string     `json:"name"`
	Cells [][]string `json:"cells"`
}

type column struct {
	heading string
	field   func(*Row) *string
}

// The last two are written only if a row has something for them.
var columns = []column{
	{"key", func(r *Row) *string { return &r.Key }},
	{"name", func(r *Row) *string { return &r.Name }},
	{"source", func(r *Row) *string { return &r.Source }},
	{"translation", func(r *Row) *string { return &r.Translation }},
	{"source language", func(r *Row) *string { return &r.Language }},
	{"resource", func(r *Row) *string { return &r.Resource }},
	{"old source", func(r *Row) *string { return &r.OldSource }},
	{"old translation", func(r *Row) *string { return &r.OldTranslation }},
}

func cellsOf(rows []Row) [][]string {
	written := columns
	if !slices.ContainsFunc(rows, func(r Row) bool { return r.OldTranslation != "" }) {
		written = columns[:len(columns)-2]
	}
	cells := make([][]string, len(rows)+1)
	for _, c := range written {
		cells[0] = append(cells[0], c.heading)
		for i := range rows {
			cells[i+1] = append(cells[i+1], *c.field(&rows[i]))
		}
	}
	return cells
}

// maxCell is the most that Excel keeps in a cell, in UTF-16 units.
const maxCell = 32767

// AsTable refuses rows that a spreadsheet would cut short.
func AsTable(rows []Row) (Table, error) {
	t := Table{"Text", cellsOf(rows)}
	for _, cells := range t.Cells {
		for i, cell := range cells {
			if sheet.Plain(cell) != cell {
				cells[i] = sheet.Literal(cell)
			}
			if len(cell) > maxCell && len(utf16.Encode([]rune(cell))) > maxCell {
				return Table{}, fault.New(fault.ErrUnsupported, "Save it as a PO file.", "%s is longer than the %s characters that a workbook's cell holds", cells[0], words.Number(maxCell))
			}
		}
	}
	return t, nil
}

var errNoHeading = fault.New(fault.ErrFormat, `Keep the heading row of the sheet that Packice saved, with "key" and "translation" in it.`, `it has no columns headed "key" and "translation"`)

// FromTables reads each worksheet that has the headings. An error names the file.
func FromTables(file string, tables []Table) (Sheet, error) {
	s := Sheet{File: file}
	headed := false
	for _, t := range tables {
		var r tableReader
		for i, cells := range t.Cells {
			place := fmt.Sprint("row ", i+1)
			if len(tables) > 1 {
				place += " of " + t.Name
			}
			if err := r.add(cells, place); err != nil {
				return Sheet{}, fault.In(file, err)
			}
		}
		headed = headed || r.places != nil
		s.Rows = append(s.Rows, r.rows...)
	}
	if !headed {
		return Sheet{}, fault.In(file, errNoHeading)
	}
	return s, nil
}

// tableReader passes over what is above the headings.
type tableReader struct {
	// places has each column's place by its heading. It is nil until the headings are met.
	places map[string]int
	rows   []Row
}

func isHeadingRow(cells []string) bool {
	has := func(heading string) bool {
		return slices.ContainsFunc(cells, func(cell string) bool { return asHeading(cell) == heading })
	}
	return has("key") && has("translation")
}

func asHeading(cell string) string { return strings.ToLower(strings.Trim(cell, " \t\u00a0\ufeff")) }

// formulaError is what a spreadsheet leaves of a text that it took for a formula.
var formulaError = regexp.MustCompile(`^(#(NAME\?|VALUE!|REF!|ERROR!|DIV/0!|NUM!|N/A)|Err:\d{3})$`)

func (r *tableReader) add(cells []string, place string) error {
	// Headings come again where two sheets were joined.
	if isHeadingRow(cells) {
		return r.head(cells)
	}
	row := Row{Place: place}
	for _, c := range columns {
		if at, present := r.places[c.heading]; present && at < len(cells) {
			// A workbook may have begun as a CSV, whose apostrophes it then has.
			*c.field(&row) = sheet.Plain(cells[at])
		}
	}
	_, hasSource := r.places["source"]
	row.NoSource = !hasSource
	if formulaError.MatchString(row.Translation) && row.Translation != row.Source {
		row.Damage = "the spreadsheet took its translation for a formula, and left " + row.Translation
	}
	if strings.TrimSpace(row.Key+row.Translation) != "" {
		r.rows = append(r.rows, row)
	}
	return nil
}

func (r *tableReader) head(cells []string) error {
	r.places = map[string]int{}
	for at, cell := range cells {
		heading := asHeading(cell)
		_, repeated := r.places[heading]
		if repeated && slices.ContainsFunc(columns, func(c column) bool { return c.heading == heading }) {
			return fault.New(fault.ErrFormat, "Give another heading to the one that is not meant.", "two columns are headed %q", heading)
		}
		r.places[heading] = at
	}
	return nil
}
