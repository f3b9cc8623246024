package explorer

import (
	"context"
	"maps"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/screen/host"
	"github.com/packice/packice/core/words"
)

// LoadedLabels is what [Session.LoadLabels] has put in use.
type LoadedLabels struct {
	// Summary counts them in words.
	Summary string `json:"summary"`
	// HasTypes is true if the type table is among them.
	HasTypes bool `json:"hasTypes"`
	// Overview is set if the open game had to be shown afresh, as it is for another type table.
	Overview *Overview `json:"overview"`
}

// LoadLabels reads lists of the names of strings and properties, and the type table, in place of those in use.
func (s *Session) LoadLabels(ctx context.Context, files []host.File) (loaded LoadedLabels, err error) {
	all := idnames.Names{Labels: labels.Labels{}}
	for _, f := range files {
		folder, name := f.Alone(s.host)
		if err := intake.ReadLabelList(folder, name, &all); err != nil {
			return LoadedLabels{}, fault.In(f.Path, err)
		}
	}
	before := s.labelled.Types
	s.labelled.Types = all.Types
	if s.game != nil && all.Types != before {
		overview, err := s.overviewOf(ctx, new(*s.unstaged))
		if err != nil {
			s.labelled.Types = before
			return LoadedLabels{}, err
		}
		loaded.Overview = &overview
	}
	// Every game that is open shares the one map.
	clear(s.labelled.Labels)
	maps.Copy(s.labelled.Labels, all.Labels)
	s.recent, s.searching, s.mods = nil, nil, nil
	var parts []string
	if len(all.Labels) > 0 || all.Types == nil {
		parts = append(parts, words.Count(len(all.Labels), "name")+" of strings and properties")
	}
	if all.Types != nil {
		parts = append(parts, "a table of "+words.Count(all.Types.Len(), "type"))
	}
	loaded.Summary, loaded.HasTypes = strings.Join(parts, ", and "), all.Types != nil
	return loaded, nil
}
