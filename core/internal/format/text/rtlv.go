package text

import (
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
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
	return video{subtitleLanguages: languages, subtitles: subtitles}.write(cipher)
}

// video is all that an RTLV holds: a video for each spoken language, and subtitles for each written one.
type video struct {
	audioLanguages               []string
	videos                       []rrid.ID
	subtitleLanguages, subtitles []string
}

func (v video) write(cipher Cipher) []byte {
	var w bin1.Writer
	w.Allocate(subtitlesAt + 24)
	putTexts := func(at int, texts []string) {
		array := w.Array(at, len(texts), 16)
		for i, text := range texts {
			w.String(array.At(i), string(cipher.seal(text)))
		}
	}
	putTexts(audioLanguagesAt, v.audioLanguages)
	videos := w.Array(videosAt, len(v.videos), 8)
	for i, id := range v.videos {
		w.Put(videos.At(i), uint32(id>>32), uint32(id))
	}
	putTexts(subtitleLanguagesAt, v.subtitleLanguages)
	putTexts(subtitlesAt, v.subtitles)
	return w.Bytes()
}
