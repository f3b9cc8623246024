package game

import (
	"cmp"
	"context"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game/intake"
)

// Change is one step of a what-if, as it is typed.
type Change struct {
	// Source is a package, pack or top-level folder, as named on disk. It may also be a download's name, which stands
	// for all of its files, or DOWNLOAD/FILE, which tells apart two files of one name.
	Source string `json:"source"`
	Off    bool   `json:"off,omitempty"`
	// To is a patch's new number, or any source's new name. It has no effect while Off.
	To string `json:"to,omitempty"`
}

// WhatIf adds changes to the game's arrangement, and refuses any that does not fit, such as a name that is taken.
// It reads nothing and writes nothing. The result needs no closing.
func (g *Game) WhatIf(changes []Change) (*Game, error) {
	a := g.Arrangement
	a.ModsFrom = g.ModsFrom
	files := g.ModFiles()
	for _, change := range changes {
		steps, err := g.stepsFor(change, files)
		if err != nil {
			return nil, err
		}
		a.WhatIf = slices.Concat(a.WhatIf, steps)
	}
	changed, fit := g.Arranged(a)
	if err := fit.Err(); err != nil {
		return nil, err
	}
	return changed, nil
}

// SwitchingOff returns a Glacier game with some packages switched off, on top of any what-if. It is for reading what
// lies underneath those packages, and does not change the user's arrangement.
func (g *Game) SwitchingOff(isUnwanted func(*mount.Package) bool) *Game {
	// mount.Game.With starts again from the names on disk, so the what-if's changes must be repeated.
	renames := map[string]string{}
	for _, p := range g.Glacier.Packages {
		renames[p.OnDisk] = p.File
		if p.Status == mount.SwitchedOff || isUnwanted(p) {
			renames[p.OnDisk] = ""
		}
	}
	without := *g
	without.Glacier = g.Glacier.With(mount.Changes{Rename: renames})
	return &without
}

// Real is the game as it is on disk, without the what-if.
func (g *Game) Real() *Game { return cmp.Or(g.real, g) }

// IsOff reports whether the what-if switches off the source with this name on disk.
func (g *Game) IsOff(source string) bool {
	name, changed := g.renames[source]
	return changed && name == ""
}

// NameIfOn gives the name that the arrangement leaves a package or a pack, even if a later file takes its place.
// It reports false for one that is switched off, and for any other file.
func (g *Game) NameIfOn(file intake.File) (string, bool) {
	for _, f := range g.inputFiles {
		if f.isArrangeable && f.file.Identity == file.Identity {
			return cmp.Or(g.renames[f.id], f.name), !g.IsOff(f.id)
		}
	}
	return "", false
}

// Shift is a resource that would load from another source.
type Shift struct {
	// Name is the RRID, or the C4 name with its extension.
	Name      string `json:"name"`
	Partition string `json:"partition,omitempty"`
	// Before and After are the winners. One is empty when no copy loads.
	Before string `json:"before"`
	After  string `json:"after"`
}

// shift describes a change of winner. If the two have the same name, it adds their mods' names to tell them apart. It
// uses only their Name and OnDisk.
func (g *Game) shift(name, partition string, before, after Source) Shift {
	if before.Name == after.Name {
		for _, f := range g.inputFiles {
			switch f.id {
			case before.OnDisk:
				before.Name = f.label()
			case after.OnDisk:
				after.Name = f.label()
			}
		}
	}
	return Shift{Name: name, Partition: partition, Before: before.Name, After: after.Name}
}

// Shifts lists the resources whose winner the what-if changes, by name. A winner that is only renamed has not changed.
func (g *Game) Shifts(ctx context.Context) ([]Shift, error) {
	if len(g.renames) == 0 && g.redefined == nil {
		return nil, nil
	}
	return g.BesideDeploy().engine().shifts(ctx)
}
