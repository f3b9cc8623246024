package sheets_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/sheets"
)

const otherKey = "00962CB9FEA57C86:2"

func asCSV(cells [][]string) []byte {
	var out bytes.Buffer
	must(0, csv.NewWriter(&out).WriteAll(cells))
	return out.Bytes()
}

func expectDamage(t *testing.T, row sheets.Row, want string) {
	t.Helper()
	if got := damageOf(row); !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("%q: got the damage %q, want %q", row.Translation, got, want)
	}
}

func TestEveryRowIsReadWhereverASortPutsTheHeadings(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		rows := rowsOf("Key", "Translation", "a", "b", "Two\nlines", "c", "d", "")
		table := must(sheets.AsTable(rows))
		table.Cells = rapid.Permutation(table.Cells).Draw(r, "order")
		for _, sheet := range []sheets.Sheet{
			must(sheets.Read("a.csv", asCSV(table.Cells))), must(sheets.FromTables("a.xlsx", []sheets.Table{table})),
		} {
			slices.SortFunc(sheet.Rows, func(a, b sheets.Row) int { return strings.Compare(a.Key, b.Key) })
			if !reflect.DeepEqual(said(sheet.Rows), said(rows)) {
				r.Fatalf("%s: got %q", sheet.File, said(sheet.Rows))
			}
		}
	})
}

func TestALineBreakWithoutQuotesDoesNotCutATranslationShort(t *testing.T) {
	for text, want := range map[string]string{
		"key,translation\n" + key + ",One\ntwo\n\nthree\n" + otherKey + ",Dur":                 "next line",
		"key,source,translation,notes\n" + key + ",a,One\ntwo,note\n" + otherKey + ",b,Dur,":   "next line",
		"key,source,translation,notes\n" + key + ",a\nb,One,note\n" + otherKey + ",b,Dur,":     "next line",
		"key,translation\n" + key + ",One\nChapter 2,\n" + otherKey + ",Dur":                   "",
		"key,source,translation,notes\n" + key + ",a,One,\nChapter 2\n" + otherKey + ",b,Dur,": "",
	} {
		rows := must(sheets.Read("a.csv", []byte(text))).Rows
		if len(rows) != 2 {
			t.Fatalf("%q gives %d rows", text, len(rows))
		}
		expectDamage(t, rows[0], want)
		expectDamage(t, rows[1], "")
	}
}

func TestHeadingsAreFoundFarDown(t *testing.T) {
	data := []byte(strings.Repeat(key+"\tÇelik\n", 6000) + "key\ttranslation\n" + otherKey + "\tDur\n")
	sheet, err := sheets.Read("a.txt", data)
	if err != nil || len(sheet.Rows) != 6001 || sheet.Rows[6000].Place != "line 6002" {
		t.Errorf("got %d rows, %v", len(sheet.Rows), err)
	}
}

func TestAWorksheetWithoutHeadingsIsReadOrReported(t *testing.T) {
	headed := sheets.Table{Cells: [][]string{{"key", "source", "translation", "notes"}, {key, "Wire", "Tel"}}}
	for _, c := range []struct {
		cells   [][]string
		rows    int
		omitted string
	}{
		{[][]string{{otherKey, "Halt", "Dur"}}, 2, ""},
		{[][]string{{otherKey, "Halt", "Dur", "short"}}, 2, ""},
		{[][]string{nil, {""}}, 1, ""},
		{[][]string{{otherKey, "Dur"}}, 1, "its columns do not match"},
		{[][]string{{otherKey, "HALT", "Halt", "Dur", "en"}}, 1, "its columns do not match"},
		{[][]string{{"Glossary", "Wire", "Tel"}}, 1, "no headings and no keys"},
	} {
		other := sheets.Table{Name: "B", Cells: c.cells}
		for _, tables := range [][]sheets.Table{{headed, other}, {other, headed}} {
			sheet := must(sheets.FromTables("a.xlsx", tables))
			var omitted string
			for _, o := range sheet.Omitted {
				omitted += o.Place + ": " + o.Why.Cause
			}
			isReported := strings.Contains(omitted, c.omitted) && (omitted == "") == (c.omitted == "")
			if len(sheet.Rows) != c.rows || !isReported {
				t.Errorf("%q: got %q, and %q", c.cells, said(sheet.Rows), omitted)
			}
		}
	}
}

func TestOnlyAConvertedTranslationIsDamage(t *testing.T) {
	table := sheets.Table{
		Cells:     [][]string{{"key", "translation", "done on"}, {key, "Tel", "45293"}, {otherKey, "45293"}},
		Converted: [][2]int{{1, 2}, {2, 1}},
	}
	rows := must(sheets.FromTables("a.xlsx", []sheets.Table{table})).Rows
	expectDamage(t, rows[0], "")
	expectDamage(t, rows[1], "a number, a date")
}

