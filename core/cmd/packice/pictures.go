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
	original, err := p.ReadPicture(ctx, given)
	if err != nil {
		return err
	}
	plan, err := project.PlanPicture(ctx, g, given.Target, original, false)
	if err != nil {
		return err
	}
	return withProgress("Encoding "+path.Base(given.Path), func(progress game.Progress) error {
		parts, err := plan.Build(ctx, bcn.Encode, progress)
		if err != nil {
			return err
		}
		batch := path.Join(given.Input, given.Path, given.Target.Partition)
		texture, made := project.NewTexture(g, given, batch, original, parts)
		var files []filetree.File
		for _, file := range made {
			files = append(files, filetree.Bytes(file.Path, file.Data))
		}
		p.Store.Put(batch, edit.Batch{Files: filetree.New(files...)})
		return p.AddTexture(texture)
	})
}
