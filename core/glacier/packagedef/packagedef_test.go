package packagedef_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/internal/base/realfiles"
)

const (
	tree = `// @partition name=old parent=none type=standard patchlevel=1
@partition name=super parent=none type=standard patchlevel=310
[assembly:/Scenes/Old Harbour.entity].entitytemplate
@partition name=villa parent=super type=addon patchlevel=2
`
	older = `## --- Chunk 00 Base Game
#chunk patchlevel=1
## --- DLC00 Villa
## --- Extra levels
#dlc patchlevel=2
#langdlc
#langdlc JP
#dlc patchlevel=3
#langdlc jp
`
)

func Example() {
	definition, _ := packagedef.Parse([]byte("@chunk patchlevel=4\r\n// --- DLC 00 Villa\r\n@dlc patchlevel=2\r\n"))
	villa := definition.Partitions[1]
	fmt.Println(definition.Dialect, villa.ID, villa.Name, villa.Parent)
	fmt.Print(packagedef.RaisePatchLevels(definition.Text, 3))
	// Output:
	// hitman-2 dlc0 Villa chunk0
	// @chunk patchlevel=4
	// // --- DLC 00 Villa
	// @dlc patchlevel=3
}

func parse(t *testing.T, file string) *packagedef.Definition {
	t.Helper()
	definition, err := packagedef.Parse([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return definition
}

func TestParseHoweverItWasSaved(t *testing.T) {
	want := []packagedef.Partition{
		{ID: "chunk0", Name: "super", PatchLevel: 310, Line: 2, Roots: []packagedef.Root{
			{Text: "[assembly:/Scenes/Old Harbour.entity].entitytemplate", Line: 3},
		}},
		{ID: "chunk1", Name: "villa", Parent: "chunk0", PatchLevel: 2, Addon: true, Line: 4},
	}
	for name, file := range map[string]string{
		"plain":        tree,
		"BOM":          "\uFEFF" + tree,
		"CR":           strings.ReplaceAll(tree, "\n", "\r"),
		"UTF-16":       "\xFF\xFE" + strings.Join(strings.Split(tree, ""), "\x00") + "\x00",
		"a stray byte": "// \xA9" + tree,
		"spaced":       strings.NewReplacer("\n", "  \n\t", " p", " \t p").Replace(tree),
		"NULs":         strings.TrimSpace(tree) + "\x00\x00\x00",
		"capitals":     strings.NewReplacer("@partition", "@Partition", "parent=super", "Parent=SUPER").Replace(tree),
	} {
		for _, key := range []envelope.Key{envelope.Plain, envelope.FirstLight} {
			got := parse(t, string(envelope.Seal([]byte(file), key)))
			if diff := cmp.Diff(want, got.Partitions); diff != "" || got.Key != key || len(got.Findings) > 0 {
				t.Errorf("%s, key %q: %v\n%s", name, key, got.Findings, diff)
			}
		}
	}
}

func TestOlderDialectAndLanguages(t *testing.T) {
	want := &packagedef.Definition{
		Dialect: packagedef.Hitman2016, Stored: []byte(older), Text: older, Findings: []finding.Finding{},
		Partitions: []packagedef.Partition{
			{ID: "chunk0", Name: "Base Game", PatchLevel: 1, Line: 2},
			{ID: "dlc0", Name: "Villa", Parent: "chunk0", PatchLevel: 2, Line: 5},
			{ID: "chunk0langjp", Parent: "chunk0", PatchLevel: 1, Language: "jp", Line: 7},
			{ID: "dlc0langjp", Parent: "dlc0", PatchLevel: 2, Language: "jp", Line: 7},
			{ID: "dlc1", Parent: "chunk0", PatchLevel: 3, Line: 8},
			{ID: "dlc1langjp", Parent: "dlc1", PatchLevel: 3, Language: "jp", Line: 9},
		},
	}
	if diff := cmp.Diff(want, parse(t, older)); diff != "" {
		t.Error(diff)
	}
}

var mistakes = map[string]finding.Code{
	"@partition name=x parent=nobody patchlevel=1":                                     finding.ParentUnknown,
	"@partition name=x patchlevel=1":                                                   finding.ParentUnknown,
	"@partition name=x parent=x patchlevel=1":                                          finding.ParentCycle,
	"@partition name=x parent=y patchlevel=1\n@partition name=y parent=x patchlevel=1": finding.ParentCycle,
	"@partition name=Villa parent=super patchlevel=1":                                  finding.PartitionDuplicate,
	"@partition name=x parent=super patchlevel=many":                                   finding.LineUnknown,
	"@partition name=x parent=super type=odd patchlevel=1":                             finding.LineUnknown,
	"@dlc patchlevel=1":     finding.LineUnknown,
	"@include chunk0patch1": finding.LineUnknown,
	"@langdlc ../x":         finding.LineUnknown,
	"[assembly:/a.b].pc_c":  finding.RootPlatformTag,
	"[assembly:/a.b.c":      finding.RootMalformed,
	"assembly:/a.b].c":      finding.RootMalformed,
	"[assembly:/\xE9.b].c":  finding.RootMalformed,
}

func TestEachMistakeIsOneFindingOnItsLine(t *testing.T) {
	for line, code := range mistakes {
		got := parse(t, tree+line).Findings
		if len(got) != 1 || got[0].Code != code || got[0].Line != 5 || got[0].Hint == "" {
			t.Errorf("%q: got %+v, want %s", line, got, code)
		}
	}
}

func TestAWrongChecksumIsAFinding(t *testing.T) {
	file := envelope.Seal([]byte(tree), envelope.Hitman)
	file[16] ^= 1
	got := parse(t, string(file))
	if len(got.Findings) != 1 || got.Findings[0].Code != finding.ChecksumMismatch || got.Text != tree {
		t.Errorf("got %+v", got)
	}
}

func TestFindingsOfOneCodeAreCapped(t *testing.T) {
	if got := parse(t, tree+strings.Repeat("what\n", 500)+"[a").Findings; len(got) != 101 {
		t.Errorf("got %d findings, want 100 of one code and 1 of another", len(got))
	}
}

func TestParseRefuses(t *testing.T) {
	for cause, file := range map[string]string{
		"empty":        " \r\n",
		"neither text": "GKPR\x01\x00\x00\x00\x14",
		"thumbs.dat":   "[application]\nForceVSync=0\n",
		"no partition": "[assembly:/a.b].c\n",
		"cut short":    string(envelope.Seal([]byte(tree), envelope.Hitman)[:31]),
		"10,000":       strings.Repeat("#dlc patchlevel=1\n", 5001) + "#langdlc jp",
	} {
		_, err := packagedef.Parse([]byte(file))
		if got, ok := errors.AsType[*fault.Error](err); !ok || !strings.Contains(got.Cause, cause) || got.Fix == "" {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func readReal(t *testing.T, name string) []byte {
	t.Helper()
	file, err := os.ReadFile(realfiles.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestRealDefinitions(t *testing.T) {
	type partition struct {
		ID, Name, Parent string
		PatchLevel       int
		Roots            []string
	}
	type definition struct {
		Dialect    packagedef.Dialect
		Encryption envelope.Key
		Partitions []partition
	}
	var expected struct{ Definitions map[string]definition }
	if err := json.Unmarshal(readReal(t, "expected.json"), &expected); err != nil || len(expected.Definitions) == 0 {
		t.Fatalf("no expected definitions: %v", err)
	}
	for name, want := range expected.Definitions {
		parsed := parse(t, string(readReal(t, name)))
		got := definition{Dialect: parsed.Dialect, Encryption: parsed.Key}
		for _, p := range parsed.Partitions {
			row := partition{ID: p.ID, Parent: p.Parent, PatchLevel: p.PatchLevel}
			if parsed.Dialect == packagedef.Hitman3 { // Names in comments are not recorded.
				row.Name = p.Name
			}
			for _, root := range p.Roots {
				row.Roots = append(row.Roots, root.Text)
			}
			got.Partitions = append(got.Partitions, row)
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" || len(parsed.Findings) > 0 {
			t.Errorf("%s: %v\n%s", name, parsed.Findings, diff)
		}
	}
}

func TestRealThumbsAreRecognised(t *testing.T) {
	for _, name := range []string{"thumbs/hitman2016.dat", "thumbs/hitman3.dat"} {
		if _, err := packagedef.Parse(readReal(t, name)); err == nil || !strings.Contains(err.Error(), "thumbs.dat") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(older))
	for line := range mistakes {
		f.Add([]byte(tree + line))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		definition, err := packagedef.Parse(file)
		if err != nil {
			return
		}
		parents := map[string]string{}
		for _, partition := range definition.Partitions {
			parents[partition.ID] = partition.Parent
		}
		for _, partition := range definition.Partitions {
			for id, steps := partition.ID, 0; id != ""; id, steps = parents[id], steps+1 {
				if _, declared := parents[id]; !declared || steps > len(parents) {
					t.Fatalf("the parents of %s lead nowhere", partition.ID)
				}
			}
		}
		once := packagedef.SetPatchLevels(definition.Text, 7)
		if twice := packagedef.RaisePatchLevels(once, 7); twice != once {
			t.Fatalf("%q became %q", once, twice)
		}
	})
}

func TestAncestorsAreLimited(t *testing.T) {
	text := "@partition name=p0 parent=none type=standard patchlevel=1\n"
	for i := 1; i <= 65; i++ {
		if _, err := packagedef.Parse([]byte(text)); err != nil {
			t.Fatalf("%d partitions: %v", i, err)
		}
		text += fmt.Sprintf("@partition name=p%d parent=p%d type=standard patchlevel=1\n", i, i-1)
	}
	if _, err := packagedef.Parse([]byte(text)); !errors.Is(err, fault.ErrUnsupported) ||
		!strings.Contains(err.Error(), "line 66 has more than 64 ancestors") {
		t.Errorf("got %v", err)
	}
}
