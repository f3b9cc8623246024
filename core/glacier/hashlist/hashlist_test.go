package hashlist_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
)

const (
	first  = "00123456789ABCDE.PRIM,[assembly:/a,b.prim].pc_prim"
	second = "00123456789ABCDF.TEMP,Café sign"
	both   = first + "\n" + second + "\n"
)

func parse(t interface{ Fatal(...any) }, text string) *hashlist.List {
	list, err := hashlist.Parse(context.Background(), []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func lines(list *hashlist.List) string {
	var all strings.Builder
	for i := range list.Len() {
		all.WriteString(list.At(i).String() + "\n")
	}
	return all.String()
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

var saved = []struct{ name, text, want string }{
	{"plain", both, both},
	{"comments and blank lines", "# Hashes=2\n\n" + both + "\n# end", both},
	{"no last line ending", first + "\n" + second, both},
	{"BOM", "\ufeff" + both, both},
	{"CRLF", strings.ReplaceAll(both, "\n", "\r\n"), both},
	{"CR", strings.ReplaceAll(both, "\n", "\r"), both},
	{"UTF-16LE", inUTF16(binary.LittleEndian, "\ufeff"+strings.ReplaceAll(both, "\n", "\r\n")), both},
	{"UTF-16BE", inUTF16(binary.BigEndian, "\ufeff"+both), both},
	{"trailing NULs", both + "\x00\x00\x00", both},
	{"stray spaces", "  " + strings.Replace(first, ",", " , ", 1) + "\t\n" + second + " \n", both},
	{"lower-case IDs", strings.ReplaceAll(both, "ABCD", "abcd"), both},
	{"other lines", first + "\nnonsense\n00123456789ABCDG.PRIM,x\n00123456789ABCDE.PRIMS,x\n" + second, both},
	{"no text, or a short type", "00123456789ABCDE.PRIM,\n00123456789ABCDF.wem",
		"00123456789ABCDE.PRIM,\n00123456789ABCDF.wem,\n"},
}

func TestAsEditorsSaveIt(t *testing.T) {
	for _, test := range saved {
		t.Run(test.name, func(t *testing.T) {
			if got := lines(parse(t, test.text)); got != test.want || !hashlist.Sniff([]byte(test.text)) {
				t.Errorf("got %q, want %q; Sniff is %t", got, test.want, hashlist.Sniff([]byte(test.text)))
			}
		})
	}
}

func TestUTF8IsNotCopied(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		data := []byte(first + ending + second + ending + "\x00")
		list, err := hashlist.Parse(t.Context(), data, nil)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasPrefix(string(data), list.Text(0)) {
			t.Errorf("with %q, the list was not built in place: %q", ending, data)
		}
	}
}

func TestOtherTextIsRefused(t *testing.T) {
	for _, text := range []string{
		"", "# only a comment\n", "@chunk patchlevel=3\n", "00123456789ABCDE\n", "\x00\x01\x02",
	} {
		if _, err := hashlist.Parse(t.Context(), []byte(text), nil); !errors.Is(err, fault.ErrFormat) ||
			hashlist.Sniff([]byte(text)) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestOfRepeatsTheBestIsFound(t *testing.T) {
	const path = "[assembly:/Crate.prim].pc_prim"
	id := rrid.Hash(path, 1)
	for _, test := range []struct {
		texts      []string
		text, path string
	}{
		{[]string{path, "a hint", ""}, path, path},
		{[]string{"", "a hint", path}, path, path},
		{[]string{"a hint", ""}, "a hint", ""},
	} {
		prefix := "\n" + id.String() + ".PRIM,"
		list := parse(t, prefix+strings.Join(test.texts, prefix))
		if text := list.Text(list.Find(id)); text != test.text || list.Path(id) != test.path || list.Find(id+1) != -1 {
			t.Errorf("%q: text %q, path %q", test.texts, text, list.Path(id))
		}
	}
}

func TestNilIsEmpty(t *testing.T) {
	var list *hashlist.List
	if list.Len() != 0 || list.Find(1) != -1 || list.Path(1) != "" ||
		slices.Collect(list.Search(t.Context(), "")) != nil {
		t.Error("a nil list has entries")
	}
}

func TestSearchAgreesWithANaiveOne(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringMatching(`[abAB,é]{0,20}`), 1, 30).Draw(t, "texts")
		part := rapid.StringMatching(`[abAB,é\n]{0,3}`).Draw(t, "part")
		var file strings.Builder
		var want []int
		for i, text := range texts {
			fmt.Fprintf(&file, "%016X.PRIM,%s\n", i, text)
			if strings.Contains(strings.ToLower(text), strings.ToLower(part)) {
				want = append(want, i)
			}
		}
		list := parse(t, file.String())
		if got := slices.Collect(list.Search(context.Background(), part)); !slices.Equal(got, want) ||
			lines(list) != file.String() {
			t.Fatalf("found %v, want %v, in %q", got, want, lines(list))
		}
	})
}

func TestALongList(t *testing.T) {
	const length = 70_000
	var file strings.Builder
	for i := range length {
		fmt.Fprintf(&file, "%016X.PRIM,crate %d.\n", i, i)
	}
	list := parse(t, file.String())
	if n := len(slices.Collect(list.Search(t.Context(), "7."))); n != length/10 || list.Find(length-1) != length-1 {
		t.Errorf("found %d", n)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := hashlist.Parse(ctx, []byte(file.String()), func(int64, int64) { cancel() }); !errors.Is(err,
		context.Canceled) {
		t.Errorf("a stopped Parse gave %v", err)
	}
	if found := slices.Collect(list.Search(ctx, "crate")); found != nil {
		t.Errorf("a stopped Search found %d", len(found))
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range saved {
		f.Add([]byte(test.text), "caf")
	}
	f.Fuzz(func(t *testing.T, data []byte, part string) {
		hashlist.Sniff(data)
		list, err := hashlist.Parse(t.Context(), slices.Clone(data), nil)
		if err != nil {
			return
		}
		for i := range list.Search(t.Context(), part) {
			if e := list.At(i); list.Find(e.ID) < 0 || strings.Contains(e.Text, "\n") {
				t.Fatalf("entry %d is %q", i, e)
			}
		}
	})
}

func TestAListThatIsNotValidTextSaysHowToSaveIt(t *testing.T) {
	for name, text := range map[string]string{
		"Windows-1252":                     strings.ReplaceAll(both, "é", "\xe9"),
		"UTF-16 without a byte order mark": inUTF16(binary.LittleEndian, both),
	} {
		if _, err := hashlist.Parse(t.Context(), []byte(text), nil); err == nil ||
			!strings.Contains(err.Error(), "as UTF-8") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
