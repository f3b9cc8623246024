package mods

import (
	"fmt"
	"slices"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/words"
)

// PackageProblems reports what keeps a mod that is installed by hand from staying in the game.
// Unlike the rest of [Report.Problems], it needs no [Report].
func PackageProblems(g *game.Game) []Problem { return append(displaced(g), deletedByDeploy(g)...) }

// displaced reports each file, of the game or of a download, that another download's has taken the place of.
func displaced(g *game.Game) (problems []Problem) {
	for _, d := range g.Overwritten() {
		message := d.By + " has a " + d.File + ", and so has the game."
		if d.By == d.File {
			message = "The game has a " + d.File + " of its own."
		}
		problems = append(problems, Problem{Mod: d.By, Finding: finding.New(finding.ModLoses,
			message+" Installing the mod under that name would overwrite the game's package.",
			"Renumber the mod before you install it.", d.File)})
	}
	for _, d := range g.Displaced() {
		message := fmt.Sprintf("%s and %s both have a %s. "+
			"One folder can hold only one, so nothing in that of %s loads.",
			d.Mod, d.By, d.File, d.Mod)
		if d.IsWholeMod() {
			message = fmt.Sprintf("%s has a file of the same name as %s. "+
				"One folder can hold only one, so installing it overwrites that mod.", d.By, d.Mod)
		}
		problems = append(problems, Problem{Mod: d.Mod, Finding: finding.New(finding.ModLoses, message,
			"Renumber one of them to install both, or remove the one that you do not want.", d.File)})
	}
	return problems
}

// deletedByDeploy reports the patches that were installed by hand under a number that the framework takes for its own.
func deletedByDeploy(g *game.Game) (problems []Problem) {
	if g.Folder.Config == nil && !slices.ContainsFunc(g.Glacier.Packages, g.IsDeployed) {
		return nil
	}
	owners := map[string]string{}
	for _, mod := range g.Mods() {
		for _, file := range mod.Packages {
			owners[file.Path] = mod.Name
		}
	}
	for _, p := range g.Glacier.Packages {
		inRange := p.Name.Role == mount.Patch && smf.FirstDeletedPatch <= p.Name.Number &&
			p.Name.Number <= smf.DeployedPatch
		if !inRange || p.Status == mount.SwitchedOff || g.IsDeployed(p) && p.File == p.OnDisk {
			continue
		}
		problems = append(problems, Problem{Mod: owners[p.OnDisk], Finding: finding.New(finding.ModDeletedByDeploy,
			p.File+" will be deleted by the next deploy. Simple Mod Framework removes every patch from 200 to 300.",
			"Keep a copy. Add it in the mod manager, or renumber it: below 200 to load before the framework's mods, "+
				"or from 301 to 310 to load after them.", p.OnDisk)})
	}
	return problems
}

// unloadedNote counts the package mods that are switched on, and of which nothing loads. It is "" if there are none.
func (j *judge) unloadedNote() string {
	isOn := func(pkg *mount.Package) bool { return pkg.Status != mount.SwitchedOff }
	count := 0
	for _, p := range j.mods {
		if !p.Enabled && slices.ContainsFunc(p.packages, isOn) {
			count++
		}
	}
	switch count {
	case 0:
		return ""
	case 1:
		return "1 mod is on but does not load."
	}
	return words.Count(count, "mod") + " are on but do not load."
}
