package texture_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/texture"
)

// scene has a gradient, noise, a pattern of single pixels and a hole with a soft edge.
func scene(size image.Point) *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	grain := noise(1, size.X*size.Y)
	for i := range grain {
		x, y := i%size.X, i/size.X
		across, down := byte(255*x/size.X), byte(255*y/size.Y)
		pixel := color.NRGBA{across / 2, down/2 + grain[i]/8, 255 - across, 255}
		if across > 200 && down < 60 {
			pixel.R = byte(255 * ((x + y) % 2))
		}
		pixel.A = byte(min(255, max(0, 20*(math.Hypot(float64(across)-200, float64(down)-200)-30))))
		picture.SetNRGBA(x, y, pixel)
	}
	return picture
}

// painted has a patch of paint over 1% of its area, in which some channels are at the far end of their range.
func painted(picture *image.NRGBA, left, top float64, channels ...int) *image.NRGBA {
	out := &image.NRGBA{Pix: slices.Clone(picture.Pix), Stride: picture.Stride, Rect: picture.Rect}
	width, height := float64(out.Rect.Dx()), float64(out.Rect.Dy())
	corner := image.Pt(int(left*width), int(top*height))
	for y := range int(math.Ceil(height / 10)) {
		for x := range int(math.Ceil(width / 10)) {
			out.Pix[out.PixOffset(corner.X+x, corner.Y+y)+3] = 255
			for _, channel := range channels {
				level, far := out.PixOffset(corner.X+x, corner.Y+y)+channel, byte(255)
				if picture.Pix[picture.PixOffset(corner.X, corner.Y)+channel] >= 128 {
					far = 0
				}
				out.Pix[level] = far
			}
		}
	}
	return out
}

// A filter gives one channel of the pixel that four become.
type filter func(four []color.NRGBA, level func(color.NRGBA) float64, isAlpha bool) float64

var filters = map[string]filter{
	"plain": func(four []color.NRGBA, level func(color.NRGBA) float64, _ bool) float64 { return meanOf(four, level) },
	"linear light": func(four []color.NRGBA, level func(color.NRGBA) float64, isAlpha bool) float64 {
		if isAlpha {
			return meanOf(four, level)
		}
		return math.Pow(meanOf(four, func(p color.NRGBA) float64 { return math.Pow(level(p), 2.2) }), 1/2.2)
	},
	"by alpha": func(four []color.NRGBA, level func(color.NRGBA) float64, isAlpha bool) float64 {
		if isAlpha {
			return meanOf(four, level)
		}
		return meanOf(four, func(p color.NRGBA) float64 { return level(p) * float64(p.A) }) /
			max(0.25, meanOf(four, func(p color.NRGBA) float64 { return float64(p.A) }))
	},
}

func meanOf(pixels []color.NRGBA, level func(color.NRGBA) float64) (mean float64) {
	for _, pixel := range pixels {
		mean += level(pixel) / float64(len(pixels))
	}
	return mean
}

func channelsOf(p color.NRGBA) []byte { return []byte{p.R, p.G, p.B, p.A} }

// pixelsAt gives a square, row by row. It repeats the picture's edge.
func pixelsAt(picture *image.NRGBA, left, top, side int) (pixels []color.NRGBA) {
	for i := range side * side {
		pixels = append(pixels,
			picture.NRGBAAt(min(left+i%side, picture.Rect.Dx()-1), min(top+i/side, picture.Rect.Dy()-1)))
	}
	return pixels
}

func mipsOf(picture *image.NRGBA, shrink filter) []*image.NRGBA {
	size := picture.Rect.Size().Div(2)
	if size.X < 8 || size.Y < 8 {
		return []*image.NRGBA{picture}
	}
	half := image.NewNRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		four := pixelsAt(picture, i%size.X*2, i/size.X*2, 2)
		for channel := range 4 {
			level := func(p color.NRGBA) float64 { return float64(channelsOf(p)[channel]) }
			half.Pix[4*i+channel] = byte(shrink(four, level, channel == 3) + 0.5)
		}
	}
	return append([]*image.NRGBA{picture}, mipsOf(half, shrink)...)
}

