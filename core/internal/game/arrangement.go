package game

import (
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

// Misfit is a step that could not be taken.
type Misfit struct {
	Step FileStep
	Why  *fault.Error
}

// Fit is what had to be left out of an arrangement.
type Fit struct {
	Misfits []Misfit
	// Renewed names the mods that are on again, because it was another version of them that was switched off.
	Renewed []string
}

// Err is the reason for the first misfit, or nil.
func (f Fit) Err() error {
	if f.Misfits == nil {
		return nil
	}
	return f.Misfits[0].Why
}

// Arranged is the game as it would be with its mods installed in some arrangement, whatever arrangement g has.
// A step that does not fit the files is left out by itself. The result's Arrangement has what is in force.
// It reads nothing and writes nothing, and the result needs no closing.
func (g *Game) Arranged(a Arrangement) (*Game, Fit) {
	changed := *g.Real()
	changed.real, changed.Names, changed.ModsFrom = g.Real(), g.Names, a.ModsFrom
	changed.Arrangement = Arrangement{ModsFrom: a.ModsFrom, AsDeployed: a.AsDeployed && g.HasFramework()}
	var fit Fit
	if steps := changed.fitSteps(a.WhatIf, &fit); len(steps) > 0 {
		changed.install(steps)
	}
	if a.Framework == nil {
		return &changed, fit
	}
	return changed.Rearrange(changed.fitSetup(a.Framework, &fit)), fit
}

// install lays the holdings again as the steps leave them, and mounts the result.
func (g *Game) install(steps []fitted) {
	g.renames = map[string]string{}
	for _, step := range steps {
		g.renames[step.id] = step.newName
		if step.Off {
			g.renames[step.id] = ""
		}
		g.Arrangement.WhatIf = append(g.Arrangement.WhatIf, step.FileStep)
	}
	g.Steps = g.sentences(steps)
	g.switchOffDefinitions()
	g.layAgain()
	g.engine().remount()
	g.Problems = slices.DeleteFunc(g.Problems, func(problem *fault.Error) bool {
		isItsFile := func(h *holding) bool { return h.id == problem.File && !h.isDefinition }
		return g.IsOff(problem.File) && slices.ContainsFunc(g.holdings, isItsFile)
	})
}

// switchOffDefinitions takes a download's definition away once all of its packages are off.
func (g *Game) switchOffDefinitions() {
	isOff := map[download]bool{}
	for _, h := range g.arrangeable() {
		wasOff, met := isOff[h.download()]
		isOff[h.download()] = g.IsOff(h.id) && (wasOff || !met)
	}
	for _, h := range g.holdings {
		// A definition that came loose, or with the game, belongs to no mod.
		if h.isDefinition && h.file.Origin != "" && !h.withGame && isOff[h.download()] {
			g.renames[h.id] = ""
		}
	}
}

// layAgain gives each name to the last file that still wants it, and brings the Folder into line.
func (g *Game) layAgain() {
	taken := map[string]bool{}
	back := map[string]bool{}
	g.Folder.Files = slices.Clone(g.Folder.Files)
	g.Folder.Definition = ""
	for _, h := range slices.Backward(g.holdings) {
		if h.isRepeat || h.file.Path == "" {
			continue
		}
		if _, changed := g.renames[h.id]; !changed && !taken[strings.ToLower(h.name)] {
			taken[strings.ToLower(h.name)] = true
			if h.isDisplaced() {
				g.renames[h.id] = h.name
			}
			if h.isDefinition && g.Folder.Definition == "" {
				g.Folder.Definition = h.id
			}
		}
		if _, changed := g.renames[h.id]; changed && h.isDisplaced() {
			back[h.file.Identity] = true
			g.Folder.Files = append(g.Folder.Files, h.underID())
		}
	}
	g.Folder.Replaced = slices.DeleteFunc(slices.Clone(g.Folder.Replaced), func(file intake.File) bool {
		return back[file.Identity]
	})
}

// sentences name a file's mod only where another file has its name.
func (g *Game) sentences(steps []fitted) (sentences []string) {
	for _, step := range steps {
		if step.Off {
			sentences = append(sentences, g.nameOf(step.holding)+" is switched off.")
		} else {
			sentences = append(sentences, g.nameOf(step.holding)+" becomes "+step.newName+".")
		}
	}
	return sentences
}

func (g *Game) nameOf(h *holding) string {
	isNamesake := func(other *holding) bool { return other != h && strings.EqualFold(other.name, h.name) }
	if slices.ContainsFunc(g.holdings, isNamesake) {
		return h.label()
	}
	return h.name
}

// SameCopies reports whether two games are arrangements of the same files that number their copies alike.
func (g *Game) SameCopies(other *Game) bool {
	inUse := func(g *Game) []string {
		ids := slices.Sorted(maps.Keys(g.renames))
		return slices.DeleteFunc(ids, func(id string) bool { return !isDisplacedID(id) })
	}
	return g.Real() == other.Real() && !g.HasStaged() && !other.HasStaged() && slices.Equal(inUse(g), inUse(other))
}
