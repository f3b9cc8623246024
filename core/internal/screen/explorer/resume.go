package explorer

import (
	"cmp"
	"context"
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
	settings.WhatIf, rest.WhatIf = actual.WithFittingSteps(settings.WhatIf, earlier.WhatIf)
	if err := s.show(actual, settings); err != nil {
		return Resumed{}, err
	}
	if s.settings.Framework == nil {
		rest.Framework = earlier.Framework
	}
	return Resumed{s.overview(), rest}, nil
}
