package compare

import (
	"io"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/csvcells"
	"github.com/packice/packice/core/internal/base/jsonout"
)

// Export writes differences as csv or json.
func Export(out io.Writer, differences []Difference, format string) error {
	if format != "csv" {
		return jsonout.Write(out, differences)
	}
	table := csvcells.NewWriter(out, "change", "name", "path", "type", "partition", "in")
	for _, d := range differences {
		name := csvcells.Text(d.Name)
		if _, isID := rrid.Parse(d.Name); isID && !strings.Contains(d.Name, ".") {
			name = csvcells.ID(d.Name)
		}
		// The writer keeps its first error.
		_ = table.Write([]string{
			d.Change, name, csvcells.Text(d.Path), csvcells.Text(d.Type), csvcells.Text(d.Partition),
			strings.Join(d.In, " "),
		})
	}
	table.Flush()
	return table.Error()
}
