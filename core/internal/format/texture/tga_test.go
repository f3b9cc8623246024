package texture_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/texture"
)

const rightFirst, topFirst = 0x10, 0x20

func tgaHeader(kind, width, height, depth, descriptor int) []byte {
	return codec.Put([]byte{0, 0, byte(kind), 11: 0}, uint16(width), uint16(height), byte(depth), byte(descriptor))
}

// tgaFile writes a picture. With 8 bits it keeps only red, as grey.
func tgaFile(picture *image.NRGBA, depth, descriptor int, runs bool) []byte {
	size, kind := picture.Rect.Size(), 2
	var stored []byte
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		if descriptor&rightFirst != 0 {
			x = size.X - 1 - x
		}
		if descriptor&topFirst == 0 {
			y = size.Y - 1 - y
		}
		if p := picture.NRGBAAt(x, y); depth == 8 {
			stored, kind = append(stored, p.R), 3
		} else {
			stored = append(stored, []byte{p.B, p.G, p.R, p.A}[:depth/8]...)
		}
	}
	if !runs {
		return append(tgaHeader(kind, size.X, size.Y, depth, descriptor), stored...)
	}
	out := tgaHeader(kind+8, size.X, size.Y, depth, descriptor)
	// Packets of three pixels cross the ends of rows.
	for packet := range slices.Chunk(stored, 3*depth/8) {
		count, first := len(packet)/(depth/8), packet[:depth/8]
		if bytes.Equal(packet, bytes.Repeat(first, count)) {
			count, packet = count+0x80, first
		}
		out = append(append(out, byte(count-1)), packet...)
	}
	return out
}

func standIn(file []byte) codec.Resource {
	r := codec.Of(1, "TEXT", file)
	r.StandIn = "It is a TGA."
	return r
}

func TestEveryKindOfTGAReadsBackAndNoneThatIsCutShort(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		side := rapid.IntRange(1, 9)
		picture := image.NewNRGBA(image.Rect(0, 0, side.Draw(r, "width"), side.Draw(r, "height")))
		depth := rapid.SampledFrom([]int{8, 24, 32}).Draw(r, "depth")
		for pixel := range slices.Chunk(picture.Pix, 4) {
			copy(pixel, noise(rapid.ByteMax(2).Draw(r, "colour"), 4))
			if depth < 32 {
				pixel[3] = 255
			}
			if depth == 8 {
				pixel[1], pixel[2] = pixel[0], pixel[0]
			}
		}
		file := tgaFile(picture, depth, rapid.IntRange(0, 3).Draw(r, "corner")<<4, rapid.Bool().Draw(r, "runs"))
		got, err := texture.DecodeTGA(t.Context(), file)
		if err != nil || got.Rect != picture.Rect || !bytes.Equal(got.Pix, picture.Pix) {
			r.Fatal(got, err)
		}
		cut := file[:rapid.IntRange(0, len(file)-1).Draw(r, "length")]
		if _, err := texture.DecodeTGA(t.Context(), cut); !errors.Is(err, fault.ErrDamaged) {
			r.Fatal(err)
		}
	})
}

// indexedTGA has a name of two bytes, and a palette of two colours that starts at index 5.
var indexedTGA = []byte{2, 1, 1, 5, 0, 2, 0, 24, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0, 'i', 'd', 1, 2, 3, 4, 5, 6, 6, 5}

func TestATGAWithAPaletteAndAName(t *testing.T) {
	got, err := texture.DecodeTGA(t.Context(), indexedTGA)
	if err != nil || !bytes.Equal(got.Pix, []byte{6, 5, 4, 255, 3, 2, 1, 255}) {
		t.Fatal(got, err)
	}
}

func TestATGAThatCannotBeReadSaysWhy(t *testing.T) {
	for want, file := range map[string][]byte{
		"not a TGA":       []byte("\x89PNG\r\n\x1a\n and so on and so on"),
		"16 bits a pixel": append(tgaHeader(2, 1, 1, 16, 0), 0, 0),
		"65535 by 65535":  tgaHeader(10, 65535, 65535, 32, 0),
		"0 by 1":          tgaHeader(2, 0, 1, 32, 0),
		"cut short":       append(tgaHeader(10, 8192, 8192, 32, 0), 0xFF, 1, 2, 3, 4),
	} {
		if _, err := texture.TGACodec.Read(t.Context(), standIn(file)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAStandInIsShownAsItsPictureInEverySize(t *testing.T) {
	r := standIn(append(tgaHeader(3, 5, 4, 8, 0), 0, 0, 0, 8, 8, 0, 6, 6, 8, 8, 9, 9, 9, 1, 3, 9, 9, 9, 5, 7))
	if texture.Codec.Matches(r, nil) || !texture.TGACodec.Matches(r, nil) ||
		texture.TGACodec.Matches(codec.Of(1, "TEXT", nil), nil) {
		t.Error("the wrong codec matches")
	}
	contents, err := texture.TGACodec.Read(t.Context(), r)
	if err != nil || contents.Kind != codec.Image || contents.Summary != "5 × 4, TGA" ||
		!slices.Equal(contents.Picture.Sizes, []image.Point{{5, 4}, {2, 2}, {1, 1}}) {
		t.Fatal(contents, err)
	}
	half, err := contents.Picture.Decode(t.Context(), 1)
	if err != nil || !bytes.Equal(half.Pix, []byte{9, 9, 9, 255, 4, 4, 4, 255, 2, 2, 2, 255, 8, 8, 8, 255}) {
		t.Error(half, err)
	}
	var saved bytes.Buffer
	if err := contents.Files[0].Write(t.Context(), &saved); err != nil {
		t.Fatal(err)
	}
	if config, err := png.DecodeConfig(&saved); err != nil || config.Width != 5 {
		t.Error(config, err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := contents.Picture.Decode(cancelled, 0); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func FuzzTGA(f *testing.F) {
	f.Add(indexedTGA)
	picture := &image.NRGBA{Pix: append(noise(1, 20), make([]byte, 28)...), Stride: 16, Rect: image.Rect(0, 0, 4, 3)}
	for _, depth := range []int{8, 24, 32} {
		f.Add(tgaFile(picture, depth, topFirst, false))
		f.Add(tgaFile(picture, depth, rightFirst, true))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		contents, err := texture.TGACodec.Read(t.Context(), standIn(file))
		if err != nil {
			return
		}
		for i, size := range contents.Picture.Sizes {
			if got, err := contents.Picture.Decode(t.Context(), i); err == nil && got.Rect.Size() != size {
				t.Fatal(got.Rect, size)
			}
		}
	})
}

func TestRealTGAs(t *testing.T) {
	var expected map[string]struct {
		Width, Height int
		RGBASha256    string
	}
	listed, _ := os.ReadFile(realfiles.Path(t, "media/expected-tga.json"))
	if err := json.Unmarshal(listed, &expected); err != nil || len(expected) == 0 {
		t.Fatal(err)
	}
	for name, want := range expected {
		file, _ := os.ReadFile(realfiles.Path(t, "media/"+name))
		got, err := texture.DecodeTGA(t.Context(), file)
		if err != nil || got.Rect.Size() != image.Pt(want.Width, want.Height) ||
			fmt.Sprintf("%x", sha256.Sum256(got.Pix)) != want.RGBASha256 {
			t.Errorf("%s is read wrongly: %v", name, err)
		}
	}
}
