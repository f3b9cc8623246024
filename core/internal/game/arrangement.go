package game

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/intake"
)

// Arrangement is how the user has arranged the mods of every kind. The zero value leaves the files as they are.
// The page stores its JSON, which later releases must still read.
type Arrangement struct {
	// ModsFrom is the first patch number that counts as a mod, or 0 for the game's usual one.
	ModsFrom int `json:"modsFrom,omitempty"`
	// WhatIf has at most one step for each package, pack or C4 folder.
	WhatIf []FileStep `json:"whatIf,omitempty"`
	// Framework is nil unless its mods are rearranged.
	Framework *smf.Setup `json:"framework,omitempty"`
	// AsDeployed asks for the game as a deploy of its own framework would leave it, in place of its patch 300.
	AsDeployed bool `json:"asDeployed,omitempty"`
}

// FileStep is what has been done to one file of one mod.
type FileStep struct {
	// Source is the file's own name.
	Source string `json:"source"`
	// Mod names the download that has the file, and is empty for a file that came with the game.
	Mod string `json:"mod,omitempty"`
	// Version tells that mod from its other versions. A step with no Version and no Mod is for whichever file has the
	// name while nothing is rearranged.
	Version string `json:"version,omitempty"`
	Off     bool   `json:"off,omitempty"`
	// To is a patch's new number, or any source's new name. A file that is off keeps it for when it is on again.
	To string `json:"to,omitempty"`
}

// Misfit is a step that could not be applied, such as one for a file that is no longer open.
type Misfit struct {
	Step FileStep
	Why  *fault.Error
}

// Fit lists the parts of an arrangement that [Game.Arranged] had to leave out.
type Fit struct {
	Misfits []Misfit
	// Renewed names the mods that are on again, because it was another version of them that was switched off.
	Renewed []string
	// OrderDropped is true if config.json has been given another order since the mods were moved here.
	OrderDropped bool
}

// Err is the reason for the first misfit, or nil.
func (f Fit) Err() error {
	if f.Misfits == nil {
		return nil
	}
	return f.Misfits[0].Why
}

// Arranged returns the game as it would be with its mods installed in some arrangement. It always starts from the files
// as they are, whatever arrangement g has. A step that does not fit the files is left out without affecting the others,
// and the result's Arrangement has the steps that were applied.
//
// It reads nothing and writes nothing, and the result needs no closing.
func (g *Game) Arranged(a Arrangement) (*Game, Fit) {
	changed := *g.Real()
	changed.real, changed.Names, changed.ModsFrom = g.Real(), g.Names, a.ModsFrom
	changed.Arrangement = Arrangement{ModsFrom: a.ModsFrom, AsDeployed: a.AsDeployed && g.HasFramework()}
	var fit Fit
	if steps := changed.matchSteps(a.WhatIf, &fit); len(steps) > 0 {
		changed.applySteps(steps)
	}
	if a.Framework == nil {
		return &changed, fit
	}
	return changed.Rearrange(changed.fitSetup(a.Framework, &fit)), fit
}

// applySteps renames and switches off files as the steps say, and mounts the result.
func (g *Game) applySteps(steps []matchedStep) {
	g.renames = map[string]string{}
	for _, step := range steps {
		g.renames[step.id] = step.newName
		if step.Off {
			g.renames[step.id] = ""
		}
		g.Arrangement.WhatIf = append(g.Arrangement.WhatIf, step.FileStep)
	}
	g.Steps = g.describeSteps(steps)
	g.switchOffDefinitions()
	g.reassignNames()
	g.engine().remount()
	g.Problems = slices.DeleteFunc(g.Problems, func(problem *fault.Error) bool {
		isItsFile := func(f *inputFile) bool { return f.id == problem.File && !f.isDefinition }
		return g.IsOff(problem.File) && slices.ContainsFunc(g.inputFiles, isItsFile)
	})
}

// switchOffDefinitions takes a download's definition away once all of its packages are off.
func (g *Game) switchOffDefinitions() {
	isOff := map[download]bool{}
	for _, f := range g.arrangeable() {
		wasOff, met := isOff[f.download()]
		isOff[f.download()] = g.IsOff(f.id) && (wasOff || !met)
	}
	for _, f := range g.inputFiles {
		// A definition that came loose, or with the game, belongs to no mod.
		if f.isDefinition && f.file.Origin != "" && !f.withGame && isOff[f.download()] {
			g.renames[f.id] = ""
		}
	}
}

