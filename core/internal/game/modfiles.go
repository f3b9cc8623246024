package game

// This file lists the files that the user can switch on and off or rename, and works out the arrangement after each
// such change.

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
	// Mod is the name of its [Mod]: that of its download, or its ID if it came loose or with the game.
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
	inputFiles := g.arrangeable()
	files := make([]ModFile, len(inputFiles))
	holders := map[string]string{}
	for i, f := range slices.Backward(inputFiles) {
		file := ModFile{ID: f.id, Mod: f.modID(), OwnName: f.name, Name: f.name, On: !g.IsOff(f.id)}
		if to := g.stepOf(f).To; to != "" {
			file.Name, _ = g.engine().newName(f, to) // It was checked when the step was matched.
		}
		file.Place, file.IsMod = g.engine().place(file.Name), g.engine().isMod(f)
		if g.isStillDisplaced(f) {
			file.DisplacedBy = holders[strings.ToLower(f.name)]
		} else if file.On {
			holders[strings.ToLower(file.Name)] = f.modID()
		}
		files[i] = file
	}
	return files
}

// isStillDisplaced reports whether a later file of the same name is mounted instead of this one, in this arrangement.
func (g *Game) isStillDisplaced(f *inputFile) bool {
	_, mounted := g.renames[f.id]
	return f.isDisplaced() && !mounted
}

// belongsTo reports whether a file is part of a mod, which is given by its name or by its one file's ID. An official
// patch is not part of a loose mod that happens to have its name.
func (g *Game) belongsTo(f *inputFile, mod string) bool {
	return (f.modID() == mod || f.id == mod) && f.isArrangeable && (f.isDownload() || g.engine().isMod(f))
}

// IsModOn reports whether any file of a package mod or a C4 mod is switched on, and whether there is such a mod.
func (g *Game) IsModOn(mod string) (on, exists bool) {
	for _, f := range g.inputFiles {
		if g.belongsTo(f, mod) {
			on, exists = on || !g.IsOff(f.id), true
		}
	}
	return on, exists
}

// SwitchingMod is the arrangement with every file of a package mod or a C4 mod switched on or off.
func (g *Game) SwitchingMod(mod string, on bool) (Arrangement, error) {
	return g.changing(mod, func(f *inputFile) bool { return g.belongsTo(f, mod) },
		func(step *FileStep) { step.Off = !on })
}

// SwitchingFile is the arrangement with one file switched on or off. id is a [ModFile]'s.
func (g *Game) SwitchingFile(id string, on bool) (Arrangement, error) {
	return g.changing(id, func(f *inputFile) bool { return f.id == id }, func(step *FileStep) { step.Off = !on })
}

// PlacingFile is the arrangement with one file given a number or a name, or with "", its own again.
func (g *Game) PlacingFile(id, to string) (Arrangement, error) {
	return g.changing(id, func(f *inputFile) bool { return f.id == id }, func(step *FileStep) { step.To = to })
}

// changing returns the arrangement with a changed step for each file that is meant. The new steps go last, so that they
// are the ones refused if a name clashes.
func (g *Game) changing(name string, isMeant func(*inputFile) bool, change func(*FileStep)) (Arrangement, error) {
	a := g.Arrangement
	a.WhatIf = slices.Clone(a.WhatIf)
	for _, f := range g.arrangeable() {
		if isMeant(f) {
			step := g.stepOf(f)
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
		at := slices.IndexFunc(g.inputFiles, func(f *inputFile) bool { return f.id == file.ID })
		step := g.stepOf(g.inputFiles[at])
		step.Off = change.Off
		if !change.Off {
			step.To = cmp.Or(change.To, step.To)
		}
		steps = append(steps, step)
	}
	return steps, nil
}
