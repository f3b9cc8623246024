package sheets_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/sheets"
	"github.com/packice/packice/core/internal/format/sheets/workbook"
)

const key = "00962CB9FEA57C86:1CB77707"

var pieces = []string{
	"a", "é", "日", "😀", " ", "\n", "\t", ",", ";", `"`, "'", `\`, "=", "+", "-", "@", "1", "/",
	"TRUE", "<b>", "&amp;", "_x000D_", "_x", "\x01", "#",
}

var text = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), func(parts []string) string {
	return strings.Join(parts, "")
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func written(t *testing.T, format sheets.Format, rows []sheets.Row) []byte {
	var out bytes.Buffer
	if format == sheets.Workbook {
		must(0, workbook.Write(t.Context(), &out, must(sheets.AsTable(rows)), nil))
	} else {
		must(0, sheets.Write(&out, format, rows, "en"))
	}
	return out.Bytes()
}

func read(t *testing.T, name string, data []byte) (sheets.Sheet, error) {
	if sheets.FormatOf(name) != sheets.Workbook {
		return sheets.Read(name, data)
	}
	tables, err := workbook.Read(t.Context(), data, nil)
	if err != nil {
		return sheets.Sheet{}, err
	}
	return sheets.FromTables(name, tables)
}

// said is what a translation is made from.
func said(rows []sheets.Row) (all [][6]string) {
	for _, r := range rows {
		all = append(all, [6]string{r.Key, r.Source, r.Translation, r.OldSource, r.OldTranslation, damageOf(r)})
	}
	return all
}

func damageOf(row sheets.Row) string {
	if row.Damage == nil {
		return ""
	}
	return row.Damage.Cause
}

func rowsOf(pairs ...string) (rows []sheets.Row) {
	for i := 0; i < len(pairs); i += 2 {
		rows = append(rows, sheets.Row{
			Key: fmt.Sprintf("00962CB9FEA57C86:%08X", i), Source: pairs[i], Translation: pairs[i+1], Language: "en",
		})
	}
	return rows
}

func TestEachFormatGivesBackWhatItWasGiven(t *testing.T) {
	for _, format := range []sheets.Format{sheets.CSV, sheets.PO, sheets.Workbook} {
		t.Run(string(format), func(t *testing.T) {
			property.Check(t, func(r *rapid.T) {
				rows := rowsOf(rapid.SliceOfN(text, 8, 8).Draw(r, "texts")...)
				rows = append(rows, sheets.Row{
					Key: key, Source: "Now", OldSource: text.Draw(r, "old"), OldTranslation: "Avant",
				})
				rows[1].Update = sheets.New
				sheet, err := read(t, "a."+string(format), written(t, format, rows))
				if err != nil || !reflect.DeepEqual(said(sheet.Rows), said(rows)) || sheet.Rows[0].Language != "en" {
					r.Fatalf("got %q, %v\nwant %q", said(sheet.Rows), err, said(rows))
				}
				if sheet.Rows[0].Update != "" || sheet.Rows[1].Update != sheets.New {
					r.Fatalf("the marks are %q and %q", sheet.Rows[0].Update, sheet.Rows[1].Update)
				}
			})
		})
	}
}

func TestNoCellOfACSVIsAFormulaUnderEitherSeparator(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		data := written(t, sheets.CSV, rowsOf(rapid.SliceOfN(text, 4, 4).Draw(r, "texts")...))
		for _, separator := range ",;" {
			in := csv.NewReader(bytes.NewReader(data))
			in.Comma, in.LazyQuotes, in.FieldsPerRecord = separator, true, -1
			for _, cells := range must(in.ReadAll()) {
				for _, cell := range cells {
					if cell != "" && strings.ContainsRune("=+-@", rune(cell[0])) {
						r.Fatalf("%q is a formula in %q", cell, data)
					}
				}
			}
		}
	})
}

func TestASheetReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := "key,source,translation\n" + key + ",Wire,Çelik\n"
	utf16 := func(text string) string {
		return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
	}
	for name, data := range map[string]string{
		"clean.csv":      clean,
		"excel.csv":      "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"semicolons.csv": "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"macintosh.csv":  strings.ReplaceAll(clean, "\n", "\r"),
		"bars.csv":       strings.ReplaceAll(clean, ",", "|"),
		"unicode.txt":    utf16(strings.ReplaceAll(clean, ",", "\t")),
		"quoted.csv":     `"key","source","translation"` + "\n" + `"` + key + `","Wire","Çelik"`,
		"reordered.csv":  "Notes,Translation , KEY,Source\nhard,Çelik," + key + ",Wire\n",
		"titled.csv":     ",My translation,\n,,\n\n" + clean + ",,\n\n",
		"spaced.csv":     `"key", "source", "translation"` + "\n" + key + `, "Wire" , "Çelik" `,
		"padded.csv":     strings.ReplaceAll(clean, ",", ", "),
		"sorted.txt":     key + "\tWire\tÇelik\nkey\tsource\ttranslation\n",
		"poedit.po": "\ufeffmsgid \"\"\r\nmsgstr \"Language: tr\\n\"\r\n\r\n# hard\r\nmsgctxt \"" + key +
			"\"\r\nmsgid \"\"\r\n\"Wi\"\r\n\"re\"\r\nmsgstr \"Çelik\"\r\n\r\n#, fuzzy\r\n#~ msgid \"a\"\r\n" +
			"#~ msgstr \"b\"\r\n",
	} {
		sheet, err := sheets.Read(name, []byte(data))
		if want := [][6]string{{key, "Wire", "Çelik"}}; err != nil || !reflect.DeepEqual(said(sheet.Rows), want) {
			t.Errorf("%s: got %q, %v", name, said(sheet.Rows), err)
		}
	}
}

func TestOtherToolsJSONComesIn(t *testing.T) {
	for name, data := range map[string]string{
		"menu.locr.json":             `{"hash": "00962CB9FEA57C86", "languages": {"en": {"1CB77707": "Çelik"}}}`,
		"00962CB9FEA57C86.LOCR.JSON": `[[{"Language": "en"}, {"StringHash": 481785607, "String": "Çelik"}]]`,
	} {
		sheet, err := sheets.Read(name, []byte(data))
		if err != nil || !reflect.DeepEqual(said(sheet.Rows), [][6]string{{key, "", "Çelik"}}) ||
			sheet.Rows[0].Language != "en" {
			t.Errorf("%s: got %+v, %v", name, sheet.Rows, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct{ name, data, cause string }{
		{"a.csv", "key,translation\n" + key + ",\xC7elik", "line 2 is not UTF-8"},
		{"a.txt", "key\ttranslation\n" + key + "\t\xC7elik", "line 2 is not UTF-8"},
		{"a.csv", "k\x00e\x00y\x00,\x00", "line 1 is not UTF-8"},
		{"a.po", "msgid \"a\"\nmsgstr \"\xC7elik\"", "line 2 is not UTF-8"},
		{"a.csv", "id,text\n1,a", `no columns headed "key" and "translation"`},
		{"a.csv", "key,translation,translation\n", `two columns are headed "translation"`},
		{"a.csv", "PK\x03\x04", "it looks like a workbook"},
		{"a.xlsx", "key,translation", "is not an .xlsx workbook"},
		{"a.po", "msgid \"a\"\nmsgstr \"b\nc\"", "line 2"},
		{"a.po", "msgctxt \"k\"\nmsgid \"a\"\nmsgctxt \"l\"", "line 3"},
		{"a.po", "msgctxt \"k\"\nmsgid \"a\"\n", "the entry on line 1 has no msgstr"},
		{"a.po", "", "it has no entries"},
		{"a.txt", key + "\tÇelik\n", `no columns headed "key" and "translation"`},
		{"a.locr.json", "{\n\"hash\": 1,,}", "line 2 is not JSON"},
		{"a.locr.json", "{\n\"hash\": \"00\n}", "line 2 is not JSON"},
		{"menu.LOCR.JSON", "[]", "its name does not say"},
	} {
		_, err := read(t, c.name, []byte(c.data))
		if err == nil || !strings.Contains(err.Error(), c.cause) || fault.In("", err).Fix == "" {
			t.Errorf("%q: got %v, want %q", c.data, err, c.cause)
		}
	}
}

var awkward = rowsOf("=1+1", "-2", "007", "1/2", "TRUE", "1e5", "Two\nlines", "İki\nsatır", `"Quoted", he said; 'tis`,
	`//(0,1)\\日本語`, "@home", "+90 212")

