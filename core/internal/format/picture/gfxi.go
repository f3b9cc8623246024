package picture

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"image/png"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/texture"
)

const jpegQuality = 95

// imageFile is the file that a GFXI holds. The new one has the same kind and size.
type imageFile struct {
	kind string
	size image.Point
	// dds is set for that kind. The new file has its header, and so its format and its number of mips.
	dds *texture.DDS
}

func openImageFile(ctx context.Context, old codec.Resource) (*imageFile, error) {
	data, err := old.Bytes()
	if err != nil {
		return nil, err
	}
	f := &imageFile{kind: kindOf(data)}
	if f.kind == kindDDS {
		f.dds, err = texture.OpenDDS(data)
		if err != nil {
			return nil, err
		}
	}
	if f.kind == "" || f.dds != nil && f.dds.Layered {
		return nil, fault.New(fault.ErrUnsupported, "Replace the whole resource with a file of the kind that it holds.",
			"the GFXI holds no PNG, JPEG or flat DDS")
	}
	shown, err := show(ctx, old)
	if err != nil {
		return nil, err
	}
	f.size = shown.Sizes[0]
	return f, nil
}

func (f *imageFile) format() string {
	if f.dds != nil {
		return f.dds.Format.Name
	}
	return f.kind
}

// isLike reports whether a file of the right size can take this one's place as it is.
func (f *imageFile) isLike(file []byte) bool {
	if kindOf(file) != f.kind || f.dds == nil {
		return kindOf(file) == f.kind
	}
	other, err := texture.OpenDDS(file)
	return err == nil && other.Format.Name == f.dds.Format.Name && other.Extended() == f.dds.Extended() &&
		len(other.Mips) == len(other.Sizes) && len(other.Mips) >= len(f.dds.Mips)
}

// write needs the encoded mips only for a DDS.
func (f *imageFile) write(pixels *image.NRGBA, encoded []byte) ([]byte, error) {
	var out bytes.Buffer
	var err error
	switch f.kind {
	case kindDDS:
		return f.dds.Write(encoded)
	case kindJPEG:
		// A JPEG has no alpha, so what is clear comes out black.
		err = jpeg.Encode(&out, pixels, &jpeg.Options{Quality: jpegQuality})
	default:
		err = png.Encode(&out, pixels)
	}
	return out.Bytes(), err
}
