package bcn_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/bench/blockbench"
	"github.com/packice/packice/core/internal/format/bcn"
	"github.com/packice/packice/core/internal/format/texture"
)

var targets = append(slices.Clone(blockbench.Targets), blockbench.Target{Format: texture.BC2, Channels: 4})

type failer interface{ Fatal(...any) }

func encode(t failer, format texture.Format, pixels []byte, width int) []byte {
	blocks, err := bcn.Encode(format.Name, pixels, width)
	if err != nil {
		t.Fatal(err)
	}
	return blocks
}

func roundTrip(t *testing.T, format texture.Format, pixels []byte, width int) []byte {
	size := image.Pt(width, len(pixels)/4/width)
	blocks := encode(t, format, pixels, width)
	decoded, err := format.Decode(t.Context(), blocks, size)
	if err != nil || len(blocks) != format.Length(size) {
		t.Fatalf("%s, %v: %d bytes, %v", format.Name, size, len(blocks), err)
	}
	return decoded.Pix
}

func TestFlatColours(t *testing.T) {
	slack := map[string][4]int{"BC1": {1, 1, 1}, "BC2": {1, 1, 1, 8}, "BC3": {1, 1, 1, 0}}
	for _, target := range targets {
		for level := range 256 {
			colour := []byte{byte(level), byte(level * 7), byte(255 - level), 255}
			if target.Channels == 4 {
				colour[3] = byte(level * 3)
			}
			for i, got := range roundTrip(t, target.Format, bytes.Repeat(colour, 16), 4) {
				miss := int(got) - int(colour[i%4])
				if i%4 < target.Channels && max(miss, -miss) > slack[target.Format.Name][i%4] {
					t.Fatalf("%s of %v: channel %d is %d", target.Format.Name, colour, i%4, got)
				}
			}
		}
	}
}

func randomPixels(t *rapid.T, count int) []byte {
	return rapid.SliceOfN(rapid.Byte(), 4*count, 4*count).Draw(t, "pixels")
}

func TestBC1IsClearExactlyWhereAlphaIsLow(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		pixels := randomPixels(r, 16)
		for i := 3; i < len(pixels); i += 4 {
			pixels[i] = rapid.SampledFrom([]byte{0, 127, 128, 255}).Draw(r, "alpha")
		}
		got := roundTrip(t, texture.BC1, pixels, 4)
		for i := 3; i < len(pixels); i += 4 {
			if got[i] != pixels[i]/128*255 {
				r.Fatalf("alpha %d became %d", pixels[i], got[i])
			}
		}
	})
	for _, pixels := range [][]byte{make([]byte, 16), {255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0}} {
		if got := roundTrip(t, texture.BC1, pixels, 2); !bytes.Equal(got, pixels) {
			t.Errorf("%v became %v", pixels, got)
		}
	}
}

func TestOpaqueStaysOpaque(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		pixels := randomPixels(r, 64)
		for i := 3; i < len(pixels); i += 4 {
			pixels[i] = 255
		}
		for _, target := range targets {
			if got := (image.NRGBA{
				Pix: roundTrip(t, target.Format, pixels, 8), Stride: 32, Rect: image.Rect(0, 0, 8, 8),
			}); !got.Opaque() {
				r.Fatalf("%s: %v", target.Format.Name, got.Pix)
			}
		}
	})
}

// Pixels that lie on a line are missed by no more than half a step of it, and the rounding of its ends.
// Any others are still nearer than their own mean is.
func TestErrorIsBounded(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		ends, pixels, onLine := randomPixels(r, 2), randomPixels(r, 16), rapid.Bool().Draw(r, "on a line")
		for i := 0; onLine && i < len(pixels); i += 4 {
			for c, along := 0, int(pixels[i]); c < 4; c++ {
				pixels[i+c] = byte((int(ends[c])*(255-along) + int(ends[4+c])*along) / 255)
			}
		}
		for _, target := range targets {
			input := target.Input(&image.NRGBA{Pix: pixels, Stride: 16, Rect: image.Rect(0, 0, 4, 4)}).Pix
			got := roundTrip(t, target.Format, input, 4)
			var missed, allowed float64
			for c := range target.Channels {
				var sum, squares float64
				for i := c; i < len(input); i += 4 {
					level := float64(input[i])
					sum, squares, missed = sum+level, squares+level*level, missed+math.Pow(level-float64(got[i]), 2)
				}
				if onLine {
					halfStep := map[string]float64{"BC4": 14, "BC5": 14, "BC7": 30}[target.Format.Name]
					allowed += 16 * math.Pow(math.Abs(float64(ends[c])-float64(ends[4+c]))/max(6, halfStep), 2)
				} else {
					allowed += squares - sum*sum/16
				}
			}
			rounding := map[string]float64{"BC1": 3, "BC2": 5, "BC3": 3}[target.Format.Name] + 1
			values := float64(16 * target.Channels)
			if got, most := math.Sqrt(missed/values), math.Sqrt(allowed/values)+rounding; got > most {
				r.Fatalf("%s is off by %.1f, and may be by %.1f", target.Format.Name, got, most)
			}
		}
	})
}

