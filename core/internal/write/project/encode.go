package project

import (
	"context"
	"path"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/format/picture"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
)

// EncodePicture turns a picture that came with an input into a texture, on every core, and keeps the result in memory.
// The page takes the same steps one call at a time, because its encoders run in other workers. progress may be nil.
func (p *Project) EncodePicture(
	ctx context.Context, g *game.Game, given GivenPicture, encode picture.Encoder, progress game.Progress,
) error {
	original, err := p.ReadPicture(ctx, given)
	if err != nil {
		return err
	}
	plan, err := PlanPicture(ctx, g, given.Target, original, false)
	if err != nil {
		return err
	}
	parts, err := plan.Build(ctx, encode, progress)
	if err != nil {
		return err
	}
	batch := path.Join(given.Input, given.Path, given.Target.Partition)
	texture, made := NewTexture(g, given, batch, original, parts)
	var files []filetree.File
	for _, file := range made {
		files = append(files, filetree.Bytes(file.Path, file.Data))
	}
	p.Store.Put(batch, edit.Batch{Files: filetree.New(files...)})
	return p.AddTexture(texture)
}
