package picture

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/memory"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/texture"
)

// Plan is a picture that has been fitted to the resource that it replaces. Making one encodes nothing.
type Plan struct {
	// Format is what the pixels will be stored as: a texture's format, such as "BC7", or "PNG" or "JPEG".
	Format string
	// Pixels is the new picture at its full size, before it is encoded. It must not be changed.
	Pixels *image.NRGBA
	// KeptAlpha is set if the picture had no alpha, and has been given the old one's, which was not all opaque.
	KeptAlpha bool

	old codec.Resource
	// Either template is set, for a TEXT, or file, for a GFXI.
	template *texture.Template
	file     *imageFile
	// stored and sizes describe the mips. They are empty if there are none to make.
	stored texture.Format
	sizes  []image.Point
	// untouched is the user's own file, if that is the new resource.
	untouched []byte
}

// SizeError refuses a picture only for its size. [NewScaledPlan] accepts it.
type SizeError struct {
	// Size is the picture's, and Nearest is the nearest that would do.
	Size, Nearest image.Point
	fault         *fault.Error
}

func (e *SizeError) Error() string { return e.fault.Error() }

// Unwrap returns the cause and the fix.
func (e *SizeError) Unwrap() error { return e.fault }

// NewPlan fits a picture to a TEXT, whose TEXD is its neighbour, or to a GFXI. If nothing but the picture's size is
// wrong, the error is a [*SizeError].
func NewPlan(ctx context.Context, old codec.Resource, p *Picture) (*Plan, error) {
	plan, err := open(ctx, old)
	if err != nil {
		return nil, err
	}
	if size := p.Pixels.Rect.Size(); plan.nearestSize(size) != size {
		return nil, plan.refuse(size)
	}
	return plan.fill(ctx, p)
}

// NewScaledPlan is [NewPlan] after the picture has been scaled, if it must be, to the nearest size that would do.
func NewScaledPlan(ctx context.Context, old codec.Resource, p *Picture) (*Plan, error) {
	plan, err := open(ctx, old)
	if err != nil {
		return nil, err
	}
	p, err = p.Scale(ctx, plan.nearestSize(p.Pixels.Rect.Size()), plan.alphaIsCoverage())
	if err != nil {
		return nil, err
	}
	return plan.fill(ctx, p)
}

func open(ctx context.Context, old codec.Resource) (plan *Plan, err error) {
	plan = &Plan{old: old}
	switch old.Type {
	case "TEXT":
		plan.template, err = texture.NewTemplate(old)
	case "GFXI":
		plan.file, err = openImageFile(ctx, old)
	default:
		err = fault.New(fault.ErrUsage, "Choose a TEXT or a GFXI. A TEXD is replaced together with its TEXT.",
			"a picture cannot replace a %s", old.Type)
	}
	return plan, err
}

func (plan *Plan) nearestSize(size image.Point) image.Point {
	if plan.file != nil {
		return plan.file.size
	}
	return plan.template.NearestSize(size)
}

func (plan *Plan) refuse(size image.Point) error {
	var rule string
	switch {
	case plan.file != nil:
		rule = "a GFXI must keep its size"
	case !plan.template.Resizable():
		rule = "Packice can change a texture's size only in Hitman 3"
	case max(size.X, size.Y) > texture.MaxSide:
		rule = fmt.Sprintf("a texture's sides can be at most %d", texture.MaxSide)
	default:
		rule = "a texture's sides must be powers of two"
	}
	nearest := plan.nearestSize(size)
	fix := fmt.Sprintf("Scale it to %d × %d.", nearest.X, nearest.Y)
	return &SizeError{size, nearest, fault.New(fault.ErrUsage, fix,
		"the picture is %d × %d, and %s", size.X, size.Y, rule)}
}

// alphaIsCoverage reports whether alpha is known to say how clear a pixel is. In most textures it is other data.
func (plan *Plan) alphaIsCoverage() bool {
	return plan.file != nil || plan.template.Format.Name == texture.BC1.Name
}

func (plan *Plan) fill(ctx context.Context, p *Picture) (*Plan, error) {
	plan.Pixels = p.Pixels
	// The mips, a copy with the old alpha, the encoded pixels and the resources come to about four times the picture.
	if err := memory.Need(4*int64(len(p.Pixels.Pix)), "the new picture"); err != nil {
		return nil, err
	}
	switch {
	case plan.template != nil:
		plan.stored, plan.sizes = plan.template.Format, plan.template.MipSizes(p.Pixels.Rect.Size())
		plan.Format = plan.stored.Name
	case plan.file.isLike(p.file):
		plan.Format, plan.untouched = plan.file.format(), p.file
		return plan, nil
	case plan.file.dds != nil:
		plan.Format, plan.stored, plan.sizes = plan.file.format(), plan.file.dds.Format, plan.file.dds.Sizes
	default:
		plan.Format = plan.file.format()
	}
	if !p.HasAlpha && (plan.stored.HasAlpha() || plan.Format == kindPNG) {
		if err := plan.keepAlpha(ctx); err != nil {
			return nil, err
		}
	}
	return plan, nil
}

func (plan *Plan) keepAlpha(ctx context.Context) error {
	shown, err := show(ctx, plan.old)
	if err != nil {
		return err
	}
	// The smallest mip that is large enough is the quickest to decode, and most often needs no scaling.
	size, level := plan.Pixels.Rect.Size(), 0
	for i, each := range shown.Sizes {
		if each.X >= size.X && each.Y >= size.Y {
			level = i
		}
	}
	old, err := shown.Decode(ctx, level)
	if err != nil || old.Opaque() {
		return err
	}
	plan.Pixels = &image.NRGBA{Pix: slices.Clone(plan.Pixels.Pix), Stride: plan.Pixels.Stride, Rect: plan.Pixels.Rect}
	plan.KeptAlpha = true
	return copyAlpha(ctx, plan.Pixels, old)
}

// show reads a resource as the viewer and `extract --convert` do.
func show(ctx context.Context, r codec.Resource) (*codec.Picture, error) {
	head, err := r.Head(16)
	if err != nil {
		return nil, err
	}
	for _, each := range []codec.Codec{texture.TGACodec, texture.Codec, texture.FileCodec} {
		if each.Matches(r, head) {
			contents, err := each.Read(ctx, r)
			return contents.Picture, err
		}
	}
	return nil, codec.Unreadable("it holds no picture that Packice knows")
}

// Unchanged reports whether a picture file has exactly the pixels of a resource's picture, however it has been saved
// since it was extracted. Building it could then only lose quality. If the file has no alpha, a texture's alpha is not
// compared, since a build would keep it. The result is false if either picture cannot be read.
func Unchanged(ctx context.Context, old *codec.Picture, file []byte) bool {
	p, err := Read(ctx, file)
	if err != nil || old.Sizes[0] != p.Pixels.Rect.Size() {
		return false
	}
	pixels, err := old.Decode(ctx, 0)
	if err != nil {
		return false
	}
	if !p.HasAlpha && old.AlphaIsData {
		makeOpaque(pixels.Pix)
	}
	return bytes.Equal(pixels.Pix, p.Pixels.Pix)
}

// ForFramework gives the .texture.tga and its side file, for a plan that replaces a TEXT. A framework mod carries a
// GFXI as the resource itself, which [Plan.Finish] makes.
func (plan *Plan) ForFramework() (texture.FrameworkFile, error) {
	if plan.template == nil {
		return texture.FrameworkFile{}, fault.New(fault.ErrUsage, "Put the resource itself in the mod.",
			"a GFXI has no .texture.tga")
	}
	return plan.template.ForFramework(plan.Pixels)
}
