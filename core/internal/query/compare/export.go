package compare

import (
	"io"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/csvcells"
	"github.com/packice/packice/core/internal/base/jsonout"
)

// exported is one row of an export. Mod names the mods that the difference affects, or is "".
type exported struct {
	Difference
	Mod string `json:"mod,omitempty"`
}

// underMod is added to the change of a resource that the update changed only underneath a mod, so that what the game
// loads is the same.
const underMod = "-under-mod"

// exportedRows lists each difference once, however many mods it affects, so that rows can be counted.
func exportedRows(differences []Difference, affected []AffectedMod) []exported {
	type change struct{ name, kind string }
	rows := make([]exported, len(differences))
	places := map[change][]int{}
	for i, d := range differences {
		rows[i].Difference = d
		places[change{d.Name, d.Change}] = append(places[change{d.Name, d.Change}], i)
	}
	for _, mod := range affected {
		for _, d := range mod.Resources {
			key := change{d.Name, d.Change}
			if places[key] == nil {
				hidden := d
				hidden.Change, hidden.Note, hidden.Inside = d.Change+underMod, "", nil
				if d.Change == Unloaded {
					hidden.Change = Unloaded
				}
				places[key], rows = []int{len(rows)}, append(rows, exported{Difference: hidden})
			}
			// A mod may see the resource in a partition above its own.
			own := slices.IndexFunc(places[key], func(i int) bool { return rows[i].Partition == d.Partition })
			rows[places[key][max(0, own)]].affects(mod.Source, d)
		}
	}
	return rows
}

func (e *exported) affects(mod string, d Difference) {
	const separator = "; "
	if !slices.Contains(strings.Split(e.Mod, separator), mod) {
		e.Mod = strings.TrimPrefix(e.Mod+separator+mod, separator)
	}
	if d.Note != "" {
		e.Note = strings.TrimSpace(e.Note + " " + mod + ": " + d.Note)
	}
	e.Inside = slices.Concat(e.Inside, d.Inside)
}

// Export writes differences as csv or json, with the mods that each affects. It returns how many rows that is.
func Export(out io.Writer, differences []Difference, affected []AffectedMod, format string) (int, error) {
	rows := exportedRows(differences, affected)
	if format != "csv" {
		return len(rows), jsonout.Write(out, rows)
	}
	table := csvcells.NewWriter(out, "change", "name", "path", "type", "partition", "in", "mod", "note")
	for _, d := range rows {
		name := csvcells.Text(d.Name)
		if _, isID := rrid.Parse(d.Name); isID && !strings.Contains(d.Name, ".") {
			name = csvcells.ID(d.Name)
		}
		// The writer keeps its first error.
		_ = table.Write([]string{
			d.Change, name, csvcells.Text(d.Path), csvcells.Text(d.Type), csvcells.Text(d.Partition),
			strings.Join(d.In, " "), csvcells.Text(d.Mod), csvcells.Text(d.Note),
		})
	}
	table.Flush()
	return len(rows), table.Error()
}
