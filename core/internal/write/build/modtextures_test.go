package build_test

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"slices"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/format/texture"
	"github.com/packice/packice/core/internal/game/edit"
)

func TestATextureIsSavedAsThePictureThatItWasMadeFrom(t *testing.T) {
	const side = 256
	draft := texture.Draft{Layout: texture.Hitman3, Format: texture.BC3, Size: image.Pt(side, side), First: 1}
	for each := side; each > 0; each /= 2 {
		draft.Mips = append(draft.Mips, make([]byte, draft.Format.Length(image.Pt(each, each))))
	}
	text, texd := draft.Write()
	mips := rpkg.Reference{ID: 0xB1, Flag: 0x9F}
	files := hitman()
	files["Runtime/chunk0patch1.rpkg"] = must(rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic, Patch: true},
		resourceOf(0xB0, "TEXT", text, mips), resourceOf(0xB1, "TEXD", texd)))

	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range pixels.Pix {
		pixels.Pix[i] = byte(i * 7)
	}
	var picture bytes.Buffer
	must(0, png.Encode(&picture, pixels))
	var w workshop
	large := w.bringing(resourceOf(0xB1, "TEXD", append([]byte{texd[0] + 1}, texd[1:]...)))
	small := w.bringing(resourceOf(0xB0, "TEXT", text, mips))
	raw := contentOf(t, must(w.modOf(t, files.openWhole(t), "Wren.Mod", large, small)))
	equal(t, "files without a picture", len(raw), 4)

	small.Source.Picture = "new.png"
	w.store.Put(small.Source.Batch, edit.Batch{
		Files: filetree.New(filetree.Bytes("file", text), filetree.Bytes("new.png", picture.Bytes())),
	})
	o := must(w.modOf(t, files.openWhole(t), "Wren.Mod", large, small))
	const name = "chunk0/00000000000000B0~00000000000000B1.texture.tga"
	equal(t, "files", slices.Sorted(maps.Keys(contentOf(t, o))), []string{name, name + ".meta"})
	equal(t, "findings", len(o.Findings), 0)
	equal(t, "pixels", must(texture.DecodeTGA(t.Context(), runtime{}.with(t, o)["content/"+name])).Pix, pixels.Pix)
}
