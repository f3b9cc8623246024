package translate

// This file recognises an earlier build of the translation among the game's patches. Without that, each translated
// string would look as if an update had changed it.
//
// A project knows its own builds by their receipts, and never sees them. This is for the rest, such as when the user
// has only a sheet. They are recognised by their text: each line that a package may have translated is a vote.

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/query/gametext"
)

// poll counts the lines of one package that the translation has too, and those in which the two say the same.
type poll struct{ asked, agreed int }

func (p *poll) add(agrees bool) {
	p.asked++
	if agrees {
		p.agreed++
	}
}

// isEarlierBuild allows for a translator who has revised most of the lines since.
func (p poll) isEarlierBuild() bool { return 3*p.agreed > p.asked }

// builtFrom returns the unmatched entry whose translation is what the game now says in a row, or nil.
func (m *matcher) builtFrom(row *Row) *Entry {
	source := normalised(row.Source)
	for _, e := range m.unmatched[byKey(row.Key)] {
		if source != "" && (normalised(e.Text) == source || normalised(e.Built) == source) {
			return e
		}
	}
	return nil
}

// matchInstalled recognises an earlier build that the rows show, and gives those rows their entries again.
func (m *matcher) matchInstalled() {
	polls := map[*mount.Package]poll{}
	for i := range m.Rows {
		row := &m.Rows[i]
		if !row.entry.hasText() && slices.ContainsFunc(m.unmatched[byKey(row.Key)], (*Entry).mayBeInstalled) {
			votes := polls[m.packageOf(row)]
			votes.add(m.builtFrom(row) != nil)
			polls[m.packageOf(row)] = votes
		}
	}
	for _, p := range m.Text.Game.Glacier.Packages {
		if polls[p].isEarlierBuild() && m.Text.Game.IsMod(p) {
			m.installedIn = append(m.installedIn, p.File)
		}
	}
	for i := 0; i < len(m.Rows) && m.installedIn != nil; i++ {
		row := &m.Rows[i]
		if !slices.Contains(m.installedIn, m.packageOf(row).File) || m.unmatched[byKey(row.Key)] == nil {
			continue
		}
		e := m.builtFrom(row)
		if e == nil && row.entry == nil {
			e = m.entryForOriginal(row)
		}
		if e != nil {
			m.follow(byKey(row.Key))
			row.entry = e
			row.Source = e.Source
			row.installed = true
			m.lookBeneath(row)
		}
	}
	// What the project's own inputs say is no installed file, so there is nothing to remove or to replace.
	g := m.Text.Game
	m.installedIn = slices.DeleteFunc(m.installedIn, func(file string) bool {
		return g.IsStaged(g.Glacier.Package(file))
	})
}

// lookBeneath gives a row that shows an earlier build the game's own text, if an update has changed that since.
func (m *matcher) lookBeneath(row *Row) {
	s, was := m.Text.Strings[row.Place], normalised(row.Source)
	original := m.Text.Original(s, m.Language)
	// The build may have been made from another mod's wording.
	if normalised(original) == "" || normalised(original) == was || normalised(m.Text.Beneath(s, m.Language)) == was {
		return
	}
	if row.entry.hasText() {
		row.Old = row.entry
	}
	row.Source, row.reworded = original, true
	row.entry = m.Work.get(m.identityOf(row))
}

// findHiddenBuilds recognises an earlier build that the rows do not show. It may replace another language than the
// source's, or lie above the patch level, as it does once an update has reset the definition. The next build raises the
// level again. Here a resource costs a read, so few lines are tried.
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
		votes, language := poll{}, ""
		for i := 0; i < p.Len() && votes.asked < mostTried; i++ {
			for _, e := range translated()[p.ID(i)] {
				says := f.Text.LanguageSaying(resourcedata.Resource{Package: p, Index: i}, e.Key.Number, e.Text)
				votes.add(says != "")
				language = cmp.Or(says, language)
			}
		}
		if !votes.isEarlierBuild() {
			continue
		}
		f.installedIn = append(f.installedIn, p.File)
		// The framework writes English to the placeholders too.
		if language != f.Language && language != "xx" {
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
