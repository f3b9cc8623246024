package workbook

import (
	"archive/zip"
	"context"
	"encoding/xml"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/words"
)

// worksheetReader fills one table.
type worksheetReader struct {
	*reader
	table sheets.Table
	// row is used again for each row's cells.
	row []string
}

// readWorksheet returns a table with no cells for a sheet that only holds a chart.
func (r *reader) readWorksheet(ctx context.Context, name string, file *zip.File) (sheets.Table, error) {
	w := worksheetReader{reader: r, table: sheets.Table{Name: name, Cells: [][]string{}}}
	err := r.readPart(ctx, file, func(p *part, element xml.StartElement) error {
		if element.Name.Local != "sheetData" {
			return nil
		}
		return p.children(func(row xml.StartElement) error { return w.readRow(p, row) })
	})
	if _, isExplained := errors.AsType[*fault.Error](err); err != nil && !isExplained {
		err = fault.New(fault.ErrDamaged,
			"Go back to an earlier copy, or let a spreadsheet repair it and check that no rows are missing.",
			"worksheet %q is damaged after %s", name, words.Count(len(w.table.Cells), "row"))
	}
	return w.table, err
}

// readRow adds empty rows for those that the file leaves out, so that messages give the numbers that the user sees.
func (w *worksheetReader) readRow(p *part, row xml.StartElement) error {
	// A row with no number follows the one before it.
	number, _ := strconv.Atoi(attribute(row, "r"))
	if row.Name.Local != "row" || number > maxRows {
		return errMalformed
	}
	at := max(number-1, len(w.table.Cells))
	w.row = w.row[:0]
	column := -1
	err := p.children(func(cell xml.StartElement) error {
		if cell.Name.Local == "extLst" {
			return nil
		}
		column++
		if reference := attribute(cell, "r"); reference != "" {
			column = columnOf(reference)
		}
		if cell.Name.Local != "c" || column < 0 || column >= maxColumns {
			return errMalformed
		}
		text, converted, err := w.readCell(p, cell)
		if err != nil || text == "" && !converted {
			return err
		}
		if converted {
			w.table.Converted = append(w.table.Converted, [2]int{at, column})
		}
		return w.put(column, text)
	})
	if err != nil {
		return err
	}
	skipped := at - len(w.table.Cells)
	w.cells += skipped + 1 + len(w.row)
	if w.cells > MaxCells {
		return errTooManyCells
	}
	w.table.Cells = append(append(w.table.Cells, make([][]string, skipped)...), slices.Clone(w.row))
	return nil
}

func (w *worksheetReader) put(column int, text string) error {
	if column < len(w.row) && w.row[column] != "" {
		return errMalformed
	}
	// A small file can use one long shared string in a great many cells.
	w.textSize += len(text)
	if w.textSize > MaxUnzipped {
		return errTooLarge
	}
	for len(w.row) <= column {
		w.row = append(w.row, "")
	}
	w.row[column] = text
	return nil
}

// wholeNumber has no more digits than a spreadsheet shows in full.
var wholeNumber = regexp.MustCompile(`^-?\d{1,11}(\.0)?$`)

// readCell reports a cell as converted if the file does not say what text was typed into it. How a date, a decimal or
// a truth value is shown depends on the language of the spreadsheet, and a formula may have no stored result.
func (w *worksheetReader) readCell(p *part, cell xml.StartElement) (text string, converted bool, err error) {
	var hasFormula, hasValue bool
	err = p.children(func(child xml.StartElement) (err error) {
		switch child.Name.Local {
		case "f":
			hasFormula = true
		case "v":
			hasValue = true
			text, err = p.text()
		case "is":
			text, err = p.richText()
		}
		return err
	})
	if err != nil {
		return "", false, err
	}
	switch kind := attribute(cell, "t"); {
	case kind == "inlineStr":
		return text, false, nil
	case kind == "str":
		return unescape(text), hasFormula && !hasValue, nil
	case text == "":
		return "", hasFormula, nil
	case kind == "s":
		index, err := strconv.Atoi(text)
		if err != nil || index < 0 || index >= len(w.shared) {
			return "", false, errMalformed
		}
		return w.shared[index], false, nil
	case (kind == "" || kind == "n") && !hasFormula && wholeNumber.MatchString(text) && w.isPlain(cell):
		// Google Sheets stores 47 as 47.0.
		return strings.TrimSuffix(text, ".0"), false, nil
	}
	return text, true, nil
}

// isPlain reports whether a cell's style shows a whole number as its digits, and not as a date or an amount.
func (w *worksheetReader) isPlain(cell xml.StartElement) bool {
	// A cell with no style has the first.
	style, _ := strconv.Atoi(attribute(cell, "s"))
	return style < 0 || style >= len(w.showsDigits) || w.showsDigits[style]
}
