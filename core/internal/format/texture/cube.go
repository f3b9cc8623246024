package texture

import (
	"context"
	"image"
)

// A cube map's mip holds six faces, one after another. They are shown as one picture, in two rows of three.
const (
	cubeFaces, cubeColumns = 6, 3

	cubeNote = "This is a cube map. Its six faces are shown in two rows, in the order that they are stored."
)

// shownSize is that of the picture that a mip is shown as.
func (h *header) shownSize(level int) image.Point {
	size := h.sizes[level]
	if h.faces == cubeFaces {
		return image.Pt(size.X*cubeColumns, size.Y*cubeFaces/cubeColumns)
	}
	return size
}

// decode turns all the faces of a mip into one picture.
func (h *header) decode(ctx context.Context, pixels []byte, level int) (*image.NRGBA, error) {
	size := h.sizes[level]
	if h.faces == 1 {
		return h.format.Decode(ctx, pixels, size)
	}
	all := image.NewNRGBA(image.Rectangle{Max: h.shownSize(level)})
	for i := range h.faces {
		face, err := h.format.Decode(ctx, pixels[i*h.format.Length(size):], size)
		if err != nil {
			return nil, err
		}
		// Rows are copied as they are, since drawing would lose the colour of pixels whose alpha is low.
		left, top := i%cubeColumns*size.X, i/cubeColumns*size.Y
		for y := range size.Y {
			copy(all.Pix[all.PixOffset(left, top+y):], face.Pix[y*face.Stride:][:face.Stride])
		}
	}
	return all, nil
}
