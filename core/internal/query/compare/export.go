package compare

import (
	"io"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/csvcells"
	"github.com/packice/packice/core/internal/base/jsonout"
)

// exported is one row of an export. Mod names the mod that the difference affects, or is "".
type exported struct {
	Difference
	Mod string `json:"mod,omitempty"`
}

// Export writes differences as csv or json, and then those under each affected mod. It returns how many rows that is.
func Export(out io.Writer, differences []Difference, affected []AffectedMod, format string) (int, error) {
	rows := []exported{}
	for _, mod := range slices.Concat([]AffectedMod{{Resources: differences}}, affected) {
		for _, d := range mod.Resources {
			rows = append(rows, exported{d, mod.Source})
		}
	}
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
