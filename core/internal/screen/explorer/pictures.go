package explorer

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// PictureRequest asks for one size of a picture. Channels is rgba, rgb, or the one to show as grey.
type PictureRequest struct {
	Part
	Channels string `json:"channels"`
}

// Pixels describes the call's output: four bytes a pixel or, if Encoded, a file for the browser to decode.
type Pixels struct {
	Size
	Encoded bool `json:"encoded"`
}

// Picture writes a picture to the call's output.
func (s *Session) Picture(ctx context.Context, request PictureRequest) (Pixels, error) {
	o, err := s.openSubject(ctx, request.Subject)
	if err != nil {
		return Pixels{}, err
	}
	return s.writePicture(ctx, o, request.Index, request.Channels)
}

// Thumbnail is [Session.Picture] for a small size, which a TEXT has without its TEXD.
func (s *Session) Thumbnail(ctx context.Context, subject Subject) (Pixels, error) {
	const side = 128
	c, err := s.copyOf(ctx, subject)
	if err != nil {
		return Pixels{}, err
	}
	o, err := c.Open(ctx)
	if err != nil {
		return Pixels{}, err
	}
	if o.Picture == nil {
		return Pixels{}, fault.New(fault.ErrFormat, "Choose it to see why.", "it cannot be shown as a picture")
	}
	sizes := o.Picture.Sizes
	size := slices.IndexFunc(sizes, func(size image.Point) bool { return size.X*size.Y <= 2*side*side })
	if size < 0 {
		size = len(sizes) - 1
	}
	return s.writePicture(ctx, o, size, usualChannels(o.Picture))
}

func usualChannels(p *codec.Picture) string {
	if p.AlphaIsData {
		return "rgb"
	}
	return "rgba"
}

func (s *Session) writePicture(ctx context.Context, o *contents.Opened, size int, channels string) (Pixels, error) {
	pixels := Pixels{Size{o.Picture.Sizes[size].X, o.Picture.Sizes[size].Y}, o.Picture.Encoded && channels == "rgba"}
	if pixels.Encoded {
		return pixels, o.AsItIs("", "").Write(ctx, host.Output(s.host))
	}
	decoded, err := o.Picture.Decode(ctx, size)
	if err != nil {
		return Pixels{}, err
	}
	return WritePixels(s.host, decoded, channels)
}

// WritePixels takes the other channels out of a picture, and writes it to the call's output.
func WritePixels(h host.Host, decoded *image.NRGBA, channels string) (Pixels, error) {
	keepChannels(decoded.Pix, channels)
	_, err := h.WriteAt(decoded.Pix, 0)
	return Pixels{Size: Size{decoded.Rect.Dx(), decoded.Rect.Dy()}}, err
}

func keepChannels(pix []byte, channels string) {
	if channels == "rgba" {
		return
	}
	if channel := strings.Index("rgba", channels); len(channels) == 1 {
		for i := 0; i < len(pix); i += 4 {
			level := pix[i+channel]
			pix[i], pix[i+1], pix[i+2] = level, level, level
		}
	}
	for i := 3; i < len(pix); i += 4 {
		pix[i] = 0xFF
	}
}

// Gallery lists the pictures among a query's rows.
func (s *Session) Gallery(ctx context.Context, request RowsRequest) (RowsPage, error) {
	selection, err := s.selection(ctx, request.Query)
	if err == nil {
		err = s.game.NeedUnconcealed()
	}
	if err != nil {
		return RowsPage{}, err
	}
	page := RowsPage{Rows: []rows.Row{}}
	for position := range selection.Len() {
		c := selection.At(position)
		if c >= s.game.Glacier.Len() {
			continue
		}
		if p, i := s.game.Glacier.Locate(mount.Copy(c)); !slices.Contains(pictureTypes, p.Type(i)) {
			continue
		}
		if page.Total >= request.Start && len(page.Rows) < min(request.Count, maxRowsPerCall) {
			page.Rows = append(page.Rows, selection.Row(position))
		}
		page.Total++
	}
	page.Summary = words.Count(page.Total, "picture")
	return page, nil
}

var pictureTypes = []rpkg.Type{rpkg.TypeOf("TEXT"), rpkg.TypeOf("GFXI")}

// replaceable gives the ID of a copy that a user's picture or sound can replace, or "".
func replaceable(subject Subject, o *contents.Opened) string {
	canBe := o.Kind == codec.Sounds || slices.Contains(pictureTypes, rpkg.TypeOf(o.Type))
	if subject.In != "" && subject.In != inProject || !canBe {
		return ""
	}
	return o.ID.String()
}
