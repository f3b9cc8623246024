package explorer

import (
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/mods"
)

// ModChange is one act on the Mods tab. Kind is switch, option, up, down or suggestion.
type ModChange struct {
	Kind string `json:"kind"`
	ID   string `json:"id,omitempty"`
	// Option is a key. On is for a switch or a checkbox.
	Option string `json:"option,omitempty"`
	On     bool   `json:"on,omitempty"`
}

// ChangeMods adds to the what-if.
func (s *Session) ChangeMods(ctx context.Context, change ModChange) (Overview, error) {
	report, err := s.modsReport(ctx)
	if err != nil {
		return Overview{}, err
	}
	settings, placed := s.settings, s.game.Framework
	setup := settings.Framework.Clone()
	settings.Framework = &setup
	at := slices.IndexFunc(report.Mods, func(m mods.Mod) bool { return m.ID == change.ID })
	switch {
	case change.Kind == "suggestion":
		setup.Order = smf.OrderWith(placed, report.SuggestedOrder)
	case at < 0:
		return Overview{}, fault.New(fault.ErrUsage, "Choose one from the list.", "there is no mod %q", change.ID)
	case report.Mods[at].Placed == nil:
		settings.WhatIf = game.Switched(settings.WhatIf, report.Mods[at].Packages, change.On)
	case change.Kind == "switch":
		setup.On[change.ID] = change.On
	case change.Kind == "option":
		setup.Options[change.ID] = report.Mods[at].Placed.WithOption(change.Option, change.On)
	case change.Kind == "up":
		setup.Order = smf.OrderWith(placed, []string{change.ID, report.Neighbour(change.ID, -1)})
	default:
		setup.Order = smf.OrderWith(placed, []string{report.Neighbour(change.ID, 1), change.ID})
	}
	return s.Adjust(ctx, settings)
}

// SaveConfig writes config.json, with the order and switches on show, to the call's output. It returns what the file
// leaves out.
func (s *Session) SaveConfig(ctx context.Context, _ struct{}) ([]string, error) {
	report, err := s.modsReport(ctx)
	if err != nil {
		return nil, err
	}
	config, err := mods.Config(s.game, smf.LoadOrder(s.game.Framework))
	if err != nil {
		return nil, err
	}
	notes := []string{"Close the mod manager, put config.json in the framework's folder in place of its own, " +
		"and deploy."}
	if setup := s.settings.Framework; setup != nil && len(setup.Options) > 0 {
		notes[0] += " Only loadOrder is changed, so set the options in the mod manager."
	}
	if slices.ContainsFunc(s.game.Framework, func(p *smf.Placed) bool { return p.On && !mods.IsKnown(s.game, p.ID) }) {
		notes[0] += " The mods that are not installed in the framework are left out."
	}
	for _, problem := range mods.Problems(s.game, *report) {
		if mods.StopsDeploy(problem) {
			notes = append(notes, "Mend this first: "+problem.Message)
		}
	}
	_, err = s.host.WriteAt(config, 0)
	return notes, err
}
