package texture

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/packice/packice/core/internal/format/codec"
)

// FileCodec shows any resource that is an ordinary image file. It knows only formats that cannot carry a script.
var FileCodec = codec.Codec{Matches: isImageFile, Read: readImageFile}

type fileFormat struct {
	name, signature string
	// trailer is missing from a file that is cut short.
	trailer string
	measure func(io.Reader) (image.Config, error)
	decode  func(io.Reader) (image.Image, error)
}

var fileFormats = []fileFormat{
	{"PNG", "\x89PNG\r\n", "IEND", png.DecodeConfig, png.Decode},
	{"JPEG", "\xff\xd8\xff", "\xff\xd9", jpeg.DecodeConfig, jpeg.Decode},
	{"GIF", "GIF87a", ";", gif.DecodeConfig, gif.Decode},
	{"GIF", "GIF89a", ";", gif.DecodeConfig, gif.Decode},
}

func fileFormatOf(head []byte) (fileFormat, bool) {
	for _, f := range fileFormats {
		if bytes.HasPrefix(head, []byte(f.signature)) {
			return f, true
		}
	}
	return fileFormat{}, false
}

func isImageFile(_ codec.Resource, head []byte) bool {
	_, known := fileFormatOf(head)
	return known || IsDDS(head)
}

func readImageFile(_ context.Context, r codec.Resource) (codec.Contents, error) {
	data, err := r.Bytes()
	if err != nil {
		return codec.Contents{}, err
	}
	f, known := fileFormatOf(data)
	if !known {
		return readDDS(data)
	}
	config, err := f.measure(bytes.NewReader(data))
	if err == nil && bytes.LastIndex(data, []byte(f.trailer)) < 0 {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return codec.Contents{}, f.damaged(err)
	}
	size := image.Pt(config.Width, config.Height)
	decode := func(context.Context, int) (*image.NRGBA, error) {
		decoded, err := f.decode(bytes.NewReader(data))
		if err != nil {
			return nil, f.damaged(err)
		}
		return Straight(decoded), nil
	}
	return contentsOf(&codec.Picture{Sizes: []image.Point{size}, Decode: decode, Encoded: true}, size, f.name),
		checkSize(size)
}

func (f fileFormat) damaged(err error) error {
	return codec.Unreadable("it is a %s picture that is incomplete or damaged (%v)", f.name, err)
}

// Straight gives any decoded picture eight bits a channel and straight alpha. It keeps the colour of clear pixels,
// which drawing would lose.
func Straight(decoded image.Image) *image.NRGBA {
	if pixels, is := decoded.(*image.NRGBA); is {
		return pixels
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	switch from := decoded.(type) {
	case *image.NRGBA64:
		for i := range pixels.Pix {
			pixels.Pix[i] = from.Pix[i/pixels.Stride*from.Stride+i%pixels.Stride*2]
		}
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, each := range from.Palette {
			palette[i], _ = color.NRGBAModel.Convert(each).(color.NRGBA)
		}
		for y := range pixels.Rect.Dy() {
			for x, index := range from.Pix[y*from.Stride:][:pixels.Rect.Dx()] {
				pixels.SetNRGBA(x, y, palette[index])
			}
		}
	default:
		// The decoders' other types are opaque, so premultiplied pixels are the same, and draw is far faster at those.
		draw.Draw((*image.RGBA)(pixels), pixels.Rect, decoded, decoded.Bounds().Min, draw.Src)
	}
	return pixels
}
