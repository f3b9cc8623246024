package workbook

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/sheets"
)

const worksheet, sharedStrings = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// small has shared strings, as the workbooks that spreadsheets save do.
func small(tb testing.TB) *zip.Reader {
	tb.Helper()
	data := must(os.ReadFile("../testdata/released.xlsx"))
	return must(zip.NewReader(bytes.NewReader(data), int64(len(data))))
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

func sheetData(rows string) string {
	return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"
}

func TestAFewCellsFarOutAreRefusedByTheLimit(t *testing.T) {
	rows := strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 1100)
	_, err := Read(t.Context(), with(small(t), map[string]string{worksheet: sheetData(rows)}), nil)
	if err == nil || !strings.Contains(err.Error(), "more than 16,777,216 cells") {
		t.Errorf("got %v", err)
	}
}

func TestAWorkbookCutShortAnywhereIsRefused(t *testing.T) {
	book := small(t)
	for _, name := range []string{worksheet, sharedStrings, "xl/workbook.xml"} {
		whole := strings.TrimSpace(string(must(fs.ReadFile(book, name))))
		for size := range len(whole) {
			if _, err := Read(t.Context(), with(book, map[string]string{name: whole[:size]}), nil); err == nil {
				t.Fatalf("%s is read though it ends in %q", name, whole[max(0, size-40):size])
			}
		}
	}
}

func TestDamageInAWorksheetIsNamedWithItsPlace(t *testing.T) {
	const good = `<row r="1"><c t="s"><v>0</v></c></row><row r="2"><c t="s"><v>1</v></c></row>`
	for name, bad := range map[string]string{
		"a bare ampersand":     `<row><c t="inlineStr"><is><t>a & b</t></is></c></row>`,
		"an unclosed element":  `<row><c></row>`,
		"a missing string":     `<row><c t="s"><v>9999</v></c></row>`,
		"a cell outside a row": `<c><v>1</v></c>`,
		"a misspelled cell":    `<row><d><v>1</v></d></row>`,
		"one cell given twice": `<row><c r="A3"><v>1</v></c><c r="A3"><v>2</v></c></row>`,
		"a bad reference":      `<row><c r="?3"><v>1</v></c></row>`,
		"endless nesting":      `<row><c>` + strings.Repeat("<a>", 200) + strings.Repeat("</a>", 200) + `</c></row>`,
		"a text of many MiB":   `<row><c><v>` + strings.Repeat("1", 2*maxToken) + `</v></c></row>`,
	} {
		_, err := Read(t.Context(), with(small(t), map[string]string{worksheet: sheetData(good + bad + "<row/>")}), nil)
		if err == nil || !strings.Contains(err.Error(), `worksheet "Text" is damaged after 2 rows`) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestEachKindOfCellIsReadOrMarkedAsConverted(t *testing.T) {
	const styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="General"/></numFmts>
		<cellXfs><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>`
	const shared = `<sst><si><r><rPr><b/></rPr><t>日</t></r><r><t>本</t></r><rPh><t>にほん</t></rPh></si></sst>`
	for _, c := range []struct {
		cell, text string
		converted  bool
	}{
		{`<c r="B3" t="s"><v>0</v></c>`, "日本", false},
		{`<c r="B3" t="inlineStr"><is><t>a_x000D_&#10;_xD83D__xDE00_</t></is></c>`, "a\r\n😀", false},
		{`<c r="B3" t="str"><f>Other!A1</f><v>Oyna</v></c>`, "Oyna", false},
		{`<c r="B3"><v>47</v></c>`, "47", false},
		{`<c r="B3" t="n"><v>47.0</v></c>`, "47", false},
		{`<c r="B3" s="1"><v>45293</v></c>`, "45293", true},
		{`<c r="B3"><v>1.5</v></c>`, "1.5", true},
		{`<c r="B3" t="b"><v>1</v></c>`, "1", true},
		{`<c r="B3" t="e"><f>-Oui</f><v>#NAME?</v></c>`, "#NAME?", true},
		{`<c r="B3"><f>Other!A1</f><v>0</v></c>`, "0", true},
		{`<c r="B3"><f>Other!A1</f></c>`, "", true},
	} {
		tables, err := Read(t.Context(), with(small(t), map[string]string{
			worksheet: sheetData(`<row r="3">` + c.cell + `</row>`), sharedStrings: shared, "xl/styles.xml": styles,
		}), nil)
		want := sheets.Table{Name: "Text", Cells: [][]string{nil, nil, {"", c.text}}}
		if c.converted {
			want.Converted = [][2]int{{2, 1}}
		}
		if err != nil || !reflect.DeepEqual(tables, []sheets.Table{want}) {
			t.Errorf("%s: got %+v, %v", c.cell, tables, err)
		}
	}
}

func TestATableWithTooManyRowsIsRefused(t *testing.T) {
	err := Write(t.Context(), io.Discard, sheets.Table{Cells: make([][]string, maxRows+1)}, nil)
	if err == nil || !strings.Contains(err.Error(), "more than the 1,048,576 rows") {
		t.Errorf("got %v", err)
	}
}

// FuzzRead varies the parts inside the ZIP, which a changed byte of the file itself would never reach.
func FuzzRead(f *testing.F) {
	book := small(f)
	f.Add(string(must(fs.ReadFile(book, worksheet))), string(must(fs.ReadFile(book, sharedStrings))))
	f.Add(`<worksheet><sheetData><row r="2"><c r="B2" t="s"><v>-1</v></c><c t="inlineStr" `+
		`s="1"><is><t>a</t></is></c></row></sheetData></worksheet>`, `<sst><si><t>a</t></si></sst>`)
	f.Fuzz(func(t *testing.T, cells, texts string) {
		data := with(book, map[string]string{worksheet: cells, sharedStrings: texts})
		if _, err := Read(t.Context(), data, nil); err != nil && fault.In("", err).Fix == "" {
			t.Errorf("%v has no fix", err)
		}
	})
}
