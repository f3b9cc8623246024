package main

import (
	"context"
	"path/filepath"
	"strconv"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/sidefile"
	"github.com/packice/packice/core/internal/format/bcn"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/write/project"
)

// addInputs adds the inputs to the project. It returns the notes on them, and the paths of the sheets among them. If
// any file is refused it fails, so that a build never silently lacks part of what it was given.
func addInputs(
	ctx context.Context, g *game.Game, p *project.Project, paths []string,
) (notes, sheets []string, err error) {
	var problems []*fault.Error
	for i, path := range paths {
		given, err := addToStore(p.Store, strconv.Itoa(i), path)
		if err != nil {
			return notes, nil, err
		}
		var added project.Added
		err = withProgress("Reading the files", func(progress game.Progress) (err error) {
			given.Progress = progress
			added, err = p.AddLast(ctx, g, given)
			return err
		})
		if err == nil && added.Pictures != nil {
			err = withProgress("Encoding the pictures", func(progress game.Progress) error {
				return p.EncodePictures(ctx, g, &added, bcn.Encode, progress)
			})
		}
		if err != nil {
			return notes, nil, err
		}
		notes, problems = append(notes, added.Notes...), append(problems, added.Problems...)
		for _, name := range added.Sheets {
			sheets = append(sheets, filepath.Join(given.Above, name))
		}
	}
	if problems != nil {
		return notes, nil, intake.NothingToOpen(problems)
	}
	return notes, sheets, nil
}

// addToStore puts a file or a folder into a project's store. A file's side files are added with it.
func addToStore(store *edit.Store, batch, path string) (project.Given, error) {
	in, err := input(path)
	if err != nil {
		return project.Given{}, err
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return project.Given{}, err
	}
	above := filepath.Dir(absolute)
	folder := opened.Folder(above)
	if in.Name == "" {
		name := filepath.Base(absolute)
		in.Files = intake.Subset(folder, name, name+sidefile.Meta, name+sidefile.JSON)
	} else if above != absolute {
		in.At = in.Name
	}
	store.Put(batch, edit.Batch{Files: folder, Unpack: unpacker(above)})
	return project.Given{Batch: batch, Inputs: []intake.Input{in}, Above: filepath.ToSlash(above)}, nil
}
