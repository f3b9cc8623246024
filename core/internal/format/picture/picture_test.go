package picture_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/picture"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func filled(width, height int, pattern ...byte) *image.NRGBA {
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range out.Pix {
		out.Pix[i] = pattern[i%len(pattern)]
	}
	return out
}

func asPNG(pixels image.Image) []byte {
	var out bytes.Buffer
	must(0, png.Encode(&out, pixels))
	return out.Bytes()
}

func asJPEG(pixels image.Image) []byte {
	var out bytes.Buffer
	must(0, jpeg.Encode(&out, pixels, &jpeg.Options{Quality: 100}))
	return out.Bytes()
}

// asDDS takes four letters, or a depth for pixels that have blue first.
func asDDS(width, height, mips int, letters string, depth int, pixels []byte) []byte {
	head := make([]byte, 128)
	copy(head, "DDS \x7c")
	copy(head[84:], letters)
	for at, value := range map[int]int{12: height, 16: width, 28: mips, 88: depth, 92: 0xFF0000} {
		binary.LittleEndian.PutUint32(head[at:], uint32(value))
	}
	return append(head, pixels...)
}

func asTGA(side uint16, depth, descriptor byte, pixels ...byte) []byte {
	return codec.Put(nil, []byte{2: 2, 11: 0}, side, side, depth, descriptor, pixels)
}

func near(got, want []byte, slack int) bool {
	return slices.EqualFunc(got, want, func(a, b byte) bool { return int(max(a, b)-min(a, b)) <= slack })
}

var onePixel = image.Rect(0, 0, 1, 1)

var goodFiles = []struct {
	name     string
	file     []byte
	want     []byte
	hasAlpha bool
}{
	{"RGB PNG", asPNG(filled(1, 1, 9, 8, 7, 255)), []byte{9, 8, 7, 255}, false},
	{"RGBA PNG", asPNG(filled(1, 1, 9, 8, 7, 0)), []byte{9, 8, 7, 0}, true},
	{"grey PNG", asPNG(&image.Gray{Pix: []byte{9}, Stride: 1, Rect: onePixel}), []byte{9, 9, 9, 255}, false},
	{"deep grey PNG", asPNG(&image.Gray16{Pix: []byte{9, 9}, Stride: 2, Rect: onePixel}), []byte{9, 9, 9, 255}, false},
	{
		"deep PNG", asPNG(&image.NRGBA64{Pix: []byte{9, 9, 8, 8, 7, 7, 0, 0}, Stride: 8, Rect: onePixel}),
		[]byte{9, 8, 7, 0}, true,
	},
	{
		"palette PNG", asPNG(image.NewPaletted(onePixel, color.Palette{color.NRGBA{9, 8, 7, 255}})),
		[]byte{9, 8, 7, 255}, false,
	},
	{
		"clear palette PNG", asPNG(image.NewPaletted(onePixel, color.Palette{color.NRGBA{9, 8, 7, 0}})),
		[]byte{9, 8, 7, 0}, true,
	},
	{"JPEG", asJPEG(filled(1, 1, 90, 90, 90, 255)), []byte{90, 90, 90, 255}, false},
	{"24-bit TGA", asTGA(1, 24, 0, 7, 8, 9), []byte{9, 8, 7, 255}, false},
	{"32-bit TGA", asTGA(1, 32, 8, 7, 8, 9, 0), []byte{9, 8, 7, 0}, true},
	{"TGA with undeclared alpha", asTGA(1, 32, 0, 7, 8, 9, 5), []byte{9, 8, 7, 5}, true},
	{"padded TGA", asTGA(1, 32, 0, 7, 8, 9, 0), []byte{9, 8, 7, 255}, false},
	{"24-bit DDS", asDDS(1, 1, 1, "", 24, []byte{7, 8, 9}), []byte{9, 8, 7, 255}, false},
	{"padded DDS", asDDS(1, 1, 1, "", 32, []byte{7, 8, 9, 0}), []byte{9, 8, 7, 255}, false},
	{"DXT1", asDDS(1, 1, 1, "DXT1", 0, []byte{1: 0xF8, 7: 0}), []byte{255, 0, 0, 255}, false},
	{"DXT5", asDDS(1, 1, 1, "DXT5", 0, []byte{0: 5, 9: 0xF8, 15: 0}), []byte{255, 0, 0, 5}, true},
}

func TestRead(t *testing.T) {
	for _, c := range goodFiles {
		got, err := picture.Read(t.Context(), c.file)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if !bytes.Equal(got.Pixels.Pix, c.want) || got.HasAlpha != c.hasAlpha {
			t.Errorf("%s: got %v, alpha %v", c.name, got.Pixels.Pix, got.HasAlpha)
		}
	}
}

