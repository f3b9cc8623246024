package sheets

import (
	"bytes"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/sheet"
)

// writeCSV writes UTF-8, with nothing in it that a spreadsheet would run or convert.
func writeCSV(out io.Writer, rows []Row) error {
	cells := cellsOf(rows)
	table := sheet.NewWriter(out, cells[0]...)
	// With this, line breaks within a cell are written as they are.
	table.UseCRLF = false
	for _, row := range cells[1:] {
		for i, cell := range row {
			row[i] = sheet.Literal(cell)
		}
		_ = table.Write(row) // an error waits for Flush
	}
	table.Flush()
	return table.Error()
}

func newCSVReader(text []byte, separator rune) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma = separator
	r.FieldsPerRecord = -1
	r.LazyQuotes = true
	return r
}

// separatorOf finds the character that makes headings of one of the first lines.
func separatorOf(text []byte) (rune, bool) {
	const searched, longest = 64 << 10, 2 << 10
	for line := range bytes.Lines(text[:min(len(text), searched)]) {
		if len(line) > longest || !bytes.Contains(bytes.ToLower(line), []byte("translation")) {
			continue
		}
		for _, separator := range string(line) {
			if unicode.IsLetter(separator) || separator == ' ' {
				continue
			}
			if cells, err := newCSVReader(line, separator).Read(); err == nil && isHeadingRow(cells) {
				return separator, true
			}
		}
	}
	return 0, false
}

// laterRow is a row that an open quotation mark has drawn into the cell before it.
var laterRow = regexp.MustCompile(`\n.*\b[0-9A-Fa-f]{16}:[0-9A-Fa-f]{1,8}\b`)

func swallows(cell string) bool { return strings.Contains(cell, "\n") && laterRow.MatchString(cell) }

func readCSV(text []byte) ([]Row, error) {
	separator, found := separatorOf(text)
	if !found {
		return nil, errNoHeading
	}
	in := newCSVReader(text, separator)
	var table tableReader
	width := 0
	for {
		cells, err := in.Read()
		if err != nil {
			// With lazy quotes, the only error is the end.
			return table.rows, nil
		}
		line, _ := in.FieldPos(0)
		if slices.ContainsFunc(cells, swallows) {
			return nil, fault.New(fault.ErrDamaged, `Close it, or save the sheet as .xlsx or as CSV with commas, which quote each " in a text.`, "a quotation mark on line %d is never closed", line)
		}
		if isHeadingRow(cells) {
			width = len(cells)
		}
		before := len(table.rows)
		if err := table.add(cells, onLine(line)); err != nil {
			return nil, err
		}
		if len(table.rows) > before {
			table.rows[before].noteDamage(len(cells) > width && strings.Join(cells[width:], "") != "")
		}
	}
}

// lostLetters is what Excel's plain CSV leaves of letters that its code page lacks.
var lostLetters = regexp.MustCompile(`\?[a-z]|(^|[\s>\\])\?\?`)

func (r *Row) noteDamage(tooWide bool) {
	isASCII := !strings.ContainsFunc(r.Translation, func(c rune) bool { return c > unicode.MaxASCII })
	questioned := isASCII && strings.Contains(r.Translation, "?") && lostLetters.MatchString(r.Translation) && !lostLetters.MatchString(r.Source)
	replaced := strings.ContainsRune(r.Translation, unicode.ReplacementChar) && !strings.ContainsRune(r.Source, unicode.ReplacementChar)
	switch {
	case tooWide:
		r.Damage = "it has more cells than there are headings, as when a text with the separator in it is not quoted"
	case questioned || replaced:
		r.Damage = "its letters have become question marks, as when a sheet is not saved as UTF-8"
	}
}
