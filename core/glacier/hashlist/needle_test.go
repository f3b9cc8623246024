package hashlist

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"
)

func TestInWordsAgreesWithIndex(t *testing.T) {
	// Bytes that differ by one or by the top bit are those that word arithmetic confuses.
	letter := rapid.SampledFrom([]byte{0, 1, 'a', 'b', '`', 0x80, 0xE1, 0xFF})
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SliceOfN(letter, 8, 200).Draw(t, "text")
		part := rapid.SliceOfN(letter, 1, 3).Draw(t, "part")
		from := rapid.IntRange(0, len(text)-1).Draw(t, "from")
		for _, n := range []needle{part, text[from:], text[from : from+(len(text)-from+1)/2]} {
			if got, want := n.inWords(text), bytes.Index(text, n); got != want {
				t.Fatalf("%q is at %d, want %d", n, got, want)
			}
		}
	})
}
