package game

// This file lists the files that the user can switch and rename, and gives the arrangement that each such act leads to.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
)

// ModFile is a package, a pack or a C4 folder, as the arrangement leaves it. It may be displaced or unreadable.
type ModFile struct {
	// ID tells it from every other while the same inputs are open. It is the OnDisk of its [Source], if it has one.
	ID string
	// Mod is the name of its [Mod]: that of its download, or its own if it came loose or with the game.
	Mod string
	// OwnName is the name that it came with, and Name the one that it has, or will have when it is on again.
	OwnName, Name string
	// Place is a patch's number or a C4 source's name. It is empty if that cannot change.
	Place string
	On    bool
	// IsMod is true of a patch that counts as a mod, and of every C4 source.
	IsMod bool
	// DisplacedBy names the mod whose file has its name and is mounted instead, or is "".
	DisplacedBy string
}

// ModFiles lists every file that can be arranged, in the order of the inputs. No arrangement changes that order.
func (g *Game) ModFiles() []ModFile {
	holdings := g.arrangeable()
	files := make([]ModFile, len(holdings))
	holders := map[string]string{}
	for i, h := range slices.Backward(holdings) {
		file := ModFile{ID: h.id, Mod: h.mod, OwnName: h.name, Name: h.name, On: !g.IsOff(h.id)}
		if to := g.stepOf(h).To; to != "" {
			file.Name, _ = g.engine().newName(h, to) // It was checked when the step was fitted.
		}
		file.Place, file.IsMod = g.engine().place(file.Name), g.engine().isMod(h)
		if g.isLeftOut(h) {
			file.DisplacedBy = holders[strings.ToLower(h.name)]
		} else if file.On {
			holders[strings.ToLower(file.Name)] = h.mod
		}
		files[i] = file
	}
	return files
}

// isLeftOut reports whether another file has a holding's place in this arrangement.
func (g *Game) isLeftOut(h *holding) bool {
	_, mounted := g.renames[h.id]
	return h.isDisplaced() && !mounted
}

// belongsTo leaves out an official patch whose name a loose mod has taken. A file that is listed as a mod by itself
// goes by its ID.
func (g *Game) belongsTo(h *holding, mod string) bool {
	return (h.mod == mod || h.id == mod) && h.isArrangeable && (h.isDownload() || g.engine().isMod(h))
}

// IsModOn reports whether any file of a package mod or a C4 mod is switched on, and whether there is such a mod.
func (g *Game) IsModOn(mod string) (on, exists bool) {
	for _, h := range g.holdings {
		if g.belongsTo(h, mod) {
			on, exists = on || !g.IsOff(h.id), true
		}
	}
	return on, exists
}

// SwitchingMod is the arrangement with every file of a package mod or a C4 mod switched on or off.
func (g *Game) SwitchingMod(mod string, on bool) (Arrangement, error) {
	return g.changing(mod, func(h *holding) bool { return g.belongsTo(h, mod) },
		func(step *FileStep) { step.Off = !on })
}

// SwitchingFile is the arrangement with one file switched on or off. id is a [ModFile]'s.
func (g *Game) SwitchingFile(id string, on bool) (Arrangement, error) {
	return g.changing(id, func(h *holding) bool { return h.id == id }, func(step *FileStep) { step.Off = !on })
}

// PlacingFile is the arrangement with one file given a number or a name, or with "", its own again.
func (g *Game) PlacingFile(id, to string) (Arrangement, error) {
	return g.changing(id, func(h *holding) bool { return h.id == id }, func(step *FileStep) { step.To = to })
}

// changing adds a step for each holding that is meant. It comes last, so it is the one to blame for a taken name.
func (g *Game) changing(name string, isMeant func(*holding) bool, change func(*FileStep)) (Arrangement, error) {
	a := g.Arrangement
	a.WhatIf = slices.Clone(a.WhatIf)
	for _, h := range g.arrangeable() {
		if isMeant(h) {
			step := g.stepOf(h)
			change(&step)
			a.WhatIf = append(a.WhatIf, step)
		}
	}
	if len(a.WhatIf) == len(g.Arrangement.WhatIf) {
		return Arrangement{}, fault.In(name, errNoSuchSource)
	}
	return a, nil
}

// filesCalled finds what a typed name stands for: the file that has that name in this arrangement, a file as MOD/FILE,
// or all the files of a mod. Letter case matters only where two differ in nothing else.
func filesCalled(typed string, files []ModFile) []ModFile {
	typed = strings.ReplaceAll(typed, `\`, "/")
	for _, means := range []func(ModFile) bool{
		func(f ModFile) bool { return f.Name == typed && f.On && f.DisplacedBy == "" },
		func(f ModFile) bool { return strings.EqualFold(f.Name, typed) && f.On && f.DisplacedBy == "" },
		func(f ModFile) bool { return strings.EqualFold(f.ID, typed) },
		func(f ModFile) bool { return strings.EqualFold(f.Mod+"/"+f.OwnName, typed) },
		func(f ModFile) bool { return strings.EqualFold(f.Mod, typed) },
	} {
		if found := slices.DeleteFunc(slices.Clone(files), func(f ModFile) bool { return !means(f) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// stepsFor turns a change that was typed into steps.
func (g *Game) stepsFor(change Change, files []ModFile) (steps []FileStep, err error) {
	meant := filesCalled(change.Source, files)
	switch {
	case meant == nil:
		return nil, fault.In(change.Source, errNoSuchSource)
	case len(meant) > 1 && !change.Off:
		return nil, fault.In(change.Source, fault.New(fault.ErrUsage,
			"Name one of them, as in "+meant[0].Mod+"/"+meant[0].OwnName+".", "it has %d files", len(meant)))
	}
	for _, file := range meant {
		step := g.stepOf(g.holdings[slices.IndexFunc(g.holdings, func(h *holding) bool { return h.id == file.ID })])
		step.Off = change.Off
		if !change.Off {
			step.To = cmp.Or(change.To, step.To)
		}
		steps = append(steps, step)
	}
	return steps, nil
}
