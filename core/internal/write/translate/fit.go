package translate

import (
	"slices"

	"github.com/packice/packice/core/internal/query/gametext"
)

// State is how far a row has come.
type State string

// The states.
const (
	// Silent is a string that says nothing in the source language.
	Silent       State = "silent"
	Untranslated State = "untranslated"
	// New is untranslated, and was not in the game when the work first saw it.
	New State = "new"
	// Changed has a translation only of what it used to say.
	Changed State = "changed"
	Unsure  State = "unsure"
	// Suspect is translated, with other markup than its source has.
	Suspect    State = "suspect"
	Translated State = "translated"
	// Gone is a translation for which the game has no string.
	Gone State = "gone"
)

// IsBuilt reports whether a row in this state goes into a build.
func (s State) IsBuilt() bool { return s == Translated || s == Suspect }

// Row is one source text under one key. Winning copies that say the same share a row.
type Row struct {
	Key    gametext.Key
	Source string
	State  State
	// Place is that of its first copy in [gametext.Text.Strings], or -1.
	Place int
	// Old is the translation of what it used to say, or nil.
	Old *Entry
	// ModSays is another mod's wording of a translated line, or "". Source is then the game's own.
	ModSays string

	entry *Entry
	// installed is true if the game's text is an earlier build's, and Source is what that was made from.
	installed bool
	// reworded is true if the work has seen the string say something else, whether or not that was translated.
	reworded bool
}

// isUnknown reports whether the work has no record of the string, in any wording.
func (r *Row) isUnknown() bool { return r.entry == nil && !r.reworded }

// Text is its translation, or "".
func (r *Row) Text() string {
	if r.entry == nil {
		return ""
	}
	return r.entry.Text
}

// HasOwnSource reports whether Source is the work's, and not what the game now says.
func (r *Row) HasOwnSource() bool { return r.Place < 0 || r.installed || r.ModSays != "" }

// Fit is a work matched to a game's text in one language.
type Fit struct {
	Text     *gametext.Text
	Language string
	Work     *Work
	// Rows has the game's strings in order, then the translations that fit none.
	Rows []Row

	// rowOf has the row of each of the game's strings.
	rowOf []int32
	// knowsGame is true if the work has seen any of this game's strings. Until it has, none of them counts as new.
	knowsGame bool
	// installedIn names the packages that are earlier builds.
	installedIn []string
	// InstalledAs is the language that one of those replaces, if it is known not to be the source's.
	InstalledAs string
	// written says, of each script that has been looked for, whether the game uses it.
	written map[string]bool
	// edits is the last result of [Fit.Edits], or nil.
	edits *Edits
}

// NewFit matches a work to a text. If the text has no game, every entry becomes a row.
func NewFit(t *gametext.Text, language string, w *Work) *Fit {
	f := &Fit{Text: t, Language: language, Work: w, written: map[string]bool{}}
	f.listRows()
	if len(w.entries) > 0 {
		f.match()
	}
	if t.Game != nil && len(w.Languages()) > 0 {
		f.findHiddenBuilds()
	}
	f.knowsGame = slices.ContainsFunc(f.Rows, func(row Row) bool { return row.Place >= 0 && !row.isUnknown() })
	for i := range f.Rows {
		f.Rows[i].State = f.stateOf(&f.Rows[i])
	}
	return f
}

// RowOf is the row of one of the game's strings.
func (f *Fit) RowOf(place int) int { return int(f.rowOf[place]) }

func (f *Fit) listRows() {
	t := f.Text
	f.Rows = make([]Row, 0, len(t.Strings))
	f.rowOf = make([]int32, len(t.Strings))
	// Copies of one resource are neighbours, so only their rows need be remembered.
	ofCopies := map[identity]int32{}
	for place, s := range t.Strings {
		row := Row{Key: t.Key(s), Source: t.In(s, f.Language), Place: place}
		if normalised(row.Source) == "" {
			row.Source = ""
		}
		f.rowOf[place] = int32(len(f.Rows))
		if t.HasCopies(s) {
			id := f.identityOf(&row)
			if first, met := ofCopies[id]; met {
				f.rowOf[place] = first
				continue
			}
			ofCopies[id] = f.rowOf[place]
		}
		f.Rows = append(f.Rows, row)
	}
}

