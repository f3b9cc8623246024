package explorer

// This file lets every tab look at the game with the open project applied.

import (
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/query/rows"
)

// ShowProject shows the game with the project applied as it now is, or without it. Any other change to what is shown
// takes the project off again.
func (s *Session) ShowProject(ctx context.Context, applied bool) (Overview, error) {
	if err := s.needOpen(); err != nil {
		return Overview{}, err
	}
	g := s.unstaged
	if applied && s.BaseGame() != nil {
		staged, err := s.Staged(ctx)
		if err != nil {
			return Overview{}, err
		}
		g = new(*staged)
		g.Steps = append(slices.Clip(g.Steps), "The project is applied.")
	}
	if err := s.showGame(ctx, g); err != nil {
		return Overview{}, err
	}
	return s.overview(), nil
}

// Shown is the Glacier game whose rows the page has, or nil.
func (s *Session) Shown() *game.Game { return s.game.IfGlacier() }

// ForgetProjectCopies is called when the project has changed.
func (s *Session) ForgetProjectCopies() {
	s.recent = slices.DeleteFunc(s.recent, func(l openedSubject) bool {
		return l.subject.In == inProject || l.subject.WithProject
	})
}

// projectCopy finds the project's copy of a resource. One that it leaves as the game has it is the game's.
func (s *Session) projectCopy(ctx context.Context, choice game.Choice) (contents.Copy, error) {
	g, c, err := s.locateInProject(ctx, choice)
	if err != nil {
		return contents.Copy{}, err
	}
	return contents.InGame(g, c, nil), nil
}

// Locate finds a copy of the project's or of the Glacier game that is shown, and the game that has it.
func (s *Session) Locate(ctx context.Context, subject Subject) (*game.Game, mount.Copy, error) {
	if subject.In == inProject {
		return s.locateInProject(ctx, subject.Choice)
	}
	chosen, err := s.find(subject.Choice)
	if err == nil && (subject.In != "" || s.game.Glacier == nil || !chosen.HasCopy()) {
		err = fault.New(fault.ErrUsage, "Choose one in the Resources tab.", "it is not a copy of the open game's")
	}
	if err != nil {
		return nil, 0, err
	}
	return s.game, chosen.Copy(), nil
}

func (s *Session) locateInProject(ctx context.Context, choice game.Choice) (*game.Game, mount.Copy, error) {
	g, err := s.Staged(ctx)
	if err != nil {
		return nil, 0, err
	}
	g.Names.Labels, g.Names.Types = s.labelled.Labels, s.labelled.Types
	id, _ := rrid.Parse(choice.Name)
	best, found := g.Glacier.Winner(id, g.Glacier.Partition(choice.Partition))
	isStaged := false
	for c := range g.Glacier.Copies(id) {
		if p, _ := g.Glacier.Locate(c); g.IsStaged(p) && (!isStaged || p.Name.Partition == choice.Partition) {
			best, found, isStaged = c, true, true
		}
	}
	if !found {
		return nil, 0, fault.New(fault.ErrUsage, "Add it again.", "the project no longer has %s", choice.Name)
	}
	return g, best, nil
}

// Naming is how a list of resources is searched, with or without a game.
func (s *Session) Naming() rows.Naming {
	if s.Game() == nil {
		return rows.Naming{Names: idnames.Names{List: s.names.List}, Schemes: rrid.Schemes()}
	}
	return s.table.Naming()
}
