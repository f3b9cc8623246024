package game

import (
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
)

// Mod is one download, and the packages that it brings. Two mods may each have a file of one name.
type Mod struct {
	// Name is that of its archive or folder, or of its one package if that came loose or with the game.
	Name string
	// Packages are those that are mounted, by their names on disk.
	Packages []string
	// Replaced are those whose place a later file took.
	Replaced []string
}

// Mods lists the mods, those with a package that was replaced first.
func (g *Game) Mods() []Mod {
	// An input with a base in it is a game, and each mod in that stands alone.
	isGame := map[string]bool{"": true}
	files := slices.Concat(g.Folder.Replaced, g.Folder.Files)
	for _, file := range files {
		if name, known := mount.ParseName(file.Path); known && name.Role != mount.Patch {
			isGame[file.Origin] = true
		}
	}
	var mods []Mod
	for i, file := range files {
		if name, _ := mount.ParseName(file.Path); !g.IsMod(&mount.Package{Name: name}) {
			continue
		}
		name := file.Origin
		if isGame[name] {
			name = file.Path
		}
		at := slices.IndexFunc(mods, func(m Mod) bool { return m.Name == name })
		if at < 0 {
			at = len(mods)
			mods = append(mods, Mod{Name: name})
		}
		if i < len(g.Folder.Replaced) {
			mods[at].Replaced = append(mods[at].Replaced, file.Path)
		} else {
			mods[at].Packages = append(mods[at].Packages, file.Path)
		}
	}
	return mods
}

// FirstMod is the patch number from which a patch counts as a mod: ModsFrom if
// that is set, else the number that the community's tools start at.
func (g *Game) FirstMod() int {
	switch {
	case g.ModsFrom > 0:
		return g.ModsFrom
	case g.Glacier != nil && g.Glacier.Scheme.Game == rrid.FirstLight:
		return 1
	}
	return UsualFirstMod
}

// UsualFirstMod counts as a mod in every game.
const UsualFirstMod = 10

// IsMod reports whether a package is a mod rather than part of the game.
func (g *Game) IsMod(p *mount.Package) bool {
	return p.Name.Role == mount.Patch && p.Name.Number >= g.FirstMod()
}
