package game

import (
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/words"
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
	holdings := map[string]*holding{}
	for _, h := range g.holdings {
		holdings[h.file.Identity] = h
	}
	var mods []Mod
	places := map[string]int{}
	for i, file := range slices.Concat(g.Folder.Replaced, g.Folder.Files) {
		h := holdings[file.Identity]
		if !g.engine().isMod(h) {
			continue
		}
		at, met := places[h.mod]
		if !met {
			at = len(mods)
			places[h.mod] = at
			mods = append(mods, Mod{Name: h.mod})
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

// findKnownMods finds the many real mods that are numbered below 10: they came
// with no base, or are version 1 beside a base of version 2, as no official patch is.
func (g *Game) findKnownMods() map[string]bool {
	hasBase := map[string]bool{}
	for _, h := range g.holdings {
		hasBase[h.file.Input] = hasBase[h.file.Input] || h.file.IsBase()
	}
	known := map[string]bool{}
	for _, h := range g.holdings {
		known[h.id] = !hasBase[h.file.Input]
	}
	version2 := slices.ContainsFunc(g.Glacier.Packages, func(p *mount.Package) bool {
		return p.Name.Partition != "" && !p.Patch && p.Version == 2
	})
	for _, p := range g.Glacier.Packages {
		known[p.OnDisk] = known[p.OnDisk] || version2 && p.Version == 1
	}
	return known
}

// WithPackages is the game with more packages, which count as mods and take the place of any files of their names.
// A definition replaces the game's, unless it is nil.
func (g *Game) WithPackages(files map[string]*rpkg.Reader, definition *packagedef.Definition) *Game {
	with := *g
	with.Glacier = g.Glacier.WithPackages(files, definition)
	with.Problems = slices.Clone(g.Problems)
	with.added = map[*rpkg.Reader]bool{}
	for file, r := range files {
		with.added[r] = true
		with.Problems = slices.DeleteFunc(with.Problems, func(e *fault.Error) bool {
			return strings.EqualFold(e.File, file)
		})
	}
	return &with
}

// IsStaged reports whether a package came from [Game.WithPackages], and so is no file yet.
func (g *Game) IsStaged(p *mount.Package) bool { return g.added[p.Reader] }

// HasStaged reports whether any package did.
func (g *Game) HasStaged() bool { return len(g.added) > 0 }

// Displacement is a mod's package whose place another download's file of the same name has taken.
type Displacement struct{ Mod, File, By string }

// Displaced lists the mods' packages that are open and not mounted for that reason.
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
