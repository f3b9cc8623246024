package sample_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/core/workspace"
)

var shorthand = strings.NewReplacer("; ", "\n", "$D", "[assembly:/door.entity].entitytype",
	"$B", "[assembly:/door.entity].entityblueprint", "$P", "[assembly:/door.prim].prim",
	"$R", "00204D1AFD76AB13", "$U", "0057C2C3941115CA", "$S", "00F5817876E691F1")

// wholeGame goes on from the line of its first base.
func wholeGame(contents string) sample.Game {
	game := glacier("chunk0.rpkg\n" + shorthand.Replace(contents))
	game.Definition = "@partition name=super parent=none type=standard patchlevel=310"
	return game
}

// findings fails if anything was left out of the check. It passes over notes.
func findings(t *testing.T, game sample.Game) []finding.Finding {
	t.Helper()
	built := build(t, game)
	input := workspace.Input{Name: built.Folder, Files: filetree.New(built.Files...)}
	w := must(workspace.Open(t.Context(), workspace.Options{}, input))
	defer w.Close()
	report := must(w.Check(t.Context(), workspace.CheckOptions{}))
	if report.Partial {
		t.Errorf("%s\nwas only partly checked: %s", game.Contents, report.Checked)
	}
	return slices.DeleteFunc(report.Findings, func(f finding.Finding) bool { return f.Severity == finding.Note })
}

func expect(t *testing.T, contents, codes, says string) {
	t.Helper()
	var got []string
	var messages string
	for _, f := range findings(t, wholeGame(contents)) {
		got, messages = append(got, string(f.Code)), messages+f.Message+"\n"
	}
	if strings.Join(got, " ") != codes || !strings.Contains(messages, says) {
		t.Errorf("%s\ngot %q, want %q and %q in\n%s", contents, got, codes, says, messages)
	}
}

func TestAGameSuppliesWhatItsModsPatch(t *testing.T) {
	const described = "adds $P; adds $B; adds $D; needs $B; needs $P; entity Hall/Door m_bLocked = true; " +
		"entity Door m_vAt = 1, 2, 3; entity Door m_rOwner = Hall; entity Door m_pMesh = $P; entity Face x = 1; "
	games := []string{
		"", "adds $D; adds $R; adds $U; adds $S; ", "adds $D; text a door; adds $R; text items; adds $S; text words; ",
		"lifelike; adds $B; adds $D; needs $B; size 9000; adds $U.ORES; size 900; adds $S.LOCR; ",
		"adds $P; adds $D; needs $P; ", "adds $D; chunk0patch2.rpkg; adds $D; ", described,
		`adds $R.REPO; text [{"ID_": "u"}]; adds $U.ORES; text [{"Id": "KIT"}]; adds $S.LOCR; says OTHER = a; `,
		described + "chunk0patch1.rpkg; adds $D; needs $B; entity Gate; adds $B; ",
	}
	mods := []string{
		"sets $D 0d03/m_bLocked = false; sets $D D03/x = 1.5; sets $D Door/m_bLocked = false; sets $D Face/x = 2",
		`sets $D a/b = words; sets $D a/c = [1]; sets $D a/d = ["x"]; sets $D a/e = []; sets $D a/f = null`,
		`sets $D a/b = {"x": 1, "y": 2, "z": 3}; sets $D a/c = {"any": [[1], true]}; sets $D a/d/e = 1e300`,
		`sets $D a/b = 1; sets $D a/b = true; sets $D a/b = words; sets $D Door/m_bLocked = 5`,
		"sets $D Door/m_vAt = 4, 5, 6; sets $D Door/m_rOwner = Face; sets $D Door/m_pMesh = $P",
		"creates $D New; sets $D New/x = 1; removes $D Old",
		`repository u/Stats/Damage = 1; repository v = {"Title": "V"}; unlockable KIT/On = true; says KEY = a`,
		`appends KIT/Properties/Unlocks = A; appends KIT/Properties/Unlocks = {"b": 1}; appends MORE/List = 2`,
		`file a.repository.json = {"u": {}}; file a.unlockables.json = {"u": {}}`,
		"replaces $D; replaces $R.REPO; replaces $U.ORES; mod b; sets $D a/b = 1; repository u/a = 1; appends K/L = 1",
	}
	for _, game := range games {
		for _, mod := range mods {
			expect(t, game+"mod a; "+mod+"; deployed", "", "")
		}
	}
}

