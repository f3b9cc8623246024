package main

import (
	"context"
	"path"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/format/bcn"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/write/project"
)

// addPicture encodes a picture on every core, and keeps the result in memory for the build.
func addPicture(ctx context.Context, g *game.Game, p *project.Project, given project.GivenPicture) error {
	plan, err := p.PlanPicture(ctx, g, given)
	if err != nil {
		return err
	}
	folder, name, err := p.Store.File(ctx, &edit.Source{Batch: given.Batch, Path: given.Path})
	if err != nil {
		return err
	}
	original, err := filetree.Link(path.Base(given.Path), folder, name)
	if err != nil {
		return err
	}
	return withProgress("Encoding "+path.Base(given.Path), func(progress game.Progress) error {
		parts, err := plan.Build(ctx, bcn.Encode, progress)
		if err != nil {
			return err
		}
		files := []filetree.File{original}
		for _, part := range parts {
			files = append(files, filetree.Bytes(project.PartFile(part), part.Data))
		}
		batch := path.Join(given.Batch, given.Path, given.Target.Partition)
		p.Store.Put(batch, edit.Batch{Files: filetree.New(files...)})
		p.AddTexture(g, given, batch, parts)
		return nil
	})
}
