package explorer

import (
	"context"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/words"
	"github.com/packice/packice/core/workspace"
)

// Assumptions are what the user has told the session to take as true of the files.
type Assumptions struct {
	// ModsFrom is the first patch number that counts as a mod, or 0 for the game's usual one.
	ModsFrom int                     `json:"modsFrom,omitempty"`
	WhatIf   []workspace.Supposition `json:"whatIf,omitempty"`
}

// Assume shows the open files under other assumptions, reading nothing. On failure the old ones stand.
func (s *Session) Assume(_ context.Context, request Assumptions) (Overview, error) {
	if err := s.needOpen(); err != nil {
		return Overview{}, err
	}
	if err := s.assume(request); err != nil {
		return Overview{}, err
	}
	return s.overview(s.title), nil
}

func (s *Session) assume(a Assumptions) error {
	if a.ModsFrom < 0 {
		return fault.New(fault.ErrUsage, "Give a whole number from 1 up.", "%d is not a patch number", a.ModsFrom)
	}
	whatIf, err := s.onDisk.Suppose(a.WhatIf)
	if err != nil {
		return err
	}
	if whatIf.Steps == nil {
		a.WhatIf = nil
	}
	s.whatIf, s.assumed, s.open = whatIf, a, whatIf.Workspace
	s.open.ModsFrom, s.open.Names = a.ModsFrom, s.names.List
	s.table, s.conflicts, s.compared = newTable(s.open), nil, nil
	return nil
}

// adopt makes a newly opened workspace the session's. A what-if that no longer fits its files is ended.
func (s *Session) adopt(w *workspace.Workspace, title string, a Assumptions) error {
	s.onDisk, s.title = w, title
	err := s.assume(a)
	if err != nil {
		w.Notes = append(w.Notes, "The what-if was undone, as it does not fit these files: "+fault.In("", err).Cause+".")
		err = s.assume(Assumptions{ModsFrom: max(0, a.ModsFrom)})
	}
	return err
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
	workspace.Shift
	Label string `json:"label"`
}

// Consequences says which resources change winner under the what-if.
func (s *Session) Consequences(ctx context.Context, _ struct{}) (Consequences, error) {
	if err := s.needOpen(); err != nil {
		return Consequences{}, err
	}
	shifts, err := s.whatIf.Shifts(ctx)
	if err != nil {
		return Consequences{}, err
	}
	c := Consequences{Steps: append([]string{}, s.whatIf.Steps...), Summary: "No resource changes winner.", Shifts: []ShiftRow{}, More: more(len(shifts), "")}
	if len(shifts) > 0 {
		c.Summary = "The winner changes for " + words.Count(len(shifts), "resource") + "."
	}
	for _, shift := range shifts[:min(len(shifts), mostListed)] {
		c.Shifts = append(c.Shifts, ShiftRow{shift, s.label(shift.Name, "")})
	}
	return c, nil
}