func TestATextCanShowWhatStopsADeploy(t *testing.T) {
	const stops = "mod-stops-deploy"
	for _, c := range []struct{ contents, codes, says string }{
		{"lacks $D; mod a; sets $D Door/x = 1", stops, "the game has no resource"},
		{"mod a; sets $D 0d/x = 1; lacks $D 0d", stops, "there is no entity 000000000000000d"},
		{"lacks $D Door/x; mod a; sets $D Door/x = 1; sets $D Door/y = 1", stops, "there is no property x"},
		{"lacks $R; mod a; repository u/a = 1", stops, "the game has no resource 00204D1AFD76AB13"},
		{"mod a; removes $D Door; mod b; sets $D Door/x = 1", stops, "a has removed"},
		{"mod a; sets $D New/x = 1; mod b; creates $D New", stops, "b, which adds it, loads later"},
		{"mod a; off; creates $D New; mod b; sets $D New/x = 1", stops, "there is no entity"},
		{"adds $D; entity Hall/Door; mod a; removes $D Hall", stops, "(Door) still refers to"},
	} {
		expect(t, c.contents+"; deployed", c.codes, c.says)
	}
}

func TestPatch300HoldsOnlyTheModsAboveDeployed(t *testing.T) {
	for _, line := range []string{"sets $D Door/$ = 1", "repository u/$ = 1", "appends KIT/$ = 1", "says $ = a"} {
		first, second := strings.Replace(line, "$ ", "x ", 1), strings.Replace(line, "$ ", "y ", 1)
		expect(t, "mod a; "+first+"; mod b; "+second+"; deployed", "", "")
		expect(t, "mod a; "+first+"; deployed; mod b; "+second, "mod-not-deployed", "b is on, but")
	}
}

func TestTheGamesValueDiffersFromEveryMods(t *testing.T) {
	built := build(t, wholeGame("mod a; repository u/N = 25; repository u/S = Original; repository u/B = true; "+
		"mod b; repository u/N = 50; deployed"))
	for file, want := range map[string]string{
		"chunk0.rpkg":         `[{"ID_":"u","N":75,"S":"Original 2","B":false}]`,
		"chunk0patch300.rpkg": `[{"ID_":"u","N":50,"S":"Original","B":true}]`,
	} {
		if got := string(content(must(open(built, "Runtime/"+file)), 0)); got != want {
			t.Errorf("%s holds %s, want %s", file, got, want)
		}
	}
}

func TestModsAloneGetNoGame(t *testing.T) {
	built := build(t, glacier(shorthand.Replace("mod a; sets $D Door/x = 1; deployed")))
	isBase := func(f filetree.File) bool { return f.Path == "Runtime/chunk0.rpkg" }
	patch := must(open(built, "Runtime/chunk0patch300.rpkg"))
	if slices.ContainsFunc(built.Files, isBase) || patch.Len() != 2 || string(content(patch, 0)[:4]) != "BIN1" {
		t.Errorf("there are %d files, and %d resources in the patch", len(built.Files), patch.Len())
	}
}

// The file has the mods of release 7e46906's sample, which a user may have stored or shared.
func TestReleasedTextHasTheSameLosses(t *testing.T) {
	text := func(name string) string { return string(must(os.ReadFile(name))) }
	game := glacier(text("games/official.txt") + text("testdata/released-mods.txt"))
	game.Definition = text("games/definition.txt")
	got := findings(t, game)
	if len(got) != 2 || !strings.Contains(got[0].Message, "dropping what Folding Chair added") ||
		!strings.Contains(got[1].Message, "Hard Mode sets m_bLocked of entity d03") {
		t.Errorf("got %+v", got)
	}
}

func TestTheFrameworkSampleIsAsAdvertised(t *testing.T) {
	s, _ := sample.Named("framework")
	var got []finding.Code
	for _, f := range findings(t, s.Game) {
		got = append(got, f.Code)
	}
	want := []finding.Code{finding.ModStopsDeploy, finding.ModLoses, finding.ModLoses}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
