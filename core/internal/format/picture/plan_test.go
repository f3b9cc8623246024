package picture_test

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"image"
	"image/png"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/bench/blockbench"
	"github.com/packice/packice/core/internal/format/bcn"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/picture"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/texture"
)

// oldTexture fills in a draft's mips with one colour, and lets a test change the TEXT's bytes.
func oldTexture(d texture.Draft, colour []byte, changes map[int]byte) codec.Resource {
	if d.Layout == (texture.Layout{}) {
		d.Layout = texture.Hitman3
	}
	for level := range bits.Len(uint(max(d.Size.X, d.Size.Y))) {
		mip := filled(max(1, d.Size.X>>level), max(1, d.Size.Y>>level), colour...)
		if d.Format.InBlocks() {
			d.Mips = append(d.Mips, must(bcn.Encode(d.Format.Name, mip.Pix, mip.Rect.Dx())))
		} else {
			d.Mips = append(d.Mips, d.Format.AppendPixels(nil, mip.Pix))
		}
	}
	text, texd := d.Write()
	for at, value := range changes {
		text[at] = value
	}
	var top rrid.ID
	if d.FirstLight {
		top = 1 << 56
	}
	return codec.Of(top|0xA, "TEXT", text, codec.Of(top|0xB, "TEXD", texd))
}

func plainTexture(format texture.Format, changes map[int]byte) codec.Resource {
	d := texture.Draft{Format: format, Size: image.Pt(16, 16), Compress: true}
	return oldTexture(d, []byte{10, 20, 30, 68}, changes)
}

func withAlpha(pixels *image.NRGBA) *picture.Picture {
	return &picture.Picture{Pixels: pixels, HasAlpha: true}
}

func build(t *testing.T, old codec.Resource, p *picture.Picture) []texture.Part {
	return must(must(picture.NewPlan(t.Context(), old, p)).Build(t.Context(), bcn.Encode, nil))
}

func resourceOf(parts []texture.Part) codec.Resource {
	var beside []codec.Resource
	for _, part := range parts[1:] {
		beside = append(beside, codec.Of(part.ID, part.Type, part.Data))
	}
	return codec.Of(parts[0].ID, parts[0].Type, parts[0].Data, beside...)
}

func mipsOf(t *testing.T, r codec.Resource) (mips []*image.NRGBA) {
	reader := texture.Codec
	if r.Type == "GFXI" {
		reader = texture.FileCodec
	}
	shown := must(reader.Read(t.Context(), r)).Picture
	for level := range shown.Sizes {
		mips = append(mips, must(shown.Decode(t.Context(), level)))
	}
	return mips
}

func TestEveryFormatInEveryGame(t *testing.T) {
	formats := []texture.Format{
		texture.RGBA8, texture.RG8, texture.A8,
		texture.BC1, texture.BC2, texture.BC3, texture.BC4, texture.BC5, texture.BC7,
	}
	games := []texture.Draft{
		{Layout: texture.Hitman3}, {Layout: texture.Hitman3, Compress: true},
		{Layout: texture.Hitman3, Compress: true, FirstLight: true},
		{Layout: texture.Hitman2}, {Layout: texture.Hitman2016},
	}
	colour := []byte{200, 100, 50, 221}
	for _, d := range games {
		for _, d.Format = range formats {
			d.Size, d.First = image.Pt(256, 128), 1
			old := oldTexture(d, []byte{10, 20, 30, 255}, nil)
			parts := build(t, old, withAlpha(filled(256, 128, colour...)))
			want := oldTexture(d, colour, nil)
			large, _ := want.Referred(0)
			text, texd := must(want.Bytes()), must(large.Bytes())
			if d.Layout == texture.Hitman3 {
				copy(text[4:], codec.Put(nil, uint32(152+len(texd))))
			}
			if len(parts) != 2 || !bytes.Equal(parts[0].Data, text) || !bytes.Equal(parts[1].Data, texd) {
				t.Fatalf("%+v: the TEXT or the TEXD is not as a draft of the new colour is", d)
			}
			before := rpkg.Entry{SystemMemory: 5, VideoMemory: 6, References: old.References}
			after := before
			if d.Layout == texture.Hitman3 && !d.FirstLight {
				after = rpkg.Entry{
					Scrambled: true, SystemMemory: rpkg.NoMemory, VideoMemory: uint32(d.Format.Length(d.Size)),
					References: rpkg.NewReferences(rpkg.FlagsFirst, rpkg.Reference{ID: 0xB, Flag: 0x9F}),
				}
			}
			if got := parts[0].Entry(before); got.Scrambled != after.Scrambled ||
				got.SystemMemory != after.SystemMemory ||
				got.VideoMemory != after.VideoMemory || !got.References.Equal(after.References) {
				t.Errorf("%+v: the side data is %+v", d, got)
			}
		}
	}
}

