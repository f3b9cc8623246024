package sheets_test

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/packice/packice/core/internal/format/sheets"
)

func FuzzWrittenSheet(f *testing.F) {
	for i, piece := range pieces {
		f.Add(piece+"a", "a"+piece, uint8(i))
	}
	formats := []sheets.Format{sheets.CSV, sheets.PO, sheets.Workbook}
	f.Fuzz(func(t *testing.T, source, translation string, which uint8) {
		// A game's strings are UTF-8 with no zero byte, and a workbook refuses a very long one.
		both := source + " " + translation
		if !utf8.ValidString(both) || strings.Contains(both, "\x00") || len(both) > 30_000 {
			return
		}
		format, rows := formats[int(which)%len(formats)], rowsOf(source, translation, "Play", "Jouer")
		sheet, err := read(t, "a."+string(format), written(t, format, rows))
		if err != nil || !reflect.DeepEqual(withLineFeeds(sheet.Rows), withLineFeeds(rows)) {
			t.Fatalf("%s gives %q, %v\nwant %q", format, said(sheet.Rows), err, said(rows))
		}
	})
}

// withLineFeeds is what the rows say with one kind of line break, since spreadsheets do not keep the kinds apart.
func withLineFeeds(rows []sheets.Row) [][6]string {
	all, breaks := said(rows), strings.NewReplacer("\r\n", "\n", "\r", "\n")
	for i := range all {
		// A text such as "??" reads back, but is marked as one that may have lost its letters.
		all[i][5] = ""
		for j, cell := range all[i] {
			all[i][j] = breaks.Replace(cell)
		}
	}
	return all
}
