package translate

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/packice/packice/core/internal/gametext"
)

var rightToLeft = []string{"Arabic", "Hebrew", "Syriac", "Thaana", "Nko"}

// scriptsUsed has the keys of the built rows that use each script other than Latin.
func (f *Fit) scriptsUsed() map[string][]string {
	keys := map[string][]string{}
	scripts := map[rune]string{}
	for i := range f.Rows {
		row := &f.Rows[i]
		if !row.State.IsBuilt() {
			continue
		}
		var met []string
		for _, r := range row.Text() {
			if r <= unicode.MaxASCII {
				continue
			}
			script, known := scripts[r]
			if !known {
				script = scriptOf(r)
				scripts[r] = script
			}
			if script != "" && !slices.Contains(met, script) {
				met = append(met, script)
				keys[script] = append(keys[script], row.Key.String())
			}
		}
	}
	return keys
}

func scriptOf(r rune) string {
	for name, table := range unicode.Scripts {
		if unicode.IsLetter(r) && name != "Latin" && name != "Common" && unicode.Is(table, r) {
			return name
		}
	}
	return ""
}

// unwritten lists the scripts that the game's own text never uses. Where only mods are open, theirs stands in for it.
func (f *Fit) unwritten(scripts map[string][]string) []string {
	isMod := func(r gametext.Resource) bool { return f.Text.Game.IsMod(r.Package) }
	own := slices.DeleteFunc(slices.Clone(f.Text.Resources), isMod)
	if len(own) == 0 {
		own = f.Text.Resources
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(scripts)), func(script string) bool {
		table := unicode.Scripts[script]
		inScript := func(r rune) bool { return r > unicode.MaxASCII && unicode.Is(table, r) }
		return slices.ContainsFunc(own, func(r gametext.Resource) bool { return strings.ContainsFunc(r.Everything(), inScript) })
	})
}
