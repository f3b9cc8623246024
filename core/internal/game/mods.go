package game

import (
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
	// Packages are those that are mounted, and Replaced those whose place a later file took.
	Packages, Replaced []intake.File
}

// Mods lists the package mods, those with a package that was replaced first.
func (g *Game) Mods() []Mod {
	// Each mod that came with a whole game stands alone.
	isGame := map[string]bool{"": true}
	files := slices.Concat(g.Folder.Replaced, g.Folder.Files)
	for _, file := range files {
		isGame[file.Origin] = isGame[file.Origin] || file.IsFirstBase()
	}
	var mods []Mod
	places := map[string]int{}
	for i, file := range files {
		name, _ := mount.ParseName(file.Path)
		replaced := i < len(g.Folder.Replaced)
		// An official patch stays one when a mod has taken its name.
		official := replaced && isGame[file.Origin] && name.Number < g.FirstMod()
		if official || !g.IsMod(&mount.Package{Name: name, OnDisk: file.Path}) {
			continue
		}
		title := file.Origin
		if isGame[title] {
			title = file.Path
		}
		at, met := places[title]
		if !met {
			at = len(mods)
			places[title] = at
			mods = append(mods, Mod{Name: title})
		}
		if replaced {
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
// decides.
func (g *Game) IsMod(p *mount.Package) bool {
	return p.Name.Role == mount.Patch &&
		(p.Name.Number >= g.FirstMod() || g.added[p.Reader] || g.ModsFrom == 0 && g.knownMods[p.OnDisk])
}

// findKnownMods finds the many real mods that are numbered below 10: they came
// with no base, or are version 1 beside a base of version 2, as no official patch is.
func (g *Game) findKnownMods() map[string]bool {
	hasBase := map[string]bool{}
	for _, file := range slices.Concat(g.Folder.Files, g.Folder.Replaced) {
		hasBase[file.Input] = hasBase[file.Input] || file.IsBase()
	}
	known := map[string]bool{}
	for _, file := range g.Folder.Files {
		known[file.Path] = !hasBase[file.Input]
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
	mods := g.Mods()
	for _, mod := range mods {
		for _, file := range mod.Replaced {
			sameName := func(other intake.File) bool { return strings.EqualFold(other.Path, file.Path) }
			at := slices.IndexFunc(mods, func(other Mod) bool { return slices.ContainsFunc(other.Packages, sameName) })
			// A file that is given again by itself is a newer version, and meant to replace it.
			if at >= 0 && mods[at].Name != mod.Name && mod.Name != file.Path {
				all = append(all, Displacement{mod.Name, file.Path, mods[at].Name})
			}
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
