// Package blockbench has the pictures that the block encoders are judged on, and what other encoders made of them.
// The benchmark and the encoders' tests share it.
package blockbench

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/texture"
)

// Names are those of the pictures, in the order that [Real] gives them.
var Names = [3]string{"head", "eye", "normal map"}

// Target is what an encoder is held to.
type Target struct {
	Format texture.Format
	// Channels is how many the format keeps, from red on.
	Channels int
	// Peer is the PSNR of rgbcx at level 10, or of bc7enc, on each real picture.
	// Slack is how far short Packice may fall.
	Peer  [3]float64
	Slack float64
	// TimesMD5 bounds the time on the first picture.
	TimesMD5 float64
}

// Targets has one for each format that real textures use.
var Targets = []Target{
	{texture.BC1, 3, [3]float64{43.71, 42.33, 43.79}, 0.5, 20},
	{texture.BC3, 4, [3]float64{44.96, 43.24, 45.04}, 0.5, 20},
	{texture.BC4, 1, [3]float64{56.62, 51.40, 53.00}, 0.5, 2},
	{texture.BC5, 2, [3]float64{53.54, 50.93, 52.95}, 0.5, 4},
	{texture.BC7, 4, [3]float64{51.58, 49.46, 49.38}, 1, 40},
}

// Input is a picture as the format's encoder is given it. Alpha that BC1 would turn into holes is left out.
func (t Target) Input(picture *image.NRGBA) *image.NRGBA {
	input := image.NewNRGBA(picture.Rect)
	copy(input.Pix, picture.Pix)
	for i := 3; t.Channels < 4 && i < len(input.Pix); i += 4 {
		input.Pix[i] = 255
	}
	return input
}

// PSNR compares blocks with the picture that they were made of, in dB over the format's channels.
func (t Target) PSNR(ctx context.Context, blocks []byte, picture *image.NRGBA) (float64, error) {
	decoded, err := t.Format.Decode(ctx, blocks, picture.Rect.Size())
	if err != nil {
		return 0, err
	}
	squares := 0
	for i, level := range picture.Pix {
		if miss := int(level) - int(decoded.Pix[i]); i%4 < t.Channels {
			squares += miss * miss
		}
	}
	return 10 * math.Log10(255*255*float64(len(picture.Pix)/4*t.Channels)/float64(max(1, squares))), nil
}

// Real reads three textures from the folder of real files. Each is halved, which hides its old blocks.
func Real(ctx context.Context, folder string) (pictures []*image.NRGBA, err error) {
	for _, ids := range [][2]rrid.ID{
		{0x0018B02BAAB65CF4, 0x000065C8FBBE10E7},
		{0x0000A63D967F1029, 0x001013006C12AEDA},
		{0x0032FB6585825E73, 0x0003BF4E8591CB23},
	} {
		read := func(id rrid.ID, kind string, beside ...codec.Resource) codec.Resource {
			data, failure := os.ReadFile(filepath.Join(folder, "contents", "textures", id.String()+"."+kind))
			err = errors.Join(err, failure)
			return codec.Of(id, kind, data, beside...)
		}
		text := read(ids[0], "TEXT", read(ids[1], "TEXD"))
		if err != nil {
			return nil, err
		}
		contents, err := texture.Codec.Read(ctx, text)
		if err != nil {
			return nil, err
		}
		whole, err := contents.Picture.Decode(ctx, 0)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, halved(whole))
	}
	return pictures, nil
}

func halved(whole *image.NRGBA) *image.NRGBA {
	half := image.NewNRGBA(image.Rectangle{Max: whole.Rect.Size().Div(2)})
	for i := range half.Pix {
		four := whole.Pix[i/half.Stride*2*whole.Stride+i%half.Stride/4*8+i%4:]
		half.Pix[i] = byte((int(four[0]) + int(four[4]) + int(four[whole.Stride]) + int(four[whole.Stride+4]) + 2) / 4)
	}
	return half
}

// MadeUp is a picture with gradients, edges and a little grain, whose lower quarter has alpha.
// It is the same on every machine.
func MadeUp(side int) *image.NRGBA {
	random := rand.New(rand.NewPCG(1, 2))
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	wave := func(at int) int { return max(at%256-128, 128-at%256) }
	for y := range side {
		for x := range side {
			light := (x*x+y*y)/(37*side)%2*40 + random.IntN(7)
			pixel := picture.Pix[picture.PixOffset(x, y):]
			pixel[0], pixel[1] = byte(60+wave(x+y/3)+light), byte(30+wave(y)+light+random.IntN(3))
			pixel[2], pixel[3] = byte(wave(x/2+y)+light), 255
			if y >= side*3/4 {
				pixel[3] = byte(127 + wave(3*x))
			}
		}
	}
	return picture
}
