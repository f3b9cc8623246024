package explorer

import (
	"context"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/words"
)

// Settings say how the open files are looked at.
type Settings = game.Arrangement

// Adjust shows the open files under other settings, reading nothing. On failure the old ones stand.
// A step that was in force before, and that the files no longer allow, is left out: Undo may bring back such a one.
func (s *Session) Adjust(_ context.Context, settings Settings) (Overview, error) {
	if err := s.needOpen(); err != nil {
		return Overview{}, err
	}
	if settings.ModsFrom < 0 {
		return Overview{},
			fault.New(fault.ErrUsage, "Give a whole number from 1 up.", "%d is not a patch number", settings.ModsFrom)
	}
	g, fit := s.game.Arranged(settings)
	for _, misfit := range fit.Misfits {
		if misfit.Step.Version == "" {
			return Overview{}, misfit.Why
		}
	}
	s.show(g)
	return s.overview(), nil
}

// show takes a game that has been arranged.
func (s *Session) show(g *game.Game) {
	g.Names.List = s.names.List
	g.Names.Labels = s.labels
	s.unstaged = g
	s.settings = g.Arrangement
	s.showGame(g)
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
	return notes
}

// showGame forgets all that was worked out from the last one.
func (s *Session) showGame(g *game.Game) {
	s.game = g
	if s.table == nil {
		s.table = rows.New(g)
	} else {
		s.table = s.table.For(g)
	}
	s.conflicts = nil
	s.compared = nil
	s.mods = nil
	s.recent = nil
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
	if len(shifts) > 0 {
		c.Summary = "The winner changes for " + words.Count(len(shifts), "resource") + "."
	}
	if s.game.Rearranged {
		change, err := s.changeInLosses(ctx)
		if err != nil {
			return Consequences{}, err
		}
		c.Summary = strings.TrimPrefix(c.Summary+" "+change, "No resource changes winner. ")
	}
	for _, shift := range first(shifts) {
		c.Shifts = append(c.Shifts, ShiftRow{shift, s.listed(shift.Name, "", shift.Partition)})
	}
	return c, nil
}
