package mods_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/mods"
	"github.com/packice/packice/core/sample"
)

var shorthand = strings.NewReplacer("; ", "\n", "$D", "00000000000000D0", "$S", "00F5817876E691F1.LOCR")

func analyse(t interface{ Fatal(...any) }, contents string) (*game.Game, mods.Report) {
	return analyseGame(t, sample.Game{System: sample.Glacier}, contents)
}

func analyseGame(t interface{ Fatal(...any) }, described sample.Game, contents string) (*game.Game, mods.Report) {
	described.Contents = shorthand.Replace(contents)
	built := described.Build()
	if len(built.Mistakes) > 0 {
		t.Fatal(built.Mistakes)
	}
	g, _, err := game.Open(context.Background(), game.Options{}, intake.Input{
		Name: built.Folder, Files: filetree.New(built.Files...),
	})
	if err != nil {
		t.Fatal(err)
	}
	report, err := mods.Analyse(context.Background(), g, nil)
	if err != nil {
		t.Fatal(err)
	}
	return g, report
}

func entityPatch(operation string) string {
	return `file e.entity.patch.json = {"tempHash":"$D","tbluHash":"00000000000000FF","patch":[` + operation + `]}`
}

func TestEachWayThatTwoModsMeet(t *testing.T) {
	removal := entityPatch(`{"RemoveEntityByID":"00AB"}`)
	onEntity := func(operation string) string { return entityPatch(`{"SubEntityOperation":["ab",` + operation + `]}`) }
	referring := func(id string) string {
		return `file $D.TEMP = x; file $D.TEMP.meta.json = {"hash_reference_data": [{"hash": "00000000000000` + id +
			`", "flag": "1F"}]}`
	}
	for _, c := range []struct{ first, second, want, says string }{
		{"sets $D ab/x = 1", "sets $D ab/y = 2", "merged", ""},
		{"sets $D ab/x = 1", "sets $D 0AB/x = 1.0", "merged", ""},
		{"sets $D ab/x = true", "sets $D ab/x = false", "clash a", "b sets x of entity ab to false, where a has true."},
		{"sets $D ab/x = 1", removal, "clash a", "b removes entity ab"},
		{removal, "sets $D ab/x = 1", "clash b", "That stops the deploy."},
		{removal, removal, "merged", ""},
		{entityPatch(adds("ab")), "sets $D ab/x = 1", "merged", ""},
		{"sets $D ab/x = 1", entityPatch(adds("ab")), "clash a", "b replaces entity ab"},
		{onEntity(`{"PatchArrayPropertyValue":["x",[{"AddItem":1}]]}`),
			onEntity(`{"PatchArrayPropertyValue":["x",[{"AddItem":2}]]}`), "merged", ""},
		{onEntity(`{"PatchArrayPropertyValue":["x",[{"AddItem":1}]]}`), "sets $D ab/x = [2]", "clash a",
			"dropping what a added"},
		{onEntity(`{"RemoveAllEventConnectionsForEvent":"Out"}`), onEntity(`{"AddEventConnection":["Out","In","cd"]}`),
			"merged", ""},
		{onEntity(`{"AddEventConnection":["Out","In","cd"]}`), onEntity(`{"RemoveAllEventConnectionsForEvent":"Out"}`),
			"clash a", "the event Out"},
		{"repository u/Stats/Damage = 1", "repository u/Stats/Range = 2", "merged", ""},
		{"repository u/Stats/Damage = 1", "repository u = null", "clash a", "b replaces u"},
		{"appends S/Unlocks = A", `unlockable S/Unlocks = ["B"]`, "clash a",
			"b replaces the Unlocks list of S, dropping what a added."},
		{"appends S/Unlocks = A", `unlockable S/Unlocks = ["A", "B"]`, "merged", ""},
		{`unlockable S/Unlocks = ["B"]`, "appends S/Unlocks = A", "merged", ""},
		{"says KEY = one", "says key = two", "clash a", "the english text of key"},
		{"says KEY = one", "replaces $S", "replacement-discarded b", "discarding the one in b"},
		{"replaces $S", "says KEY = one", "replacement-discarded a", "discarding the one in a"},
		{"file $D~0.sfx.wem = x", "file $D~1.sfx.wem = y", "merged", ""},
		{"file $D~0.sfx.wem = x", "file $D~0.sfx.wem = y", "clash a", "sound 0"},
		{"replaces $D", "file $D~TEMP.delta = x", "clash b", "likely to fail"},
		{"replaces $D = same", "replaces $D = same", "identical", ""},
		{"replaces $D = same", "replaces $D = sane", "overwritten a", "never used"},
		{"file a.entity.json = " + door("a", "b"), "file b.entity.json = " + door("b", "a"), "identical", ""},
		{"file a.entity.json = " + door("a"), "file a.entity.json = " + door("b"), "overwritten a", ""},
		{`file $D.JSON = {"n": 1.0, "m": 2}`, `file $D.JSON = {"m":2,"n":1}`, "identical", ""},
		{`file $D.JSON = [9007199254740992]`, `file $D.JSON = [9007199254740993]`, "overwritten a", ""},
		{`file $D.JSON = {"a": [1, 2]}`, `file $D.json = {"a":[1,2]}`, "identical", ""},
		{`file $D.JSON = {"a": [1, 2]}`, `file $D.JSON = {"a": [2, 1]}`, "overwritten a", ""},
		{`file $D.JSON = {} x`, `file $D.JSON = {} y`, "overwritten a", ""},
		{"file $D.TEMP = x", "file $D.PRIM = x", "overwritten a", "another type"},
		{referring("AA"), referring("AA"), "identical", ""},
		{referring("AA"), referring("BB"), "overwritten a", "other references"},
		{referring("AA"), "file $D.TEMP = x", "identical", ""},
		{"file $D.TEMP = x", referring("AA"), "overwritten a", "other references"},
		{"file $D.texture.tga = x; file $D.texture.tga.meta = BC1",
			"file $D.texture.tga = x; file $D.texture.tga.meta = BC1", "identical", ""},
		{"file $D.texture.tga = x; file $D.texture.tga.meta = BC1",
			"file $D.texture.tga = x; file $D.texture.tga.meta = BC7", "overwritten a", ""},
		{"sets $D ab/x = 1", "replaces $D", "patch-lost a", "whole"},
		{"replaces $D", "sets $D ab/x = 1", "patched-on-replacement", ""},
	} {
		_, report := analyse(t, "mod a; "+c.first+"; mod b; "+c.second)
		if len(report.Overlaps) != 1 {
			t.Errorf("%s, then %s: got %v", c.first, c.second, report.Overlaps)
			continue
		}
		o := report.Overlaps[0]
		if got := strings.TrimSpace(string(o.Verdict) + " " + o.Loser); got != c.want ||
			!strings.Contains(o.Message, c.says) {
			t.Errorf("%s, then %s: got %s, %q", c.first, c.second, got, o.Message)
		}
	}
}

