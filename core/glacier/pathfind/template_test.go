package pathfind_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/rrid"
)

func template(t *testing.T, text string, words ...string) *pathfind.Template {
	t.Helper()
	parsed, err := pathfind.ParseTemplate(text, words)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestTemplateCandidates(t *testing.T) {
	for text, want := range map[string]string{
		`"Plain"`:        "plain",
		"{word}_{A,b,a}": "crate_a crate_b drum_a drum_b",
		"x{,_y}":         "x x_y",
		"{08..11}":       "08 09 10 11",
		"{9..10}é":       "10é 9é",
		"{word}{WORD}":   "cratecrate cratedrum drumcrate drumdrum",
		"{a..pc_b,c}":    "a..pc_b c",
	} {
		paths := strings.Fields(want)
		task := pathfind.Task{
			Template: template(t, text, "Crate", "drum", "crate"), Targets: unnamed("PRIM", append(paths, "never")...),
		}
		finder := start(t, task)
		samePaths(t, exhaust(t, finder), paths...)
		if count := task.Template.Count(); count != float64(len(paths)) || finder.Tried() != int64(count) {
			t.Errorf("%s counts %v and tries %d, want %d", text, count, finder.Tried(), len(paths))
		}
	}
}

var templateMistakes = map[string]string{
	" ":                              "empty",
	"é{a,b":                          "character 2 of the template, a { is not closed",
	"{a,{b,c}}":                      "character 1 of the template, a { is not closed",
	"ab}":                            "character 3 of the template, a } has no matching {",
	"a{}":                            "is not a known pattern",
	"{words}":                        "is not a known pattern",
	"{word}":                         "has no words",
	"{a..z}":                         "two whole numbers",
	"{-1..2}":                        "two whole numbers",
	"{0..18446744073709551615}":      "two whole numbers",
	"{5..4}":                         "backwards",
	"{1..4294967296}{1..4294967296}": "character 16 of the template, there would be more than",
	strings.Repeat("a", 4097):        "longer than",
}

func TestTemplateMistakes(t *testing.T) {
	for text, want := range templateMistakes {
		if _, err := pathfind.ParseTemplate(text, nil); !errors.Is(err, fault.ErrUsage) ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
	if _, err := pathfind.ParseTemplate("{word}{word}", []string{strings.Repeat("a", 3000)}); !errors.Is(err,
		fault.ErrUsage) {
		t.Errorf("long words: got %v", err)
	}
}

func FuzzParseTemplate(f *testing.F) {
	for text := range templateMistakes {
		f.Add(text)
	}
	f.Add("[assembly:/{word}_{00..20}.{prim,mi}].pc_prim")
	f.Add("{0..999999999999999}")
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := pathfind.ParseTemplate(text, []string{"a", "b.pc_c"})
		if err != nil {
			return
		}
		if count := parsed.Count(); count < 1 || count > 1e15 {
			t.Fatalf("counts %v", count)
		}
		finder := start(t, pathfind.Task{Template: parsed, Targets: []hashlist.Entry{{ID: 1 << 56}}})
		finder.Step(t.Context(), 0)
		if finder.Tried() == 0 {
			t.Fatal("tried nothing")
		}
	})
}

func TestTemplateDropsThePlatformTagForFirstLight(t *testing.T) {
	const tagged, untagged = "[assembly:/a.prim].pc_prim7", "[assembly:/a.prim].prim7"
	// With the longer range, the tag is in the part that is hashed first.
	for _, text := range []string{"[assembly:/{a,b}.prim].PC_prim{0..9}", "[assembly:/a.prim].pc_prim{0..9999}"} {
		targets := []hashlist.Entry{
			{ID: rrid.Hash(tagged, 0)}, {ID: rrid.Hash(untagged, 1)}, {ID: rrid.Hash(untagged, 2)},
		}
		samePaths(t, exhaust(t, start(t, pathfind.Task{Template: template(t, text), Targets: targets})), tagged,
			untagged, untagged)
		samePaths(t, exhaust(t, start(t, pathfind.Task{
			Template: template(t, text), Targets: unnamed("PRIM", untagged),
		})))
	}
}

func TestWords(t *testing.T) {
	for _, saved := range []string{"a\né\n", "\ufeff A \r\n\r\né\ra", "a\né\x00", "\xff\xfea\x00\n\x00\xe9\x00"} {
		if got := pathfind.Words([]byte(saved)); !slices.Equal(got, []string{"a", "é"}) {
			t.Errorf("%q gives %q", saved, got)
		}
	}
}