// run skips the test where the program is not installed.
func run(t *testing.T, program string, args ...string) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(program, "is not installed")
	}
	if printed, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, printed)
	}
}

func expectAwkward(t *testing.T, file string) {
	sheet, err := read(t, file, must(os.ReadFile(file)))
	if err != nil || !reflect.DeepEqual(said(sheet.Rows), said(awkward)) {
		t.Errorf("%s: got %q, %v", file, said(sheet.Rows), err)
	}
}

func TestSheetsSurviveLibreOffice(t *testing.T) {
	for _, c := range []struct{ from, to, filter string }{
		{"xlsx", "xlsx", ""}, {"xlsx", "csv", ":Text - txt - csv (StarCalc):59,34,76"},
		{"csv", "csv", ":Text - txt - csv (StarCalc):44,34,76"}, {"csv", "xlsx", ""},
	} {
		folder := t.TempDir()
		given := filepath.Join(folder, "a."+c.from)
		must(0, os.WriteFile(given, written(t, sheets.Format(c.from), awkward), 0o600))
		args := []string{"--headless", "--convert-to", c.to + c.filter, "--outdir", filepath.Join(folder, "out"), given}
		if c.from == "csv" {
			args = append(args, "--infilter=CSV:44,34,76")
		}
		run(t, "soffice", args...)
		expectAwkward(t, filepath.Join(folder, "out", "a."+c.to))
	}
}

