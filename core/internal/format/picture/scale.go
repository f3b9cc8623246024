package picture

import (
	"context"
	"image"
	"slices"

	"golang.org/x/image/draw"

	"github.com/packice/packice/core/internal/base/parallel"
)

// Scale gives the picture another size.
//
// If alphaIsCoverage is true, alpha says how clear a pixel is, and the colour of clear pixels is kept from bleeding
// into the rest. Otherwise colour and alpha are scaled separately, because a texture's alpha is often data such as
// roughness, and then the colour under an alpha of 0 matters.
func (p *Picture) Scale(ctx context.Context, size image.Point, alphaIsCoverage bool) (*Picture, error) {
	if size == p.Pixels.Rect.Size() {
		return p, nil
	}
	if err := checkSize(size, 16); err != nil {
		return nil, err
	}
	if alphaIsCoverage && p.HasAlpha {
		premultiplied := image.NewRGBA(p.Pixels.Rect)
		draw.Draw(premultiplied, premultiplied.Rect, p.Pixels, image.Point{}, draw.Src)
		scaled, err := resample(ctx, premultiplied, size)
		if err != nil {
			return nil, err
		}
		pixels := image.NewNRGBA(scaled.Rect)
		draw.Draw(pixels, pixels.Rect, scaled, image.Point{}, draw.Src)
		return &Picture{Pixels: pixels, HasAlpha: true}, nil
	}
	colour := &image.RGBA{Pix: slices.Clone(p.Pixels.Pix), Stride: p.Pixels.Stride, Rect: p.Pixels.Rect}
	makeOpaque(colour.Pix)
	scaled, err := resample(ctx, colour, size)
	if err != nil {
		return nil, err
	}
	pixels := (*image.NRGBA)(scaled)
	if p.HasAlpha {
		err = copyAlpha(ctx, pixels, p.Pixels)
	}
	return &Picture{Pixels: pixels, HasAlpha: p.HasAlpha}, err
}

// copyAlpha gives one picture the alpha of another, which may have a different size.
func copyAlpha(ctx context.Context, to, from *image.NRGBA) error {
	if from.Opaque() {
		makeOpaque(to.Pix)
		return nil
	}
	// The scaler expects premultiplied pixels, and these are not. That can only spoil the colours, and only the alpha
	// of the result is used.
	scaled, err := resample(ctx, (*image.RGBA)(from), to.Rect.Size())
	if err != nil {
		return err
	}
	for i := 3; i < len(to.Pix); i += 4 {
		to.Pix[i] = scaled.Pix[i]
	}
	return nil
}

// resample scales one way and then the other, a band at a time. Given a whole picture, the scaler would take 32 bytes
// for each pixel, and could not be cancelled.
func resample(ctx context.Context, from *image.RGBA, size image.Point) (*image.RGBA, error) {
	old := from.Rect.Size()
	// The order is the one that makes the picture in between smaller.
	between := image.Pt(size.X, old.Y)
	if old.X*size.Y < size.X*old.Y {
		between = image.Pt(old.X, size.Y)
	}
	halfway, err := stretch(ctx, from, between)
	if err != nil {
		return nil, err
	}
	return stretch(ctx, halfway, size)
}

// stretch changes either the width or the height.
func stretch(ctx context.Context, from *image.RGBA, size image.Point) (*image.RGBA, error) {
	const thickness = 64
	if size == from.Rect.Size() {
		return from, nil
	}
	to := image.NewRGBA(image.Rectangle{Max: size})
	longest := max(size.X, size.Y, from.Rect.Dx(), from.Rect.Dy())
	first, step, length := image.Rect(0, 0, longest, thickness), image.Pt(0, thickness), size.Y
	if size.Y != from.Rect.Dy() {
		first, step, length = image.Rect(0, 0, thickness, longest), image.Pt(thickness, 0), size.X
	}
	return to, parallel.Each(ctx, (length+thickness-1)/thickness, nil, func(i int) error {
		band := first.Add(step.Mul(i))
		draw.CatmullRom.Scale(to, band.Intersect(to.Rect), from, band.Intersect(from.Rect), draw.Src, nil)
		return nil
	})
}
