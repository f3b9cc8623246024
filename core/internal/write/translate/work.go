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

func (e *Entry) identity() identity { return identity{e.Language, e.Key, settled(e.Source)} }

// settled leaves out what spreadsheets change unasked.
func settled(text string) string { return strings.TrimSpace(withNewlines(text)) }

func withNewlines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// cleaned has no NUL, at which the game would end the string.
func cleaned(text string) string {
	text = strings.ReplaceAll(text, "\x00", "")
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return withNewlines(text)
}

// Work is a translation, apart from any game. The zero value is empty.
type Work struct {
	// entries are replaced and never changed, so a project's history can share them.
	entries []*Entry
	places  map[identity]int
	// changes gathers the entries that are put during [Work.Record].
	changes *[]*Entry
}

func (w *Work) put(e Entry) *Entry {
	if held := w.get(e.identity()); held != nil {
		e.Built = cmp.Or(e.Built, held.Built)
	}
	w.Restore(&e)
	if w.changes != nil {
		*w.changes = append(*w.changes, &e)
	}
	return &e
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
		w.places = make(map[identity]int, len(entries))
	}
	for _, e := range entries {
		id := e.identity()
		if at, held := w.places[id]; held {
			w.entries[at] = e
		} else {
			w.places[id] = len(w.entries)
			w.entries = append(w.entries, e)
		}
	}
}

// Entries lists all that the work has, with the lines that it has only seen.
func (w *Work) Entries() []*Entry { return slices.Clone(w.entries) }

// Set gives a source a translation, which may be empty. A [Fit] that was made before does not see it.
func (w *Work) Set(language string, key gametext.Key, source, text string) *Entry {
	text = cleaned(text)
	return w.put(Entry{Language: language, Key: key, Source: source, Text: text, Cleared: text == ""})
}

func (w *Work) get(id identity) *Entry {
	if at, held := w.places[id]; held {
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
	for _, e := range w.entries {
		if e.hasText() {
			counts[e.Language]++
		}
	}
	return counts
}
