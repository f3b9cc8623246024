package smf

import (
	"maps"
	"slices"
	"strconv"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/text"
)

// textEdits are those that the manifest itself makes.
func (s Section) textEdits() (edits []Edit) {
	add := func(e Edit) {
		if e.Inside != nil {
			edits = append(edits, e)
		}
	}
	add(stringsEdit(Strings, Localisation, s.Localisation, labels.LineKey))
	for _, typed := range slices.Sorted(maps.Keys(s.LocalisationOverrides)) {
		id, _ := codec.IDOrPath(typed)
		add(stringsEdit(id, Overrides, s.LocalisationOverrides[typed], func(digits string) uint32 {
			// Some tools write these as negative numbers.
			number, _ := strconv.ParseInt(digits, 10, 64)
			return uint32(number)
		}))
	}
	for _, typed := range slices.Sorted(maps.Keys(s.LocalisedLines)) {
		id, _ := codec.IDOrPath(typed)
		line := inMemory(id, "LINE", text.NewLine(s.LocalisedLines[typed]), rpkg.Reference{ID: Strings, Flag: 0x1F})
		edits = append(edits,
			Edit{ID: id, Type: "LINE", Chunk: firstChunk, Phase: Lines, File: ManifestFile, Whole: ready(line)})
	}
	return edits
}

// stringsEdit passes over a language that the framework does not know. English is written to the placeholders too.
func stringsEdit(id rrid.ID, phase Phase, byLanguage map[string]map[string]string, number func(string) uint32) Edit {
	e := Edit{ID: id, Type: "LOCR", Chunk: AnyChunk, Phase: phase, File: ManifestFile}
	if phase == Localisation {
		e.Chunk = firstChunk
	}
	for _, l := range languages {
		texts := byLanguage[l.word]
		for _, key := range slices.Sorted(maps.Keys(texts)) {
			place := text.Place(l.code, number(key))
			e.Inside = append(e.Inside, codec.Edit{Operation: text.SetText, Place: place, Value: texts[key]})
			e.Keys = append(e.Keys, l.word+"/"+key)
		}
	}
	return e
}

// LanguageWord is what a manifest calls one of Hitman 3's languages, or "".
func LanguageWord(code string) string {
	for _, l := range languages {
		if l.code == code && code != "xx" {
			return l.word
		}
	}
	return ""
}

var languages = []struct{ code, word string }{
	{"en", "english"}, {"fr", "french"}, {"it", "italian"}, {"de", "german"}, {"es", "spanish"}, {"ru", "russian"},
	{"cn", "chineseSimplified"}, {"tc", "chineseTraditional"}, {"jp", "japanese"}, {"xx", "english"},
}
