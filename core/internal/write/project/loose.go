package project

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/extracted"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/stage"
)

// MountLoose makes a game of a folder's extracted resources, so that they can be viewed. They go through a temporary
// project and a stage, so what is shown is what a build of them would hold. The result is empty if none could be read.
func MountLoose(ctx context.Context, folder intake.Folder, progress game.Progress) (*game.Game, error) {
	p := New(Facts{})
	var problems []*fault.Error
	for i, input := range folder.LooseInputs() {
		given := Given{Batch: strconv.Itoa(i), Above: input.At, Progress: progress}
		input.At = ""
		given.Inputs = []intake.Input{input}
		p.Store.Put(given.Batch, edit.Batch{Files: input.Files})
		added, err := p.AddLast(ctx, nil, given)
		if err != nil {
			return nil, err
		}
		problems = append(problems, added.Problems...)
		// The problems themselves stay with the game, so they need no reminders.
		reminders := warningsOf(added.Problems)
		for _, layer := range p.Inputs() {
			layer.Warnings = slices.DeleteFunc(layer.Warnings, func(warning string) bool {
				return slices.Contains(reminders, warning)
			})
		}
	}
	notes, problems := p.leftOut(problems)
	folder.Notes, folder.Problems = slices.Concat(folder.Notes, notes), slices.Concat(folder.Problems, problems)
	if !p.HasEdits() && len(folder.Problems) == 0 {
		folder.Problems = []*fault.Error{fault.In(folder.Parts[0].Name, extracted.ErrNoResources)}
	}
	s := stage.New(nil, p.Store, p.Layers(), nil)
	patches, err := s.Patches(ctx, stage.Options{Header: p.Header(), Progress: progress})
	if err != nil {
		return nil, err
	}
	for _, failure := range s.Failures() {
		folder.Problems = append(folder.Problems, failure.Why)
	}
	patches.Base, err = game.Mount(ctx, folder, game.Options{})
	if err != nil {
		return nil, err
	}
	return patches.Mount(ctx)
}

// leftOut sorts what was not read into notes and problems. Tools leave a converted file beside its resource, as in
// <ID>.TEMP.JSON. A build must refuse that, since it may have been edited, but it keeps nothing from being seen.
func (p *Project) leftOut(refused []*fault.Error) (notes []string, problems []*fault.Error) {
	isRead := map[rrid.ID]bool{}
	for _, layer := range p.Inputs() {
		notes = append(notes, layer.Warnings...)
		for _, e := range layer.Edits {
			isRead[e.ID] = true
		}
	}
	for _, problem := range refused {
		id, _, named := intake.IDBefore(problem.File)
		if named && isRead[id] && intake.HasConvertedExtension(problem.File) &&
			errors.Is(problem, fault.ErrUnsupported) {
			notes = append(notes, problem.File+" is a converted file, so the resource itself is shown instead.")
		} else {
			problems = append(problems, problem)
		}
	}
	return notes, problems
}
