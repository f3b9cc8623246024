package build

// This file puts changed strings into the manifest where the framework can set them singly, which lets other mods
// change the rest of their table.

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game/stage"
)

func hasOnlyText(r *stage.Resource) bool {
	return !slices.ContainsFunc(r.InForce(), func(made stage.Made) bool { return made.Operation != text.SetText })
}

// changedString is a string that differs from the game's, or that the game lacks.
type changedString struct {
	language string
	key      uint32
	text     string
	isNew    bool
}

func (s changedString) identity() string { return text.Place(s.language, s.key) + "/" + s.text }

// changedStrings reports false if setting strings cannot turn one table into the other.
func changedStrings(before, after codec.Resource) (changed []changedString, ok bool) {
	older, olderErr := text.Of(before)
	newer, newerErr := text.Of(after)
	if olderErr != nil || newerErr != nil || !slices.Equal(older.Languages, newer.Languages) ||
		!before.References.Equal(after.References) {
		return nil, false
	}
	type place struct {
		slot int
		key  uint32
	}
	unmet := make(map[place]string, len(older.Lines))
	for _, line := range older.Lines {
		unmet[place{line.Slot, line.Key}] = line.Text
	}
	for _, line := range newer.Lines {
		at := place{line.Slot, line.Key}
		if was, existed := unmet[at]; !existed || was != line.Text {
			changed = append(changed, changedString{newer.Languages[line.Slot], line.Key, line.Text, !existed})
		}
		delete(unmet, at)
	}
	return changed, len(unmet) == 0
}

// manifestPlace returns the keys that lead to a string in the manifest, or nil if it is not safe to set it there.
func (w *modWriter) manifestPlace(c change, s changedString) []string {
	word := smf.LanguageWord(s.language)
	// An override of a key that the framework has a name for becomes a second entry. If the key's hex is all digits,
	// that entry lands before the old one, and probably loses to it.
	isAllDigits := strings.Trim(fmt.Sprintf("%X", s.key), "0123456789") == ""
	mayLose := isAllDigits && !s.isNew
	name := w.stringName(s.key)
	switch {
	case word == "":
		return nil
	case c.ID == smf.Strings && c.chunk == firstChunk && name != "" && (mayLose || s.isNew):
		// This discards any mod's replacement of the table, so it is used only where an override will not do.
		return []string{"localisation", word, name}
	case mayLose:
		return nil
	}
	return []string{"localisationOverrides", c.ID.String(), word, strconv.FormatUint(uint64(s.key), 10)}
}

func (w *modWriter) stringName(key uint32) string {
	for _, name := range []string{w.base.Names.LabelOf(key), w.knownNames[key]} {
		if labels.LineKey(name) == key {
			return name
		}
	}
	return ""
}

func (w *modWriter) addStrings(_ context.Context, c change) error {
	// The framework puts an override into the chunk of the copy that it starts from.
	start, inGame := c.startOf(c.ID)
	if !inGame || start.Package.Name.Partition != c.chunk {
		return nil
	}
	result, _ := c.resultOf(c.ID)
	changed, ok := changedStrings(w.resource(start), w.resource(result))
	theirs, hasTheirs, err := w.otherModsCopy(c, c.ID)
	if !ok || err != nil {
		return err
	}
	count := len(changed)
	if hasTheirs && c.Source() != nil {
		others, _ := changedStrings(w.resource(start), w.resource(theirs))
		changed = without(changed, others, changedString.identity)
	}
	leftOut := count - len(changed)
	changed = withoutPlaceholders(changed)
	places := make([][]string, len(changed))
	for i, s := range changed {
		places[i] = w.manifestPlace(c, s)
		if places[i] == nil {
			w.wholeTables = append(w.wholeTables, fmt.Sprintf("%s (for its line %08X)", c.ID, s.key))
			return nil
		}
	}
	w.noteLeftOut(c, leftOut)
	for i, place := range places {
		object, last := w.manifest, len(place)-1
		for _, name := range place[:last] {
			object = object.Within(name, jsontree.Object)
		}
		object.Set(place[last], jsontree.NewString(changed[i].text))
		w.overruleString(c, changed[i])
		w.outputs++
	}
	w.covered[c.target(c.ID)] = true
	return nil
}

// withoutPlaceholders leaves out what the framework does by itself: it writes English to the language xx too.
func withoutPlaceholders(changed []changedString) []changedString {
	inEnglish := map[uint32]bool{}
	for _, s := range changed {
		inEnglish[s.key] = inEnglish[s.key] || s.language == "en"
	}
	return slices.DeleteFunc(changed, func(s changedString) bool { return s.language == "xx" && inEnglish[s.key] })
}