func TestAPatchThatIsInstalledByHandMeetsTheFrameworksByItsNumber(t *testing.T) {
	for file, want := range map[string]string{
		"chunk0patch100.rpkg": "replacement-discarded chunk0patch100.rpkg",
		"chunk0patch305.rpkg": "patch-lost a",
		"chunk2patch305.rpkg": "different-chunks",
	} {
		_, report := analyse(t, "chunk0.rpkg; chunk2.rpkg; "+file+"; adds $D; mod a; sets $D ab/x = 1")
		if got := strings.TrimSpace(string(report.Overlaps[0].Verdict) + " " + report.Overlaps[0].Loser); got != want {
			t.Errorf("%s: got %s", file, got)
		}
	}
	// The framework takes a download with a number this low for part of the game.
	_, report := analyse(t, "chunk0patch5.rpkg; adds $D; mod a; sets $D ab/x = 1")
	if got := report.Overlaps[0].Verdict; got != "patched-on-replacement" {
		t.Errorf("patch 5: got %s", got)
	}
}

// Random package mods add, delete and refer, in a chunk and in its two children.
func TestModsNeverSaysThatNothingIsLostWhereConflictsShowsALoss(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		contents := "chunk0.rpkg; adds $D; chunk1.rpkg; chunk2.rpkg"
		deletes := false
		for number := range rapid.IntRange(2, 4).Draw(t, "mods") {
			action := rapid.SampledFrom([]string{
				"adds $D; text one", "adds $D; text two", "adds $D; text one; needs 00000000000000AA", "deletes $D",
			}).Draw(t, "action")
			deletes = deletes || action == "deletes $D"
			contents += fmt.Sprintf("; chunk%dpatch%d.rpkg; %s", rapid.IntRange(0, 2).Draw(t, "chunk"),
				10+number, action)
		}
		built := sample.Game{System: sample.Glacier, Definition: "@partition name=a parent=none patchlevel=99\n" +
			"@partition name=b parent=a patchlevel=99\n@partition name=c parent=a patchlevel=99"}
		g, report := analyseGame(t, built, contents)
		conflicts, err := mods.FindConflicts(context.Background(), g, nil)
		if err != nil {
			t.Fatal(err)
		}
		lost := slices.ContainsFunc(conflicts.Contests, func(c mods.Contest) bool { return !c.Identical })
		allClear := strings.HasPrefix(report.Summary, "No conflicts")
		// Only Mods counts a deletion that is undone as a loss.
		if lost && allClear || !lost && !allClear && !deletes {
			t.Fatalf("Mods says %q, and Conflicts %q", report.Summary, conflicts.Summary)
		}
	})
}

