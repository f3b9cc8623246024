package game

import (
	"slices"

	"github.com/packice/packice/core/words"
)

// Displacement is a mod's package whose place another download's file of the same name has taken.
type Displacement struct{ Mod, File, By string }

// Displaced lists the mods' packages that are not mounted because another download has a file of the same name.
func (g *Game) Displaced() (all []Displacement) {
	if g.Glacier == nil || len(g.Folder.Replaced) == 0 {
		return nil
	}
	for _, file := range g.ModFiles() {
		// A file that is given again by itself is a newer version, and meant to replace it.
		if file.DisplacedBy != "" && file.Mod != file.OwnName && file.DisplacedBy != file.Mod && file.IsMod {
			all = append(all, Displacement{file.Mod, file.OwnName, file.DisplacedBy})
		}
	}
	return all
}

// DisplacedNote says that some mods are left out for their files' names, or is "".
func (g *Game) DisplacedNote() string {
	var names []string
	for _, d := range g.Displaced() {
		names = append(names, d.Mod)
	}
	if names == nil {
		return ""
	}
	return "A file of " + words.List(slices.Compact(names)) +
		" does not load, as another download has one of the same name."
}
