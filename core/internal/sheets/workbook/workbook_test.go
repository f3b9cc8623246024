package workbook

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/sheets"
)

const worksheet, sharedStrings = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func small(tb testing.TB) *zip.Reader {
	var out bytes.Buffer
	must(0, Write(tb.Context(), &out, sheets.Table{Name: "Text", Cells: [][]string{{"key", "translation"}, {"a", "b"}}}))
	return must(zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len())))
}

func with(book *zip.Reader, parts map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, file := range book.File {
		if part, replaced := parts[file.Name]; replaced {
			must(must(archive.CreateHeader(&zip.FileHeader{Name: file.Name})).Write([]byte(part)))
		} else {
			must(0, archive.Copy(file))
		}
	}
	must(0, archive.Close())
	return out.Bytes()
}

func TestAFewCellsFarOutAreRefusedByTheLimit(t *testing.T) {
	rows := strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 600)
	_, err := Read(t.Context(), with(small(t), map[string]string{worksheet: "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"}))
	if err == nil || !strings.Contains(err.Error(), "more than 8,388,608 cells") {
		t.Errorf("got %v", err)
	}
}

// FuzzRead varies the parts inside the ZIP, which a changed byte of the file itself would never reach.
func FuzzRead(f *testing.F) {
	book := small(f)
	f.Add(string(must(fs.ReadFile(book, worksheet))), string(must(fs.ReadFile(book, sharedStrings))))
	f.Add(`<worksheet><sheetData><row r="2"><c r="B2" t="s"><v>-1</v></c><c t="inlineStr" s="1"><is><t>a</t></is></c></row></sheetData></worksheet>`, `<sst><si><t>a</t></si></sst>`)
	f.Fuzz(func(t *testing.T, cells, texts string) {
		if _, err := Read(t.Context(), with(book, map[string]string{worksheet: cells, sharedStrings: texts})); err != nil && fault.In("", err).Fix == "" {
			t.Errorf("%v has no fix", err)
		}
	})
}