// Each pair of mods shares a list of its own, which one adds to and the other replaces. A hidden order meets every
// wish.
func TestTheSuggestedOrderMeetsEveryWishAndLosesNoMore(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(2, 7).Draw(t, "mods")
		hidden := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6}[:count]).Draw(t, "hidden")
		contrary := rapid.Bool().Draw(t, "contrary")
		lines := make([]string, count)
		for i, early := range hidden {
			for _, late := range hidden[i+1:] {
				setter, adder := early, late
				switch rapid.IntRange(0, 5).Draw(t, "tie") {
				case 0:
					lines[early] += fmt.Sprintf("; before m%d", late)
					continue
				case 1, 2:
				case 3:
					if contrary {
						setter, adder = late, early
					}
				default:
					continue
				}
				lines[setter] += fmt.Sprintf("; unlockable L%d%d/U = [1]", early, late)
				lines[adder] += fmt.Sprintf("; appends L%d%d/U = 2", early, late)
			}
		}
		contents := ""
		for i, text := range lines {
			contents += fmt.Sprintf("mod m%d%s; ", i, text)
		}
		g, before := analyse(t, contents)
		sorted := g.Rearrange(smf.Setup{Order: before.SuggestedOrder})
		after, _ := mods.Analyse(context.Background(), sorted, nil)
		breaksAWish := func(r mods.Report) bool {
			return slices.ContainsFunc(r.Problems(), func(p mods.Problem) bool {
				return p.Code == finding.ModOrder
			})
		}
		switch {
		case breaksAWish(after):
			t.Fatal("a wish is not met")
		case !contrary && len(after.Losses) > 0:
			t.Fatal("an order with no loss was missed")
		case !breaksAWish(before) && len(after.Losses) >= len(before.Losses) && len(before.Moves) > 0:
			t.Fatal("it moves for nothing")
		case sorted.Rearranged != (len(before.Moves) > 0) || len(before.Remaining) != len(after.Losses):
			t.Fatalf("it says %v and %v", before.Moves, before.Remaining)
		}
	})
}

func TestTheRealMods(t *testing.T) {
	folder := realfiles.Path(t, "mods")
	var expected struct {
		Mods map[string]struct{ Resources [][2]string }
	}
	data, err := os.ReadFile(filepath.Join(folder, "../expected-contents.json"))
	if err := errors.Join(err, json.Unmarshal(data, &expected)); err != nil {
		t.Fatal(err)
	}
	g, _, err := game.Open(t.Context(), game.Options{}, intake.Input{Name: "mods", Files: os.DirFS(folder)})
	if err != nil {
		t.Fatal(err)
	}
	report, _ := mods.Analyse(t.Context(), g.Rearrange(smf.Setup{Every: "all"}), nil)
	if len(report.Mods) != len(expected.Mods) {
		t.Fatalf("%d mods, want %d", len(report.Mods), len(expected.Mods))
	}
	for _, m := range report.Mods {
		got, want := map[[2]string]bool{}, map[[2]string]bool{}
		for _, r := range m.Resources {
			got[[2]string{r.ID.String(), r.How}] = true
		}
		for _, r := range expected.Mods[m.Placed.Folder].Resources {
			want[r] = true
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s touches %d resources, want %d", m.ID, len(got), len(want))
		}
	}
}

