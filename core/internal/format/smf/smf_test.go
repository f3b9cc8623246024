package smf_test

import (
	"context"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/packice/packice/core/internal/format/smf"
)

const head = `id: 'a.One', name: "One", description: '', authors: [], version: '1.0.0', frameworkVersion: '2.33.0',`

func folder(files map[string]string) fs.FS {
	all := fstest.MapFS{}
	for name, text := range files {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

func placed(t testing.TB, files map[string]string) *smf.Placed {
	t.Helper()
	mods := []*smf.Mod{smf.Open("Folder", folder(files))}
	if err := smf.Load(context.Background(), mods, nil); err != nil {
		t.Fatal(err)
	}
	return smf.Arrange(mods, nil, smf.Setup{})[0]
}

func TestAManifestReadsTheSameHoweverItWasSaved(t *testing.T) {
	text := "// mine\r\n{" + head + "contentFolders: ['Options\\\\RED\\\\'],}\r\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\ufeff" + text, utf16} {
		p := placed(t, map[string]string{"Manifest.JSON": saved, "options/red/Chunk2/00000000000000aa.prim": ""})
		if p.Name != "One" || len(p.Edits) != 1 || p.Edits[0].Chunk != "chunk2" || p.Edits[0].Type != "PRIM" {
			t.Errorf("got %+v, unread %v", p.Edits, p.Unread)
		}
	}
}

func TestWhatIsWrongWithAManifestIsNamed(t *testing.T) {
	for manifest, want := range map[string]string{
		"{\n" + head + "\noops\n}":                          "Folder/manifest.json: line 3",
		"{\n" + head + "\ncontentFolders: 'content'}":       "line 3: this string does not belong",
		`{id: 'a', frameworkVersion: '3.0.0', options: {}}`: "for version 3.0.0 of the framework",
		strings.Repeat("[", 100_000):                        "nested",
	} {
		if p := placed(t, map[string]string{"manifest.json": manifest}); p.Unread == nil ||
			!strings.Contains(p.Unread.Error(), want) {
			t.Errorf("got %v, want %q", p.Unread, want)
		}
	}
}

func TestEachFileIsReadIgnoredOrNamed(t *testing.T) {
	for name, want := range map[string]string{
		"chunk0/a.repository.json":             "edit",
		"chunk0/deep/er/00000000000000AA.json": "edit",
		"chunk0/repository.json":               "ignored",
		"chunk0/v1.2.repository.json":          "ignored",
		"chunk0/a.Repository.json":             "ignored",
		"a.repository.json":                    "stops",
		"readme.txt":                           "stops",
		"extras/a.repository.json":             "ignored",
		"chunk0/a.repository.json.txt":         "ignored",
		"chunk0/00000000000000AA (1).PRIM":     "ignored",
		"chunk0/chunk0patch2.rpkg":             "ignored",
		"chunk0/00000000000000AA.PRIM.meta":    "",
		"chunk0/mine.texture.tga":              "ignored",
		"chunk0/a.entity.json":                 "unreadable",
		"chunk0/00000000000000AA.texture.tga":  "unreadable",
		"chunk0/notes.txt":                     "",
		"chunk0/a.entity.patch.jsonx":          "",
		"chunk0/._a.entity.json":               "",
	} {
		p := placed(t, map[string]string{
			"manifest.json": "{" + head + "contentFolders: ['c', 'C']}", "c/" + name: "{}",
		})
		got := strings.Repeat("edit", len(p.Edits)) + strings.Repeat("ignored", len(p.Ignored)) +
			strings.Repeat("unreadable", len(p.Unreadable))
		got += strings.Repeat("stops", len(p.Stops))
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestWhatStopsTheFrameworkIsReadAllTheSame(t *testing.T) {
	const whole = "{" + head + "contentFolders: ['c']}"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(whole)
	for _, c := range []struct{ manifest, content, want string }{
		{whole, "{}", ""},
		{"\ufeff" + whole, "{}", ""},
		{utf16, "{}", "saved as UTF-16"},
		{whole, "\ufeff{}", "byte order mark"},
		{strings.Replace(whole, "authors", "author", 1), "{}", "it lacks authors"},
		{strings.Replace(whole, "authors", "Authors", 1), "{}", "it lacks authors"},
		{strings.Replace(whole, "2.33.0", "2.33", 1), "{}", `its frameworkVersion is "2.33"`},
		{strings.Replace(whole, "1.0.0", "v1.0.0", 1), "{}", `its version is "v1.0.0"`},
	} {
		p := placed(t, map[string]string{"manifest.json": c.manifest, "c/chunk0/a.repository.json": c.content})
		if got := fmt.Sprint(p.Stops); len(p.Edits) != 1 || (c.want == "") != (p.Stops == nil) ||
			!strings.Contains(got, c.want) {
			t.Errorf("got %d edits and %s, want %q", len(p.Edits), got, c.want)
		}
	}
}

func TestAKeyInTheWrongLetterCaseDoesNothing(t *testing.T) {
	for _, keys := range []string{
		"ContentFolders: ['c']", "options: [{name: 'x', enabledByDefault: true, contentfolders: ['c']}]",
	} {
		p := placed(t, map[string]string{"manifest.json": "{" + head + keys + "}", "c/chunk0/a.repository.json": "{}"})
		if p.HasEffect() || len(p.Ignored) != 1 || p.Ignored[0].Fix != "Write it as contentFolders." {
			t.Errorf("%s: got %d edits, and %v", keys, len(p.Edits), p.Ignored)
		}
	}
}

func TestAMissingFolderIsReportedOnce(t *testing.T) {
	const keys = `contentFolders: ['Gone/red', 'gone\\blue'], blobsFolders: ['GONE'],
		options: [{name: 'x', type: 'checkbox', enabledByDefault: true, contentFolders: ['Gone/green']}]`
	if p := placed(t, map[string]string{"manifest.json": "{" + head + keys + "}"}); len(p.Absent) != 1 ||
		p.Absent[0].File != "Folder/Gone" {
		t.Errorf("got %v", p.Absent)
	}
}

func TestOptionsAreRepairedAsTheManagerRepairsThem(t *testing.T) {
	const options = `options: [
		{name: 'red', type: 'select', group: 'Colour', enabledByDefault: true},
		{name: 'blue', type: 'select', group: 'Colour'},
		{name: 'hat', type: 'checkbox', enabledByDefault: true},
		{name: 'met', type: 'checkbox', requirements: ['a.One']},
		{name: 'unmet', type: 'checkbox', requirements: ['b.Gone']},
		{name: 'ranged', type: 'checkbox', requirements: [['a.One', '^1.0.0']]}]`
	mods := []*smf.Mod{smf.Open("Folder", folder(map[string]string{"manifest.json": "{" + head + options + "}"}))}
	if err := smf.Load(t.Context(), mods, nil); err != nil {
		t.Fatal(err)
	}
	for stored, want := range map[string]string{
		``:                                    "red hat",
		`'a.One': []`:                         "red",
		`'a.One': ['Colour:blue']`:            "blue",
		`'a.One': ['blue', 'hat']`:            "blue hat",
		`'a.One': ['Colour:green']`:           "red",
		`'a.One': ['met', 'unmet', 'ranged']`: "red met",
	} {
		config := smf.ReadConfig(folder(map[string]string{"c": "{loadOrder: ['a.One'], modOptions: {" + stored + "}}"}),
			"c", "c")
		p := smf.Arrange(mods, config, smf.Setup{})[0]
		var on []string
		for i, active := range p.Active {
			if active {
				on = append(on, p.Options[i].Name)
			}
		}
		if got := strings.Join(on, " "); got != want {
			t.Errorf("with {%s}, %q are on, want %q", stored, got, want)
		}
	}
}

func TestConditions(t *testing.T) {
	for condition, want := range map[string]string{
		`"a.One" in config.loadOrder`: "true", `"b" in config.loadOrder`: "false",
		`"b" not in config.loadOrder`:                                                        "true",
		`not ("b" in config.loadOrder or "a.One" in config.loadOrder)`:                       "false",
		`"a.One" in config.loadOrder or "b" in config.loadOrder and "c" in config.loadOrder`: "true",
		`config.skipIntro == 1`:                                                              "unclear",
		`("b" in config.loadOrder`:                                                           "unclear", ``: "unclear",
	} {
		p := placed(t, map[string]string{"manifest.json": "{" + head +
			"options: [{name: 'x', type: 'conditional', condition: '" + condition + "'}]}"})
		got := fmt.Sprint(p.Active[0])
		if p.Unclear != nil {
			got = "unclear"
		}
		if got != want {
			t.Errorf("%s is %s, want %s", condition, got, want)
		}
	}
}

func TestASavedConfigDiffersOnlyInItsOrder(t *testing.T) {
	const before, after = "{\r\n\t// loadOrder: ['x']\r\n\truntimePath: '..\\\\Runtime',\r\n\tloadOrder: ",
		", modOptions: {a: ['[x]']}}"
	config := smf.ReadConfig(folder(map[string]string{"c": before + "['a', /* ] */ 'b]',\r\n]" + after}), "c", "c")
	got, err := config.With([]string{"b]", "a"}, nil)
	if want := before + `["b]","a"]` + after; err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestASavedConfigGetsItsOptionsAndKeepsTheRest(t *testing.T) {
	for _, c := range [][2]string{
		{`{loadOrder: [], modOptions: {a: ['y', 'x'], b: ['z']}}`,
			`{loadOrder: ["a"], modOptions: {a: ['y', 'x'], b: ['z']}}`},
		{`{loadOrder: [], modOptions: {/* a: [] */ 'a': ['}'], b: []}, a: 1}`,
			`{loadOrder: ["a"], modOptions: {/* a: [] */ 'a': ["x","y"], b: []}, a: 1}`},
		{"{loadOrder: [], modOptions: {\r\n\tb: [],\r\n}}",
			"{loadOrder: [\"a\"], modOptions: {\r\n\t\"a\": [\"x\",\"y\"],\r\n\tb: [],\r\n}}"},
		{`{"loadOrder":[],"modOptions":{}}`, `{"loadOrder":["a"],"modOptions":{"a": ["x","y"]}}`},
		{`{loadOrder: null, modOptions: null}`, `{loadOrder: ["a"], modOptions: {"a": ["x","y"]}}`},
		{`// {
{x: {loadOrder: 1}, loadOrder: []}`, `// {
{"modOptions": {"a": ["x","y"]},x: {loadOrder: 1}, loadOrder: ["a"]}`},
	} {
		config := smf.ReadConfig(folder(map[string]string{"c": c[0]}), "c", "c")
		got, err := config.With([]string{"a"}, map[string][]string{"a": {"x", "y"}})
		if err != nil || string(got) != c[1] {
			t.Errorf("got %q, %v, want %q", got, err, c[1])
		}
	}
}

func FuzzMod(f *testing.F) {
	f.Add("{"+head+"contentFolders:['c'],options:[{name:'x',type:'conditional',condition:'not (\"a\" in "+
		"config.loadOrder)'}],requirements:[['a','^1']],loadOrder:['a']}",
		`{"tempHash":"a","tbluHash":"b","file":"c","patch":[{"SubEntityOperation":["a",{"AddProperty":["b",`+
			`{"value":1}]}]},{"op":"add","path":"/a/-"}]}`)
	f.Fuzz(func(t *testing.T, manifest, content string) {
		files := map[string]string{"manifest.json": manifest}
		for kind := range strings.FieldsSeq("entity entity.patch JSON.patch repository contract material locr") {
			files["c/chunk0/a."+kind+".json"] = content
		}
		p := placed(t, files)
		for _, edit := range p.Edits {
			if edit.Whole != nil && edit.Inside != nil {
				t.Fatalf("this both replaces and patches: %+v", edit)
			}
			if edit.Whole != nil && edit.Whole.Make != nil {
				_, _ = edit.Whole.Make(nil) // It may refuse the file, and must not panic.
			}
			for i, operation := range edit.Inside {
				edit.Writes(i, operation)
				smf.OperationName(operation)
			}
		}
		config := smf.ReadConfig(folder(files), "manifest.json", "c")
		if saved, err := config.With([]string{"z"}, map[string][]string{"z": {"y"}}); err == nil {
			again := smf.ReadConfig(folder(map[string]string{"c": string(saved)}), "c", "c")
			if again.Unread != nil {
				t.Fatal(again.Unread)
			}
		}
	})
}
