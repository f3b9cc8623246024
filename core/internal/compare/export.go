package compare

import (
	"io"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsonout"
	"github.com/packice/packice/core/internal/base/sheet"
)

// Export writes differences as csv or json.
func Export(out io.Writer, differences []Difference, format string) error {
	if format != "csv" {
		return jsonout.Write(out, differences)
	}
	table := sheet.NewWriter(out, "change", "name", "path", "type", "partition", "in")
	for _, d := range differences {
		name := sheet.Text(d.Name)
		if _, isID := rrid.Parse(d.Name); isID && !strings.Contains(d.Name, ".") {
			name = sheet.ID(d.Name)
		}
		// The writer keeps its first error.
		_ = table.Write([]string{d.Change, name, sheet.Text(d.Path), sheet.Text(d.Type), sheet.Text(d.Partition), strings.Join(d.In, " ")})
	}
	table.Flush()
	return table.Error()
}
