package builder

// This file makes a texture of a picture in several calls, because the block encoders run in other workers:
// PlanPicture, PictureStrips, FinishPicture and then AddTexture. The page works on one picture at a time.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/picture"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/screen/explorer"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/projects"
	"github.com/packice/packice/core/internal/write/project"
)

// making is the picture that is being worked on.
type making struct {
	given project.GivenPicture
	// projectID is that of the project that was open when it was begun.
	projectID string
	base      *game.Game
	original  []byte
	plan      *picture.Plan
	texture   project.Texture
}

var errInterrupted = fault.New(fault.ErrUsage, "Give it again.",
	"another project was opened before its texture was finished")

// PlanPictureRequest is a picture that came with an input, or else the one in File.
type PlanPictureRequest struct {
	project.GivenPicture
	File  *host.File `json:"file,omitempty"`
	Scale bool       `json:"scale"`
}

// PlannedPicture says how a picture will be stored, unless it has the wrong size.
type PlannedPicture struct {
	// Size is the texture's, or the one that scaling would give.
	explorer.Size
	Format string `json:"format"`
	// Note is a sentence, or "".
	Note string `json:"note"`
	// WrongSize is set if it is refused, and scaling it would do.
	WrongSize *fault.Error `json:"wrongSize,omitempty"`
}

// PlanPicture decodes a picture and fits it to the game's own copy, whether or not a build is installed over that.
func (b *Builder) PlanPicture(ctx context.Context, request PlanPictureRequest) (PlannedPicture, error) {
	b.making = nil
	base, err := b.desk.Base(ctx)
	if err != nil {
		return PlannedPicture{}, err
	}
	m := &making{given: request.GivenPicture, projectID: b.desk.Open.ID, base: base}
	if request.File != nil {
		m.original, err = request.File.Read(b.host, picture.MaxSize)
	} else {
		m.original, err = b.desk.Open.ReadPicture(ctx, m.given)
	}
	if err == nil {
		m.plan, err = project.PlanPicture(ctx, base, m.given.Target, m.original, request.Scale)
	}
	if wrong, is := errors.AsType[*picture.SizeError](err); is {
		nearest := explorer.Size{Width: wrong.Nearest.X, Height: wrong.Nearest.Y}
		return PlannedPicture{Size: nearest, WrongSize: fault.In(m.given.Path, err)}, nil
	}
	if err != nil {
		return PlannedPicture{}, err
	}
	b.making = m
	size := m.plan.Pixels.Rect.Size()
	planned := PlannedPicture{Size: explorer.Size{Width: size.X, Height: size.Y}, Format: m.plan.Format}
	if m.plan.KeptAlpha {
		planned.Note = fmt.Sprintf("%s has no alpha, so the old alpha is kept.", m.given.Path)
	}
	return planned, nil
}

// PlannedPixels writes the planned picture to the call's output, for the kinds of file that a browser cannot draw.
func (b *Builder) PlannedPixels(_ context.Context, channels string) (explorer.Pixels, error) {
	if b.making == nil {
		return explorer.Pixels{}, errInterrupted
	}
	pixels := *b.making.plan.Pixels
	pixels.Pix = slices.Clone(pixels.Pix)
	return explorer.WritePixels(b.host, &pixels, channels)
}

// Strip is some rows of one mip, as they lie in the output of [Builder.PictureStrips].
type Strip struct {
	Offset int64 `json:"offset"`
	Length int   `json:"length"`
	Width  int   `json:"width"`
}

// PictureStrips writes the pixels that are to be encoded to the call's output. Some formats have none.
func (b *Builder) PictureStrips(ctx context.Context, _ struct{}) ([]Strip, error) {
	if b.making == nil {
		return nil, errInterrupted
	}
	strips, err := b.making.plan.Strips(ctx)
	if err != nil {
		return nil, err
	}
	return host.Stream(b.host, func(out io.Writer) ([]Strip, error) {
		listed, offset := []Strip{}, int64(0)
		for _, strip := range strips {
			if _, err := out.Write(strip.RGBA); err != nil {
				return nil, err
			}
			listed = append(listed, Strip{offset, len(strip.RGBA), strip.Width})
			offset += int64(len(strip.RGBA))
		}
		return listed, nil
	})
}

// EncodedPicture is the blocks of all the strips in their order, and the ID of the batch that is to be made.
type EncodedPicture struct {
	Blocks host.File `json:"blocks"`
	Batch  string    `json:"batch"`
}

// TextureFile is one of the files in the output of [Builder.FinishPicture], where they follow each other.
type TextureFile struct {
	Path string `json:"path"`
	Size int    `json:"size"`
}

// FinishPicture writes the files that the project must keep to the call's output.
func (b *Builder) FinishPicture(ctx context.Context, encoded EncodedPicture) ([]TextureFile, error) {
	m := b.making
	if m == nil {
		return nil, errInterrupted
	}
	blocks, err := encoded.Blocks.Read(b.host, picture.MaxSize)
	if err != nil {
		return nil, err
	}
	parts, err := m.plan.Finish(ctx, blocks)
	if err != nil {
		return nil, err
	}
	var files []project.File
	m.texture, files = project.NewTexture(m.base, m.given, encoded.Batch, m.original, parts)
	out, listed := host.Output(b.host), []TextureFile{}
	for _, file := range files {
		if _, err := out.Write(file.Data); err != nil {
			return nil, err
		}
		listed = append(listed, TextureFile{file.Path, len(file.Data)})
	}
	return listed, nil
}

// AddTexture puts the finished texture in the project. The batch has the files that [Builder.FinishPicture] wrote.
func (b *Builder) AddTexture(_ context.Context, batch projects.BatchFiles) (bool, error) {
	m, p := b.making, b.desk.Open
	if m == nil || p == nil || p.ID != m.projectID || m.texture.Batch != batch.ID {
		return false, errInterrupted
	}
	batch.PutIn(p, b.host)
	return true, p.AddTexture(m.texture)
}

// ForgetPicture lets go of the picture that was being worked on.
func (b *Builder) ForgetPicture(context.Context, struct{}) (bool, error) {
	b.making = nil
	return true, nil
}

// PicturesFor lists the pictures that the project has made a resource from. The last one wins.
func (b *Builder) PicturesFor(ctx context.Context, id rrid.ID) ([]project.GivenPicture, error) {
	if _, err := b.desk.Base(ctx); err != nil {
		return nil, err
	}
	return append([]project.GivenPicture{}, b.desk.Open.PicturesFor(id)...), nil
}
