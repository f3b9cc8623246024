package text

import (
	"slices"

	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
)

// The four arrays that an RTLV opens with.
const (
	audioLanguagesAt, videosAt       = 0, 24
	subtitleLanguagesAt, subtitlesAt = 48, 72
)

func (t *Table) readRTLV(firstLight bool) error {
	f, err := bin1.Open(t.data)
	if err != nil {
		return err
	}
	read := func(at int) Line { return Line{field: at, sealed: f.StringBytes(at)} }
	languages := bin1.List(f, subtitleLanguagesAt, 16, read)
	subtitles := bin1.List(f, subtitlesAt, 16, read)
	switch {
	case f.Err != nil:
		return f.Err
	case len(languages) > maxSlots:
		return codec.TooMany(maxSlots, "language")
	case len(languages) != len(subtitles):
		return codec.Unreadable("it has %d languages and %d subtitles", len(languages), len(subtitles))
	}
	both := slices.Concat(languages, subtitles)
	err = t.decipher(both, firstLight)
	t.Lines = both[len(languages):]
	t.Languages = []string{}
	for slot := range t.Lines {
		t.Lines[slot].Slot = slot
		t.Languages = append(t.Languages, both[slot].Text)
	}
	return err
}

// writeRTLV adds the new text after the old, so that no other pointer moves.
func (t *Table) writeRTLV(changed []Line) []byte {
	out := t.data
	for _, line := range changed {
		out = bin1.WithString(out, line.field, t.Cipher.seal(line.Text))
	}
	return out
}

// NewRTLV writes a subtitle for each language, and no video.
func NewRTLV(cipher Cipher, languages, subtitles []string) []byte {
	var w bin1.Writer
	w.Allocate(subtitlesAt + 24)
	w.Array(audioLanguagesAt, 0, 16)
	w.Array(videosAt, 0, 8)
	for i, texts := range [][]string{languages, subtitles} {
		array := w.Array(subtitleLanguagesAt+24*i, len(texts), 16)
		for slot, text := range texts {
			w.String(array.At(slot), string(cipher.seal(text)))
		}
	}
	return w.Bytes()
}