func (f *Fit) identityOf(row *Row) identity {
	return identity{f.Language, row.Key, normalised(row.Source)}
}

func (f *Fit) stateOf(row *Row) State {
	switch translated := row.entry.hasText(); {
	case row.Place < 0 && f.Text.Game != nil:
		return Gone
	case translated && row.entry.Unsure:
		return Unsure
	case translated && MarkupProblem(row.Source, row.entry.Text) != "":
		return Suspect
	case translated:
		return Translated
	case row.Source == "":
		return Silent
	case row.Old != nil:
		return Changed
	case row.isUnknown() && f.knowsGame, row.entry != nil && row.entry.New:
		return New
	}
	return Untranslated
}

// Find is the row with a key and a source, or -1.
func (f *Fit) Find(key gametext.Key, source string) int {
	source = normalised(source)
	for i := range f.Rows {
		if f.Rows[i].Key == key && normalised(f.Rows[i].Source) == source {
			return i
		}
	}
	return -1
}

// Edit sets a row's translation.
func (f *Fit) Edit(at int, text string) {
	row := &f.Rows[at]
	row.entry = f.Work.Set(f.Language, row.Key, row.Source, text)
	row.State = f.stateOf(row)
}

// Withdraw takes back a row's translation, and those of whatever its string used to say.
func (f *Fit) Withdraw(at int) {
	row := &f.Rows[at]
	isElsewhere := func(e *Entry) bool {
		return slices.ContainsFunc(f.Rows, func(other Row) bool { return other.entry == e })
	}
	for _, e := range f.Work.entries {
		if e.hasText() && e.Key == row.Key && e.Language == f.Language && !isElsewhere(e) {
			f.Work.Set(e.Language, e.Key, e.Source, "")
		}
	}
	row.Old = nil
	f.Edit(at, "")
}

// CountWorkedOn counts the rows that have a translation, or had one before their source changed. A line that the game
// lacks counts once, however many wordings of it were translated.
func (f *Fit) CountWorkedOn() (count int) {
	gone := map[gametext.Key]bool{}
	for i := range f.Rows {
		if row := &f.Rows[i]; row.State == Gone {
			gone[row.Key] = true
		} else if row.entry.hasText() || row.Old != nil {
			count++
		}
	}
	return count + len(gone)
}

// Cover records every string of the game in the work, unless the work has seen this game before. After an update, the
// strings that it has no record of are then the new ones. It reports whether it recorded them.
func (f *Fit) Cover() bool {
	if f.knowsGame || f.Text.Game == nil {
		return false
	}
	f.knowsGame = true
	for i := range f.Rows {
		if row := &f.Rows[i]; row.entry == nil && row.Source != "" {
			f.recordSeen(row)
		}
	}
	return true
}

// Acknowledge takes the mark off each new row, so that only what the next update adds is new. It counts the rows.
func (f *Fit) Acknowledge() (count int) {
	for i := range f.Rows {
		if row := &f.Rows[i]; row.State == New {
			f.recordSeen(row)
			count++
		}
	}
	return count
}

func (f *Fit) recordSeen(row *Row) {
	row.entry = f.Work.put(&Entry{Language: f.Language, Key: row.Key, Source: row.Source})
	row.State = f.stateOf(row)
}

// MarkBuilt records what a build has in it.
func (f *Fit) MarkBuilt() {
	for i := range f.Rows {
		if row := &f.Rows[i]; row.State.IsBuilt() && row.entry.Built != row.entry.Text {
			built := *row.entry
			built.Built = built.Text
			row.entry = f.Work.put(&built)
		}
	}
}

// NameOf is that of a row's key or sound tag, or "".
func (f *Fit) NameOf(row *Row) string {
	if row.Place < 0 {
		return ""
	}
	return f.Text.Name(f.Text.Strings[row.Place])
}
