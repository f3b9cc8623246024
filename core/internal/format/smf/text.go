package smf

import (
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
)

// textEdits are those that the manifest itself makes.
func (s Section) textEdits() (edits []Edit) {
	addStrings := func(id rrid.ID, how How, chunk string, changes []Change) {
		if changes != nil {
			edits = append(edits, Edit{
				ID: id, Type: "LOCR", Chunk: chunk, How: how, File: ManifestFile, Changes: func() []Change {
					return changes
				},
			})
		}
	}
	addStrings(Strings, Rebuild, AnyChunk, stringChanges(s.Localisation, numberOfKey))
	for _, typed := range slices.Sorted(maps.Keys(s.LocalisationOverrides)) {
		addStrings(idOrPath(typed), Finish, AnyChunk,
			stringChanges(s.LocalisationOverrides[typed], func(number string) string { return number }))
	}
	for _, typed := range slices.Sorted(maps.Keys(s.LocalisedLines)) {
		edits = append(edits, Edit{
			ID: idOrPath(typed), Type: "LINE", Chunk: firstChunk, How: Replace, File: ManifestFile,
			Bytes: textBytes(s.LocalisedLines[typed]),
		})
	}
	return edits
}

func idOrPath(text string) rrid.ID {
	if id, isID := parseID(text); isID {
		return id
	}
	return rrid.Hash(text, 0)
}

func numberOfKey(key string) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(strings.ToUpper(key)))), 10)
}

func stringChanges(byLanguage map[string]map[string]string, number func(key string) string) (changes []Change) {
	for _, language := range slices.Sorted(maps.Keys(byLanguage)) {
		for _, key := range slices.Sorted(maps.Keys(byLanguage[language])) {
			changes = append(changes, Change{
				Place: []string{number(key), language}, Value: byLanguage[language][key],
				Label: "the " + language + " text of " + key, Key: language + "/" + key,
			})
		}
	}
	return changes
}

// LanguageWord is what a manifest calls one of Hitman 3's languages, or "".
func LanguageWord(code string) string { return languageWords[code] }

var languageWords = map[string]string{
	"en": "english", "fr": "french", "it": "italian", "de": "german", "es": "spanish",
	"ru": "russian", "cn": "chineseSimplified", "tc": "chineseTraditional", "jp": "japanese",
}
