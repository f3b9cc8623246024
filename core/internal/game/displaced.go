package game

import (
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/words"
)

// Displacement is a mod's package whose place another download's file of the same name has taken.
type Displacement struct{ Mod, File, By string }

// IsWholeMod reports whether the file is a mod by itself, as one is that came loose or with the game.
func (d Displacement) IsWholeMod() bool { return path.Base(d.Mod) == d.File }

// Displaced lists the mods' packages that are not mounted because another download has a file of the same name.
func (g *Game) Displaced() (all []Displacement) {
	if g.Glacier == nil || len(g.Folder.Replaced) == 0 {
		return nil
	}
	for _, file := range g.ModFiles() {
		// A file that is given again by itself is a newer version, and meant to replace it.
		isNewerVersion := file.Mod == file.ID && strings.EqualFold(path.Base(file.DisplacedBy), file.OwnName)
		if file.DisplacedBy != "" && !isNewerVersion && file.DisplacedBy != file.Mod && file.IsMod {
			all = append(all, Displacement{file.Mod, file.OwnName, file.DisplacedBy})
		}
	}
	return all
}

// Overwritten lists the game's own packages whose place a mod's file of the same name has taken. Mod is empty in each.
func (g *Game) Overwritten() (all []Displacement) {
	if g.Glacier == nil || len(g.Folder.Replaced) == 0 {
		return nil
	}
	inputFiles := g.arrangeable()
	for i, file := range g.ModFiles() {
		if file.DisplacedBy == "" || file.IsMod || !inputFiles[i].withGame {
			continue
		}
		if p := g.Glacier.Package(file.OwnName); p != nil && g.IsMod(p) {
			all = append(all, Displacement{File: file.OwnName, By: file.DisplacedBy})
		}
	}
	return all
}

// DisplacedNote says that some mods are left out for their files' names, or is "".
func (g *Game) DisplacedNote() string {
	var names, sentences []string
	for _, d := range g.Displaced() {
		if d.IsWholeMod() {
			sentences = append(sentences, d.Mod+" does not load, as "+d.By+" has a file of the same name.")
		} else if !slices.Contains(names, d.Mod) {
			names = append(names, d.Mod)
		}
	}
	if names != nil {
		sentences = append(sentences,
			"A file of "+words.List(names)+" does not load, as another download has one of the same name.")
	}
	return strings.Join(sentences, " ")
}
