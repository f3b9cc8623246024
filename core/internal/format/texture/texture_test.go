package texture_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/texture"
)

func noise(seed byte, length int) []byte {
	data := make([]byte, length)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func TestSinglePixels(t *testing.T) {
	for _, c := range []struct {
		format     texture.Format
		data, want string
	}{
		{texture.RGBA16F, "0038 003c 00bc 0040", "80ff00ff"},
		{texture.RGBA8, "01020304", "01020304"},
		{texture.RG8, "0102", "0102ffff"},
		{texture.A8, "07", "070707ff"},
		{texture.BC1, "00f8 1f00 02000000", "aa0055ff"},
		{texture.BC1, "1f00 00f8 03000000", "00000000"},
		{texture.BC2, "0500000000000000 1f00 00f8 03000000", "aa005555"},
		{texture.BC3, "7000 020000000000 e007 0000 00000000", "00ff0060"},
		{texture.BC4, "0064 070000000000", "ffffffff"},
		{texture.BC5, "0a00 000000000000 0014 010000000000", "0a14ffff"},
		{texture.BC7, "00000000000000000000000000000000", "00000000"},
	} {
		data, _ := hex.DecodeString(strings.ReplaceAll(c.data, " ", ""))
		if got, err := c.format.Decode(t.Context(), data, image.Pt(1, 1)); err != nil ||
			hex.EncodeToString(got.Pix) != c.want {
			t.Errorf("%s %s: got %x, %v", c.format.Name, c.data, got.Pix, err)
		}
	}
}

// The digest is of what Pillow 9.4 makes of the same blocks, among which is every partition of every mode.
func TestBC7AgreesWithAnotherDecoder(t *testing.T) {
	size := image.Pt(512, 512)
	blocks := noise(1, texture.BC7.Length(size))
	for at := 0; at < len(blocks); at += 16 {
		blocks[at] = (blocks[at]<<1 | 1) << (at / 16 % 8)
	}
	got, err := texture.BC7.Decode(t.Context(), blocks, size)
	if digest := fmt.Sprintf("%x", sha256.Sum256(got.Pix)); err != nil ||
		digest != "d38ac4f8b9bfeb35e994bd2bae621292e371b4e14b0c1a0ff9805a73ff59eb76" {
		t.Error(digest, err)
	}
}

func TestEveryMipOfEveryLayoutReadsBack(t *testing.T) {
	formats := []texture.Format{
		texture.RGBA8, texture.RG8, texture.A8, texture.BC1, texture.BC2, texture.BC3, texture.BC4, texture.BC5,
		texture.BC7,
	}
	property.Check(t, func(r *rapid.T) {
		d := texture.Draft{
			Layout: rapid.SampledFrom([]texture.Layout{texture.Hitman2016, texture.Hitman2, texture.Hitman3}).Draw(r,
				"layout"),
			Format: formats[rapid.IntRange(0, len(formats)-1).Draw(r, "format")],
			Size:   image.Pt(rapid.IntRange(1, 70).Draw(r, "width"), rapid.IntRange(1, 70).Draw(r, "height")),
		}
		d.Compress = d.Layout == texture.Hitman3 && rapid.Bool().Draw(r, "compress")
		d.FirstLight = d.Layout == texture.Hitman3 && rapid.Bool().Draw(r, "first light")
		var sizes []image.Point
		for level := range rapid.IntRange(1, 5).Draw(r, "mips") {
			sizes = append(sizes, image.Pt(max(1, d.Size.X>>level), max(1, d.Size.Y>>level)))
			length := d.Format.Length(sizes[level])
			d.Mips = append(d.Mips,
				bytes.Repeat(noise(byte(level), rapid.IntRange(1, length).Draw(r, "period")), length)[:length])
		}
		d.First = rapid.IntRange(0, len(sizes)-1).Draw(r, "first")
		text, texd := d.Write()
		id := rrid.ID(map[bool]uint64{true: 1 << 56}[d.FirstLight] | 1)
		for largest, beside := range map[int][]codec.Resource{0: {codec.Of(2, "TEXD", texd)}, d.First: nil} {
			contents, err := texture.Codec.Read(t.Context(), codec.Of(id, "TEXT", text, beside...))
			if err != nil || contents.Format != d.Format.Name || len(contents.Picture.Sizes) != len(sizes)-largest ||
				(contents.Note != "") != (largest > 0) {
				r.Fatalf("from %d: %+v, %v", largest, contents, err)
			}
			for level := largest; level < len(sizes); level++ {
				got, err := contents.Picture.Decode(t.Context(), level-largest)
				want, _ := d.Format.Decode(t.Context(), d.Mips[level], sizes[level])
				if err != nil || !bytes.Equal(got.Pix, want.Pix) {
					r.Fatalf("mip %d differs: %v", level, err)
				}
			}
		}
	})
}

func TestATEXDOfAnotherCopyIsNotUsed(t *testing.T) {
	text, _ := texture.Draft{Layout: texture.Hitman3, Format: texture.A8, Size: image.Pt(2, 2),
		Mips: [][]byte{{1, 2, 3, 4}, {5}}, First: 1}.Write()
	contents, err := texture.Codec.Read(t.Context(), codec.Of(1, "TEXT", text, codec.Of(2, "TEXD", make([]byte, 21))))
	if err != nil || len(contents.Picture.Sizes) != 1 || !strings.Contains(contents.Note, "was made for another copy") {
		t.Errorf("%+v, %v", contents, err)
	}
}

func TestACubeMapShowsItsSixFacesAtEverySize(t *testing.T) {
	for _, compress := range []bool{false, true} {
		d := texture.Draft{Layout: texture.Hitman3, Format: texture.BC7, Size: image.Pt(8, 8), First: 1}
		d.Compress = compress
		for level := range 4 {
			d.Mips = append(d.Mips, noise(byte(level), 6*d.Format.Length(image.Pt(8>>level, 8>>level))))
		}
		text, texd := d.Write()
		contents, err := texture.Codec.Read(t.Context(), codec.Of(1, "TEXT", text, codec.Of(2, "TEXD", texd)))
		if err != nil || contents.Width != 8 || !strings.Contains(contents.Note, "cube map") {
			t.Fatalf("%+v, %v", contents.View, err)
		}
		for level, stored := range d.Mips {
			side := 8 >> level
			got, err := contents.Picture.Decode(t.Context(), level)
			if err != nil || got.Rect.Size() != contents.Picture.Sizes[level] {
				t.Fatal(level, err)
			}
			for face := range 6 {
				want, _ := d.Format.Decode(t.Context(), stored[face*len(stored)/6:], image.Pt(side, side))
				for i := range side * side {
					x, y := i%side, i/side
					if got.NRGBAAt(face%3*side+x, face/3*side+y) != want.NRGBAAt(x, y) {
						t.Fatalf("mip %d, face %d differs at %d, %d", level, face, x, y)
					}
				}
			}
		}
	}
}

// The short mip is in the TEXD when First is 1, and in the TEXT itself when it is 0.
func TestAMipThatUnpacksALittleShortIsFilledWithZeros(t *testing.T) {
	read := func(first, missing int) (*codec.Picture, error) {
		mips := [][]byte{bytes.Repeat([]byte{9}, 256-missing), bytes.Repeat([]byte{7}, 64)}
		d := texture.Draft{Layout: texture.Hitman3, Format: texture.A8, Size: image.Pt(16, 16), Mips: mips}
		d.First, d.Compress = first, true
		text, texd := d.Write()
		contents, err := texture.Codec.Read(t.Context(), codec.Of(1, "TEXT", text, codec.Of(2, "TEXD", texd)))
		if err == nil {
			_, err = contents.Picture.Decode(t.Context(), 0)
		}
		return contents.Picture, err
	}
	for first := range 2 {
		picture, err := read(first, 11)
		if err != nil || len(picture.Sizes) != 2 || !strings.Contains(picture.Flaw(), "11 bytes short") {
			t.Fatalf("first %d: %+v, %v", first, picture, err)
		}
		got, _ := picture.Decode(t.Context(), 0)
		if got.NRGBAAt(4, 15).R != 9 || got.NRGBAAt(5, 15).R != 0 || got.NRGBAAt(15, 15).R != 0 {
			t.Errorf("first %d: the last row is %v", first, got.Pix[15*got.Stride:])
		}
		if whole, err := read(first, 0); err != nil || whole.Flaw() != "" {
			t.Errorf("first %d: a whole mip is not taken as whole: %v", first, err)
		}
		if _, err := read(first, 65); err == nil {
			t.Errorf("first %d: a mip that lacks 65 bytes was shown", first)
		}
	}
}

func TestRealTextures(t *testing.T) {
	var expected struct {
		Textures map[string]struct{ Samples [][2]json.RawMessage }
	}
	listed, _ := os.ReadFile(realfiles.Path(t, "expected-contents.json"))
	if err := json.Unmarshal(listed, &expected); err != nil || len(expected.Textures) == 0 {
		t.Fatal(err)
	}
	for id, want := range expected.Textures {
		data, _ := os.ReadFile(realfiles.Path(t, "contents/textures/"+id+".TEXT"))
		contents, err := texture.Codec.Read(t.Context(), codec.Of(1, "TEXT", data))
		if err != nil {
			t.Fatal(id, err)
		}
		got, err := contents.Picture.Decode(t.Context(), 0)
		for _, sample := range want.Samples {
			var at int
			var channels []int
			if err != nil || json.Unmarshal(sample[0], &at) != nil || json.Unmarshal(sample[1], &channels) != nil {
				t.Fatal(id, err)
			}
			for i, level := range channels {
				if off := int(got.Pix[4*at+i]) - level; off*off > 4 {
					t.Fatalf("%s: pixel %d is %v, not %v", id, at, got.Pix[4*at:][:4], channels)
				}
			}
		}
	}
}
