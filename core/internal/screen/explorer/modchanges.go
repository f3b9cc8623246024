package explorer

import (
	"context"
	"maps"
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
	settings := s.settings
	setup := copyOf(settings.Framework)
	settings.Framework = &setup
	at := slices.IndexFunc(report.Mods, func(m mods.Mod) bool { return m.ID == change.ID })
	switch {
	case change.Kind == "suggestion":
		setup.Order = s.orderWith(report.SuggestedOrder)
	case at < 0:
		return Overview{}, fault.New(fault.ErrUsage, "Choose one from the list.", "there is no mod %q", change.ID)
	case report.Mods[at].Placed == nil:
		settings.WhatIf = switched(settings.WhatIf, report.Mods[at].Packages, change.On)
	case change.Kind == "switch":
		setup.On[change.ID] = change.On
	case change.Kind == "option":
		setup.Options[change.ID] = withOption(report.Mods[at].Placed, change.Option, change.On)
	case change.Kind == "up":
		setup.Order = s.orderWith([]string{change.ID, neighbour(*report, change.ID, -1)})
	default:
		setup.Order = s.orderWith([]string{neighbour(*report, change.ID, 1), change.ID})
	}
	return s.Adjust(ctx, settings)
}

func copyOf(setup *smf.Setup) smf.Setup {
	copied := smf.Setup{On: map[string]bool{}, Options: map[string][]string{}}
	if setup != nil {
		copied.Order = setup.Order
		maps.Copy(copied.On, setup.On)
		maps.Copy(copied.Options, setup.Options)
	}
	return copied
}

// orderWith is the whole order once some of the mods are in a given one.
func (s *Session) orderWith(some []string) (order []string) {
	for _, p := range smf.Reordered(s.game.Framework, some) {
		order = append(order, p.ID)
	}
	return order
}

func switched(changes []game.Change, packages []string, on bool) []game.Change {
	changes = slices.Clone(changes)
	for _, file := range packages {
		at := slices.IndexFunc(changes, func(c game.Change) bool { return c.Source == file })
		if at < 0 {
			at = len(changes)
			changes = append(changes, game.Change{Source: file})
		}
		changes[at].Off = !on
	}
	return changes
}

// withOption lists the keys that are on afterwards. Only one of a group is.
func withOption(p *smf.Placed, key string, on bool) []string {
	at := slices.IndexFunc(p.Options, func(o smf.Option) bool { return o.Key() == key })
	keys := []string{}
	for i, active := range p.Active {
		option := p.Options[i]
		rival := at >= 0 && option.Type == "select" && p.Options[at].Type == "select" &&
			option.Group == p.Options[at].Group
		if i == at && on || i != at && active && !rival {
			keys = append(keys, option.Key())
		}
	}
	return keys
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
