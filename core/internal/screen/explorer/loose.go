package explorer

// This file opens extracted resources in place of a game, while there is none.

import (
	"slices"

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
