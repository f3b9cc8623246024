package picture

import (
	"context"
	"image"
	"slices"

	"github.com/packice/packice/core/internal/base/parallel"
	"github.com/packice/packice/core/internal/format/texture"
)

// stripPixels is about a fiftieth of a second's work for the slowest encoder.
const stripPixels = 1 << 16

// Strip is some whole rows of one mip, which can be encoded without the rest.
type Strip struct {
	RGBA  []byte
	Width int
}

// Encoder turns a strip into blocks. The one to pass is bcn.Encode.
type Encoder func(format string, rgba []byte, width int) ([]byte, error)

// Strips makes the mips, and cuts them into work for an [Encoder] of the plan's Format. There is none if the format
// is not in blocks.
func (plan *Plan) Strips(ctx context.Context) (strips []Strip, err error) {
	if !plan.stored.InBlocks() {
		return nil, nil
	}
	mips, err := plan.mips(ctx)
	for _, mip := range mips {
		width := mip.Rect.Dx()
		for rows := range slices.Chunk(mip.Pix, max(4, stripPixels/width&^3)*mip.Stride) {
			strips = append(strips, Strip{rows, width})
		}
	}
	return strips, err
}

func (plan *Plan) mips(ctx context.Context) ([]*image.NRGBA, error) {
	mips, mean := []*image.NRGBA{plan.Pixels}, plan.average()
	for len(mips) < len(plan.sizes) {
		next, err := halve(ctx, mips[len(mips)-1], mean)
		if err != nil {
			return nil, err
		}
		mips = append(mips, next)
	}
	return mips, nil
}

func (plan *Plan) average() average {
	kind := texture.Colour
	if plan.template != nil {
		kind = plan.template.Kind
	}
	switch plan.Format {
	case texture.BC5.Name, texture.RG8.Name:
		if kind == texture.Normals {
			return averageFlatNormals
		}
		return averageData
	// Half floats are linear already.
	case texture.BC4.Name, texture.A8.Name, texture.RGBA16F.Name:
		return averageData
	}
	switch {
	case kind == texture.Normals:
		return averageNormals
	case kind != texture.Colour && kind != texture.Billboard:
		return averageData
	case plan.alphaIsCoverage():
		return sRGB().averageVisible
	}
	return sRGB().averageColour
}

// Finish makes the new resources: a GFXI, a TEXT, or a TEXT and then its TEXD. blocks is what the encoder made of
// all the strips, joined in their order. It is empty if there were none.
func (plan *Plan) Finish(ctx context.Context, blocks []byte) ([]texture.Part, error) {
	encoded := blocks
	if len(plan.sizes) > 0 && !plan.stored.InBlocks() {
		mips, err := plan.mips(ctx)
		if err != nil {
			return nil, err
		}
		for _, mip := range mips {
			encoded = plan.stored.AppendPixels(slices.Grow(encoded, plan.stored.Length(mip.Rect.Size())), mip.Pix)
		}
	}
	if plan.template != nil {
		return plan.template.Write(ctx, plan.sizes[0], encoded)
	}
	data := plan.untouched
	if data == nil {
		var err error
		data, err = plan.file.write(plan.Pixels, encoded)
		if err != nil {
			return nil, err
		}
	}
	return []texture.Part{{ID: plan.old.ID, Type: plan.old.Type, Data: data}}, nil
}

// Build encodes the strips on every core, and finishes. progress counts strips, and may be nil.
func (plan *Plan) Build(ctx context.Context, encode Encoder, progress func(done, total int64)) ([]texture.Part, error) {
	strips, err := plan.Strips(ctx)
	if err != nil {
		return nil, err
	}
	blocks := make([][]byte, len(strips))
	err = parallel.Each(ctx, len(strips), progress, func(i int) (err error) {
		blocks[i], err = encode(plan.Format, strips[i].RGBA, strips[i].Width)
		return err
	})
	if err != nil {
		return nil, err
	}
	return plan.Finish(ctx, slices.Concat(blocks...))
}