func TestABrokenLineOfCSVCostsOnlyItself(t *testing.T) {
	for line, damage := range map[string]string{
		key + `,Wire,"Yarım kalmış`:        "never closed",
		key + `,"Wire,Tel`:                 "never closed",
		key + `,Wire,"Merhaba," dedi`:      "goes on after",
		key + `,Wire,"He said "hi" to me"`: "goes on after",
		key + `,Wire,a,b`:                  "more cells",
		"," + key + ",Tel":                 "not in the column",
		key + ";Wire;Tel":                  "not in the column",
		key + `,Wire,He said "hi"`:         "",
	} {
		for _, next := range []string{"", "Dur", `"Dur"`, `5"`} {
			text := "key,source,translation\r\n" + line
			if next != "" {
				text += "\r\n" + otherKey + ",Halt," + next + "\r\n"
			}
			rows := must(sheets.Read("a.csv", []byte(text))).Rows
			expectDamage(t, rows[0], damage)
			if next != "" && (len(rows) != 2 || rows[1].Key != otherKey || rows[1].Damage != nil) {
				t.Errorf("%q: got %q", text, said(rows))
			}
		}
	}
}

func rowSaying(source, translation string) sheets.Row {
	data := asCSV([][]string{{"key", "source", "translation"}, {key, source, translation}})
	return must(sheets.Read("a.csv", data)).Rows[0]
}

func TestWhatASpreadsheetSpoiledIsMarked(t *testing.T) {
	for damage, translations := range map[string][]string{
		"formula": {
			"#NAME?", "#AD?", "#ИМЯ?", "#¿NOMBRE?", "#¡DIV/0!", "#SPILL!", "#N/A", "#NV", "#Н/Д", "#HIÁNYZIK",
			"#DELING.DOOR.0!", "#NENÍ_K_DISPOZICI", "Err:502", "Fehler:509",
		},
		"question marks": {
			"??????? ???", "?elik", "Ba?la", `//(0,2)\\????!`, "<b>???</b>", "ICA ??? ??", "Agent ???????",
		},
		"\uFFFD": {"\uFFFDelik"},
		"": {
			"Quoi ?", "What??", "Quoi ?? Non", "Quoi ??? Non ?? Jamais", "<b>Quoi</b> ??",
			"#1 Güzel!", "#1", "#Hitman", "Puan: 500",
			"HYVÄ…", "AMANHÃ…", "PÄŤ", "Ich weiß…", "passé…»", "Ні", "Её", "Úžas", "dit—écoute", "“CAFÉ”",
			"Сім’ї", "ЦІЛІ", "ЛІКІ", "»öffnen«",
		},
	} {
		for _, translation := range translations {
			expectDamage(t, rowSaying("Wire", translation), damage)
		}
	}
	for source, translation := range map[string]string{
		"#MURDER": "#CİNAYET", "Score:500": "Puan:500", "???": "???", "Itâ€™s": "Câ€™est",
	} {
		expectDamage(t, rowSaying(source, translation), "")
	}
}

func TestDoublyEncodedTextIsMarkedInEachFormat(t *testing.T) {
	for page, texts := range map[*charmap.Charmap][]string{
		charmap.Windows1252: {"Başla", "voilà", "C’est", "Играть", "日本語"},
		charmap.Windows1250: {"Wyjść"},
		charmap.Windows1251: {"Выход"},
		charmap.Windows1254: {"Çıkış"},
		charmap.Macintosh:   {"Schließen"},
	} {
		for _, text := range texts {
			// The second row proves nothing by itself, and the third was typed afterwards.
			rows := rowsOf("a", misread(text, page), "b", misread("CAFÉ", page), "c", "Güzel")
			for _, format := range []sheets.Format{sheets.CSV, sheets.PO, sheets.Workbook} {
				got := must(read(t, fmt.Sprint("a.", format), written(t, format, rows))).Rows
				expectDamage(t, got[0], "encoding and saved again")
				expectDamage(t, got[1], "encoding and saved again")
				expectDamage(t, got[2], "")
			}
		}
	}
}

// misread decodes UTF-8 in a code page, as Windows does.
func misread(text string, page *charmap.Charmap) string {
	var out strings.Builder
	for _, b := range []byte(text) {
		r := page.DecodeByte(b)
		if r == '\uFFFD' {
			r = rune(b)
		}
		out.WriteRune(r)
	}
	return out.String()
}

func TestWhatAPOFileHoldsAndTheGameCannotUseIsReported(t *testing.T) {
	sheet := must(sheets.Read("a.po", []byte(`msgctxt "`+key+`"
msgid "Wire"
msgid_plural "Wires"
msgstr[0] "Tel"
msgstr[1] "Teller"

#~ msgid "Halt"
#~ msgstr "Dur"
`)))
	expectDamage(t, sheet.Rows[0], "plural forms")
	if len(sheet.Rows) != 1 || len(sheet.Omitted) != 1 || sheet.Omitted[0].Place != "line 8" {
		t.Errorf("got %q and %+v", said(sheet.Rows), sheet.Omitted)
	}
}
