package translate

import (
	"maps"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/query/gametext"
)

// lead is a way to a stray entry: one whose key and source together are no row's.
type lead struct {
	key    gametext.Key
	source string
}

// anySource is in no text, and anyNumber is no voice line's place.
const (
	anySource = "\x00"
	anyNumber = 1<<32 - 1
)

func byKey(key gametext.Key) lead { return lead{key, anySource} }

// inResource follows a voice line that an update has moved.
func inResource(key gametext.Key, source string) lead {
	return lead{gametext.Key{ID: key.ID, Number: anyNumber}, source}
}

// elsewhere follows a string to another platform, where every RRID differs.
func elsewhere(key gametext.Key, source string) lead {
	return lead{gametext.Key{Number: key.Number, Named: key.Named}, source}
}

type matcher struct {
	*Fit
	// strays are by each lead to them, in the work's order.
	strays map[lead][]*Entry
	// placed has the entries that some row accounts for.
	placed map[*Entry]bool
	// followed has the best of each lead that was taken.
	followed map[lead]*Entry
}

// match gives each row its entry, and adds a row for each translation that is left over.
func (f *Fit) match() {
	m := matcher{f, map[lead][]*Entry{}, make(map[*Entry]bool, len(f.Work.entries)), map[lead]*Entry{}}
	for i := range f.Rows {
		row := &f.Rows[i]
		row.entry = f.Work.get(f.identityOf(row))
		m.placed[row.entry] = true
	}
	m.listStrays()
	if len(m.strays) > 0 {
		m.matchInstalled()
		m.matchMoved()
		m.matchChanged()
	}
	for _, e := range f.Work.entries {
		if e.Language == f.Language && !m.placed[e] && (e.hasText() || f.Text.Game == nil) {
			f.Rows = append(f.Rows, Row{Key: e.Key, Source: e.Source, Place: -1, entry: e})
		}
	}
}

func (m *matcher) listStrays() {
	held := make(map[rrid.ID]bool, len(m.Text.Resources))
	for _, r := range m.Text.Resources {
		held[r.ID] = true
	}
	for _, e := range m.Work.entries {
		if e.Language != m.Language || m.placed[e] || m.Text.Game == nil {
			continue
		}
		source := settled(e.Source)
		leads := []lead{byKey(e.Key)}
		switch {
		case e.Key.Named && !held[e.Key.ID]:
			leads = append(leads, elsewhere(e.Key, source), elsewhere(e.Key, anySource))
		case e.Key.Named || !held[e.Key.ID]:
			leads = append(leads, elsewhere(e.Key, source))
		default:
			leads = append(leads, inResource(e.Key, source))
		}
		for _, l := range leads {
			m.strays[l] = append(m.strays[l], e)
		}
	}
}

// follow gives the latest entry with a translation, or else the latest, or nil. It accounts for them all.
func (m *matcher) follow(l lead) *Entry {
	best, met := m.followed[l]
	if met || m.strays[l] == nil {
		return best
	}
	for _, e := range m.strays[l] {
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

// builtFrom is the stray entry whose translation a row says, or nil.
func (m *matcher) builtFrom(row *Row) *Entry {
	source := settled(row.Source)
	for _, e := range m.strays[byKey(row.Key)] {
		if source != "" && (settled(e.Text) == source || settled(e.Built) == source) {
			return e
		}
	}
	return nil
}

// matchInstalled sees through an earlier build, which would otherwise pass for an update of every translated string.
func (m *matcher) matchInstalled() {
	votes := map[*mount.Package]int{}
	for i := range m.Rows {
		switch row := &m.Rows[i]; {
		case row.entry.hasText() || !slices.ContainsFunc(m.strays[byKey(row.Key)], (*Entry).mayBeInstalled):
		case m.builtFrom(row) != nil:
			votes[m.packageOf(row)] += 2
		default:
			votes[m.packageOf(row)]--
		}
	}
	for _, p := range m.Text.Game.Glacier.Packages {
		if votes[p] > 0 && m.Text.Game.IsMod(p) {
			m.installedIn = append(m.installedIn, p.File)
		}
	}
	for i := 0; i < len(m.Rows) && m.installedIn != nil; i++ {
		row := &m.Rows[i]
		if !slices.Contains(m.installedIn, m.packageOf(row).File) || m.strays[byKey(row.Key)] == nil {
			continue
		}
		e := m.builtFrom(row)
		if e == nil && row.entry == nil {
			e = m.editedSince(row)
		}
		if e != nil {
			m.follow(byKey(row.Key))
			row.entry = e
			row.Source = e.Source
			row.installed = true
		}
	}
}

// editedSince is the entry for what the game says beneath an earlier build, or nil.
func (m *matcher) editedSince(row *Row) *Entry {
	original := m.Text.Original(m.Text.Strings[row.Place], m.Language)
	return m.Work.get(identity{m.Language, row.Key, settled(original)})
}

func (m *matcher) matchMoved() {
	for i := range m.Rows {
		row := &m.Rows[i]
		if row.Source == "" || row.installed {
			continue
		}
		source := settled(row.Source)
		for _, l := range []lead{inResource(row.Key, source), elsewhere(row.Key, source)} {
			moved := m.follow(l)
			if row.entry == nil || moved.hasText() && !row.entry.hasText() && !row.entry.Cleared {
				row.entry = moved
			}
		}
	}
}

// matchChanged passes over a stray that has moved, as it is not what its old key used to say but what another says now.
func (m *matcher) matchChanged() {
	moved := maps.Clone(m.placed)
	for i := range m.Rows {
		row := &m.Rows[i]
		if row.Source == "" || row.installed {
			continue
		}
		for _, e := range slices.Concat(m.strays[elsewhere(row.Key, anySource)], m.strays[byKey(row.Key)]) {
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
