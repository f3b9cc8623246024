package textdiff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/textdiff"
)

func apply(before, after []string, hunks []textdiff.Hunk) (result []string) {
	next := 0
	for _, h := range hunks {
		result = append(append(result, before[next:h.OldStart]...), after[h.NewStart:h.NewEnd]...)
		next = h.OldEnd
	}
	return append(result, before[next:]...)
}

func TestTheHunksTurnOneTextIntoTheOther(t *testing.T) {
	lines := rapid.SliceOf(rapid.SampledFrom([]string{"", "a", "b", "c", "d"}))
	property.Check(t, func(r *rapid.T) {
		before, after := lines.Draw(r, "before"), lines.Draw(r, "after")
		if got := apply(before, after, textdiff.Lines(before, after)); !slices.Equal(got, after) {
			r.Fatalf("got %q", got)
		}
	})
}

// Every line here is in both texts many times, so none can be told to be new without a search.
func TestManyChangesAmongRepeatedLinesStayApart(t *testing.T) {
	var before, after []string
	for i := range 100_000 {
		line := fmt.Sprint("line ", i%97)
		if i%50 == 7 {
			after = append(after, fmt.Sprint("line ", (i+40)%97))
		}
		before, after = append(before, line), append(after, line)
	}
	hunks := textdiff.Lines(before, after)
	if len(hunks) != 2000 || !slices.Equal(apply(before, after, hunks), after) {
		t.Errorf("%d hunks", len(hunks))
	}
}

func TestExcerptsShowTheDifferencesOfLongTexts(t *testing.T) {
	for name, filler := range map[string]string{
		"words":             strings.Repeat("the kettle is on, ", 500),
		"no spaces":         strings.Repeat("日本語", 500),
		"over the searched": strings.Repeat("kettle ", 30_000),
	} {
		before, after := textdiff.Excerpts(filler+"red"+filler+"left"+filler, filler+"blue"+filler+"rung"+filler)
		for excerpt, wanted := range map[string][]string{before: {"red", "left"}, after: {"blue", "rung"}} {
			shows := strings.Contains(excerpt, wanted[0]) && strings.Contains(excerpt, wanted[1])
			if !shows || len(excerpt) > 2000 || !utf8.ValidString(excerpt) {
				t.Errorf("%s: %s", name, excerpt)
			}
		}
	}
}

func TestExcerptsOfDifferentTextsDifferAndAreShort(t *testing.T) {
	piece := rapid.Custom(func(r *rapid.T) string {
		word := rapid.SampledFrom([]string{"a", "a ", "b,", "é", "\n", "\xa9"}).Draw(r, "word")
		return strings.Repeat(word, rapid.SampledFrom([]int{1, 3, 200, 1500}).Draw(r, "times"))
	})
	text := rapid.Map(rapid.SliceOfN(piece, 0, 5), func(pieces []string) string { return strings.Join(pieces, "") })
	property.Check(t, func(r *rapid.T) {
		start, end := text.Draw(r, "start"), text.Draw(r, "end")
		before := start + "X" + text.Draw(r, "old") + end
		after := start + "Y" + text.Draw(r, "new") + end
		older, newer := textdiff.Excerpts(before, after)
		if !strings.Contains(older, "X") || !strings.Contains(newer, "Y") || max(len(older), len(newer)) > 4000 {
			r.Fatalf("%q and %q", older, newer)
		}
		if max(len(before), len(after)) <= 2000 && (older != before || newer != after) {
			r.Fatal("a short text was shortened")
		}
	})
}

func TestSharedEndsOfTextThatIsNotUTF8(t *testing.T) {
	if prefix, suffix := textdiff.SharedEnds("\xa9 one", "\xae one"); prefix != 0 || suffix != 4 {
		t.Error(prefix, suffix)
	}
}

func TestOnlyTheWordsThatDifferAreMarked(t *testing.T) {
	for _, c := range []struct{ before, after, older, newer string }{
		{"It is always locked.", "It is never locked.", "It is |always| locked.", "It is |never| locked."},
		{"[1, 25, 3]", "[1, 26, 3, 4]", "[1, |25|, 3||]", "[1, |26|, 3|, 4|]"},
		{"门是开的", "门是关的", "门是|开|的", "门是|关|的"},
		{"", "new", "||", "|new|"},
	} {
		older, newer := textdiff.MarkWords(c.before, c.after)
		if strings.Join(older, "|") != c.older || strings.Join(newer, "|") != c.newer {
			t.Errorf("got %q and %q", older, newer)
		}
	}
}
