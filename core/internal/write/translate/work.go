// Package translate keeps a translation, fits it to the text of whichever game is open, and builds the files that
// install it.
package translate

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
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
	// Built is the text that it had in the last build, by which that is known once it is installed.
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
	// entries are replaced and never changed, so a clone can share them.
	entries []*Entry
	places  map[identity]int
}

func (w *Work) put(e Entry) *Entry {
	if w.places == nil {
		w.places = map[identity]int{}
	}
	id := e.identity()
	if at, held := w.places[id]; held {
		e.Built = cmp.Or(e.Built, w.entries[at].Built)
		w.entries[at] = &e
	} else {
		w.places[id] = len(w.entries)
		w.entries = append(w.entries, &e)
	}
	return &e
}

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

// Clone is the work as it now is, for undoing.
func (w *Work) Clone() *Work { return &Work{slices.Clone(w.entries), maps.Clone(w.places)} }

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

const savedVersion = 1

type saved struct {
	Version int      `json:"version"`
	Entries []*Entry `json:"entries"`
}

// Save writes what [Load] reads.
func (w *Work) Save(out io.Writer) error {
	return json.NewEncoder(out).Encode(saved{savedVersion, w.entries})
}

// Load reads what was saved, which may be nothing, and takes the edits since then.
func Load(data []byte, edits []Entry) (*Work, error) {
	s := saved{Version: savedVersion}
	if len(data) > 0 &&
		(json.Unmarshal(data, &s) != nil || s.Version != savedVersion || slices.Contains(s.Entries, nil)) {
		return nil, fault.New(fault.ErrUnsupported,
			"Reload the page for its newest version, or bring in the last sheet that you saved.",
			"the translation that this browser keeps is damaged, or is from a later Packice")
	}
	w := new(Work)
	for _, e := range s.Entries {
		w.put(*e)
	}
	for _, e := range edits {
		w.put(e)
	}
	return w, nil
}
