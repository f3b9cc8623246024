package game

// This file matches the steps of an arrangement to the files that are open, which may have changed since.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/intake"
)

// fitted is a step with its file, and the name that the file has when it is on.
type fitted struct {
	FileStep
	*holding
	newName string
	// given is the step before it was fitted.
	given FileStep
}

func (f fitted) changesNothing() bool { return !f.Off && f.newName == f.name }

// step is one for the holding that changes nothing yet.
func (h *holding) step() FileStep {
	step := FileStep{Source: h.name, Mod: h.mod, Version: h.version}
	if h.withGame {
		step.Mod = ""
	}
	return step
}

// fitSteps returns the steps that change something. Of two for one file, the later counts.
func (g *Game) fitSteps(steps []FileStep, fit *Fit) (all []fitted) {
	if len(steps) == 0 {
		return nil
	}
	holdings := g.arrangeable()
	for _, given := range steps {
		h := holdingFor(given, holdings)
		if h == nil {
			fit.Misfits = append(fit.Misfits, Misfit{given, fault.In(given.Source, errNoSuchSource)})
			continue
		}
		step := fitted{h.step(), h, h.name, given}
		step.Off = given.Off && (given.Version == "" || given.Version == h.version)
		if step.Off != given.Off && !slices.Contains(fit.Renewed, h.mod) {
			fit.Renewed = append(fit.Renewed, h.mod)
		}
		if to := strings.TrimSpace(given.To); to != "" {
			if name, err := g.engine().newName(h, to); err != nil {
				fit.Misfits = append(fit.Misfits, Misfit{given, fault.In(h.name, err)})
			} else if name != h.name {
				step.To, step.newName = to, name
			}
		}
		all = append(slices.DeleteFunc(all, func(other fitted) bool { return other.holding == h }), step)
	}
	g.giveUpTakenNames(all, fit)
	return slices.DeleteFunc(all, fitted.changesNothing)
}

// holdingFor finds the file that a step is for, or a new version of it. It is nil if there is neither.
func holdingFor(step FileStep, holdings []*holding) *holding {
	var best *holding
	bestRank := 0
	for _, h := range holdings {
		if !strings.EqualFold(h.name, step.Source) {
			continue
		}
		rank := 0
		sameMod, sameVersion := strings.EqualFold(h.step().Mod, step.Mod), h.version == step.Version
		switch {
		case step.Mod == "" && step.Version == "":
			rank = 1
		case sameMod && sameVersion:
			rank = 3
		case sameVersion && h.isDownload() && strings.HasPrefix(step.Mod, h.file.Origin):
			// Downloads of one name are numbered, and the numbers change as they come and go.
			rank = 2
		case sameMod:
			rank = 1
		}
		// Two C4 folders may differ only in letter case.
		if rank > bestRank || rank == bestRank && rank > 0 && (h.isDisplaced() || best.id != step.Source) {
			best, bestRank = h, rank
		}
	}
	return best
}

// giveUpTakenNames undoes each renaming to a name that another file has, the latest first. It ignores case, as Windows
// does. A file that is off, unreadable or ignored keeps its name, so that it can always be switched on again.
func (g *Game) giveUpTakenNames(steps []fitted, fit *Fit) {
	users := map[string]int{}
	for _, h := range g.holdings {
		if !h.isRepeat {
			users[strings.ToLower(h.name)]++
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
		// The file has its own name again, which a step that was passed may have counted on.
		i = len(steps)
	}
}

// fitSetup forgets that a framework mod was off if another version of it has come, and notes the versions of the rest.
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
	return setup
}

// frameworkVersion goes by the mod's archive too, as authors do not always change the number in the manifest.
func (g *Game) frameworkVersion(m *smf.Mod) string {
	at := slices.IndexFunc(g.Folder.Parts, func(part intake.Part) bool { return slices.Contains(part.Mods, m) })
	if at < 0 {
		return versionOf(m.Version)
	}
	return versionOf(m.Version, g.Folder.Parts[at].Stamp)
}

// ArrangementWithout is the game's arrangement once one of its parts has been removed.
func (g *Game) ArrangementWithout(part intake.Part) Arrangement {
	a := g.Arrangement
	a.WhatIf = slices.DeleteFunc(slices.Clone(a.WhatIf), func(step FileStep) bool {
		h := holdingFor(step, g.holdings)
		return slices.ContainsFunc(part.Files, func(file intake.File) bool { return file.Identity == h.file.Identity })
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

// ArrangementOver is the game's arrangement, with whatever an earlier one says about the things that it leaves alone.
func (g *Game) ArrangementOver(earlier Arrangement) Arrangement {
	a := g.Arrangement
	a.ModsFrom = cmp.Or(a.ModsFrom, earlier.ModsFrom)
	a.Framework = cmp.Or(a.Framework, earlier.Framework)
	a.AsDeployed = a.AsDeployed || earlier.AsDeployed
	a.WhatIf = slices.Clone(a.WhatIf)
	for _, step := range earlier.WhatIf {
		if h := holdingFor(step, g.holdings); h == nil || g.stepOf(h) == h.step() {
			a.WhatIf = append(a.WhatIf, step)
		}
	}
	return a
}

// stepOf is the step that is in force for a holding, which may change nothing.
func (g *Game) stepOf(h *holding) FileStep {
	own := h.step()
	for _, step := range g.Arrangement.WhatIf {
		if step.Source == own.Source && step.Mod == own.Mod && step.Version == own.Version {
			return step
		}
	}
	return own
}
