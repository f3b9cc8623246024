package contents

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/sound"
)

func mustOpen(t *testing.T, r codec.Resource) *Opened {
	t.Helper()
	opened, err := Copy{Resource: r}.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

func TestTheTypeDecidesUnlessTheBytesDoNotFitIt(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		kind, data string
		want       codec.Kind
	}{
		{"LINE", "abcd\x00", codec.Strings},
		{"LINE", "\xff\xd8\xff\x01\x00", codec.Strings}, // This key is how a JPEG begins.
		{"ASEB", "A\x00\x00\x00", codec.List},
		{"TEXD", strings.Repeat("A", 64), codec.Bytes},
		{"LINE", `{"key": 1}`, codec.Text},
		{"ASET", `{"a": 1}`, codec.Text},
		{"CLNG", `{"a": 1}`, codec.Text},
		{"TEMP", `{"a": 1}`, codec.Text},
		{"TEXT", picture.String(), codec.Image},
		{"TEXD", picture.String(), codec.Image},
		{"wem", string(sound.NewWem("beep", 100, nil)), codec.Sounds},
	} {
		if got := mustOpen(t, codec.Of(1, c.kind, []byte(c.data))); got.Kind != c.want || got.Unreadable != "" {
			t.Errorf("%s %q is shown as %s, not %s. %s", c.kind, c.data, got.Kind, c.want, got.Note)
		}
	}
}

func TestAnEventListsAndSavesAnItemThatIsNotAWem(t *testing.T) {
	midi := []byte("\x01\xe0\x00\x00\xf0\x42\x00\x90\x3c\x40")
	o := mustOpen(t, codec.Of(1, "WWEV", sound.NewEvent("Play", sound.NewWem("beep", 100, nil), midi)))
	if len(o.Sounds) != 2 || o.Sounds[0].Format != "PCM" || !strings.Contains(o.Outline.Nodes[1].Note, "MIDI") {
		t.Fatalf("%+v", o.View)
	}
	var saved bytes.Buffer
	err := o.Files[1].Write(t.Context(), &saved)
	if err != nil || o.Files[1].Suffix != ".2.bin" || !bytes.Equal(saved.Bytes(), midi) {
		t.Errorf("%s holds %x, %v", o.Files[1].Suffix, saved.Bytes(), err)
	}
}

func TestEachGamesClassBlueprintIsRead(t *testing.T) {
	for game, listAt := range map[string]int{"Hitman 2016": 8, "Hitman 3": 16, "First Light": 0} {
		size, want := 16, 1
		if listAt > 0 {
			size, want = listAt+24, 2
		}
		o := mustOpen(t, codec.Of(1, "CBLU", structOf(size, func(w *bin1.Writer) {
			w.Type(0, "zkettleentity")
			if listAt > 0 {
				w.String(w.Array(listAt, 1, 24).Start, "Spouts")
			}
		})))
		if o.Hint != "zkettleentity" || len(o.Items) != want || want == 2 && o.Items[1].Name != "Spouts" {
			t.Errorf("%s: %+v", game, o.View)
		}
	}
}
