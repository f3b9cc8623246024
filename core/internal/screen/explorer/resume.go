package explorer

import (
	"context"
)

// Resumed is what became of the settings of an earlier visit.
type Resumed struct {
	Overview Overview `json:"overview"`
	// Rest is what does not fit the open files. It may fit once more of them are open.
	Rest Settings `json:"rest"`
	// Notes say what was given up because a mod or config.json has changed since.
	Notes []string `json:"notes"`
}

// Resume takes up as much of an earlier visit's settings as fits the open files. What has been set since stays.
func (s *Session) Resume(ctx context.Context, earlier Settings) (Resumed, error) {
	if err := s.needOpen(); err != nil {
		return Resumed{}, err
	}
	g, fit := s.unstaged.Arranged(s.unstaged.ArrangementOver(earlier))
	if s.settings.Framework == nil {
		g = withoutIdleSetup(g)
	}
	if err := s.show(ctx, g); err != nil {
		return Resumed{}, err
	}
	var rest Settings
	for _, misfit := range fit.Misfits {
		rest.WhatIf = append(rest.WhatIf, misfit.Step)
	}
	if s.settings.Framework == nil && fit.Renewed == nil && !fit.OrderDropped {
		rest.Framework = earlier.Framework
	}
	fit.Misfits = nil
	return Resumed{s.overview(), rest, append([]string{}, fitNotes(fit)...)}, nil
}

// Log is every drop that a session has accepted, and its settings.
type Log struct {
	Drops    []Drop   `json:"drops"`
	Settings Settings `json:"settings"`
}

// Restore replays a log in a new worker. It returns nil if no game is then open.
// After an error the session is as it was.
func (s *Session) Restore(ctx context.Context, log Log) (*Overview, error) {
	fresh := New(s.host, s.names)
	fresh.labelled, fresh.Staged = s.labelled, s.Staged
	for _, drop := range log.Drops {
		if _, _, err := fresh.change(ctx, drop); err != nil {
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
	*s = *fresh
	return overview, nil
}
