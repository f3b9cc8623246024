package text_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/text"
)

// In any resource that can be read, a string that is set reads back, and the others stay.
func FuzzSetText(f *testing.F) {
	table := [][]text.Line{{}, {{Key: 7, Text: "Wire"}, {Key: 8, Text: "Coin"}}, {{Key: 7, Text: "Fil"}}}
	f.Add("LOCR", text.NewLOCR(text.Hitman, []byte{0}, table), uint8(0), "Çelik")
	f.Add("DLGE", text.NewDLGE(text.Hitman, text.DialogueHitman, [][]string{{"", "Halt", "Halte", "", "", ""}}),
		uint8(1), "Dur")
	f.Add("RTLV", text.NewRTLV(text.Hitman, []string{"en", "fr"}, []string{"Go", "Va"}), uint8(0), "Git")
	f.Fuzz(func(t *testing.T, kind string, data []byte, which uint8, value string) {
		if kind != "LOCR" && kind != "DLGE" && kind != "RTLV" || !utf8.ValidString(value) ||
			strings.Contains(value, "\x00") {
			return
		}
		before, err := text.Read(kind, data, false)
		if err != nil || len(before.Lines) == 0 {
			return
		}
		line := before.Lines[int(which)%len(before.Lines)]
		place := text.Place(before.Languages[line.Slot], line.Key)
		want := textsByPlace(before)
		want[place] = value
		applied, err := text.Codec.Apply(codec.Of(1, kind, data),
			[]codec.Edit{{Operation: text.SetText, Place: place, Value: value}})
		if err != nil || applied.Failed != nil {
			return
		}
		after, err := text.Read(kind, applied.Data, false)
		if err != nil {
			t.Fatal("the result cannot be read:", err)
		}
		got := textsByPlace(after)
		for at := range want {
			if got[at] != want[at] {
				t.Fatalf("after setting %s, %s is %q and not %q", place, at, got[at], want[at])
			}
		}
	})
}

// textsByPlace keeps the first of two languages that have one name, as an edit does.
func textsByPlace(table *text.Table) map[string]string {
	texts := map[string]string{}
	for _, line := range slices.Backward(table.Lines) {
		texts[text.Place(table.Languages[line.Slot], line.Key)] = line.Text
	}
	return texts
}
