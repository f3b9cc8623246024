// Package picture reads a user's picture, and makes a texture or a GFXI of it.
//
// [Read] decodes the file. [NewPlan] fits it to the resource that it replaces, or says why it cannot.
// [Plan.Strips] gives the pixels to encode, and [Plan.Finish] makes the resources of the result. [Plan.Build] does
// both on every core. The block encoders are not linked in: the caller brings them.
package picture

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/memory"
	"github.com/packice/packice/core/internal/format/texture"
)

// MaxSize is the largest file that is read. An uncompressed DDS of 8192 × 8192 with its mips fits.
const MaxSize = 384 << 20

// Picture is a decoded picture. Its pixels are shared with plans, and must not be changed.
type Picture struct {
	// Pixels starts at 0, 0, and has no gaps between its rows.
	Pixels *image.NRGBA
	// HasAlpha is set if the file has an alpha channel, even one that is opaque everywhere.
	HasAlpha bool
	// file is what Pixels was decoded from. It is nil if they have since been scaled or turned.
	file []byte
}

// The kinds of file that have a signature.
const (
	kindPNG  = "PNG"
	kindJPEG = "JPEG"
	kindDDS  = "DDS"
)

func kindOf(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		return kindPNG
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		return kindJPEG
	case texture.IsDDS(data):
		return kindDDS
	}
	return ""
}

const saveAgain = "Open it in a picture editor, and save it as a PNG."

// Read decodes a PNG, JPEG, TGA or DDS, whatever the file is called. Of a DDS it takes the largest mip.
// The caller adds the file's name to an error, with [fault.In].
func Read(ctx context.Context, data []byte) (*Picture, error) {
	if len(data) > MaxSize {
		return nil, fault.New(fault.ErrUnsupported, saveAgain, "the picture is larger than %d MiB", MaxSize>>20)
	}
	switch kindOf(data) {
	case kindPNG:
		return readStandard(ctx, data, kindPNG, png.DecodeConfig, png.Decode)
	case kindJPEG:
		p, err := readStandard(ctx, data, kindJPEG, jpeg.DecodeConfig, jpeg.Decode)
		if err != nil {
			return nil, err
		}
		return p.upright(orientation(data)), nil
	case kindDDS:
		return readDDS(ctx, data)
	}
	if header, isTGA := texture.ReadTGAHeader(data); isTGA {
		return readTGA(ctx, data, header)
	}
	if len(data) == 0 {
		return nil, fault.New(fault.ErrFormat, "Save the picture again.", "the file is empty")
	}
	return nil, fault.New(fault.ErrFormat, saveAgain, "it is not a PNG, JPEG, TGA or DDS picture")
}

// checkSize is asked before any pixel is decoded.
func checkSize(size image.Point, bytesPerPixel int64) error {
	switch {
	case size.X <= 0 || size.Y <= 0:
		return fault.New(fault.ErrDamaged, "Save the picture again.", "the picture has no pixels")
	case size.X > texture.MaxPixels/size.Y:
		return fault.New(fault.ErrUnsupported, "Scale it down in a picture editor.",
			"the picture is %d × %d, which is over the limit of %d × %[3]d pixels", size.X, size.Y, texture.MaxSide)
	}
	return memory.Need(bytesPerPixel*int64(size.X*size.Y), "the picture")
}

func readStandard(
	ctx context.Context, data []byte, kind string,
	measure func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error),
) (*Picture, error) {
	config, err := measure(bytes.NewReader(data))
	if err != nil {
		return nil, undecodable(kind, err)
	}
	// The worst cases are a PNG of 16 bits and a progressive JPEG.
	if err := checkSize(image.Pt(config.Width, config.Height), 20); err != nil {
		return nil, err
	}
	decoded, err := decode(cancellable{ctx, bytes.NewReader(data)})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err != nil {
		return nil, undecodable(kind, err)
	}
	return &Picture{Pixels: texture.Straight(decoded), HasAlpha: hasAlpha(decoded), file: data}, nil
}

// cancellable stops a decoder that takes no context.
type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(into []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(into)
}

func undecodable(kind string, err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return fault.New(fault.ErrDamaged, "Save or download it again.", "the %s picture is cut short", kind)
	case errors.As(err, new(jpeg.UnsupportedError)), errors.As(err, new(png.UnsupportedError)):
		return fault.New(fault.ErrUnsupported, saveAgain,
			"it is a kind of %s that Packice does not read (%v)", kind, err)
	}
	return fault.New(fault.ErrDamaged, "Save or download it again.", "the %s picture is damaged (%v)", kind, err)
}

// hasAlpha relies on the standard decoders, which use their straight types only for files that have alpha.
func hasAlpha(decoded image.Image) bool {
	switch pixels := decoded.(type) {
	case *image.NRGBA, *image.NRGBA64:
		return true
	case *image.Paletted:
		return slices.ContainsFunc(pixels.Palette, func(c color.Color) bool {
			_, straight := c.(color.NRGBA)
			return straight
		})
	}
	return false
}

func readDDS(ctx context.Context, data []byte) (*Picture, error) {
	d, err := texture.OpenDDS(data)
	if err != nil {
		return nil, fault.New(fault.ErrDamaged, saveAgain, "%s", fault.In("", err).Cause)
	}
	if d.Layered {
		return nil, fault.New(fault.ErrUnsupported, "Save one face or layer of it as a PNG.",
			"the DDS holds a cube map, a volume or several pictures")
	}
	if err := checkSize(d.Sizes[0], 4); err != nil {
		return nil, err
	}
	pixels, err := d.Format.Decode(ctx, d.Mips[0], d.Sizes[0])
	if err != nil {
		return nil, err
	}
	// BC1 is what programs choose for a picture without alpha, so only a clear pixel shows that it has any.
	withAlpha := d.Format.HasAlpha() && (d.Format.Name != texture.BC1.Name || !pixels.Opaque())
	return &Picture{Pixels: pixels, HasAlpha: withAlpha, file: data}, nil
}

func readTGA(ctx context.Context, data []byte, header texture.TGAHeader) (*Picture, error) {
	if err := checkSize(header.Size, 4); err != nil {
		return nil, err
	}
	pixels, err := texture.DecodeTGA(ctx, data)
	if err != nil {
		return nil, err
	}
	// Some programs pad each pixel with a zero, which must not make the whole picture clear.
	padded := header.HasAlpha && !header.AlphaIsDeclared
	for i := 3; padded && i < len(pixels.Pix); i += 4 {
		padded = pixels.Pix[i] == 0
	}
	if padded {
		makeOpaque(pixels.Pix)
	}
	return &Picture{Pixels: pixels, HasAlpha: header.HasAlpha && !padded, file: data}, nil
}

func makeOpaque(rgba []byte) {
	for i := 3; i < len(rgba); i += 4 {
		rgba[i] = 255
	}
}
