package savedtext_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/savedtext"
)

var saved = []struct{ file, text, encoding string }{
	{"", "", "UTF-8"},
	{"a\r\nb\rc\n\x00\x00", "a\nb\nc\n", "UTF-8"},
	{"\xEF\xBB\xBFé", "é", "UTF-8 with BOM"},
	{"é\n\xA9", "é\n\uFFFD", "UTF-8"},
	{"\xEF\xBB\xBF\xA9", "\uFFFD", "UTF-8 with BOM"},
	{"\xFF\xFE\x00\xDC\x00\xDC\n\x00a\x00", "\uFFFD\na", "UTF-16 LE with BOM"},
	{"\xFF\xFEa\x00\r\x00\n\x00\x3D\xD8\x00\xDE\x00\x00\x00", "a\n😀", "UTF-16 LE with BOM"},
	{"\xFE\xFF\x00a\xD8\x00\x01\x0Ax", "a\uFFFDĊ", "UTF-16 BE with BOM"},
}

func TestADocumentFollowsTheByteOrderMark(t *testing.T) {
	for _, c := range saved {
		file := []byte(c.file)
		document := savedtext.Parse(file)
		if document.Text() != c.text || document.Encoding() != c.encoding || !savedtext.IsText(file) {
			t.Errorf("%q: got %q in %s, IsText %t", c.file, document.Text(), document.Encoding(),
				savedtext.IsText(file))
		}
	}
}

func TestReadCopiesOnlyWhatMustChange(t *testing.T) {
	for _, c := range []struct {
		file, want string
		shared     bool
	}{
		{"one line\r\nand é another\n\x00\x00", "one line\r\nand é another\n", true},
		{"\xEF\xBB\xBFa\n\x00\x00", "a\n", true},
		{"\xFE\xFF\x00a\x00\xE9", "aé", false},
		{"1234567\r\n1234567\r\r\n12345678\r\x00", "1234567\r\n1234567\n\r\n12345678\n", false},
	} {
		file := []byte(c.file)
		got, err := savedtext.Read(file)
		if err != nil || string(got) != c.want || string(file) != c.file {
			t.Errorf("%q: got %q and %v, and left %q", c.file, got, err, file)
		}
		clear(file)
		if shared := got[0] == 0; shared != c.shared {
			t.Errorf("%q: shared is %t", c.file, shared)
		}
	}
}

func TestReadNamesTheFirstLineThatIsNotValid(t *testing.T) {
	for file, line := range map[string]int{"é\r\xA9\n\xA9": 2, "\xEF\xBB\xBFa\r\n\r\n\xE9": 3, "a\x00\n\x00b\x00": 1} {
		_, err := savedtext.Read([]byte(file))
		if !errors.Is(err, fault.ErrFormat) ||
			!strings.Contains(err.Error(), fmt.Sprintf("line %d is not UTF-8", line)) {
			t.Errorf("%q: got %v", file, err)
		}
	}
}

