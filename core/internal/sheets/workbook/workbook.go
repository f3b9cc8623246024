// Package workbook reads and writes .xlsx files as tables of text. Its library is large, so the page has it in a module of its own.
package workbook

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/memory"
	"github.com/packice/packice/core/internal/sheets"
	"github.com/packice/packice/core/words"
)

// The limits are some five times what a translation of Hitman 3 comes to.
const (
	MaxUnzipped = 512 << 20
	MaxCells    = 8 << 20
)

var widths = map[string]float64{"key": 28, "name": 24, "source language": 16, "resource": 30}

// Write gives every cell the format of text, so that nothing typed into one becomes a number or a formula.
func Write(ctx context.Context, out io.Writer, table sheets.Table) error {
	file := excelize.NewFile()
	defer file.Close()
	const asText = 49
	body, bodyErr := file.NewStyle(&excelize.Style{NumFmt: asText, Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"}})
	heading, headingErr := file.NewStyle(&excelize.Style{NumFmt: asText, Font: &excelize.Font{Bold: true}})
	err := errors.Join(bodyErr, headingErr, file.SetSheetName("Sheet1", table.Name))
	err = errors.Join(err, file.SetPanes(table.Name, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	for i, title := range table.Cells[0] {
		column, _ := excelize.ColumnNumberToName(i + 1) // there are only a few
		err = errors.Join(err, file.SetColWidth(table.Name, column, column, cmp.Or(widths[title], 60)), file.SetColStyle(table.Name, column, body))
	}
	for i := 0; i < len(table.Cells) && err == nil; i++ {
		first, _ := excelize.CoordinatesToCellName(1, i+1) // a row too many is refused on the next line
		err = errors.Join(file.SetSheetRow(table.Name, first, new(escaped(table.Cells[i]))), ctx.Err())
	}
	if err != nil {
		return err
	}
	return errors.Join(file.SetRowStyle(table.Name, 1, 1, heading), file.Write(out))
}

// escaped keeps a text such as _x000D_ from being read as the character that it spells.
func escaped(cells []string) []string {
	out := make([]string, len(cells))
	for i, cell := range cells {
		out[i] = strings.ReplaceAll(cell, "_x", "_x005F_x")
	}
	return out
}

// Read gives each worksheet's cells as they are shown.
func Read(ctx context.Context, data []byte) ([]sheets.Table, error) {
	if err := checkSize(data); err != nil {
		return nil, err
	}
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnzipped, UnzipXMLSizeLimit: MaxUnzipped})
	if err != nil {
		return nil, unreadable()
	}
	defer file.Close()
	tables := []sheets.Table{}
	room := MaxCells
	for _, name := range file.GetSheetList() {
		table := sheets.Table{Name: name, Cells: [][]string{}}
		rows, err := file.Rows(name)
		for err == nil && rows.Next() && room >= 0 && ctx.Err() == nil {
			var cells []string
			cells, err = rows.Columns()
			room -= len(cells) + 1
			table.Cells = append(table.Cells, cells)
		}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case room < 0:
			return nil, fault.New(fault.ErrUnsupported, tooMuch, "it has more than %s cells", words.Number(MaxCells))
		case err != nil || rows.Error() != nil:
			return nil, unreadable()
		}
		tables = append(tables, table)
	}
	return tables, nil
}

// checkSize comes first, as the library sets aside all that each part claims.
func checkSize(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return unreadable()
	}
	var claimed uint64
	for _, part := range archive.File {
		claimed += min(part.UncompressedSize64, MaxUnzipped+1)
	}
	if claimed > MaxUnzipped {
		return fault.New(fault.ErrUnsupported, tooMuch, "it unzips to more than %d MiB", MaxUnzipped>>20)
	}
	// The parts are held, and then parsed.
	return memory.Need(4*int64(claimed), "the workbook")
}

const tooMuch = "Remove the worksheets and columns that are not needed."

func unreadable() error {
	return fault.New(fault.ErrDamaged, "Save it again as .xlsx with no password, or as CSV in UTF-8.", "it is damaged, has a password, or is no .xlsx workbook")
}
