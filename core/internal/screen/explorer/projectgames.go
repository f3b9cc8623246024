package explorer

// This file says which projects belong to the open game.

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/game"
)

// ProjectGame is the game that a new project belongs to, or "" if none is open.
func (s *Session) ProjectGame() game.Title {
	if s.game == nil || s.isLoose() {
		return ""
	}
	return s.projectGames()[0]
}

// usualGames leaves out, for a made-up game, the projects that do not know their game yet. They are real work, and what
// the user tries on a sample must not end up in it.
func (s *Session) usualGames() []game.Title {
	games := s.projectGames()
	if strings.HasPrefix(string(games[0]), string(game.MadeUp)) {
		return games[:1]
	}
	return games
}

// projectGames keeps a made-up game's projects apart from those of the real one.
func (s *Session) projectGames() []game.Title {
	title := s.game.Title()
	alike := title.Alike()
	if s.game.Glacier != nil && slices.ContainsFunc(s.game.Folder.Parts, isMadeUp) {
		alike = slices.DeleteFunc(alike, func(t game.Title) bool { return t == title && t != game.AnyHitman })
		title = game.MadeUp + title
	}
	return append([]game.Title{title}, alike...)
}