func TestBinaryIsNotText(t *testing.T) {
	noise := make([]byte, 2000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, file := range [][]byte{
		noise, []byte("GKPR\x01\x00\x00\x00\x14\x00\x00\x00\x18"), []byte("\x01\x00\x02\x00\x03\x00"),
	} {
		if savedtext.IsText(file) {
			t.Errorf("%.20q passed as text", file)
		}
	}
}

func TestEditKeepsUntouchedBytes(t *testing.T) {
	for _, c := range []struct{ name, file, text, want string }{
		{"mark, endings and NULs", "\xEF\xBB\xBFa=1\r\nb=2\rc=3\n\x00", "a=7\nb=8\nc=9\n",
			"\xEF\xBB\xBFa=7\r\nb=8\rc=9\n\x00"},
		{"new lines end like a neighbour", "a\r\nb\nc", "0\na\n1\nb\n2\nc\n3", "0\r\na\r\n1\r\nb\n2\nc\n3"},
		{"a change between insertions", "a\nlevel=1\r\nb", "a\nx\nlevel=2\ny\nb", "a\nx\nlevel=2\r\ny\r\nb"},
		{"a line becomes like the next", "n=1\r\nn=2\nend", "n=2\nn=2\nend", "n=2\r\nn=2\nend"},
		{"endings do not fuse", "a\rb\n\nc", "a\n\nc", "a\r\rc"},
		{"a change after a deletion", "a\nb\nlevel=1\r\nc", "a\nlevel=2\nc", "a\nlevel=2\r\nc"},
		{"like lines change, and one is added", "n=1\nn=1\r\nz", "n=2\nn=2\nx\nz", "n=2\nn=2\r\nx\r\nz"},
		{"a new line like the changed one", "n=1\x81\r\nz", "n\nn=2\uFFFD\nz", "n\r\nn=2\x81\r\nz"},
		{"a stray byte before a change", "é\n\xA9 1", "é\n\uFFFD 2\n©", "é\n\xA9 2\n©"},
		{"a stray byte between changes", "é\n1\xA91\xE91", "é\n2\uFFFD2\uFFFD2", "é\n2\xA92\xE92"},
		{"one of two stray bytes is deleted", "\xA9 a \xE9 b", "a \uFFFD b", "a \xE9 b"},
		{"a line with a stray byte is moved", "// \xA9\na\nb\nc", "a\nb\nc\n// \uFFFD", "a\nb\nc\n// \xA9"},
		{"lines that differ only in a stray byte", "\xA9\n\xE9\n1", "\uFFFD\n\uFFFD\n2", "\xA9\n\xE9\n2"},
		{"undefined bytes", "\x81\n\x8D1\x9D", "\uFFFD\n\uFFFD2\uFFFD", "\x81\n\x8D2\x9D"},
		{"two surrogates that read as one", "\xFF\xFE\x00\xDC\x00\xDC1\x00\n\x00a\x00", "\uFFFD2\na",
			"\xFF\xFE\x00\xDC\x00\xDC2\x00\n\x00a\x00"},
		{"new text is UTF-8 beside a stray byte", "\xA9\na", "\uFFFD\na€", "\xA9\na€"},
		{"characters that share a byte", "éà", "èĠ", "èĠ"},
		{"a lone surrogate and an odd byte", "\xFF\xFE\x00\xD81\x00x", "\uFFFD2\n", "\xFF\xFE\x00\xD82\x00\n\x00x"},
		{"pasted endings", "a\nb", "a\r\nb", "a\nb"},
	} {
		if got := savedtext.Parse([]byte(c.file)).Edit(c.text); string(got) != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestChanges(t *testing.T) {
	got := savedtext.Parse([]byte("a\r\nb\nc\nd\ne")).Changes("new\na\nB\nc\ne")
	want := []savedtext.Change{
		{Line: 1, Old: []string{}, New: []string{"new"}},
		{Line: 3, Old: []string{"b"}, New: []string{"B"}},
		{Line: 5, Old: []string{"d"}, New: []string{}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestHundredsOfScatteredEditsStaySeparate(t *testing.T) {
	var file, text strings.Builder
	for i := range 500 {
		fmt.Fprintf(&file, "same\nline %d\r\n", i)
		fmt.Fprintf(&text, "same\nline %d\nsame\n", i)
	}
	if changes := savedtext.Parse([]byte(file.String())).Changes(text.String()); len(changes) != 500 {
		t.Errorf("got %d changes, want 500", len(changes))
	}
}

func TestEditsReadBackAndChangesReplay(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		draw := func(label string, pieces ...string) string {
			count := rapid.IntRange(0, 600).Draw(t, label+" length")
			return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), count, count).Draw(t, label), "")
		}
		document := savedtext.Parse([]byte(draw("file", "a", "b", "é", "è", "\xA9", "\n", "\r", "\r\n")))
		text := draw("text", "a", "b", "é", "\uFFFD", "\n", "\n")
		if file := document.Edit(text); savedtext.Parse(file).Text() != text {
			t.Fatalf("saved as %q", file)
		}
		lines := document.Lines()
		for _, change := range document.Changes(text) {
			lines = slices.Replace(lines, change.Line-1, change.Line-1+len(change.Old), change.New...)
		}
		if got := strings.Join(lines, "\n"); got != text {
			t.Fatalf("the changes give %q", got)
		}
	})
}

func FuzzDocument(f *testing.F) {
	for _, c := range saved {
		f.Add([]byte(c.file), c.text+"x")
	}
	f.Fuzz(func(t *testing.T, file []byte, text string) {
		document := savedtext.Parse(file)
		if same := document.Edit(document.Text()); !bytes.Equal(same, file) {
			t.Fatalf("with no edit it became %q", same)
		}
		if edited := document.Edit(text); savedtext.IsUTF16(file) && !savedtext.IsUTF16(edited) {
			t.Fatalf("it lost its byte order mark, and became %q", edited)
		}
	})
}
