package build

// Patches are made for the game that is open. This file says what in them would not suit someone else's.

import (
	"slices"

	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/words"
)

func beforeSharing(patches *stage.Patches) (warnings []string) {
	if mods := modsBuiltOn(patches); mods != nil {
		warnings = append(warnings, "Your edits were made on top of "+words.List(mods)+", whose changes to the same "+
			"resources are in these patches too. Build again if you remove or update that. To share only your own "+
			"work, switch it off under Mods first.")
	}
	var empty []string
	for _, p := range patches.Packages {
		if p.Empty() {
			empty = append(empty, p.File)
		}
	}
	if empty != nil && len(empty) < len(patches.Packages) {
		warnings = append(warnings, "Nothing is in "+words.List(empty)+", which only takes the place of an earlier "+
			"build's. Leave that out for someone who never had it, since it would overwrite a mod of the same name.")
	}
	return warnings
}

// modsBuiltOn names the mods' packages that have a copy which was edited inside, and not replaced.
func modsBuiltOn(patches *stage.Patches) (files []string) {
	if patches.Base == nil {
		return nil
	}
	for _, p := range patches.Packages {
		for _, r := range p.Staged {
			if r.Deleted || r.Source() != nil {
				continue
			}
			start, found := winnerIn(patches.Base, edit.Target{ID: r.ID, Partition: p.Name().Partition})
			if found && patches.Base.IsMod(start.Package) && !slices.Contains(files, start.Package.File) {
				files = append(files, start.Package.File)
			}
		}
	}
	return files
}