func TestAnySizeComesBack(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		width, height := 1<<rapid.IntRange(0, 9).Draw(r, "width"), 1<<rapid.IntRange(0, 7).Draw(r, "height")
		format := rapid.SampledFrom([]texture.Format{texture.RGBA8, texture.RGBA16F}).Draw(r, "format")
		pixels := filled(width, height, rapid.SliceOfN(rapid.Byte(), 1, 99).Draw(r, "pattern")...)
		parts := build(t, plainTexture(format, nil), withAlpha(pixels))
		mips := mipsOf(t, resourceOf(parts))
		if !bytes.Equal(mips[0].Pix, pixels.Pix) || mips[len(mips)-1].Rect != onePixel ||
			len(parts) != min(2, len(mips)) {
			r.Fatalf("%d parts and %d mips, or other pixels", len(parts), len(mips))
		}
	})
}

func TestWhichMipsTheTEXTHolds(t *testing.T) {
	for _, c := range []struct {
		width, height int
		changes       map[int]byte
		first         byte
	}{
		{128, 128, nil, 0}, {256, 128, nil, 1}, {512, 512, nil, 2}, {1024, 512, nil, 3}, {4, 4, nil, 1},
		{512, 512, map[int]byte{2: 4}, 0}, {512, 512, map[int]byte{3: 2}, 0}, {512, 512, map[int]byte{0x12: 1}, 0},
	} {
		parts := build(t, plainTexture(texture.BC1, c.changes), withAlpha(filled(c.width, c.height, 255)))
		if got := parts[0].Data[0x91]; got != c.first {
			t.Errorf("%v: the first is %d", c, got)
		}
	}
}