func TestTwoPatchesForOneChunkAreJudgedEvenIfTheyCameInOneFolder(t *testing.T) {
	for contents, want := range map[string][]string{
		"chunk0patch10.rpkg; adds $D; text one; chunk0patch11.rpkg; adds $D; text two": {"chunk0patch10.rpkg"},
		"chunk0patch10.rpkg; adds $D; text one; chunk1patch10.rpkg; adds $D; text two": nil,
	} {
		_, report := analyse(t, contents)
		if !slices.Equal(losers(report), want) || len(report.Mods) != len(want)+1 {
			t.Errorf("%s: %v of %d mods lose", contents, losers(report), len(report.Mods))
		}
	}
}

const withRepository = "adds 00204D1AFD76AB13; type REPO; text "

// lossesWithPatchFive judges a game whose mod chunk0patch50.rpkg has been renumbered to 5.
func lossesWithPatchFive(t *testing.T, contents string) []mods.Loss {
	t.Helper()
	g, _ := analyse(t, contents)
	arrangement, err := g.PlacingFile("chunk0patch50.rpkg", "5")
	g, _ = g.Arranged(arrangement)
	report, judging := mods.Analyse(t.Context(), g, nil)
	if err := errors.Join(err, judging); err != nil {
		t.Fatal(err)
	}
	return report.Losses
}

func TestAPackageModBelowTenLosesTheFieldsThatAPatchSetsOverIt(t *testing.T) {
	const packages = "chunk0.rpkg; " + withRepository + `[{"ID_":"u","Name":"Bob"}]; ` +
		"chunk0patch50.rpkg; " + withRepository + `[{"ID_":"u","Name":"Rob"}]`
	for field, want := range map[string]int{"Name": 1, "Age": 0} {
		if losses := lossesWithPatchFive(t, packages+"; mod a; repository u/"+field+" = 7"); len(losses) != want {
			t.Errorf("with a patch to %s, the losses are %v", field, losses)
		}
	}
}

func TestACopyThatTheFrameworkStartsFromIsNotLostUnderAnotherNumberToo(t *testing.T) {
	const own, modded = withRepository + `[{"ID_":"u"}]; `, withRepository + `[{"ID_":"u","Name":"Rob"}]; `
	for packages, want := range map[string]int{
		"chunk0patch50.rpkg; " + modded + "chunk0patch105.rpkg; " + modded: 0,
		"chunk0patch50.rpkg; " + own + "chunk0patch105.rpkg; " + own:       0,
		"chunk0patch50.rpkg; " + own + "chunk0patch105.rpkg; " + modded:    1,
	} {
		losses := lossesWithPatchFive(t, "chunk0.rpkg; "+own+packages+"mod a; repository u/Age = 7")
		if len(losses) != want {
			t.Errorf("%s: the losses are %v", packages, losses)
		}
	}
}

func TestWhereAModThatIsOffLiesIsNoWhatIf(t *testing.T) {
	g, _ := analyse(t, "mod a; mod b; mod c; off")
	moved := g.Rearrange(smf.Setup{Order: []string{"c", "a", "b"}})
	if moved.Steps != nil || moved.Framework[0].ID != "c" {
		t.Errorf("the steps are %q, and the first is %s", moved.Steps, moved.Framework[0].ID)
	}
	moved = g.Rearrange(smf.Setup{Order: []string{"c", "b", "a"}})
	if fmt.Sprint(moved.Steps) != "[Loading later: a.]" {
		t.Errorf("the steps are %q", moved.Steps)
	}
}

func TestAChangeInWhatTwoModsLoseIsSaid(t *testing.T) {
	clashingIn := func(fields string) mods.Conflicting {
		contents := "mod a; repository u/x = 1; repository u/y = 1; mod b"
		for field := range strings.FieldsSeq(fields) {
			contents += "; repository u/" + field + " = 2"
		}
		_, report := analyse(t, contents)
		return report.Conflicting()
	}
	for _, c := range []struct{ before, now, want string }{
		{"x", "x", "The conflicts are the same as before."},
		{"x y", "x", "Less is lost between a and b."},
		{"x", "x y", "More is lost between a and b."},
		{"x", "y", "Something else is lost between a and b."},
	} {
		if got := clashingIn(c.now).Since(clashingIn(c.before)); got != c.want {
			t.Errorf("from %s to %s: %s", c.before, c.now, got)
		}
	}
}
