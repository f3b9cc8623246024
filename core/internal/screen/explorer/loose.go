package explorer

// This file opens extracted resources in place of a game, while there is none.

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
)

// takeLoose makes parts of a drop's resources if they are to be looked at. They are for the project instead if a game
// or a mod is open or comes with them, or if they were dropped on the Build tab.
func (s *Session) takeLoose(drop Drop, sorted *intake.Sorted) {
	if drop.Build || len(sorted.Parts) > 0 || s.game != nil && !s.isLoose() {
		return
	}
	isResources := func(other intake.Other) bool { return other.Kind == intake.Resources }
	for _, other := range sorted.Others {
		if isResources(other) {
			sorted.Parts = append(sorted.Parts, other.LooseParts()...)
		}
	}
	sorted.Others = slices.DeleteFunc(sorted.Others, isResources)
}

func (s *Session) isLoose() bool { return s.folder().IsLoose() }

// BaseGame is the game that projects change. It is [Session.Game], except that loose resources are no game.
func (s *Session) BaseGame() *game.Game {
	if s.isLoose() {
		return nil
	}
	return s.Game()
}

// joinLoose puts new parts last, so that they win, and takes away the open ones of their names.
func joinLoose(open, added []intake.Part) (parts []intake.Part, notes []string) {
	isGiven := map[string]bool{}
	for _, part := range added {
		isGiven[strings.ToLower(part.Name)] = true
	}
	for _, old := range open {
		if !isGiven[strings.ToLower(old.Name)] {
			parts = append(parts, old)
		} else if old.IsLoose() && old.Shape != intake.LooseFile {
			notes = append(notes, old.Name+" takes the place of the "+old.Name+" that was open.")
		}
	}
	return append(parts, added...), notes
}
