package contents

import (
	"fmt"
	"image"
	"io"
	"strings"
	"testing"

	"github.com/packice/packice/core/internal/format/bin1"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/entity"
	"github.com/packice/packice/core/internal/format/material"
	"github.com/packice/packice/core/internal/format/mesh"
	"github.com/packice/packice/core/internal/format/sound"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/format/texture"
)

type example struct {
	kind        string
	data, other []byte
	// want is its summary, and then its first node.
	want string
}

func structOf(size int, fill func(w *bin1.Writer)) []byte {
	var w bin1.Writer
	w.Allocate(size)
	fill(&w)
	return w.Bytes()
}

func examples() []example {
	drafts := []entity.Draft{{ID: 1, Name: "Door", Parent: -1, Properties: []entity.Setting{
		{Name: "a", Value: "b"}, {Name: "c", Value: entity.Local(0)},
	}}}
	small, large := texture.Draft{Layout: texture.Hitman3, Format: texture.BC7, Size: image.Pt(8, 4),
		Mips: [][]byte{make([]byte, 32), make([]byte, 16)}, First: 1, Compress: true}.Write()
	table := text.NewLOCR(text.Hitman, []byte{0}, [][]text.Line{{}, {{Key: 7, Text: "Wire"}, {Key: 8, Text: "Coin"}}})
	wem := sound.NewWem("beep", 100, make([]int16, 50))
	glaze := material.Draft{Name: "glaze.mi"}.Write()
	names := func(w *bin1.Writer) {
		w.String(0, "Mood")
		w.String(w.Array(16, 1, 16).Start, "Calm")
	}
	return []example{
		{"LOCR", table, nil, "2 strings in 1 language|00000007 Wire"},
		{"LINE", []byte{8, 0, 0, 0, 0}, table, "1 string in 1 language|00000008 Coin"},
		{"DLGE", text.NewDLGE(text.Hitman, text.DialogueHitman, [][]string{{"", "Halt", "", "", "", ""}}), nil,
			"1 string in 1 language|Line 0 Halt"},
		{"RTLV", text.NewRTLV(text.Hitman, []string{"en"}, []string{"Go"}), nil, "1 string in 1 language|Subtitles Go"},
		{"TEXT", small, large, "8 × 4, BC7"},
		{"GFXI", codec.Put([]byte("DDS |\x00\x00\x00\x00\x00\x00\x00"), uint32(3), uint32(2), make([]byte, 64),
			[]byte("DXT5"), make([]byte, 56)), nil, "2 × 3, DDS BC3"},
		{"TEMP", entity.WriteTemplate(entity.Hitman3, drafts, 0), entity.WriteBlueprint(entity.Hitman3, drafts),
			"1 entity|Door "},
		{"TBLU", entity.WriteBlueprint(entity.FirstLight, drafts), nil, "1 entity|Door "},
		{"PRIM", mesh.Write(mesh.Part{Levels: 3, Scale: 1, Positions: [][3]int16{{}, {1, 0, 0}, {0, 0, 1}},
			Indices: []uint16{0, 1, 2}}), glaze, "1 triangle in 1 part"},
		{"MATI", glaze, nil, "2 textures, 1 colour and 1 value|Textures "},
		{"WWEM", wem, nil, "1 sound|beep 0.50 s, PCM, 1 channel, 100 Hz"},
		{"WWEV", sound.NewEvent("Play", wem, wem), nil, "2 sounds|Sound 1 (beep) 0.50 s, PCM, 1 channel, 100 Hz"},
		{"REPO", []byte(`[{"ID_":"a","Title":"Coin","n":[1,{"b":"\n"}]}]`), nil, "1 item|Coin a"},
		{"ASET", make([]byte, 8), nil, "2 items|Aspect 1 0000000000000002"},
		{"DITL", codec.Put(nil, []uint32{1, 0, 0xAB}), nil, "1 item|000000AB 0000000000000002"},
		{"WSWB", structOf(40, names), nil, "1 item|Calm 0"},
		{"ENUM", structOf(64, func(w *bin1.Writer) { names(w); w.Put(w.Array(40, 1, 4).Start, int32(-4)) }), nil,
			"1 item|Calm -4"},
		{"ORES", structOf(24, func(w *bin1.Writer) {
			at := w.Array(0, 1, 24).Start
			w.String(at, "a.jpg")
			w.Put(at+16, uint32(0xAB), uint32(0xCD))
		}), nil, "1 item|a.jpg 000000AB000000CD"},
		{"CPPT", structOf(32, func(w *bin1.Writer) {
			w.Put(w.Variant(w.Array(8, 1, 24).Start+8, "EMood", 4),
				int32(2))
		}), nil, "2 items|Blueprint 0000000000000002"},
	}
}

