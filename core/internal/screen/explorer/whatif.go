package explorer

import (
	"context"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// Settings say how the open files are looked at.
type Settings = game.Arrangement

// Adjust shows the open files under other settings. On failure the old ones stand.
// A step that was in force before, and that the files no longer allow, is left out: Undo may bring back such a one.
func (s *Session) Adjust(ctx context.Context, settings Settings) (Overview, error) {
	if err := s.needOpen(); err != nil {
		return Overview{}, err
	}
	if settings.ModsFrom < 0 {
		return Overview{},
			fault.New(fault.ErrUsage, "Give a whole number from 1 up.", "%d is not a patch number", settings.ModsFrom)
	}
	g, fit := s.unstaged.Arranged(settings)
	for _, misfit := range fit.Misfits {
		if misfit.Step.Version == "" {
			return Overview{}, misfit.Why
		}
	}
	return s.overviewOf(ctx, g)
}

func (s *Session) overviewOf(ctx context.Context, g *game.Game) (Overview, error) {
	if err := s.show(ctx, g); err != nil {
		return Overview{}, err
	}
	return s.overview(), nil
}

// show makes an arranged game the open one. After an error the session is as it was.
func (s *Session) show(ctx context.Context, g *game.Game) error {
	g.Names.List = s.names.List
	g.Names.Labels, g.Names.Types = s.labelled.Labels, s.labelled.Types
	if err := s.showGame(ctx, g); err != nil {
		return err
	}
	s.unstaged = g
	s.settings = g.Arrangement
	return nil
}

// fitNotes say what was left out of the arrangement when the files changed.
func fitNotes(fit game.Fit) (notes []string) {
	for _, misfit := range fit.Misfits {
		name := misfit.Step.Source
		if mod := misfit.Step.Mod; mod != "" && mod != name {
			name += " of " + mod
		}
		notes = append(notes, "What you had set for "+name+" was undone: "+misfit.Why.Cause+".")
	}
	for _, mod := range fit.Renewed {
		notes = append(notes, mod+" is switched on, as it is not the version that you switched off.")
	}
	if fit.OrderDropped {
		notes = append(notes, "The load order in config.json has changed, so the one that you were trying was undone.")
	}
	return notes
}

// withoutIdleSetup ends a what-if of the framework's mods that changes nothing. Once the saved config.json is
// installed, the settings differ from it only in where they put the mods that are off.
func withoutIdleSetup(g *game.Game) *game.Game {
	if a := g.Arrangement; a.Framework != nil && !g.Rearranged {
		a.Framework = nil
		g, _ = g.Arranged(a)
	}
	return g
}

// showGame applies the framework's mods, if they are to be, and forgets all that was worked out from the last game.
func (s *Session) showGame(ctx context.Context, g *game.Game) error {
	g, err := deploy.Apply(ctx, g, host.Stage(s.host, "Applying mods"))
	if err != nil {
		return err
	}
	s.game = g
	if s.table == nil {
		s.table = rows.New(g)
	} else {
		s.table = s.table.For(g)
	}
	s.compared = nil
	s.mods = nil
	s.recent, s.searching, s.items = nil, nil, nil
	return nil
}

// Consequences is what the what-if changes.
type Consequences struct {
	Steps   []string `json:"steps"`
	Summary string   `json:"summary"`
	// Shifts has the first of the resources that change winner, and More says how many are left out.
	Shifts []ShiftRow `json:"shifts"`
	More   string     `json:"more"`
}

// ShiftRow is a resource that changes winner.
type ShiftRow struct {
	game.Shift
	Listed Listed `json:"listed"`
}

// Consequences says which resources change winner under the what-if.
func (s *Session) Consequences(ctx context.Context, _ struct{}) (Consequences, error) {
	if err := s.needOpen(); err != nil {
		return Consequences{}, err
	}
	shifts, err := s.game.Shifts(ctx)
	if err != nil {
		return Consequences{}, err
	}
	c := Consequences{
		Steps: append([]string{}, s.game.Steps...), Summary: "No resource changes winner.", Shifts: []ShiftRow{},
		More: Extent{}.More(len(shifts)),
	}
	if len(c.Steps) == 0 && s.settings.Framework != nil {
		c.Steps = []string{"Only mods that are off have moved."}
	}
	if len(shifts) > 0 {
		c.Summary = "The winner changes for " + words.Count(len(shifts), "resource") + "."
	}
	// A package that beats the framework's mods wins nothing new until they are deployed, so the shifts miss it.
	if s.game.Rearranged || len(s.game.Framework) > 0 && len(s.settings.WhatIf) > 0 {
		change, err := s.changeInLosses(ctx)
		if err != nil {
			return Consequences{}, err
		}
		c.Summary = strings.TrimPrefix(c.Summary+" "+change, "No resource changes winner. ")
	}
	if s.game.BeforeDeploy != nil {
		summary := strings.TrimPrefix(c.Summary, "No resource changes winner.")
		c.Summary = strings.TrimSpace(strings.Join(append(deploy.Warnings(ctx, s.game), summary), " "))
	}
	for _, shift := range first(shifts) {
		c.Shifts = append(c.Shifts, ShiftRow{shift, s.listed(shift.Name, "", shift.Partition)})
	}
	return c, nil
}

// changeInLosses compares the what-if with the mods as they were opened.
func (s *Session) changeInLosses(ctx context.Context) (string, error) {
	now, err := s.modsReport(ctx)
	if err != nil {
		return "", err
	}
	if s.asOpened == nil {
		g := new(*s.game.Real())
		g.Names = s.game.Names
		gradual, err := mods.Begin(ctx, g, s.similarities, host.Stage(s.host, "Applying mods"))
		if err == nil {
			err = gradual.Read(ctx, 0, nil)
		}
		if err != nil {
			return "", err
		}
		s.asOpened = gradual.Answer.Conflicting()
	}
	if err := s.mods.Read(ctx, 0, nil); err != nil {
		return "", err
	}
	return now.Conflicting().Since(s.asOpened), nil
}
