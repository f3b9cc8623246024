package translate

import (
	"slices"
	"strings"
	"unicode"

	"github.com/packice/packice/core/internal/query/gametext"
)

var rightToLeft = []string{"Arabic", "Hebrew", "Syriac", "Thaana", "Nko"}

// scriptsUsed has the keys of the built rows that use each script other than Latin.
func (f *Fit) scriptsUsed() map[string][]string {
	keys := map[string][]string{}
	scripts := map[rune]string{}
	for i := range f.Rows {
		if row := &f.Rows[i]; row.State.IsBuilt() {
			for _, script := range scriptsIn(row.Text(), scripts) {
				keys[script] = append(keys[script], row.Key.String())
			}
		}
	}
	return keys
}

// scriptsIn keeps each letter's script in known, as finding it is slow.
func scriptsIn(text string, known map[rune]string) (met []string) {
	for _, r := range text {
		if r <= unicode.MaxASCII {
			continue
		}
		script, found := known[r]
		if !found {
			script = scriptOf(r)
			known[r] = script
		}
		if script != "" && !slices.Contains(met, script) {
			met = append(met, script)
		}
	}
	return met
}

func scriptOf(r rune) string {
	for name, table := range unicode.Scripts {
		if unicode.IsLetter(r) && name != "Latin" && name != "Common" && unicode.Is(table, r) {
			return name
		}
	}
	return ""
}

// gameUsesScript reports whether the game's own text uses a script. Where only mods are open, theirs stands in for it.
func (f *Fit) gameUsesScript(script string) bool {
	if written, known := f.written[script]; known {
		return written
	}
	isMod := func(r gametext.Resource) bool { return f.Text.Game.IsMod(r.Package) }
	own := slices.DeleteFunc(slices.Clone(f.Text.Resources), isMod)
	if len(own) == 0 {
		own = f.Text.Resources
	}
	table := unicode.Scripts[script]
	inScript := func(r rune) bool { return r > unicode.MaxASCII && unicode.Is(table, r) }
	f.written[script] = slices.ContainsFunc(own, func(r gametext.Resource) bool {
		return strings.ContainsFunc(r.Everything(), inScript)
	})
	return f.written[script]
}

// ScriptProblem says why the game may not show a text's letters, or is "".
func (f *Fit) ScriptProblem(text string) string {
	for _, script := range scriptsIn(text, map[rune]string{}) {
		switch {
		case slices.Contains(rightToLeft, script):
			return "The engine does not lay out right-to-left text."
		case f.Text.Game != nil && !f.gameUsesScript(script):
			return "The game's own text never uses the " + script + " script, so its fonts may lack it."
		}
	}
	return ""
}
