package builder

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"

	"github.com/packice/packice/core/glacier/rpkg"
)

// formatReferences writes a line for each reference: its flag byte, then its path or RRID.
func (b *Builder) formatReferences(references rpkg.References) string {
	var text strings.Builder
	for ref := range references.All() {
		name := b.path(ref.ID)
		if id, err := b.identify(name); err != nil || id != ref.ID {
			name = ref.ID.String()
		}
		fmt.Fprintf(&text, "%02X %s\n", ref.Flag, name)
	}
	return text.String()
}

// parseReferences is the inverse. A line with no flag is a normal reference.
func (b *Builder) parseReferences(text string, form rpkg.Form) (rpkg.References, error) {
	var list []rpkg.Reference
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		flag, first := form.Flag(rpkg.Normal), strings.Fields(line)[0]
		if typed, err := strconv.ParseUint(first, 16, 8); err == nil && len(first) == 2 {
			flag, line = byte(typed), line[2:]
		}
		id, err := b.identify(strings.TrimSpace(line))
		if err != nil {
			return rpkg.References{}, err
		}
		list = append(list, rpkg.Reference{ID: id, Flag: flag})
	}
	return rpkg.NewReferences(form, list...), nil
}

func (b *Builder) path(id rrid.ID) string {
	if w := b.session.Game(); w != nil {
		return w.Path(id)
	}
	return ""
}
