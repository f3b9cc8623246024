package text_test

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/text"
)

// A table that is edited equals one that was written with those texts, so every other string keeps its bytes.
func TestSetTextChangesItsStringsAndNothingElse(t *testing.T) {
	game := games[3]
	writers := map[string]func(lines [][]string) []byte{
		"DLGE": func(lines [][]string) []byte { return text.NewDLGE(game.cipher, game.dialogue, lines) },
		"LOCR": func(lines [][]string) []byte {
			table := make([][]text.Line, game.slots)
			for slot := range table {
				for key, line := range lines {
					table[slot] = append(table[slot], text.Line{Key: uint32(key), Text: line[slot]})
				}
			}
			return text.NewLOCR(game.cipher, game.lead, table)
		},
	}
	for kind, write := range writers {
		property.Check(t, func(t *rapid.T) {
			filled := rapid.Map(words, func(s string) string { return "a" + s })
			lines := rapid.SliceOfN(rapid.SliceOfN(filled, game.slots, game.slots), 1, 3).Draw(t, "lines")
			resource := codec.Of(1, kind, write(lines))
			table, err := text.Of(resource)
			if err != nil {
				t.Fatal(err)
			}
			var edits []codec.Edit
			var bad []int
			for i := range rapid.IntRange(0, 6).Draw(t, "edits") {
				slot := rapid.IntRange(0, game.slots-1).Draw(t, "slot")
				key := rapid.IntRange(0, len(lines)-1).Draw(t, "key")
				e := codec.Edit{
					Operation: text.SetText, Place: text.Place(table.Languages[slot], uint32(key)),
					Value: filled.Draw(t, "text"),
				}
				nowhere := []string{"", "en", "en/x", "en/4294967296", "klingon/0"}
				// Only a string table can gain a key.
				if kind != "LOCR" {
					nowhere = append(nowhere, "en/9")
				}
				if rapid.IntRange(0, 3).Draw(t, "is bad") == 1 {
					e.Place, bad = rapid.SampledFrom(nowhere).Draw(t, "place"), append(bad, i)
				} else {
					lines[key][slot] = e.Value
				}
				edits = append(edits, e)
			}
			applied, err := text.Codec.Apply(resource, edits)
			if failed := slices.Sorted(maps.Keys(applied.Failed)); err != nil || !slices.Equal(failed, bad) {
				t.Fatalf("%v failed, want %v: %v", failed, bad, err)
			}
			if !bytes.Equal(applied.Data, write(lines)) {
				t.Fatalf("the %s differs", kind)
			}
		})
	}
}
