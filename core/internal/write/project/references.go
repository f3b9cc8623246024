package project

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/query/hashing"
)

// FormatReferences writes a line for each reference: its flag byte, then its path or RRID. g may be nil.
func FormatReferences(g *game.Game, references rpkg.References) string {
	var text strings.Builder
	for ref := range references.All() {
		name := ref.ID.String()
		if g != nil {
			path := g.Names.Path(ref.ID)
			if id, err := hashing.Identify(path, SchemeOf(g)); err == nil && id == ref.ID {
				name = path
			}
		}
		fmt.Fprintf(&text, "%02X %s\n", ref.Flag, name)
	}
	return text.String()
}

// SchemeOf is how a game hashes paths. It is nil if g is, and a path is then hashed as it is typed.
func SchemeOf(g *game.Game) *rrid.Scheme {
	if g == nil {
		return nil
	}
	return &g.Glacier.Scheme
}

// referencesEdit reads what [FormatReferences] writes. A line with no flag is a normal reference.
func referencesEdit(target edit.Target, text string, scheme *rrid.Scheme, form rpkg.Form) (edit.Edit, error) {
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
		id, err := hashing.Identify(name, scheme)
		if err != nil {
			return edit.Edit{}, err
		}
		list = append(list, rpkg.Reference{ID: id, Flag: flag})
	}
	e := edit.Whole(target, edit.SetReferences)
	e.Value = edit.References{References: rpkg.NewReferences(form, list...)}.String()
	return e, nil
}
