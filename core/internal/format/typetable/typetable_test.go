package typetable_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/typetable"
)

// structOf describes a struct whose fields are given as a type and an offset each.
func structOf(name string, size, alignment int, fields ...any) string {
	var described []string
	for i := 0; i < len(fields); i += 2 {
		described = append(described,
			fmt.Sprintf(`{"name": "f%d", "type": %q, "offset": %d}`, i/2, fields[i], fields[i+1]))
	}
	return fmt.Sprintf(`{"name": %q, "size": %d, "alignment": %d, "fields": [%s]}`, name, size, alignment,
		strings.Join(described, ", "))
}

var sample = `{
"enums": [
	{"name": "EMood", "size": 4, "values": [{"name": "Calm", "value": 3}, {"name": "All", "value": 4294967295}]},
	{"name": "ESmall", "size": 1, "values": [{"name": "None", "value": -1}]},
	{"name": "EWide", "size": 8, "values": []}],
"structs": [` + strings.Join([]string{
	structOf("SNode", 48, 8, "TArray<SNode>", 0, "SPet", 24),
	structOf("SPet", 24, 8, "ZString", 8, "ESmall", 0),
	structOf("SOverlap", 8, 4, "int32", 0, "int32", 2),
	structOf("SOutside", 4, 4, "int32", 4),
	structOf("SBefore", 4, 4, "int32", -4),
	structOf("SOddSize", 17, 8, "ZString", 0),
	structOf("SHuge", 1<<30, 4),
	structOf("SPadded", 260, 4, "int32", 0),
	structOf("SMostlyPadding", 264, 4, "int32", 0),
	`{"name": "SPartlyKnown", "size": 4, "alignment": 4, "fields": [{"name": "f", "type": null, "offset": 0}]}`,
}, ",\n") + "]}\n"

func parse(t testing.TB, text string) *typetable.Table {
	t.Helper()
	table, err := typetable.Parse("types.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func describe(s *typetable.Shape) string {
	if s == nil {
		return "none"
	}
	text := fmt.Sprintf("%d/%d", s.Size, s.Alignment)
	for _, f := range s.Fields {
		text += fmt.Sprintf(" %s@%d", f.Name, f.At)
	}
	return text
}

func TestShapes(t *testing.T) {
	table, none := parse(t, sample), (*typetable.Table)(nil)
	// The struct that holds itself comes first, and must not spoil the one that it also holds.
	for _, c := range []struct {
		name, want string
		isPlain    bool
	}{
		{"SNode", "none", false}, {"SPet", "24/8 f1@0 f0@8", false},
		{"bool", "1/1", true}, {"uint64", "8/8", true}, {"ZGuid", "16/4", true}, {"TArray<ZString>", "24/8", true},
		{"SMatrix43", "48/4 XAxis@0 YAxis@12 ZAxis@24 Trans@36", true}, {"ZCurve", "24/8 data@0", true},
		{"EMood", "4/4", false}, {"ESmall", "1/1", false}, {"TArray<TArray<SPet>>", "24/8", false},
		{"TFixedArray<ESmall, 3>", "3/1", false},
		{"TPair<ESmall,TPair<int16, ZString>>", "32/8 first@0 second@8", false},
		{"EWide", "none", false}, {"EOther", "none", false}, {"TArray<EOther>", "none", false}, {"", "none", false},
		{"SOverlap", "none", false}, {"SOutside", "none", false}, {"SBefore", "none", false},
		{"SOddSize", "none", false}, {"SHuge", "none", false}, {"SPartlyKnown", "none", false},
		{"SPadded", "260/4 f0@0", false}, {"SMostlyPadding", "none", false},
		{"TFixedArray<int32, 0>", "none", false}, {"TFixedArray<int32, 999999999>", "none", false},
		{strings.Repeat("TArray<", 30) + "bool" + strings.Repeat(">", 30), "none", false},
	} {
		if got := describe(table.Shape(c.name)); got != c.want {
			t.Errorf("%s is %s, and not %s", c.name, got, c.want)
		}
		if (none.Shape(c.name) != nil) != c.isPlain {
			t.Errorf("that %s needs no table should be %t", c.name, c.isPlain)
		}
	}
}

func TestLabels(t *testing.T) {
	table, none := parse(t, sample), (*typetable.Table)(nil)
	for _, c := range []struct {
		enum, label string
		number      int64
	}{{"EMood", "Calm", 3}, {"EMood", "All", -1}, {"ESmall", "None", 255}, {"EMood", "", 0}, {"EOther", "", 3}} {
		number, known := table.Number(c.enum, c.label)
		if table.Label(c.enum, c.number) != c.label || known != (c.label != "") ||
			table.Label(c.enum, number) != c.label {
			t.Errorf("%+v: %d, %t", c, number, known)
		}
		if _, known := none.Number(c.enum, c.label); known || none.Label(c.enum, c.number) != "" {
			t.Errorf("%+v is guessed without a table", c)
		}
	}
	if !errors.Is(none.Lacks("EOther"), typetable.ErrNeeded) ||
		!errors.Is(table.Lacks("EOther"), typetable.ErrNotInTable) {
		t.Error("the two ways to lack a type are not told apart")
	}
}

func TestATableReadsTheSameHoweverItWasSaved(t *testing.T) {
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(sample)
		return text
	}
	for name, text := range map[string]string{
		"plain": sample, "byte order mark": "\ufeff" + sample, "CRLF": strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16": utf16(unicode.LittleEndian), "big-endian": utf16(unicode.BigEndian), "NULs": sample + "\x00\x00",
	} {
		table, err := typetable.ReadFile(fstest.MapFS{"a/b.json": {Data: []byte(text)}}, "a/b.json")
		if err != nil || table.Name != "b.json" || table.Len() != 12 || !typetable.Sniff([]byte(text[:64])) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestABadTableIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		sample[:120]: "line 3", `{"enums": []}`: "lists no types", "{\n\"enums\": 5}": "line 2", "": "line 1",
		"\n\n{\"enums\": [,]}": "line 3",
	} {
		_, err := typetable.ReadFile(fstest.MapFS{"a": {Data: []byte(text)}}, "a")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
	if typetable.Sniff([]byte(`{"tempHash": "enums"}`)) {
		t.Error("other JSON is taken for a table")
	}
}

func TestTheRealTableHasTheStructsThatModsUse(t *testing.T) {
	table, err := typetable.ReadFile(os.DirFS(realfiles.Path(t, "names")), "ZHMTypes.json")
	if err != nil || table.Len() != 721+979 {
		t.Fatal(table.Len(), err)
	}
	for _, name := range []string{"SBodyPartDamageMultipliers", "S25DProjectionSettings", "SCCEffectSet", "SCamBone"} {
		if table.Shape(name) == nil {
			t.Errorf("%s has no shape", name)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"SNode", "TArray<SPet>", "TPair<EMood,TFixedArray<SPet, 2>>"} {
		f.Add(sample, name)
	}
	f.Fuzz(func(t *testing.T, text, name string) {
		table, err := typetable.Parse("types.json", []byte(text))
		if err != nil {
			return
		}
		table.Label(name, -1)
		for s := table.Shape(name); s != nil; s = s.Item {
			for _, field := range s.Fields {
				if field.At < 0 || field.At+field.Shape.Size > s.Size {
					t.Fatalf("%s lies outside %s", field.Name, s.Name)
				}
			}
			if s.Size <= 0 || s.Alignment <= 0 {
				t.Fatalf("%+v", s)
			}
		}
	})
}
