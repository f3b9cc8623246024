package mods

import (
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/query/contents"
)

// PackageChanges is what a package mod does to the packages that load before it.
type PackageChanges struct {
	Replaced []Replacement
	// Added has the resources that no earlier package has.
	Added   []mount.Copy
	Deleted []rrid.ID
}

// Replacement is a mod's copy of a resource, and the copy that would load without it.
type Replacement struct{ Older, Newer mount.Copy }

// ChangesOfPackages sorts the resources of a mod's packages, which are given by their names on disk.
func ChangesOfPackages(g *mount.Game, files []string) (changes PackageChanges) {
	for _, p := range g.Packages {
		if !slices.Contains(files, p.OnDisk) {
			continue
		}
		for i := range p.Len() {
			if older, found := contents.AsOf(g, p.ID(i), p, false); found {
				changes.Replaced = append(changes.Replaced, Replacement{older, p.Copy(i)})
			} else {
				changes.Added = append(changes.Added, p.Copy(i))
			}
		}
		changes.Deleted = append(changes.Deleted, p.Deletions...)
	}
	return changes
}

// ChangesOfFrameworkMod sorts a framework mod's edits. patches has a list of edits for each resource that it patches.
func ChangesOfFrameworkMod(mod *smf.Placed) (patches [][]smf.Edit, replacements []smf.Edit) {
	places := map[rrid.ID]int{}
	for _, edit := range mod.Edits {
		switch at, met := places[edit.ID]; {
		case edit.How == smf.Replace:
			replacements = append(replacements, edit)
		case met:
			patches[at] = append(patches[at], edit)
		default:
			places[edit.ID] = len(patches)
			patches = append(patches, []smf.Edit{edit})
		}
	}
	return patches, replacements
}