// reassignNames works out again which file has each name, and updates the Folder to match. As on disk, the last file
// with a name wins. If that one has been switched off or renamed, the file that it displaced comes back.
func (g *Game) reassignNames() {
	taken := map[string]bool{}
	back := map[string]bool{}
	g.Folder.Files = slices.Clone(g.Folder.Files)
	g.Folder.Definition = ""
	for _, f := range slices.Backward(g.inputFiles) {
		if f.isRepeat || f.file.Path == "" {
			continue
		}
		if _, changed := g.renames[f.id]; !changed && !taken[strings.ToLower(f.name)] {
			taken[strings.ToLower(f.name)] = true
			if f.isDisplaced() {
				g.renames[f.id] = f.name
			}
			if f.isDefinition && g.Folder.Definition == "" {
				g.Folder.Definition = f.id
			}
		}
		if _, changed := g.renames[f.id]; changed && f.isDisplaced() {
			back[f.file.Identity] = true
			g.Folder.Files = append(g.Folder.Files, f.withIDAsPath())
		}
	}
	g.Folder.Replaced = slices.DeleteFunc(slices.Clone(g.Folder.Replaced), func(file intake.File) bool {
		return back[file.Identity]
	})
}

// describeSteps says each step in a sentence. It names a file's mod only if another file has the same name.
func (g *Game) describeSteps(steps []matchedStep) (sentences []string) {
	for _, step := range steps {
		if step.Off {
			sentences = append(sentences, g.nameOf(step.inputFile)+" is switched off.")
		} else {
			sentences = append(sentences, g.nameOf(step.inputFile)+" becomes "+step.newName+".")
		}
	}
	return sentences
}

func (g *Game) nameOf(f *inputFile) string {
	isNamesake := func(other *inputFile) bool { return other != f && strings.EqualFold(other.name, f.name) }
	if slices.ContainsFunc(g.inputFiles, isNamesake) {
		return f.label()
	}
	return f.name
}

// SameCopies reports whether two games are arrangements of the same files with the same packages mounted, so that a
// [mount.Copy] means the same in both. Only a displaced file that comes back adds a package.
func (g *Game) SameCopies(other *Game) bool {
	inUse := func(g *Game) []string {
		ids := slices.Sorted(maps.Keys(g.renames))
		return slices.DeleteFunc(ids, func(id string) bool { return !isDisplacedID(id) })
	}
	return g.Real() == other.Real() && !g.HasStaged() && !other.HasStaged() && slices.Equal(inUse(g), inUse(other))
}

// ArrangementWithout is the game's arrangement once one of its parts has been removed.
func (g *Game) ArrangementWithout(part intake.Part) Arrangement {
	a := g.Arrangement
	a.WhatIf = slices.DeleteFunc(slices.Clone(a.WhatIf), func(step FileStep) bool {
		f := fileFor(step, g.inputFiles)
		return slices.ContainsFunc(part.Files, func(file intake.File) bool { return file.Identity == f.file.Identity })
	})
	if a.Framework != nil {
		a.Framework = new(a.Framework.Clone())
		maps.DeleteFunc(a.Framework.On, func(id string, _ bool) bool {
			isIt := func(p *smf.Placed) bool { return p.ID == id && slices.Contains(part.Mods, p.Mod) }
			return slices.ContainsFunc(g.Framework, isIt)
		})
	}
	return a
}

// ArrangementOver merges an earlier arrangement into the game's. The game's own wins wherever both say something.
func (g *Game) ArrangementOver(earlier Arrangement) Arrangement {
	a := g.Arrangement
	a.ModsFrom = cmp.Or(a.ModsFrom, earlier.ModsFrom)
	a.Framework = cmp.Or(a.Framework, earlier.Framework)
	a.AsDeployed = a.AsDeployed || earlier.AsDeployed
	a.WhatIf = slices.Clone(a.WhatIf)
	for _, step := range earlier.WhatIf {
		if f := fileFor(step, g.inputFiles); f == nil || g.stepOf(f) == f.step() {
			a.WhatIf = append(a.WhatIf, step)
		}
	}
	return a
}