func wantFault(t *testing.T, err error, cause string) {
	t.Helper()
	if known := (*fault.Error)(nil); !errors.As(err, &known) || !strings.Contains(known.Cause, cause) ||
		known.Fix == "" {
		t.Errorf("got %v, want a fix and a cause with %q", err, cause)
	}
}

func TestBadFiles(t *testing.T) {
	whole := asPNG(filled(64, 64, 1, 2, 3))
	huge, flipped := slices.Clone(whole), slices.Clone(whole)
	copy(huge[16:], []byte{0, 1, 0, 0, 0, 1, 0, 0})
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	flipped[30] ^= 1
	cube := asDDS(4, 4, 1, "DXT1", 0, make([]byte, 48))
	cube[113] = 0xFE
	for _, c := range []struct {
		file  []byte
		cause string
	}{
		{nil, "empty"}, {[]byte("RIFF....WEBPVP8 and so on"), "not a PNG, JPEG, TGA or DDS"},
		{whole[:len(whole)-6], "cut short"}, {flipped, "PNG picture is damaged"}, {huge, "65536 × 65536"},
		{asJPEG(filled(64, 64, 1, 2, 3))[:300], "cut short"},
		{asTGA(9, 24, 0), "cut short"}, {asTGA(60000, 24, 0), "60000 × 60000"}, {asTGA(1, 16, 0, 1, 2), "16 bits"},
		{asTGA(0, 24, 0), "no pixels"},
		{asDDS(8, 8, 1, "DXT1", 0, nil), "cut short"}, {asDDS(4, 4, 1, "ABCD", 0, nil), "pixel format"},
		{cube, "cube map"},
	} {
		_, err := picture.Read(t.Context(), c.file)
		wantFault(t, err, c.cause)
	}
}

func TestReadingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := picture.Read(ctx, asPNG(filled(8, 8, 1))); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func withOrientation(file []byte, orientation byte) []byte {
	exif := append([]byte("Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"),
		orientation, 0, 0)
	return slices.Concat(file[:2], []byte{0xFF, 0xE1, 0, byte(2 + len(exif))}, exif, file[2:])
}

func TestPhotosAreTurnedUpright(t *testing.T) {
	file := asJPEG(&image.Gray{Pix: []byte{40, 80, 120, 160, 200, 240}, Stride: 3, Rect: image.Rect(0, 0, 3, 2)})
	for i, want := range []string{"123456", "321654", "654321", "456123", "142536", "415263", "635241", "362514"} {
		pixels := must(picture.Read(t.Context(), withOrientation(file, byte(i+1)))).Pixels
		var got []byte
		for pixel := range slices.Chunk(pixels.Pix, 4) {
			got = append(got, '0'+byte((int(pixel[0])+20)/40))
		}
		if string(got) != want || pixels.Rect.Dx() != 3-i/4 {
			t.Errorf("orientation %d gives %s in %v, want %s", i+1, got, pixels.Rect, want)
		}
	}
}

func TestScaleKeepsColourUnderClearPixels(t *testing.T) {
	ramp := func(size image.Point) *image.NRGBA {
		out := image.NewNRGBA(image.Rectangle{Max: size})
		for i := range size.X * size.Y {
			x, y := (2*(i%size.X)+1)*100/size.X, (2*(i/size.X)+1)*100/size.Y
			copy(out.Pix[4*i:], []byte{byte(x), byte(y), 250, byte(max(0, x-100))})
		}
		return out
	}
	p := &picture.Picture{Pixels: ramp(image.Pt(150, 100)), HasAlpha: true}
	for _, size := range []image.Point{{128, 128}, {256, 64}, {150, 256}, {1, 1}} {
		if got := must(p.Scale(t.Context(), size, false)); !near(got.Pixels.Pix, ramp(size).Pix, 2+30/size.X) {
			t.Errorf("scaled to %v, it is not the same ramp", size)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range goodFiles {
		f.Add(c.file)
	}
	f.Add(withOrientation(asJPEG(filled(3, 2, 1)), 6))
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := picture.Read(t.Context(), file)
		if err != nil {
			wantFault(t, err, "")
			return
		}
		size := p.Pixels.Rect.Max
		if size.X*size.Y == 0 || len(p.Pixels.Pix) != 4*size.X*size.Y || !p.HasAlpha && !p.Pixels.Opaque() {
			t.Errorf("%v has %d bytes, and alpha %v", p.Pixels.Rect, len(p.Pixels.Pix), p.HasAlpha)
		}
	})
}
