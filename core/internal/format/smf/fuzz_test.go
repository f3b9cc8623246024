package smf_test

import (
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/packice/packice/core/internal/format/smf"
)

func FuzzWrittenConfig(f *testing.F) {
	f.Add("{skipIntro: true, /* , */ loadOrder: ['a',], modOptions: {a: ['Hat'], 'b': []}} // end", "a", "Coat")
	f.Add(`{"loadOrder": [], "modOptions": null}`, "b", "")
	f.Fuzz(func(t *testing.T, text, id, option string) {
		read := func(text string) *smf.Config { return smf.ReadConfig(folder(map[string]string{"c": text}), "c", "c") }
		before := read(text)
		saved, err := before.With([]string{id}, map[string][]string{id: {option}})
		if err != nil || !utf8.ValidString(id+" "+option) {
			return
		}
		after := read(string(saved))
		if !slices.Equal(after.LoadOrder, []string{id}) || !slices.Equal(after.ModOptions[id], []string{option}) {
			t.Fatalf("%s is read as %+v", saved, after)
		}
		for other, options := range before.ModOptions {
			if other != id && !slices.Equal(after.ModOptions[other], options) {
				t.Fatalf("%s has lost the options of %q", saved, other)
			}
		}
	})
}
