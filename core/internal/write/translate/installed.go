package translate

// This file finds the installed patches that a new project, made from a sheet, may have to take the place of.

import (
	"context"
	"slices"
	"sync"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/gametext"
)

// findHiddenBuilds recognises an earlier build that the rows do not show. It may replace another language than the
// source's, or lie above the patch level, as it does once an update has reset the definition. The next build raises the
// level again. The rule is that of [matcher.matchInstalled], but a resource costs a read, so few lines are tried.
func (f *Fit) findHiddenBuilds() {
	const mostTried = 30
	g := f.Text.Game
	translated := sync.OnceValue(func() map[rrid.ID][]*Entry {
		byID := map[rrid.ID][]*Entry{}
		for _, e := range f.Work.entries {
			if e.hasText() && len(byID[e.Key.ID]) < mostTried {
				byID[e.Key.ID] = append(byID[e.Key.ID], e)
			}
		}
		return byID
	})
	for _, p := range g.Glacier.Packages {
		if p.Status != mount.AboveLevel && p.Status != mount.Loaded || !g.IsMod(p) || g.IsStaged(p) ||
			slices.Contains(f.installedIn, p.File) {
			continue
		}
		votes, tried, language := 0, 0, ""
		for i := 0; i < p.Len() && tried < mostTried; i++ {
			for _, e := range translated()[p.ID(i)] {
				votes, tried = votes-1, tried+1
				says := f.Text.LanguageSaying(resourcedata.Resource{Package: p, Index: i}, e.Key.Number, e.Text)
				if says != "" {
					votes, language = votes+3, says
				}
			}
		}
		if votes > 0 {
			f.installedIn = append(f.installedIn, p.File)
		}
		// The framework writes English to the placeholders too.
		if votes > 0 && language != f.Language && language != "xx" {
			f.InstalledAs = language
		}
	}
}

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
