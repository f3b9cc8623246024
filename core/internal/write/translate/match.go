package translate

// This file matches a translation's entries to the game's strings, which may have changed since it was made. Most match
// exactly, by key and source text. Each of the rest is indexed under the clues that could still identify it, and four
// passes look those up:
//
//   - matchInstalled, in installed.go, finds strings that show an earlier build of the translation itself.
//   - matchBeneathMods finds the same key and source underneath another mod's wording.
//   - matchMoved finds the same source under another key.
//   - matchChanged finds the same key with another source.

import (
	"maps"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/gametext"
)

// clue is a partial key and source, under which an entry that has no exact match can be found.
type clue struct {
	key    gametext.Key
	source string
}

// These are wildcards. No text contains anySource, and no voice line has the position anyNumber.
const (
	anySource = "\x00"
	anyNumber = 1<<32 - 1
)

func byKey(key gametext.Key) clue { return clue{key, anySource} }

// inResource is the clue for a voice line that an update has moved within its resource.
func inResource(key gametext.Key, source string) clue {
	return clue{gametext.Key{ID: key.ID, Number: anyNumber}, source}
}

// elsewhere is the clue for a string on another platform, where every RRID differs.
func elsewhere(key gametext.Key, source string) clue {
	return clue{gametext.Key{Number: key.Number, Named: key.Named}, source}
}

type matcher struct {
	*Fit
	// unmatched has the entries with no exact match under each of their clues, in the work's order.
	unmatched map[clue][]*Entry
	// placed has the entries that some row accounts for.
	placed map[*Entry]bool
	// followed caches the result of follow for each clue.
	followed map[clue]*Entry
}

// match gives each row its entry, and adds a row for each translation that is left over.
func (f *Fit) match() {
	m := matcher{f, map[clue][]*Entry{}, make(map[*Entry]bool, len(f.Work.entries)), map[clue]*Entry{}}
	for i := range f.Rows {
		row := &f.Rows[i]
		row.entry = f.Work.get(f.identityOf(row))
		m.placed[row.entry] = true
	}
	m.indexUnmatched()
	if len(m.unmatched) > 0 {
		m.matchInstalled()
		m.matchBeneathMods()
		m.matchMoved()
		m.matchChanged()
	}
	for _, e := range f.Work.entries {
		if e.Language == f.Language && !m.placed[e] && (e.hasText() || f.Text.Game == nil) {
			f.Rows = append(f.Rows, Row{Key: e.Key, Source: e.Source, Place: -1, entry: e})
		}
	}
}

func (m *matcher) indexUnmatched() {
	held := make(map[rrid.ID]bool, len(m.Text.Resources))
	for _, r := range m.Text.Resources {
		held[r.ID] = true
	}
	for _, e := range m.Work.entries {
		if e.Language != m.Language || m.placed[e] || m.Text.Game == nil {
			continue
		}
		source := normalised(e.Source)
		leads := []clue{byKey(e.Key)}
		switch {
		case e.Key.Named && !held[e.Key.ID]:
			leads = append(leads, elsewhere(e.Key, source), elsewhere(e.Key, anySource))
		case e.Key.Named || !held[e.Key.ID]:
			leads = append(leads, elsewhere(e.Key, source))
		default:
			leads = append(leads, inResource(e.Key, source))
		}
		for _, l := range leads {
			m.unmatched[l] = append(m.unmatched[l], e)
		}
	}
}

// follow returns the best entry under a clue: the latest with a translation, or else the latest, or nil. It marks them
// all as placed.
func (m *matcher) follow(l clue) *Entry {
	best, met := m.followed[l]
	if met || m.unmatched[l] == nil {
		return best
	}
	for _, e := range m.unmatched[l] {
		m.placed[e] = true
		if e.hasText() || !best.hasText() {
			best = e
		}
	}
	m.followed[l] = best
	return best
}

func (m *matcher) packageOf(row *Row) *mount.Package {
	return m.Text.Resource(m.Text.Strings[row.Place]).Package
}

// entryForOriginal finds the entry for what the game's own copy of a row says, underneath any mods. It may return nil.
func (m *matcher) entryForOriginal(row *Row) *Entry {
	original := m.Text.Original(m.Text.Strings[row.Place], m.Language)
	return m.Work.get(identity{m.Language, row.Key, normalised(original)})
}

// isSurelyMod is false of a low patch number, since First Light's updates have those and cannot be told from mods.
// It is false of the project's own edits too, which are meant.
func (f *Fit) isSurelyMod(p *mount.Package) bool {
	return f.Text.Game.IsMod(p) && p.Name.Number >= game.UsualFirstMod && !f.Text.Game.IsStaged(p)
}

// matchBeneathMods keeps the translation of a line that another mod rewords. The game's own text is unchanged, so the
// translation is as right as ever for everyone who lacks that mod.
func (m *matcher) matchBeneathMods() {
	for i := range m.Rows {
		row := &m.Rows[i]
		if row.installed || row.entry.hasText() || m.unmatched[byKey(row.Key)] == nil ||
			!m.isSurelyMod(m.packageOf(row)) {
			continue
		}
		if e := m.entryForOriginal(row); e.hasText() {
			m.follow(byKey(row.Key))
			row.entry, row.Source, row.ModSays = e, e.Source, row.Source
		}
	}
}

func (m *matcher) matchMoved() {
	for i := range m.Rows {
		row := &m.Rows[i]
		if row.Source == "" || row.HasOwnSource() {
			continue
		}
		source := normalised(row.Source)
		for _, l := range []clue{inResource(row.Key, source), elsewhere(row.Key, source)} {
			moved := m.follow(l)
			if row.entry == nil || moved.hasText() && !row.entry.hasText() && !row.entry.Cleared {
				row.entry = moved
			}
		}
	}
}

// matchChanged finds the old translation of each string that has been reworded. It skips an entry that has moved, since
// its key now belongs to another line.
func (m *matcher) matchChanged() {
	moved := maps.Clone(m.placed)
	for i := range m.Rows {
		row := &m.Rows[i]
		if row.Source == "" || row.HasOwnSource() {
			continue
		}
		for _, e := range slices.Concat(m.unmatched[elsewhere(row.Key, anySource)], m.unmatched[byKey(row.Key)]) {
			if moved[e] {
				continue
			}
			m.placed[e] = true
			row.reworded = row.reworded || !e.New
			if e.hasText() {
				row.Old = e
			}
		}
	}
}