func (e example) open(t *testing.T) *Opened {
	otherKind := map[string]string{"LINE": "LOCR", "TEMP": "TBLU", "PRIM": "MATI"}[e.kind]
	return mustOpen(t, codec.Of(1, e.kind, e.data, codec.Of(2, otherKind, e.other)))
}

func TestEachTypeHasItsViewer(t *testing.T) {
	for _, e := range examples() {
		o := e.open(t)
		got := o.Summary + o.Unreadable
		if o.Outline != nil {
			got += fmt.Sprintf("|%s %s", o.Outline.Nodes[0].Label, o.Outline.Nodes[0].Note)
		}
		if got != e.want {
			t.Errorf("%s: %q", e.kind, got)
		}
	}
}

// useWhole does all that the page and the command can ask for.
func (e example) useWhole(t *testing.T) {
	o := e.open(t)
	if o.Kind == codec.Bytes && len(e.data) > 0 && !strings.Contains(o.Note, "shown as bytes") && e.kind != "REPO" &&
		e.kind != "GFXI" {
		t.Fatalf("%s has no reason", e.kind)
	}
	if o.Width*o.Height > 1<<20 {
		return
	}
	for _, file := range o.Files {
		// Only a picture, a sound that plays and an entity as QuickEntity has it are decoded late enough to fail now.
		isLate := o.Picture != nil || o.IsPlayable(file) || file.Suffix == ".entity.json"
		if err := file.Write(t.Context(), io.Discard); err != nil && !isLate {
			t.Fatal(e.kind, err)
		}
	}
	if o.Outline != nil {
		_, _ = o.Outline.Search(t.Context(), "a")
	}
	if changes, err := o.ChangesFrom(t.Context(), e.open(t)); err != nil || changes != nil {
		t.Fatalf("%s differs from itself: %v, %v", e.kind, changes, err)
	}
}

func TestDamageAnywhereGivesAViewOrAReason(t *testing.T) {
	for _, e := range examples() {
		whole := e.data
		for at := range whole {
			for _, damage := range []string{"", "\xff\xff\xff\x7f", "\xff\xff\xff\xff", "\x00", "\x08"} {
				e.data = append([]byte{}, whole...)
				copy(e.data[at:], damage)
				if damage == "" {
					e.data = e.data[:at]
				}
				e.useWhole(t)
			}
		}
	}
}

func fuzz(f *testing.F, kinds ...string) {
	for _, e := range examples() {
		for i, kind := range kinds {
			if kind == e.kind {
				f.Add(uint8(i), e.data, e.other)
			}
		}
	}
	f.Fuzz(func(t *testing.T, kind uint8, data, other []byte) {
		example{kind: kinds[int(kind)%len(kinds)], data: data, other: other}.useWhole(t)
	})
}

func FuzzText(f *testing.F)     { fuzz(f, "LOCR", "DLGE", "RTLV", "LINE") }
func FuzzPicture(f *testing.F)  { fuzz(f, "TEXT", "GFXI") }
func FuzzEntity(f *testing.F)   { fuzz(f, "TEMP", "TBLU") }
func FuzzMesh(f *testing.F)     { fuzz(f, "PRIM") }
func FuzzMaterial(f *testing.F) { fuzz(f, "MATI") }
func FuzzSound(f *testing.F)    { fuzz(f, "WWEM", "WWEV") }
func FuzzDocument(f *testing.F) { fuzz(f, "REPO") }
func FuzzSmall(f *testing.F) {
	fuzz(f, "ASET", "DITL", "WSWB", "ENUM", "ORES", "CPPT", "CBLU", "UICB", "GFXF", "WBNK", "CLNG")
}
