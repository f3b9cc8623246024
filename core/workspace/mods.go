package workspace

import (
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
)

// FirstMod is the patch number from which a patch counts as a mod: ModsFrom if
// that is set, else the number that the community's tools start at.
func (w *Workspace) FirstMod() int {
	switch {
	case w.ModsFrom > 0:
		return w.ModsFrom
	case w.Glacier != nil && w.Glacier.Scheme.Game == rrid.FirstLight:
		return 1
	}
	return 10
}

// IsMod reports whether a package is a mod rather than part of the game.
func (w *Workspace) IsMod(p *mount.Package) bool {
	return p.Name.Role == mount.Patch && p.Name.Number >= w.FirstMod()
}
