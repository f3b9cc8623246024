package game

// This file matches the steps of an arrangement to the files that are open, which may have changed since.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/intake"
)

// matchedStep is a step with the file that it applies to. newName is the file's name while it is on.
type matchedStep struct {
	FileStep
	*inputFile
	newName string
	// given is the step as it was stored or typed.
	given FileStep
}

func (f matchedStep) changesNothing() bool { return !f.Off && f.newName == f.name }

// step returns a step that identifies the file and changes nothing.
func (f *inputFile) step() FileStep {
	step := FileStep{Source: f.name, Mod: f.mod, Version: f.version}
	if f.withGame {
		step.Mod = ""
	}
	return step
}

// matchSteps finds each step's file, and returns the steps that change something. Of two steps for one file, the later
// counts. Those that cannot be applied are added to fit.
func (g *Game) matchSteps(steps []FileStep, fit *Fit) (all []matchedStep) {
	if len(steps) == 0 {
		return nil
	}
	inputFiles := g.arrangeable()
	for _, given := range steps {
		f := fileFor(given, inputFiles)
		if f == nil {
			fit.Misfits = append(fit.Misfits, Misfit{given, fault.In(given.Source, errNoSuchSource)})
			continue
		}
		step := matchedStep{f.step(), f, f.name, given}
		step.Off = given.Off && (given.Version == "" || given.Version == f.version)
		if step.Off != given.Off && !slices.Contains(fit.Renewed, f.mod) {
			fit.Renewed = append(fit.Renewed, f.mod)
		}
		if to := strings.TrimSpace(given.To); to != "" {
			if name, err := g.engine().newName(f, to); err != nil {
				fit.Misfits = append(fit.Misfits, Misfit{given, fault.In(f.name, err)})
			} else if name != f.name {
				step.To, step.newName = to, name
			}
		}
		all = append(slices.DeleteFunc(all, func(other matchedStep) bool { return other.inputFile == f }), step)
	}
	g.undoClashingRenames(all, fit)
	return slices.DeleteFunc(all, matchedStep.changesNothing)
}

// fileFor finds the file that a step is for, or nil. Among the files with the step's name, it prefers the same version
// of the same mod, then the same version of a renumbered download, then a new version of the mod.
func fileFor(step FileStep, inputFiles []*inputFile) *inputFile {
	var best *inputFile
	bestRank := 0
	for _, f := range inputFiles {
		if !strings.EqualFold(f.name, step.Source) {
			continue
		}
		rank := 0
		sameMod, sameVersion := strings.EqualFold(f.step().Mod, step.Mod), f.version == step.Version
		switch {
		case step.Mod == "" && step.Version == "":
			rank = 1
		case sameMod && sameVersion:
			rank = 3
		case sameVersion && f.isDownload() && strings.HasPrefix(step.Mod, f.file.Origin):
			// Downloads of one name are numbered, and the numbers change as they come and go.
			rank = 2
		case sameMod:
			rank = 1
		}
		// Two C4 folders may differ only in letter case.
		if rank > bestRank || rank == bestRank && rank > 0 && (f.isDisplaced() || best.id != step.Source) {
			best, bestRank = f, rank
		}
	}
	return best
}

// undoClashingRenames undoes each renaming to a name that another file has, the latest first. It ignores case, as
// Windows does. A file that is off, unreadable or ignored keeps its name, so that it can always be switched on again.
func (g *Game) undoClashingRenames(steps []matchedStep, fit *Fit) {
	users := map[string]int{}
	for _, f := range g.inputFiles {
		if !f.isRepeat {
			users[strings.ToLower(f.name)]++
		}
	}
	for _, name := range g.Unmounted() {
		users[strings.ToLower(name)] = max(1, users[strings.ToLower(name)])
	}
	move := func(from, to string) {
		users[strings.ToLower(from)]--
		users[strings.ToLower(to)]++
	}
	for _, step := range steps {
		move(step.name, step.newName)
	}
	for i := len(steps) - 1; i >= 0; i-- {
		step := &steps[i]
		if step.newName == step.name || users[strings.ToLower(step.newName)] == 1 {
			continue
		}
		taken := fault.New(fault.ErrUsage, "Choose another, or move that one first.", "the name %s is taken",
			step.newName)
		fit.Misfits = append(fit.Misfits, Misfit{step.given, fault.In(step.name, taken)})
		move(step.newName, step.name)
		step.To, step.newName = "", step.name
		// The file has its own name back, which may clash with a step that was accepted already. So start again.
		i = len(steps)
	}
}

// fitSetup brings a stored setup up to date. A framework mod that was switched off is on again if another version of it
// has been opened since. It records the version of each mod that stays off.
func (g *Game) fitSetup(given *smf.Setup, fit *Fit) smf.Setup {
	setup := given.Clone()
	for _, p := range g.Framework {
		on, switched := setup.On[p.ID]
		switch version := g.frameworkVersion(p.Mod); {
		case on || !switched:
			delete(setup.Versions, p.ID)
		case cmp.Or(setup.Versions[p.ID], version) == version:
			setup.Versions[p.ID] = version
		default:
			delete(setup.On, p.ID)
			delete(setup.Versions, p.ID)
			if p.On {
				fit.Renewed = append(fit.Renewed, p.Name)
			}
		}
	}
	g.fitOrder(&setup, fit)
	return setup
}

// fitOrder gives up an order that was tried, once the user has moved mods in the mod manager. It would undo those
// moves. Adding a mod there, or switching one, moves nothing.
func (g *Game) fitOrder(setup *smf.Setup, fit *Fit) {
	config := g.Folder.Config
	if setup.Order == nil || config == nil || config.Unread != nil {
		return
	}
	if slices.Equal(smf.InBoth(setup.Instead, config.LoadOrder)) {
		setup.Instead = config.LoadOrder
		return
	}
	fit.OrderDropped = !slices.Equal(smf.InBoth(setup.Order, config.LoadOrder))
	setup.Order, setup.Instead = nil, nil
}

// frameworkVersion includes the size and time of the mod's archive, because authors do not always change the version in
// the manifest.
func (g *Game) frameworkVersion(m *smf.Mod) string {
	at := slices.IndexFunc(g.Folder.Parts, func(part intake.Part) bool { return slices.Contains(part.Mods, m) })
	if at < 0 {
		return versionOf(m.Version)
	}
	return versionOf(m.Version, g.Folder.Parts[at].Stamp)
}

// stepOf returns the step that is in force for a file, or one that changes nothing.
func (g *Game) stepOf(f *inputFile) FileStep {
	own := f.step()
	for _, step := range g.Arrangement.WhatIf {
		if step.Source == own.Source && step.Mod == own.Mod && step.Version == own.Version {
			return step
		}
	}
	return own
}