func TestMipsAreAveragedByKind(t *testing.T) {
	for _, c := range []struct {
		name      string
		format    texture.Format
		kind      byte
		two, want []byte
	}{
		{"colour", texture.RGBA8, 0, []byte{0, 0, 9, 0, 255, 255, 9, 255}, []byte{188, 188, 9, 128}},
		{"height", texture.RGBA8, 2, []byte{0, 0, 9, 0, 255, 255, 9, 255}, []byte{128, 128, 9, 128}},
		{"one channel", texture.A8, 0, []byte{0, 0, 0, 255, 255, 255, 255, 255}, []byte{128, 128, 128, 255}},
		{"normals", texture.RGBA8, 1, []byte{255, 128, 128, 9, 128, 128, 255, 9}, []byte{218, 128, 218, 9}},
		{"two-channel normals", texture.RG8, 1, []byte{255, 128, 0, 255, 128, 128, 0, 255}, []byte{218, 128, 255, 255}},
		{"cut-out", texture.BC1, 0, []byte{255, 0, 0, 255, 0, 0, 0, 0}, []byte{255, 0, 0, 255}},
	} {
		parts := build(t, plainTexture(c.format, map[int]byte{2: c.kind}), withAlpha(filled(2, 1, c.two...)))
		if got := mipsOf(t, resourceOf(parts))[1].Pix; !bytes.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestPictureWithoutAlphaKeepsTheOld(t *testing.T) {
	for _, side := range []int{4, 16, 64} {
		p := &picture.Picture{Pixels: filled(side, side, 200, 100, 50, 255)}
		plan := must(picture.NewPlan(t.Context(), plainTexture(texture.BC7, nil), p))
		got := mipsOf(t, resourceOf(must(plan.Build(t.Context(), bcn.Encode, nil))))[0]
		if !plan.KeptAlpha || !bytes.Equal(got.Pix, filled(side, side, 200, 100, 50, 68).Pix) || !p.Pixels.Opaque() {
			t.Errorf("side %d: got %v", side, got.Pix[:4])
		}
	}
	plan := must(picture.NewPlan(t.Context(), plainTexture(texture.BC7, nil), withAlpha(filled(4, 4, 255))))
	if plan.KeptAlpha || !plan.Pixels.Opaque() {
		t.Error("a picture's own opaque alpha was replaced")
	}
}

func TestWrongSizesAreRefusedOrScaled(t *testing.T) {
	hitman3 := plainTexture(texture.BC1, nil)
	other := func(d texture.Draft) codec.Resource {
		d.Format, d.Size = texture.BC1, image.Pt(16, 8)
		return oldTexture(d, []byte{255}, nil)
	}
	for _, c := range []struct {
		old           codec.Resource
		size, nearest image.Point
		cause         string
	}{
		{hitman3, image.Pt(100, 80), image.Pt(128, 64), "powers of two"},
		{hitman3, image.Pt(16384, 4), image.Pt(8192, 2), "at most 8192"},
		{other(texture.Draft{Layout: texture.Hitman2}), image.Pt(8, 8), image.Pt(16, 8), "only in Hitman 3"},
		{other(texture.Draft{FirstLight: true}), image.Pt(8, 8), image.Pt(16, 8), "only in Hitman 3"},
		{codec.Of(1, "GFXI", asPNG(filled(5, 3, 9))), image.Pt(8, 8), image.Pt(5, 3), "keep its size"},
	} {
		p := withAlpha(filled(c.size.X, c.size.Y, 255))
		_, err := picture.NewPlan(t.Context(), c.old, p)
		wantFault(t, err, c.cause)
		if refusal := (*picture.SizeError)(nil); !errors.As(err, &refusal) || refusal.Nearest != c.nearest {
			t.Errorf("%v: got %v", c.size, err)
		}
		parts := must(must(picture.NewScaledPlan(t.Context(), c.old, p)).Build(t.Context(), bcn.Encode, nil))
		if got := mipsOf(t, resourceOf(parts))[0]; got.Rect.Max != c.nearest || slices.Min(got.Pix) != 255 {
			t.Errorf("%v was scaled to %v", c.size, got.Rect)
		}
	}
}

func TestWhatCannotBeReplaced(t *testing.T) {
	for cause, old := range map[string]codec.Resource{
		"cube map":       plainTexture(texture.BC1, map[int]byte{3: 1}),
		"volume":         plainTexture(texture.BC1, map[int]byte{0x19: 2}),
		"console":        plainTexture(texture.BC1, map[int]byte{8: 0x41}),
		"TEXD is not":    codec.Of(1, "TEXT", must(plainTexture(texture.BC1, map[int]byte{0x91: 1}).Bytes())),
		"replace a TEXD": codec.Of(1, "TEXD", nil),
		"holds no PNG":   codec.Of(1, "GFXI", []byte("GIF89a")),
	} {
		_, err := picture.NewPlan(t.Context(), old, withAlpha(filled(4, 4, 255)))
		wantFault(t, err, cause)
	}
}

func TestStepsAgreeWithBuild(t *testing.T) {
	pixels := blockbench.MadeUp(512)
	plan := must(picture.NewPlan(t.Context(), plainTexture(texture.BC5, nil), withAlpha(pixels)))
	var blocks []byte
	strips := must(plan.Strips(t.Context()))
	for _, strip := range strips {
		blocks = append(blocks, must(bcn.Encode(plan.Format, strip.RGBA, strip.Width))...)
	}
	var reported int64
	built := must(plan.Build(t.Context(), bcn.Encode, func(done, _ int64) { reported = done }))
	if !bytes.Equal(must(plan.Finish(t.Context(), blocks))[1].Data, built[1].Data) || reported != int64(len(strips)) ||
		!bytes.HasPrefix(blocks, must(bcn.Encode("BC5", pixels.Pix, 512))) {
		t.Errorf("they differ, or progress ended at %d of %d", reported, len(strips))
	}
	_, err := plan.Finish(t.Context(), blocks[16:])
	wantFault(t, err, "length")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := plan.Build(ctx, bcn.Encode, func(_, _ int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel: %v", err)
	}
}

func TestGFXIKeepsItsKind(t *testing.T) {
	pixels := filled(12, 4, 200, 100, 50, 255)
	blocks := func(colour ...byte) []byte {
		return bytes.Repeat(must(bcn.Encode("BC3", colour, 1)), 3+2+1+1)
	}
	files := func(pixels *image.NRGBA) [][]byte {
		return [][]byte{asPNG(pixels), asJPEG(pixels), asDDS(12, 4, 4, "DXT5", 0, blocks(pixels.Pix[:4]...))}
	}
	for i, old := range files(filled(12, 4, 1, 2, 3, 255)) {
		for j, file := range files(pixels) {
			parts := build(t, codec.Of(1, "GFXI", old), must(picture.Read(t.Context(), file)))
			mips := mipsOf(t, resourceOf(parts))
			if i == j && !bytes.Equal(parts[0].Data, file) || !bytes.Equal(parts[0].Data[:3], old[:3]) ||
				len(mips) != []int{1, 1, 4}[i] || !near(mips[0].Pix, pixels.Pix, 3) {
				t.Errorf("kind %d in place of kind %d: %d mips, starting %v", j, i, len(mips), mips[0].Pix[:4])
			}
		}
	}
}

func TestRealGFXIs(t *testing.T) {
	for _, folder := range []string{"contents/images", "first-light/images"} {
		for _, path := range must(filepath.Glob(filepath.Join(realfiles.Path(t, folder), "*.GFXI"))) {
			file := must(os.ReadFile(path))
			old := codec.Of(1, "GFXI", file)
			p := must(picture.Read(t.Context(), file))
			shown := must(texture.FileCodec.Read(t.Context(), old)).Picture
			if !picture.Unchanged(t.Context(), shown, file) || !bytes.Equal(build(t, old, p)[0].Data, file) {
				t.Errorf("%s does not pass through", path)
			}
			parts := build(t, old, withAlpha(p.Pixels))
			got := parts[0].Data
			if file[0] == 'D' && (len(got) != len(file) || !bytes.Equal(got[:128], file[:128])) ||
				!near(mipsOf(t, resourceOf(parts))[0].Pix, p.Pixels.Pix, 24) {
				t.Errorf("%s comes out different", path)
			}
		}
	}
}

func TestForFramework(t *testing.T) {
	for _, c := range []struct {
		old        codec.Resource
		pixels     *image.NRGBA
		name, meta string
	}{
		{
			plainTexture(texture.BC7, map[int]byte{2: 1}), blockbench.MadeUp(512),
			"000000000000000A~000000000000000B.texture.tga", "01000000400000005a00010202000000",
		},
		{
			plainTexture(texture.A8, map[int]byte{0x12: 1}), filled(4, 2, 7, 7, 7, 255, 9, 9, 9, 255),
			"000000000000000A.texture.tga", "00000000400000004200010000000000",
		},
	} {
		got := must(must(picture.NewPlan(t.Context(), c.old, withAlpha(c.pixels))).ForFramework())
		mod := smf.Open("Mod", fstest.MapFS{
			"manifest.json": {Data: []byte(`{"id": "A.B", "name": "B", "description": "", "authors": ["A"],
				"version": "1.0.0", "frameworkVersion": "2.33.0", "contentFolders": ["c"]}`)},
			"c/chunk0/" + got.Name: {Data: got.TGA}, "c/chunk0/" + got.Name + ".meta": {Data: got.Meta},
		})
		must(0, smf.Load(t.Context(), []*smf.Mod{mod}, nil))
		placed := smf.Arrange([]*smf.Mod{mod}, nil, smf.Setup{})[0]
		if len(placed.Edits) != 1+strings.Count(got.Name, "~") || len(placed.Stops)+len(placed.Unreadable) > 0 {
			t.Errorf("the framework makes %+v of %s", placed, got.Name)
		}
		// A deploy shows the picture with its side file after it.
		back := must(texture.DecodeTGA(t.Context(), slices.Concat(got.TGA, got.Meta)))
		if got.Name != c.name || hex.EncodeToString(got.Meta) != c.meta || !bytes.Equal(back.Pix, c.pixels.Pix) {
			t.Errorf("got %s with %x, or other pixels", got.Name, got.Meta)
		}
	}
	for cause, old := range map[string]codec.Resource{
		"atlas": plainTexture(texture.BC1, map[int]byte{0x88: 4}),
		"Hitman 3": oldTexture(
			texture.Draft{FirstLight: true, Format: texture.BC1, Size: image.Pt(4, 4)}, []byte{1}, nil),
	} {
		_, err := must(picture.NewPlan(t.Context(), old, withAlpha(filled(4, 4, 255)))).ForFramework()
		wantFault(t, err, cause)
	}
}

func TestUnchanged(t *testing.T) {
	for _, old := range []codec.Resource{plainTexture(texture.BC7, nil), plainTexture(texture.BC5, nil)} {
		shown := must(texture.Codec.Read(t.Context(), old)).Picture
		pixels := must(shown.Decode(t.Context(), 0))
		isUnchanged := func(given *image.NRGBA) bool {
			var file bytes.Buffer
			must(0, png.Encode(&file, given))
			return picture.Unchanged(t.Context(), shown, file.Bytes())
		}
		if !isUnchanged(pixels) {
			t.Error("the converted picture counts as changed")
		}
		for _, at := range []int{0, len(pixels.Pix) - 1} {
			edited := filled(16, 16, pixels.Pix...)
			edited.Pix[at] ^= 2
			if isUnchanged(edited) {
				t.Errorf("a change in byte %d was missed", at)
			}
		}
		if isUnchanged(filled(32, 8, pixels.Pix...)) {
			t.Error("another shape was missed")
		}
		// An opaque picture is saved as a PNG with no alpha channel.
		for at := 3; at < len(pixels.Pix); at += 4 {
			pixels.Pix[at] = 255
		}
		if !isUnchanged(pixels) {
			t.Error("the picture counts as changed when it is saved without its alpha")
		}
	}
}

// BenchmarkReplace is a 2048² PNG, from its bytes to a finished BC7 texture.
func BenchmarkReplace(b *testing.B) {
	file, old := asPNG(blockbench.MadeUp(2048)), plainTexture(texture.BC7, nil)
	for b.Loop() {
		plan := must(picture.NewPlan(b.Context(), old, must(picture.Read(b.Context(), file))))
		must(plan.Build(b.Context(), bcn.Encode, nil))
	}
}
