// Package texture reads pictures: TEXT with its TEXD, the image files that a GFXI holds, and mods' TGA files.
// It also writes a TEXT and its TEXD around pixels that have been encoded.
package texture

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"strings"

	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/hexdump"
	"github.com/packice/packice/core/words"
)

// Codec shows a TEXT. It leaves a stand-in to [TGACodec], whose reason is the one to give if that cannot be read.
var Codec = codec.Codec{
	Matches: func(r codec.Resource, _ []byte) bool { return r.Type == "TEXT" && r.StandIn == "" },
	Read:    readTexture,
}

// MipsCodec says where a TEXD's picture is to be seen.
var MipsCodec = codec.Codec{Matches: codec.OfTypes("TEXD"), Read: readMips}

func readMips(_ context.Context, r codec.Resource) (codec.Contents, error) {
	contents, err := hexdump.Read(r)
	contents.Note = strings.TrimSpace("A TEXD has only the pixels of a texture. " +
		"To see it, choose the TEXT that refers to it. " + contents.Note)
	return contents, err
}

func readTexture(_ context.Context, r codec.Resource) (codec.Contents, error) {
	data, err := r.Bytes()
	if err != nil {
		return codec.Contents{}, err
	}
	h, err := readHeader(data, r.FirstLight())
	if err != nil {
		return codec.Contents{}, err
	}
	own := h.ownMips(data)
	texd, why := h.findTEXD(r)
	largest := 0
	if why != "" {
		largest = h.first
	}
	var sizes []image.Point
	for level := largest; level < h.first+len(own); level++ {
		sizes = append(sizes, h.shownSize(level))
	}
	if len(sizes) == 0 {
		return codec.Contents{}, codec.Unreadable("it has no complete mip")
	}
	unpack := func(level int) (pixels []byte, missing int, err error) {
		if level < h.first {
			return h.largeMip(texd, level)
		}
		return own[level-h.first].unpack(h.mipLength(level))
	}
	picture := &codec.Picture{Sizes: sizes, AlphaIsData: true}
	picture.Decode = func(ctx context.Context, size int) (*image.NRGBA, error) {
		pixels, _, err := unpack(largest + size)
		if err != nil {
			return nil, err
		}
		return h.decode(ctx, pixels, largest+size)
	}
	picture.Flaw = func() string {
		// A mip that cannot be unpacked at all is reported by Decode.
		if _, missing, _ := unpack(largest); missing > 0 {
			return "Its largest mip is " + words.Count(missing, "byte") + " short. The rest is filled with zeros."
		}
		return ""
	}
	contents := contentsOf(picture, h.sizes[0], h.format.Name)
	var notes []string
	if h.faces == cubeFaces {
		notes = append(notes, cubeNote)
	}
	if size := h.sizes[largest]; largest > 0 {
		notes = append(notes, fmt.Sprintf("The largest size available is %d × %d, because %s.", size.X, size.Y, why))
	}
	contents.Note = strings.Join(notes, " ")
	return contents, nil
}

// findTEXD says why not, if there is none to take the large mips from.
func (h *header) findTEXD(r codec.Resource) (texd codec.Resource, whyNot string) {
	texd, found := r.Referred(0)
	switch {
	case r.References.Len() == 0:
		return texd, codec.NoReferences
	case !found:
		return texd, "the rest is in a TEXD that is not open or does not load"
	case !h.fits(texd.Size):
		return texd, "its TEXD, " + texd.ID.String() + ", was made for another copy of it"
	}
	return texd, ""
}

// MisfitsTEXD reports whether a TEXT takes its large mips from a TEXD that is not the one that its header describes.
// It is false if either cannot be read.
func MisfitsTEXD(r codec.Resource) bool {
	data, err := r.Bytes()
	if err != nil || r.StandIn != "" {
		return false
	}
	h, err := readHeader(data, r.FirstLight())
	texd, found := r.Referred(0)
	return err == nil && found && texd.Type == "TEXD" && texd.StandIn == "" && !h.fits(texd.Size)
}

func contentsOf(picture *codec.Picture, size image.Point, format string) codec.Contents {
	asPNG := func(ctx context.Context, out io.Writer) error {
		pixels, err := picture.Decode(ctx, 0)
		if err != nil {
			return err
		}
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(out, pixels)
	}
	return codec.Contents{
		View: codec.View{
			Kind: codec.Image, Width: size.X, Height: size.Y, Format: format,
			Summary: fmt.Sprintf("%d × %d, %s", size.X, size.Y, format),
		},
		Picture: picture,
		Files:   []codec.File{{Suffix: ".png", Label: "PNG", Write: asPNG}},
	}
}
