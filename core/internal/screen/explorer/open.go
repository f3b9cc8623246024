package explorer

import (
	"context"
	"maps"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/intake"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/internal/screen/names"
)

// Opened is what became of a drop.
type Opened struct {
	// Overview is nil unless the drop added to what is open.
	Overview *Overview `json:"overview"`
	// Built is true if it held resources, which are now a step of the draft.
	Built bool `json:"built"`
	// Lists are for the page to store and load, and Text for its editor.
	Lists []names.ListFile `json:"lists"`
	Text  *host.File       `json:"text"`
	// Problems and Notes are those that the drop brought.
	Problems []fault.Error `json:"problems"`
	Notes    []string      `json:"notes"`
}

// Open decides what each thing in a drop is, and lays a game's files over what is open.
// After an error, or if nothing in it is of use, the session is as it was.
func (s *Session) Open(ctx context.Context, drop Drop) (Opened, error) {
	opened, others, err := s.mount(ctx, drop)
	if err != nil {
		return Opened{}, err
	}
	for _, other := range others {
		switch other.Kind {
		case intake.HashList, intake.PackedList:
			opened.Lists = append(opened.Lists, names.ListFile{File: drop.file(other), Packed: other.Kind == intake.PackedList, Offer: other.Note()})
		case intake.GameText:
			opened.Text = new(drop.file(other))
		case intake.Resources:
		}
	}
	if folders := resourcesAmong(others); folders != nil {
		// The game may have changed by now, so a failure here is only one of the drop's problems.
		step, err := readFolders(ctx, folders)
		if err == nil {
			s.draft = append(s.draft, step)
			opened.Built = true
		} else if ctx.Err() == nil {
			opened.Problems = append(opened.Problems, *fault.In("", err))
		}
	}
	return opened, nil
}

func (s *Session) mount(ctx context.Context, drop Drop) (Opened, []intake.Other, error) {
	d := drop.read(s.host)
	var actual *game.Game
	var before intake.Folder
	known := []*fault.Error{}
	if s.game != nil {
		actual = s.game.Real()
		before = actual.Folder
		known = actual.Problems
	}
	folder, others, err := before.Add(ctx, d.inputs...)
	if err != nil {
		return Opened{}, nil, err
	}
	opened := Opened{Lists: []names.ListFile{}, Notes: append([]string{}, folder.Notes[len(before.Notes):]...)}
	opened.Problems = faults(folder.Problems[len(before.Problems):])
	if folder.Len() == before.Len() {
		if len(opened.Problems)+len(others) == 0 {
			return Opened{}, nil, intake.NothingToOpen(nil)
		}
		return opened, others, nil
	}
	g, err := game.Mount(ctx, folder, game.Options{Replace: actual, Progress: host.Stage(s.host, "Reading packages")})
	if err != nil {
		return Opened{}, nil, err
	}
	opened.Problems = faults(newProblems(g.Problems, known))
	if g.Empty() && actual == nil {
		return opened, others, g.Close()
	}
	s.titles = append(s.titles, d.title)
	maps.Copy(s.paths, d.paths)
	maps.Copy(g.Names.Own, s.paths)
	if err := s.show(g, s.settings); err != nil {
		opened.Notes = append(opened.Notes, "The what-if was undone, as it does not fit these files: "+fault.In("", err).Cause+".")
		_ = s.show(g, Settings{ModsFrom: s.settings.ModsFrom}) // only a what-if can be refused
	}
	opened.Overview = new(s.overview())
	return opened, others, nil
}

func newProblems(all, known []*fault.Error) []*fault.Error {
	said := map[string]bool{}
	for _, problem := range known {
		said[problem.Error()] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(problem *fault.Error) bool { return said[problem.Error()] })
}

// Log is all that a page has done to a session.
type Log struct {
	Drops    []Drop      `json:"drops"`
	Settings Settings    `json:"settings"`
	Steps    []DraftStep `json:"steps"`
}

// Restore does it all again from nothing, as a new worker needs. It gives nil if no game is then open.
// After an error the session is as it was.
func (s *Session) Restore(ctx context.Context, log Log) (*Overview, error) {
	fresh := New(s.host, s.names)
	for _, drop := range log.Drops {
		if _, _, err := fresh.mount(ctx, drop); err != nil {
			return nil, err
		}
	}
	var overview *Overview
	if fresh.game != nil {
		shown, err := fresh.Adjust(ctx, log.Settings)
		if err != nil {
			return nil, err
		}
		overview = &shown
	}
	for _, step := range log.Steps {
		if _, err := fresh.AddStep(ctx, step); err != nil {
			return nil, err
		}
	}
	*s = *fresh
	return overview, nil
}