// Release 7e46906 wrote the files in testdata.
func TestSheetsOfTheLastReleaseOpenWhole(t *testing.T) {
	want := slices.Concat(awkward, rowsOf("_x000D_ and a_xy", " <b>&amp;</b>\t", "'Tis", "Quoi ? Non"))
	want = append(want, sheets.Row{Key: key, Source: "Now", OldSource: "Before", OldTranslation: "Avant"})
	for _, file := range []string{"testdata/released.csv", "testdata/released.po", "testdata/released.xlsx"} {
		sheet, err := read(t, file, must(os.ReadFile(file)))
		if err != nil || !reflect.DeepEqual(said(sheet.Rows), said(want)) {
			t.Errorf("%s: got %q, %v", file, said(sheet.Rows), err)
		}
	}
}

func TestPOSurvivesGettext(t *testing.T) {
	given, wrapped := filepath.Join(t.TempDir(), "a.po"), filepath.Join(t.TempDir(), "b.po")
	must(0, os.WriteFile(given, written(t, sheets.PO, awkward), 0o600))
	run(t, "msgfmt", "--check", "-o", wrapped, given)
	run(t, "msgcat", "--width=20", "-o", wrapped, given)
	expectAwkward(t, wrapped)
}

func FuzzRead(f *testing.F) {
	for _, format := range []sheets.Format{sheets.CSV, sheets.PO} {
		var out bytes.Buffer
		must(0, sheets.Write(&out, format, awkward, "en"))
		f.Add(out.Bytes())
	}
	f.Add([]byte(`{"hash": "[a:/b].pc_c", "languages": {"en": {"UI_PLAY": "a"}}}`))
	f.Add([]byte(`[[{"Language": "en"}, {"StringHash": -1, "String": "a"}]]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		sheets.Sniff(data)
		for _, name := range []string{"a.csv", "a.po", "00962CB9FEA57C86.LOCR.JSON"} {
			if _, err := sheets.Read(name, data); err != nil &&
				(fault.In("", err).File != name || fault.In("", err).Fix == "") {
				t.Errorf("%v lacks the file or a fix", err)
			}
		}
	})
}
