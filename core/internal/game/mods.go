package game

import (
	"path"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/intake"
)

// Mod is one download, and the packages that it brings. Two mods may each have a file of one name.
type Mod struct {
	// Name is that of its archive or folder, or of its one package if that came loose or with the game.
	Name string
	// Packages are those that are mounted, and Replaced those whose place a later file took. The Path of a
	// mounted one is its package's OnDisk.
	Packages, Replaced []intake.File
}

// Mods lists the package mods, those with a package that was replaced first.
func (g *Game) Mods() []Mod {
	if g.Glacier == nil {
		return nil
	}
	inputFiles := map[string]*inputFile{}
	for _, f := range g.inputFiles {
		inputFiles[f.file.Identity] = f
	}
	var mods []Mod
	places := map[string]int{}
	for i, file := range slices.Concat(g.Folder.Replaced, g.Folder.Files) {
		f := inputFiles[file.Identity]
		if !g.engine().isMod(f) {
			continue
		}
		at, met := places[f.modID()]
		if !met {
			at = len(mods)
			places[f.modID()] = at
			mods = append(mods, Mod{Name: f.modID()})
		}
		if i < len(g.Folder.Replaced) {
			mods[at].Replaced = append(mods[at].Replaced, file)
		} else {
			mods[at].Packages = append(mods[at].Packages, file)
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

// IsMod reports whether a package is a mod rather than part of the game. Where ModsFrom is set, its number alone
// decides. A mod stays one whatever number a what-if gives it.
func (g *Game) IsMod(p *mount.Package) bool {
	if p.Name.Role != mount.Patch {
		return false
	}
	if p.Name.Number >= g.FirstMod() || g.added[p.Reader] || g.ModsFrom == 0 && g.knownMods[p.OnDisk] {
		return true
	}
	if _, renamed := g.renames[p.OnDisk]; !renamed {
		return false
	}
	own, known := mount.ParseName(path.Base(p.OnDisk))
	return !known || own.Role == mount.Patch && own.Number >= g.FirstMod()
}

// findKnownMods finds the mods that the patch number would miss, since many real ones are numbered below 10. A patch is
// a mod if its input has no base package, or if it is version 1 in a game whose bases are version 2.
func (g *Game) findKnownMods() map[string]bool {
	hasBase := map[string]bool{}
	for _, f := range g.inputFiles {
		hasBase[f.file.Input] = hasBase[f.file.Input] || f.file.IsBase()
	}
	known := map[string]bool{}
	for _, f := range g.inputFiles {
		known[f.id] = !hasBase[f.file.Input]
	}
	version2 := slices.ContainsFunc(g.Glacier.Packages, func(p *mount.Package) bool {
		return p.Name.Partition != "" && !p.Patch && p.Version == 2
	})
	for _, p := range g.Glacier.Packages {
		known[p.OnDisk] = known[p.OnDisk] || version2 && p.Version == 1
	}
	return known
}
