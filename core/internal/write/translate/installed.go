package translate

// This file finds the installed patches that a new project, made from a sheet, may have to take the place of.

import (
	"context"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/query/gametext"
)

// InstalledPatches names the files in the game that seem to be an earlier build of the translation, and that a build
// could replace. The framework's patches are not among them.
//
// A patch is one if it says what the translation does. If Packice built it, it is enough that it rewords a line that
// the work has, since the user may have revised them all. The other patches of its receipt then count too.
func (f *Fit) InstalledPatches(ctx context.Context) (names []string, err error) {
	g := f.Text.Game
	if g == nil {
		return nil, nil
	}
	isSuspected := map[*mount.Package]bool{}
	for _, row := range f.Rows {
		if row.reworded || row.ModSays != "" {
			isSuspected[f.Text.Resource(f.Text.Strings[row.Place]).Package] = true
		}
	}
	suspects := slices.Clone(f.installedIn)
	for p := range isSuspected {
		suspects = append(suspects, p.File)
	}
	built, err := g.BuiltWith(ctx, suspects)
	for _, p := range g.Glacier.Packages {
		isReplaceable := !g.IsDeployed(p) && !g.IsStaged(p) && p.File == p.OnDisk && g.CameWithTheGame(p)
		if isReplaceable && p.Status != mount.SwitchedOff &&
			(slices.Contains(f.installedIn, p.File) || slices.Contains(built, p.File)) {
			names = append(names, p.File)
		}
	}
	return names, err
}

// OtherResourcesIn counts the resources in some of the game's packages that are not text.
func (f *Fit) OtherResourcesIn(files []string) (count int) {
	for _, file := range files {
		p := f.Text.Game.Glacier.Package(file)
		count += p.Len() - gametext.CountIn(p)
	}
	return count
}
