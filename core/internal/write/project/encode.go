package project

import (
	"context"
	"path"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/format/picture"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
)

// EncodePictures turns the pictures that came with some files into textures, on every core, and keeps the results in
// memory. Those that cannot be encoded are added to the problems, so it fails only if ctx ends. progress may be nil.
//
// The page takes the same steps one call at a time, because its encoders run in other workers.
func (p *Project) EncodePictures(
	ctx context.Context, g *game.Game, added *Added, encode picture.Encoder, progress game.Progress,
) error {
	const share = 1000 // Progress counts thousandths of a picture.
	for i, given := range added.Pictures {
		err := p.encodePicture(ctx, g, given, encode, func(done, total int64) {
			if progress != nil {
				progress(int64(i)*share+done*share/max(1, total), int64(len(added.Pictures))*share)
			}
		})
		switch at := p.indexOf(given.Input); {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil && at >= 0 && p.layers[at].Mod != nil:
			// A framework mod can be saved with its own picture as it is, and the framework may be able to encode it.
			added.Notes = append(added.Notes, fault.In(given.Path, err).Error())
		case err != nil:
			added.Problems = append(added.Problems, fault.In(given.Path, err))
		}
	}
	return nil
}

func (p *Project) encodePicture(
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
