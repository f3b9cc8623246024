package phrase

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"
)

func TestAPhraseIsFoundWhereFoldingAllTheTextWouldFindIt(t *testing.T) {
	letters := rapid.RuneFrom([]rune("aAiIİıkKKſsSжЖσςΣ日' \u00a0’"))
	property.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(letters, 0, 12, -1).Draw(t, "text")
		typed := strings.TrimSpace(rapid.StringOfN(letters, 1, 2, -1).Draw(t, "typed"))
		if typed == "" {
			return
		}
		before, match, after := New(typed).Cut(text)
		wantBefore, _, found := strings.Cut(strings.Map(fold, text), strings.Map(fold, typed))
		if before+match+after != text || found != (match != "") ||
			found && strings.Map(fold, before+match) != wantBefore+strings.Map(fold, typed) {
			t.Fatalf("got %q %q %q", before, match, after)
		}
	})
}

func TestCaseAndLookalikesDoNotCount(t *testing.T) {
	for typed, text := range map[string]string{
		"fiber wire": "Fiber\u00a0Wire", "istanbul": "İSTANBUL", "isn't": "Isn’t", " УДАВКА ": "удавка",
	} {
		if !New(typed).In(text) {
			t.Errorf("%q is not found in %q", typed, text)
		}
	}
}

func TestAPhraseIsInBytesIfItIsInTheirText(t *testing.T) {
	letters := rapid.RuneFrom([]rune("aAbB1\x11\x00İiK жЖ"))
	property.Check(t, func(t *rapid.T) {
		gap := func() string { return strings.Repeat("-", rapid.IntRange(0, 70).Draw(t, "gap")) }
		text := gap() + rapid.StringOfN(letters, 4, 40, -1).Draw(t, "text") + gap()
		p := New(rapid.StringOfN(letters, 1, 3, -1).Draw(t, "typed"))
		if p != nil && p.InBytes([]byte(text)) != p.In(text) {
			t.Fatalf("InBytes disagrees with In, which says %v", p.In(text))
		}
	})
}
