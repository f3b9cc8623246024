package texture

import (
	"bytes"
	"image"
	"testing"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/format/codec"
)

// pixelsFor repeats a pattern to fill mips of these sizes.
func pixelsFor(format Format, sizes []image.Point, pattern []byte) []byte {
	length := 0
	for _, size := range sizes {
		length += format.Length(size)
	}
	pattern = append(bytes.Clone(pattern), 1)
	return bytes.Repeat(pattern, length/len(pattern)+1)[:length]
}

// Whatever is accepted as the old texture, the one that is written in its place gives back the new pixels.
func FuzzWrittenTexture(f *testing.F) {
	for _, layout := range []Layout{Hitman2016, Hitman2, Hitman3} {
		text, _ := Draft{
			Layout: layout, Format: BC1, Size: image.Pt(8, 4), Mips: [][]byte{make([]byte, 16), make([]byte, 8)},
			First: 1, Compress: layout == Hitman3,
		}.Write()
		f.Add(text, []byte("pixels"), uint8(200), uint8(130))
	}
	f.Fuzz(func(t *testing.T, text, pattern []byte, width, height uint8) {
		old := codec.Of(1, "TEXT", text)
		old.References = rpkg.NewReferences(rpkg.FlagsFirst, rpkg.Reference{ID: 2, Flag: texdFlag})
		template, err := NewTemplate(old)
		if err != nil || template.Size.X*template.Size.Y > 1<<16 {
			return
		}
		size := template.NearestSize(image.Pt(int(width)+1, int(height)+1))
		want := pixelsFor(template.Format, template.MipSizes(size), pattern)
		parts, err := template.Write(t.Context(), size, want)
		if err != nil {
			t.Fatal(err)
		}
		var texd []byte
		if len(parts) > 1 {
			texd = parts[1].Data
		}
		if !bytes.Equal(decodedMips(t, parts[0].Data, texd), want) {
			t.Fatalf("the pixels of %v in %s differ", size, template.Format.Name)
		}
	})
}

// A DDS is written again with other pixels, and what it shows is written as a TGA.
func FuzzWrittenDDSAndTGA(f *testing.F) {
	head := codec.Put([]byte("DDS |\x00\x00\x00\x00\x00\x00\x00"), uint32(3), uint32(2), make([]byte, 64))
	f.Add(codec.Put(bytes.Clone(head), []byte("DXT5"), make([]byte, 56)), []byte("pixels"))
	f.Add(codec.Put(bytes.Clone(head), []byte("DX10"), make([]byte, 40), uint32(98), make([]byte, 32)), []byte("@"))
	f.Fuzz(func(t *testing.T, file, pattern []byte) {
		old, err := OpenDDS(file)
		if err != nil {
			return
		}
		want := pixelsFor(old.Format, old.Sizes, pattern)
		file, err = old.Write(want)
		if err != nil {
			t.Fatal(err)
		}
		again, err := OpenDDS(file)
		if err != nil || !bytes.Equal(bytes.Join(again.Mips, nil), want) {
			t.Fatal("the DDS has other pixels:", err)
		}
		shown, err := again.Format.Decode(t.Context(), again.Mips[0], again.Sizes[0])
		if err != nil {
			t.Fatal(err)
		}
		got, err := DecodeTGA(t.Context(), encodeTGA(shown, false))
		if err != nil || got.Rect != shown.Rect || !bytes.Equal(got.Pix, shown.Pix) {
			t.Fatal("the TGA has other pixels:", err)
		}
	})
}
