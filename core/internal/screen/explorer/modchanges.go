package explorer

import (
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/query/mods"
)

// ModChange is one act on a mod of any kind. Kind is switch, place, option, up, down, before, after or
// suggestion. It is deployed to switch [game.Arrangement.AsDeployed].
type ModChange struct {
	Kind string `json:"kind"`
	// ID is a framework mod's, or the name of a package mod or a C4 mod.
	ID string `json:"id,omitempty"`
	// File is the ID of a [game.ModFile]. With it, a switch is for that file alone. To is its new number or name,
	// or the ID of the mod to go before or after.
	File string `json:"file,omitempty"`
	To   string `json:"to,omitempty"`
	// Option is a key. On is for a switch or a checkbox.
	Option string `json:"option,omitempty"`
	On     bool   `json:"on,omitempty"`
}

// ChangeMods adds to the what-if. On failure it stands as it was.
func (s *Session) ChangeMods(ctx context.Context, change ModChange) (Overview, error) {
	if err := s.needOpen(); err != nil {
		return Overview{}, err
	}
	settings, err := s.settingsAfter(ctx, change)
	if err != nil {
		return Overview{}, err
	}
	g, fit := s.unstaged.Arranged(settings)
	if err := fit.Err(); err != nil {
		return Overview{}, err
	}
	return s.overviewOf(ctx, g)
}

func (s *Session) settingsAfter(ctx context.Context, change ModChange) (Settings, error) {
	placed := s.game.Framework
	at := slices.IndexFunc(placed, func(p *smf.Placed) bool { return p.ID == change.ID })
	settings, setup := s.settings, s.settings.Framework.Clone()
	settings.Framework = &setup
	switch {
	case change.Kind == "deployed":
		settings.Framework, settings.AsDeployed = s.settings.Framework, change.On
	case change.Kind == "place":
		return s.unstaged.PlacingFile(change.File, change.To)
	case change.Kind == "switch" && change.File != "":
		return s.unstaged.SwitchingFile(change.File, change.On)
	case change.Kind == "switch" && at < 0:
		return s.unstaged.SwitchingMod(change.ID, change.On)
	case change.Kind != "suggestion" && at < 0:
		return Settings{}, fault.New(fault.ErrUsage, "Choose one from the list.", "there is no mod %q", change.ID)
	case change.Kind == "switch":
		setup.On[change.ID] = change.On
	case change.Kind == "option":
		setup.Options[change.ID] = placed[at].WithOption(change.Option, change.On)
	case change.Kind == "before" || change.Kind == "after":
		order := slices.DeleteFunc(smf.OrderWith(placed, nil), func(id string) bool { return id == change.ID })
		place := max(0, slices.Index(order, change.To))
		if change.Kind == "after" {
			place = min(len(order), place+1)
		}
		setup.Order = slices.Insert(order, place, change.ID)
	default:
		report, err := s.modsReport(ctx)
		if err != nil {
			return Settings{}, err
		}
		setup.Order = smf.OrderWith(placed, movedMods(report, change))
	}
	return settings, nil
}

// movedMods lists the mods that a change moves, in their new order.
func movedMods(report *mods.Report, change ModChange) []string {
	switch change.Kind {
	case "up":
		return []string{change.ID, report.Neighbour(change.ID, -1)}
	case "down":
		return []string{report.Neighbour(change.ID, 1), change.ID}
	}
	return report.SuggestedOrder
}