// levelsBlock and coloursBlock are crude encoders, which take a block's extremes as its ends.
func levelsBlock(pixels []color.NRGBA, channel int) []byte {
	var levels []byte
	for _, pixel := range pixels {
		levels = append(levels, channelsOf(pixel)[channel])
	}
	most, least := slices.Max(levels), slices.Min(levels)
	stored := uint64(most) | uint64(least)<<8
	for i, level := range levels {
		step := math.Round(7 * float64(most-level) / max(1, float64(most-least)))
		stored |= []uint64{0, 2, 3, 4, 5, 6, 7, 1}[int(step)] << (16 + 3*i)
	}
	return codec.Put(nil, stored)
}

func coloursBlock(pixels []color.NRGBA, mayBeClear bool) []byte {
	apart := func(a, b color.NRGBA) float64 {
		return math.Hypot(math.Hypot(float64(a.R)-float64(b.R), float64(a.G)-float64(b.G)), float64(a.B)-float64(b.B))
	}
	farthest := func(from color.NRGBA) color.NRGBA {
		return slices.MaxFunc(pixels, func(a, b color.NRGBA) int { return cmp.Compare(apart(a, from), apart(b, from)) })
	}
	packed := func(p color.NRGBA) uint16 { return uint16(p.R>>3)<<11 | uint16(p.G>>2)<<5 | uint16(p.B>>3) }
	a := farthest(pixels[0])
	b := farthest(a)
	isClear := func(p color.NRGBA) bool { return mayBeClear && p.A < 128 }
	order, hasClear := []uint32{0, 2, 3, 1}, slices.ContainsFunc(pixels, isClear)
	if hasClear || packed(a) == packed(b) {
		order = []uint32{0, 2, 1}
	}
	if (packed(a) > packed(b)) == hasClear {
		a, b = b, a
	}
	var choices uint32
	for i, pixel := range pixels {
		along := apart(pixel, a) / max(1, apart(pixel, a)+apart(pixel, b))
		choice := order[int(math.Round(along*float64(len(order)-1)))]
		if isClear(pixel) {
			choice = 3
		}
		choices |= choice << (2 * i)
	}
	return codec.Put(nil, packed(a), packed(b), choices)
}

// encoders each write one pixel or one block. BC7 is tried on real files.
var encoders = []struct {
	format texture.Format
	side   int
	encode func(pixels []color.NRGBA) []byte
}{
	{texture.RGBA8, 1, func(p []color.NRGBA) []byte { return channelsOf(p[0]) }},
	{texture.RG8, 1, func(p []color.NRGBA) []byte { return channelsOf(p[0])[:2] }},
	{texture.A8, 1, func(p []color.NRGBA) []byte { return channelsOf(p[0])[:1] }},
	{texture.RGBA16F, 1, func(p []color.NRGBA) (out []byte) {
		for _, level := range channelsOf(p[0]) {
			out = binary.LittleEndian.AppendUint16(out, uint16(math.Float32bits(float32(level)/255*0x1p-112)>>13))
		}
		return out
	}},
	{texture.BC1, 4, func(p []color.NRGBA) []byte { return coloursBlock(p, true) }},
	{texture.BC1, 4, func(p []color.NRGBA) []byte { return coloursBlock(p, false) }},
	{texture.BC2, 4, func(p []color.NRGBA) []byte {
		var alphas uint64
		for i, pixel := range p {
			alphas |= (uint64(pixel.A) + 8) / 17 << (4 * i)
		}
		return codec.Put(nil, alphas, coloursBlock(p, false))
	}},
	{texture.BC3, 4, func(p []color.NRGBA) []byte { return append(levelsBlock(p, 3), coloursBlock(p, false)...) }},
	{texture.BC4, 4, func(p []color.NRGBA) []byte { return levelsBlock(p, 0) }},
	{texture.BC5, 4, func(p []color.NRGBA) []byte { return append(levelsBlock(p, 0), levelsBlock(p, 1)...) }},
}

