// Package picture shows resources that are ordinary image files. It knows only formats that cannot carry a script.
package picture

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/packice/packice/core/internal/resource/codec"
)

// Codec is the viewer.
var Codec = codec.Codec{Matches: matches, View: view, Export: codec.Copy}

// maxSize bounds what a page is handed to draw.
const maxSize = 8 << 20

type format struct {
	name, signature string
	measure         func(io.Reader) (image.Config, error)
}

var formats = []format{
	{"PNG", "\x89PNG\r\n", png.DecodeConfig},
	{"JPEG", "\xff\xd8\xff", jpeg.DecodeConfig},
	{"GIF", "GIF87a", gif.DecodeConfig},
	{"GIF", "GIF89a", gif.DecodeConfig},
}

func formatOf(head []byte) (format, bool) {
	for _, f := range formats {
		if bytes.HasPrefix(head, []byte(f.signature)) {
			return f, true
		}
	}
	return format{}, false
}

func matches(_ codec.Resource, head []byte) bool {
	_, known := formatOf(head)
	return known
}

func view(_ context.Context, r codec.Resource, _ int) (codec.View, error) {
	if r.Size > maxSize {
		return codec.View{}, fmt.Errorf("it is a picture of over %d MiB", maxSize>>20)
	}
	data, err := r.Open()
	if err != nil {
		return codec.View{}, err
	}
	// A browser charges by the read, and the size comes early.
	buffered := bufio.NewReaderSize(data, 64<<10)
	head, _ := buffered.Peek(8)
	f, known := formatOf(head)
	if !known {
		return codec.View{}, io.ErrUnexpectedEOF
	}
	size, err := f.measure(buffered)
	if err != nil {
		return codec.View{}, fmt.Errorf("it begins like a %s picture, but is not a whole one (%w)", f.name, err)
	}
	return codec.View{Kind: codec.Image, Width: size.Width, Height: size.Height, Format: f.name}, nil
}
