package codec_test

import (
	"bytes"
	"context"
	"image"
	"testing"

	"github.com/packice/packice/core/internal/format/codec"
)

func plainPicture(shade byte, sides ...int) *codec.Picture {
	p := &codec.Picture{}
	for _, side := range sides {
		p.Sizes = append(p.Sizes, image.Pt(side, side))
	}
	p.Decode = func(_ context.Context, i int) (*image.NRGBA, error) {
		pixels := image.NewNRGBA(image.Rectangle{Max: p.Sizes[i]})
		pixels.Pix = bytes.Repeat([]byte{shade}, len(pixels.Pix))
		return pixels, nil
	}
	return p
}

func TestPicturesAreComparedAtASizeThatBothHave(t *testing.T) {
	whole := plainPicture(0, 512, 256, 128, 64)
	for name, c := range map[string]struct {
		other    *codec.Picture
		changes  int
		compared bool
	}{
		"repainted, with only its small mips": {plainPicture(200, 64), 1, true},
		"the same, with only its small mips":  {plainPicture(0, 64), 0, true},
		"no size in common":                   {plainPicture(200, 32), 0, false},
	} {
		for _, pair := range [][2]*codec.Picture{{whole, c.other}, {c.other, whole}} {
			changes, compared := pair[0].ChangesFrom(t.Context(), pair[1])
			if len(changes) != c.changes || compared != c.compared {
				t.Errorf("%s: the changes are %v, and compared is %t", name, changes, compared)
			}
		}
	}
}
