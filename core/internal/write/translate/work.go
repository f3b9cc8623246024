// Package translate keeps a translation, fits it to the text of the game as it now is, and turns it into edits.
package translate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/query/gametext"
)

// Entry is the translation of one source text. One with no Text records that the source was seen.
type Entry struct {
	// Language is that of Source.
	Language string       `json:"language"`
	Key      gametext.Key `json:"key"`
	Source   string       `json:"source"`
	Text     string       `json:"text"`
	// Unsure is true if it awaits a second look, and so is not built.
	Unsure bool `json:"unsure,omitempty"`
	// Cleared is true if it was emptied on purpose, so that no other entry stands in for it.
	Cleared bool `json:"cleared,omitempty"`
	// New is true if it has no text, and its line came with an update. The line keeps that mark until it is translated.
	New bool `json:"new,omitempty"`
	// Built is the text that it had in the last build. By this, a build that is installed without its receipt, or
	// through the framework, is still known.
	Built string `json:"built,omitempty"`

	// file and place say where a sheet had it.
	file, place string
}

func (e *Entry) hasText() bool { return e != nil && e.Text != "" }

func (e *Entry) mayBeInstalled() bool { return e.Text+e.Built != "" }

// identity has the source in it, since two winning copies of one string may differ.
type identity struct {
	language string
	key      gametext.Key
	source   string
}

// SameLine reports whether two entries translate the same source under the same key.
func (e *Entry) SameLine(other *Entry) bool { return e.identity() == other.identity() }

func (e *Entry) identity() identity { return identity{e.Language, e.Key, normalised(e.Source)} }

// normalised removes the differences that spreadsheets introduce by themselves: line endings, and spaces at the ends.
func normalised(text string) string { return strings.TrimSpace(withNewlines(text)) }

func withNewlines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// cleaned prepares a typed translation. It removes any NUL, at which the game would end the string, and makes a blank
// text empty.
func cleaned(text string) string {
	text = strings.ReplaceAll(text, "\x00", "")
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return withNewlines(text)
}

// Work is a translation, independent of any game. The zero value is empty.
type Work struct {
	// entries are replaced and never changed, so a project's history can share them.
	entries []*Entry
	// firstOf has the place in entries of each key's first entry, and places has those of the rest. Most keys have
	// only one, and a key takes a third of the room of an identity.
	firstOf map[gametext.Key]int32
	places  map[identity]int32
	// translated counts the entries with a text, by their language.
	translated map[string]int
	// version counts the entries that have been put in.
	version int
	// changes gathers the entries that are put during [Work.Record].
	changes *[]*Entry
}

// put keeps e itself, which must not be in a project's history yet.
func (w *Work) put(e *Entry) *Entry {
	if held := w.get(e.identity()); held != nil {
		e.Built = cmp.Or(e.Built, held.Built)
	}
	w.Restore(e)
	if w.changes != nil {
		*w.changes = append(*w.changes, e)
	}
	return e
}

// Record returns the entries that change puts into the work. [Work.Restore] makes the same change with them.
func (w *Work) Record(change func()) (entries []*Entry) {
	w.changes = &entries
	change()
	w.changes = nil
	return entries
}

// Restore puts in entries as they are.
func (w *Work) Restore(entries ...*Entry) {
	if w.places == nil {
		w.firstOf = make(map[gametext.Key]int32, len(entries))
		w.places, w.translated = map[identity]int32{}, map[string]int{}
	}
	w.version += len(entries)
	for _, e := range entries {
		at, held := w.find(e.identity())
		if !held {
			at = w.addPlace(e)
		}
		if w.entries[at].hasText() {
			w.translated[e.Language]--
		}
		if e.hasText() {
			w.translated[e.Language]++
		}
		w.entries[at] = e
	}
}

// addPlace makes an empty place for an entry whose identity is new.
func (w *Work) addPlace(e *Entry) int32 {
	at := int32(len(w.entries))
	w.entries = append(w.entries, nil)
	if _, isTaken := w.firstOf[e.Key]; isTaken {
		w.places[e.identity()] = at
	} else {
		w.firstOf[e.Key] = at
	}
	return at
}

func (w *Work) find(id identity) (at int32, held bool) {
	at, held = w.firstOf[id.key]
	if held && w.entries[at].identity() != id {
		at, held = w.places[id]
	}
	return at, held
}

// Entries lists all that the work has, with the lines that it has only seen.
func (w *Work) Entries() []*Entry { return slices.Clone(w.entries) }

// Set gives a source a translation, which may be empty. A [Fit] that was made before does not see it.
func (w *Work) Set(language string, key gametext.Key, source, text string) *Entry {
	text = cleaned(text)
	return w.put(&Entry{Language: language, Key: key, Source: source, Text: text, Cleared: text == ""})
}

func (w *Work) get(id identity) *Entry {
	if at, held := w.find(id); held {
		return w.entries[at]
	}
	return nil
}

// HasBeenBuiltOrTranslated reports whether a build of the work could change a game.
func (w *Work) HasBeenBuiltOrTranslated() bool {
	return slices.ContainsFunc(w.entries, (*Entry).mayBeInstalled)
}

// Languages has the number of translated strings for each source language.
func (w *Work) Languages() map[string]int {
	counts := map[string]int{}
	for language, count := range w.translated {
		if count > 0 {
			counts[language] = count
		}
	}
	return counts
}