func TestStripsAndEdges(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		width, height := rapid.IntRange(1, 9).Draw(r, "width"), rapid.IntRange(1, 13).Draw(r, "height")
		pixels, format := randomPixels(r, width*height), rapid.SampledFrom(targets).Draw(r, "target").Format
		var joined, padded []byte
		for strip := range slices.Chunk(pixels, 4*4*width) {
			joined = append(joined, encode(r, format, strip, width)...)
		}
		for y := range (height + 3) &^ 3 {
			for x := range (width + 3) &^ 3 {
				padded = append(padded, pixels[4*(min(y, height-1)*width+min(x, width-1)):][:4]...)
			}
		}
		whole := encode(r, format, pixels, width)
		if !bytes.Equal(whole, joined) || !bytes.Equal(whole, encode(r, format, padded, (width+3)&^3)) {
			r.Fatalf("%s: the whole picture, its strips and its padded form differ", format.Name)
		}
	})
}

func TestBadRequests(t *testing.T) {
	for _, c := range []struct {
		format        string
		length, width int
	}{{"BC6", 64, 4}, {"BC1", 63, 4}, {"BC1", 64, 0}, {"BC1", 64, 5}, {"BC1", 0, 4}, {"BC1", 64, math.MaxInt/2 + 1}} {
		if _, err := bcn.Encode(c.format, make([]byte, c.length), c.width); err == nil {
			t.Errorf("%v was accepted", c)
		}
	}
}

// The checksums hold on every processor and in WebAssembly. A deliberate change to an encoder changes them.
func TestSameBytesEverywhere(t *testing.T) {
	var sums []string
	for _, target := range targets {
		blocks := encode(t, target.Format, blockbench.MadeUp(256).Pix, 256)
		sums = append(sums, fmt.Sprintf("%08x", crc32.ChecksumIEEE(blocks)))
	}
	if got, want := fmt.Sprint(sums), "[aee9e998 7f35b461 63fb6340 4b3f70d4 a93f7f34 b2360615]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestQualityOnRealPictures(t *testing.T) {
	pictures, err := blockbench.Real(t.Context(), realfiles.Path(t, "."))
	if err != nil {
		t.Fatal(err)
	}
	for _, target := range blockbench.Targets {
		for i, picture := range pictures {
			input := target.Input(picture)
			got, err := target.PSNR(t.Context(), encode(t, target.Format, input.Pix, input.Rect.Dx()), input)
			if least := target.Peer[i] - target.Slack; err != nil || got < least {
				t.Errorf("%s of the %s: %.2f dB, want %.2f (%v)",
					target.Format.Name, blockbench.Names[i], got, least, err)
			}
		}
	}
}

// Any picture is encoded to blocks that can be decoded, and a block does not depend on those beside it.
func FuzzEncode(f *testing.F) {
	f.Add(bytes.Repeat([]byte("red, green and blue"), 9), uint8(5))
	f.Fuzz(func(t *testing.T, pixels []byte, columns uint8) {
		width := int(columns%12) + 1
		height := min(len(pixels)/4/width, 4)
		if height == 0 {
			return
		}
		pixels = pixels[:4*width*height]
		var corner []byte
		for row := range slices.Chunk(pixels, 4*width) {
			corner = append(corner, row[:4*min(width, 4)]...)
		}
		for _, target := range targets {
			roundTrip(t, target.Format, pixels, width)
			alone := encode(t, target.Format, corner, min(width, 4))
			if !bytes.HasPrefix(encode(t, target.Format, pixels, width), alone) {
				t.Fatalf("the first block of %s differs when it is encoded alone", target.Format.Name)
			}
		}
	})
}
