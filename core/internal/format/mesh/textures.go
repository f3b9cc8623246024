package mesh

// This file turns a TEXT into the picture that the page draws and a .glb holds.

import (
	"context"
	"image"
	"math"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/texture"
)

// A model's textures are taken from smaller mips until each fits the first limit, and all of them the second.
const (
	maxTextureSide   = 2048
	maxTexturePixels = 1 << 25
)

// sideFor is the longest side that each of so many textures may have.
func sideFor(count int) int {
	side := maxTextureSide
	for count*side*side > maxTexturePixels {
		side /= 2
	}
	return side
}

// textureUse is a TEXT, and what a material takes it for.
type textureUse struct {
	id                  rrid.ID
	isNormals, hasAlpha bool
}

func (u textureUse) open(ctx context.Context, owner codec.Resource) (*codec.Picture, error) {
	r, err := neighbour(owner, u.id, "TEXT")
	if err != nil {
		return nil, err
	}
	reader := texture.Codec
	if texture.TGACodec.Matches(r, nil) {
		reader = texture.TGACodec
	}
	contents, err := reader.Read(ctx, r)
	return contents.Picture, err
}

func (u textureUse) decode(ctx context.Context, owner codec.Resource, side int) (*image.NRGBA, error) {
	picture, err := u.open(ctx, owner)
	if err != nil {
		return nil, err
	}
	pixels, err := decodeWithin(ctx, picture, side)
	if err != nil {
		return nil, err
	}
	for at := 0; at < len(pixels.Pix) && !u.hasAlpha; at += 4 {
		pixel := pixels.Pix[at : at+4]
		// On a solid surface, alpha holds something else or nothing.
		pixel[3] = 0xFF
		if u.isNormals {
			// The game stores only red and green. Green points up, as in glTF, though the bitangent points down.
			x, y := float64(pixel[0])/127.5-1, float64(pixel[1])/127.5-1
			pixel[2] = byte(128 + 127.5*math.Sqrt(max(0, 1-x*x-y*y)))
		}
	}
	return pixels, nil
}

// decodeWithin takes the largest mip that fits and is not damaged. If none is so small, it shrinks the smallest.
func decodeWithin(ctx context.Context, picture *codec.Picture, side int) (pixels *image.NRGBA, err error) {
	for i, size := range picture.Sizes {
		longest := max(size.X, size.Y)
		if longest > side && i < len(picture.Sizes)-1 {
			continue
		}
		pixels, err = picture.Decode(ctx, i)
		if err == nil && longest > side {
			pixels = texture.Shrunk(pixels, image.Pt(max(1, size.X*side/longest), max(1, size.Y*side/longest)))
		}
		if err == nil || ctx.Err() != nil {
			break
		}
	}
	return pixels, err
}
