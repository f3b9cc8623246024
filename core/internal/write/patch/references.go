package patch

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/game"
)

// FormatReferences writes a line for each reference: its flag byte, then its path or RRID. g may be nil.
func FormatReferences(g *game.Game, references rpkg.References) string {
	var text strings.Builder
	for ref := range references.All() {
		name := ref.ID.String()
		if g != nil {
			path := g.Names.Path(ref.ID)
			if id, err := Identify(g, path); err == nil && id == ref.ID {
				name = path
			}
		}
		fmt.Fprintf(&text, "%02X %s\n", ref.Flag, name)
	}
	return text.String()
}

// parseReferences is the inverse. A line with no flag is a normal reference.
func parseReferences(g *game.Game, text string, form rpkg.Form) ([]rpkg.Reference, error) {
	var list []rpkg.Reference
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		flag := form.Flag(rpkg.Normal)
		name := strings.TrimSpace(line)
		if typed, err := strconv.ParseUint(fields[0], 16, 8); err == nil && len(fields[0]) == 2 {
			flag = byte(typed)
			name = strings.TrimSpace(name[2:])
		}
		id, err := Identify(g, name)
		if err != nil {
			return nil, err
		}
		list = append(list, rpkg.Reference{ID: id, Flag: flag})
	}
	return list, nil
}