// deployed gives a TEXT with its TEXD, the same without it, and a TEXT of one mip.
func deployed(mips []*image.NRGBA, encoder int) []codec.Resource {
	e := encoders[encoder]
	d := texture.Draft{Layout: texture.Hitman3, Format: e.format, Size: mips[0].Rect.Size(), First: 2}
	for _, mip := range mips {
		var stored []byte
		for y := 0; y < mip.Rect.Dy(); y += e.side {
			for x := 0; x < mip.Rect.Dx(); x += e.side {
				stored = append(stored, e.encode(pixelsAt(mip, x, y, e.side))...)
			}
		}
		d.Mips = append(d.Mips, stored)
	}
	text, texd := d.Write()
	d.Mips, d.First = d.Mips[:1], 0
	single, _ := d.Write()
	return []codec.Resource{
		codec.Of(1, "TEXT", text, codec.Of(2, "TEXD", texd)), codec.Of(1, "TEXT", text), codec.Of(1, "TEXT", single),
	}
}

func asTGA(picture *image.NRGBA) codec.Resource { return standIn(tgaFile(picture, 32, 0, false)) }

func resembles(t *testing.T, source, encoded codec.Resource) bool {
	t.Helper()
	alike, err := texture.Resembles(t.Context(), source, encoded)
	if err != nil {
		t.Fatal(err)
	}
	return alike
}

func TestATextureResemblesItsPictureAndNoOtherVersion(t *testing.T) {
	for _, size := range []image.Point{{512, 256}, {301, 279}} {
		picture := scene(size)
		same, logo := asTGA(picture), asTGA(painted(picture, 0.33, 0.41, 0, 1, 2))
		for name, shrink := range filters {
			mips := mipsOf(picture, shrink)
			for i, e := range encoders {
				for form, text := range deployed(mips, i) {
					if isSame, isLogo := resembles(t, same, text), resembles(t, logo, text); !isSame || isLogo {
						t.Errorf("%v %s, %s, form %d: got %t and %t", size, e.format.Name, name, form, isSame, isLogo)
					}
				}
			}
		}
	}
}

