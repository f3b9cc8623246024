package explorer

import (
	"context"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/rows"
	"github.com/packice/packice/core/words"
)

// Settings say how the open files are looked at.
type Settings struct {
	// ModsFrom is the first patch number that counts as a mod, or 0 for the game's usual one.
	ModsFrom int           `json:"modsFrom,omitempty"`
	WhatIf   []game.Change `json:"whatIf,omitempty"`
	// Framework is nil unless its mods are rearranged.
	Framework *smf.Setup `json:"framework,omitempty"`
}

// Adjust shows the open files under other settings, reading nothing. On failure the old ones stand.
func (s *Session) Adjust(_ context.Context, settings Settings) (Overview, error) {
	if err := s.needOpen(); err != nil {
		return Overview{}, err
	}
	if settings.ModsFrom < 0 {
		return Overview{},
			fault.New(fault.ErrUsage, "Give a whole number from 1 up.", "%d is not a patch number", settings.ModsFrom)
	}
	if err := s.show(s.game.Real(), settings); err != nil {
		return Overview{}, err
	}
	return s.overview(), nil
}

func (s *Session) show(actual *game.Game, settings Settings) error {
	g, err := actual.WhatIf(settings.WhatIf)
	if err != nil {
		return err
	}
	if g.Steps == nil {
		settings.WhatIf = nil
	}
	if settings.Framework != nil {
		g = g.Rearrange(*settings.Framework)
	}
	if !g.Rearranged {
		settings.Framework = nil
	}
	g.ModsFrom = settings.ModsFrom
	g.Names.List = s.names.List
	g.Names.Labels = s.labels
	s.unstaged = g
	s.settings = settings
	s.showGame(g)
	return nil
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
