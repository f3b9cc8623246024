package explorer

import (
	"cmp"
	"context"
	"slices"

	"github.com/packice/packice/core/internal/game"
)

// Resumed is what became of the settings of an earlier visit.
type Resumed struct {
	Overview Overview `json:"overview"`
	// Rest is what does not fit the open files. It may fit once more of them are open.
	Rest Settings `json:"rest"`
}

// Resume takes up as much of an earlier visit's settings as fits the open files. What has been set since stays.
func (s *Session) Resume(_ context.Context, earlier Settings) (Resumed, error) {
	if err := s.needOpen(); err != nil {
		return Resumed{}, err
	}
	actual, settings := s.game.Real(), s.settings
	settings.ModsFrom = cmp.Or(settings.ModsFrom, earlier.ModsFrom)
	settings.Framework = cmp.Or(settings.Framework, earlier.Framework)
	var rest Settings
	settings.WhatIf, rest.WhatIf = withFittingSteps(actual, settings.WhatIf, earlier.WhatIf)
	if err := s.show(actual, settings); err != nil {
		return Resumed{}, err
	}
	if s.settings.Framework == nil {
		rest.Framework = earlier.Framework
	}
	return Resumed{s.overview(), rest}, nil
}

// withFittingSteps adds earlier steps to the current ones, and returns those that the game refuses too.
func withFittingSteps(actual *game.Game, current, earlier []game.Change) (fitting, refused []game.Change) {
	var candidates []game.Change
	for _, step := range earlier {
		_, err := actual.Source(step.Source)
		switch {
		case err != nil:
			refused = append(refused, step)
		case !slices.ContainsFunc(current, func(other game.Change) bool { return other.Source == step.Source }):
			candidates = append(candidates, step)
		}
	}
	// Two patches that swap numbers fit only together, so all are tried at once first.
	all := slices.Concat(current, candidates)
	if _, err := actual.WhatIf(all); err == nil {
		return all, refused
	}
	fitting = slices.Clone(current)
	for _, step := range candidates {
		if _, err := actual.WhatIf(append(fitting, step)); err == nil {
			fitting = append(fitting, step)
		} else {
			refused = append(refused, step)
		}
	}
	return fitting, refused
}