func TestOnlyWhatAFormatStoresIsCompared(t *testing.T) {
	picture := scene(image.Pt(128, 128))
	mips := mipsOf(picture, filters["plain"])
	// These are the encoders that notice a change in each channel. The second BC1 has no alpha.
	noticing := []string{
		"RGBA8 RG8 A8 RGBA16F BC1 BC1 BC2 BC3 BC4 BC5", "RGBA8 RG8 RGBA16F BC1 BC1 BC2 BC3 BC5",
		"RGBA8 RGBA16F BC1 BC1 BC2 BC3", "RGBA8 RGBA16F BC1 BC2 BC3",
	}
	for channel, want := range noticing {
		var got []string
		for i, e := range encoders {
			if !resembles(t, asTGA(painted(picture, 0.2, 0.2, channel)), deployed(mips, i)[0]) {
				got = append(got, e.format.Name)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("channel %d: got %v", channel, got)
		}
	}
}

func TestResemblesInUnusualCases(t *testing.T) {
	flat := func(width int, pixel ...byte) *image.NRGBA {
		return &image.NRGBA{Pix: bytes.Repeat(pixel, width*32), Stride: 4 * width, Rect: image.Rect(0, 0, width, 32)}
	}
	text := deployed(mipsOf(flat(32, 9, 90, 200, 255), filters["plain"]), 0)[0]
	if !resembles(t, asTGA(flat(32, 9, 90, 200, 0)), text) {
		t.Error("a TGA with no alpha at all is not taken as opaque")
	}
	if resembles(t, asTGA(flat(64, 9, 90, 200, 255)), text) {
		t.Error("another size is not noticed")
	}
	if resembles(t, asTGA(flat(32, 9, 94, 200, 255)), text) {
		t.Error("a slight tint is not noticed in an uncompressed texture, such as a table of colours")
	}
	ruled := flat(32, 9, 90, 200, 255)
	for x := range 12 {
		ruled.SetNRGBA(x, 5, color.NRGBA{9, 90, 100, 255})
	}
	if resembles(t, asTGA(ruled), deployed(mipsOf(flat(32, 9, 90, 200, 255), filters["plain"]), 4)[0]) {
		t.Error("a thin line is not noticed in a BC1")
	}
	for _, pair := range [][2]codec.Resource{{text, text}, {asTGA(flat(32, 1, 2, 3, 4)), codec.Of(1, "TEXT", nil)}} {
		if _, err := texture.Resembles(t.Context(), pair[0], pair[1]); !errors.Is(err, fault.ErrDamaged) {
			t.Error(err)
		}
	}
}

// realTextures gives each TEXT whose largest mip is at hand, by its path: with its TEXD, if it has one, and alone.
func realTextures(t *testing.T) map[string][]codec.Resource {
	textures := map[string][]codec.Resource{}
	err := filepath.WalkDir(realfiles.Path(t, "."), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(entry.Name(), ".TEXT") {
			return err
		}
		data, err := os.ReadFile(path)
		textures[path] = []codec.Resource{codec.Of(1, "TEXT", data)}
		// A side file ends with the one reference.
		if meta, _ := os.ReadFile(path + ".meta"); len(meta) > 8 {
			id := rrid.ID(binary.LittleEndian.Uint64(meta[len(meta)-8:]))
			if texd, err := os.ReadFile(filepath.Join(filepath.Dir(path), id.String()+".TEXD")); err == nil {
				textures[path] = slices.Insert(textures[path], 0, codec.Of(1, "TEXT", data, codec.Of(id, "TEXD", texd)))
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return textures
}

func TestRealTexturesResembleTheirLargestMipUntilItIsPainted(t *testing.T) {
	formats := map[string]int{}
	for path, forms := range realTextures(t) {
		contents, err := texture.Codec.Read(t.Context(), forms[0])
		if err != nil || contents.Picture.Sizes[0] != image.Pt(contents.Width, contents.Height) {
			continue
		}
		picture, err := contents.Picture.Decode(t.Context(), 0)
		if err != nil {
			t.Fatal(path, err)
		}
		formats[contents.Format]++
		sources := []codec.Resource{asTGA(picture)}
		for _, corner := range [][2]float64{{0.13, 0.21}, {0.47, 0.52}, {0.71, 0.33}} {
			sources = append(sources, asTGA(painted(picture, corner[0], corner[1], 0, 1, 2)))
		}
		// In a texture of one block the paint is one pixel, which moves the mean no more than rounding does.
		if contents.Width <= 4 {
			sources = sources[:1]
		}
		for i, source := range sources {
			for form, text := range forms {
				if got := resembles(t, source, text); got != (i == 0) {
					t.Errorf("%s, %s: version %d, form %d: got %t", path, contents.Summary, i, form, got)
				}
			}
		}
	}
	if len(formats) == 0 {
		t.Fatal("no texture was read")
	}
	t.Log(formats)
}

func BenchmarkResembles(b *testing.B) {
	size := image.Pt(4096, 4096)
	source := standIn(append(tgaHeader(2, size.X, size.Y, 32, 0), noise(1, 4*size.X*size.Y)...))
	d := texture.Draft{Layout: texture.Hitman3, Format: texture.BC7, Size: size, First: 5}
	for side := size.X; side > 0; side /= 2 {
		d.Mips = append(d.Mips, noise(2, texture.BC7.Length(image.Pt(side, side))))
	}
	text, texd := d.Write()
	encoded := codec.Of(1, "TEXT", text, codec.Of(2, "TEXD", texd))
	for b.Loop() {
		if _, err := texture.Resembles(b.Context(), source, encoded); err != nil {
			b.Fatal(err)
		}
	}
}
