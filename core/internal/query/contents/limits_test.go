package contents

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/mesh"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/format/texture"
)

func TestEachLimitIsReachedAndThenNamed(t *testing.T) {
	wem := sound.NewWem("beep", 100, nil)
	limits := []struct {
		kind  string
		limit int
		with  func(n int) []byte
		want  string
	}{
		{"ASET", codec.MaxItems, func(n int) []byte { return make([]byte, 4*n) }, "over 262,144 items"},
		{"WSWB", codec.MaxItems, func(n int) []byte {
			return structOf(40,
				func(w *bin1.Writer) { w.Array(16, n, 16) })
		}, "over 262,144 items"},
		{"JSON", codec.MaxItems, func(n int) []byte { return []byte("[" + strings.Repeat("1,", n-1) + "1]") },
			"over 262,144 items"},
		{"NOTE", codec.MaxItems, func(n int) []byte { return bytes.Repeat([]byte("a\n"), n) }, "over 262,144 lines"},
		{"LOCR", codec.MaxItems, func(n int) []byte {
			return text.NewLOCR(text.Hitman, []byte{0},
				[][]text.Line{make([]text.Line, n)})
		}, "over 262,144 strings"},
		{"LOCR", 32, func(n int) []byte {
			return text.NewLOCR(text.Hitman, []byte{0},
				slices.Repeat([][]text.Line{{}}, n))
		}, "up to 32 languages"},
		{"RTLV", 32, func(n int) []byte {
			return text.NewRTLV(text.Hitman, slices.Repeat([]string{"en"}, n), slices.Repeat([]string{"Go"}, n))
		}, "over 32 languages"},
		{"WWEV", 4096, func(n int) []byte { return sound.NewEvent("Play", slices.Repeat([][]byte{wem}, n)...) },
			"over 4,096 sounds"},
		{"TEXT", 8192, func(n int) []byte {
			data, _ := texture.Draft{Layout: texture.Hitman3, Format: texture.BC7, Size: image.Pt(n, 8192),
				Mips: [][]byte{make([]byte, 16)}}.Write()
			return data
		}, "at most 8192 by 8192"},
		{"PRIM", codec.MaxItems, func(n int) []byte { return sharedMeshes(n, 0) }, "over 262,144 parts"},
		{"PRIM", 16, func(n int) []byte { return sharedMeshes(n, 1<<16) }, "over 16 times its size"},
	}
	for _, l := range limits {
		if at := (example{kind: l.kind, data: l.with(l.limit)}).open(t); strings.Contains(at.Unreadable, l.want) {
			t.Errorf("%s at its limit: %s", l.kind, at.Unreadable)
		}
		if over := (example{kind: l.kind, data: l.with(l.limit + 1)}).open(t); over.Kind != codec.Bytes ||
			!strings.Contains(over.Note, l.want) {
			t.Errorf("%s over its limit: %q, not %q", l.kind, over.Note, l.want)
		}
	}
}

// sharedMeshes is a model that lists one mesh many times.
func sharedMeshes(count, vertices int) []byte {
	data := mesh.Write(mesh.Part{Levels: 1, Positions: make([][3]int16, vertices)})
	header := (&codec.Cursor{Data: data}).U32()
	offset := data[header-4 : header]
	data = codec.Put(data[:header+12], uint32(count), uint32(header+20))
	return append(data, bytes.Repeat(offset, count)...)
}

func TestWhatIsTooLargeIsRefusedUnread(t *testing.T) {
	for _, c := range []struct {
		kind, filler string
		size         int64
		want         string
	}{{"JSON", "a", 64<<20 + 1, "a text of over 64 MiB"}, {"LOCR", "\xff", codec.MaxSize + 1, "larger than 256 MiB"}} {
		r := codec.Of(1, c.kind, nil)
		r.Size = c.size
		r.Head = func(n int) ([]byte, error) {
			if n > headSize {
				t.Errorf("%s: %d bytes were read", c.kind, n)
			}
			return bytes.Repeat([]byte(c.filler), min(n, headSize)), nil
		}
		opened, err := Copy{Resource: r}.Open(t.Context())
		if err != nil || !strings.Contains(opened.Note, c.want) {
			t.Errorf("%s: %v, %q", c.kind, err, opened.Note)
		}
	}
}
