package texture

import (
	"image"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/codec"
)

// FrameworkFile is a texture as a Simple Mod Framework mod carries it.
type FrameworkFile struct {
	// Name ends in .texture.tga. The side file's name has .meta after that.
	Name      string
	TGA, Meta []byte
}

// ForFramework gives the files from which the framework makes the new texture. It encodes the mips itself.
func (t *Template) ForFramework(pixels *image.NRGBA) (FrameworkFile, error) {
	const fix = "Save the change as patches."
	switch {
	case !t.Resizable():
		return FrameworkFile{}, fault.New(fault.ErrUnsupported, fix,
			"Simple Mod Framework makes only Hitman 3's textures")
	case len(t.head) > t.h.size:
		return FrameworkFile{}, fault.New(fault.ErrUnsupported, fix,
			"the texture has an atlas, which Simple Mod Framework would leave out")
	}
	name := t.old.ID.String()
	if t.hasTEXD(pixels.Rect.Size()) {
		name += "~" + t.texd.String()
	}
	var lz4 byte
	if t.usesLZ4() {
		lz4 = 1
	}
	first := byte(t.firstMip(pixels.Rect.Size()))
	meta := codec.Put(nil, uint16(t.Kind), uint16(0), t.flags(), uint16(Draft{Format: t.Format}.code()),
		[]byte{lz4, first, first, 0, 0, 0})
	return FrameworkFile{name + ".texture.tga", encodeTGA(pixels, t.Format.Name == A8.Name), meta}, nil
}
