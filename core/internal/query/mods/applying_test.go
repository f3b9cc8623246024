package mods_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/compare"
	"github.com/packice/packice/core/internal/query/contents"
	"github.com/packice/packice/core/internal/query/mods"
)

// wish is an operation, and a test of whether an entity's JSON is as the operation would have it.
type wish struct {
	operation string
	holds     func(entities *jsontree.Value) bool
}

func drawWish(t *rapid.T) wish {
	id := rapid.SampledFrom([]string{"a", "b"}).Draw(t, "entity")
	name := rapid.SampledFrom([]string{"x", "y"}).Draw(t, "property")
	number := fmt.Sprint(rapid.IntRange(1, 2).Draw(t, "number"))
	at := func(all *jsontree.Value, path ...string) *jsontree.Value {
		return all.Get(append([]string{strings.Repeat("0", 15) + id}, path...)...)
	}
	isSet := func(all *jsontree.Value) bool { return at(all, "properties", name, "value").String() == number }
	isListed := func(all *jsontree.Value) bool {
		return strings.Contains(at(all, "properties", "list", "value").String(), number)
	}
	return rapid.SampledFrom([]wish{
		{sets(id, name, number), isSet},
		{on(id, "AddProperty", fmt.Sprintf(`[%q, {"type": "int32", "value": %s}]`, name, number)), isSet},
		{on(id, "RemovePropertyByName", `"`+name+`"`), func(all *jsontree.Value) bool {
			return at(all, "properties", name) == nil
		}},
		{on(id, "SetName", `"n`+number+`"`), func(all *jsontree.Value) bool {
			return at(all, "name").Text() == "n"+number
		}},
		{removes(id), func(all *jsontree.Value) bool { return at(all) == nil }},
		{on(id, "PatchArrayPropertyValue", `["list", [{"AddItem": `+number+`}]]`), isListed},
		{on(id, "AddEventConnection", `["Out", "Pin`+number+`", "1"]`), func(all *jsontree.Value) bool {
			return at(all, "events", "Out", "Pin"+number) != nil
		}},
		{on(id, "RemoveEventConnection", `["Out", "In", "1"]`), func(all *jsontree.Value) bool {
			return at(all, "events", "Out", "In") == nil
		}},
	}).Draw(t, "wish")
}

// applied is the entity's parts after a deploy, and the mods that the deploy fails at.
func applied(t failer, g *game.Game) (entities *jsontree.Value, stopping []string) {
	g.Arrangement.AsDeployed = true
	result, err := deploy.Apply(context.Background(), g, nil)
	winner, _ := must(t, result, err).Glacier.Winner(templateID, nil)
	d, err := quickentity.Read(contents.InGame(result, winner, nil).Resource)
	file, err := must(t, d, err).JSON()
	entities = must(t, file, err).Get("entities")
	deployment, err := deploy.Run(context.Background(), g, nil)
	for _, step := range must(t, deployment, err).Steps {
		if f, hasFailed := step.FailureOf(0); hasFailed && f.Outcome == deploy.Stops {
			stopping = append(stopping, step.Mod.ID)
		}
	}
	return entities, stopping
}

func TestComparingOperationsAgreesWithApplyingThem(t *testing.T) {
	base := gameWith(t, door("a", "b"))
	property.Check(t, func(t *rapid.T) {
		wishes := rapid.SliceOfN(rapid.Custom(drawWish), 2, 5).Draw(t, "wishes")
		withGame, alone := base, install{}
		for i, w := range wishes {
			withGame, alone = withGame.patching(fmt.Sprint("m", i), w.operation),
				alone.patching(fmt.Sprint("m", i), w.operation)
		}
		entities, stopping := applied(t, withGame.open(t))
		var lost []string
		for i, w := range wishes {
			if id := fmt.Sprint("m", i); !w.holds(entities) || slices.Contains(stopping, id) {
				lost = append(lost, id)
			}
		}
		for name, in := range map[string]install{"with the game": withGame, "without the game": alone} {
			report := judge(t, in.open(t))
			stops := modsOf(withCode(report, finding.ModStopsDeploy))
			if !slices.Equal(losers(report), lost) || !slices.Equal(stops, stopping) {
				t.Fatalf("%s, %v lose and %v stop. Applying gives %v and %v", name, losers(report), stops,
					lost, stopping)
			}
			if skipped := withCode(report, finding.ModEditSkipped); len(skipped) > 0 {
				t.Fatalf("%s: %s", name, skipped[0].Message)
			}
		}
	})
}

func TestAStopNamesItsCauseAndWhatMendsIt(t *testing.T) {
	base := gameWith(t, door("a", "b"))
	inOption := base.patching("m1", sets("c", "x", 1))
	inOption["SMF/Mods/m1/manifest.json"] = strings.Replace(inOption["SMF/Mods/m1/manifest.json"],
		`"contentFolders": ["content"]`,
		`"options": [{"name": "Extra", "type": "checkbox", "enabledByDefault": true, "contentFolders": ["content"]}]`,
		1)
	bringerOff := base.patching("m1", adds("c")).patching("m2", sets("c", "x", 1))
	bringerOff["SMF/config.json"] = "{loadOrder: ['m2'], modOptions: {}}"
	for name, c := range map[string]struct {
		in     install
		says   []string
		remedy mods.Remedy
	}{
		"an update": {
			base.patching("m1", sets("a", "x", 1), sets("c", "x", 1)),
			[]string{"m1", "e.entity.patch.json", "operation 2 (SetPropertyValue)", "no entity 000000000000000c"},
			mods.Remedy{Mod: "m1"},
		},
		"a removal": {
			base.patching("m1", removes("a")).patching("m2", sets("a", "x", 1)),
			[]string{"stops at m2", "m1 has removed entity a"}, mods.Remedy{Mod: "m2", Before: "m1"},
		},
		"a copy that lacks it": {
			base.with("m1", "e.entity.json", door("b")).patching("m2", sets("a", "x", 1)),
			[]string{"m1 has replaced the resource"}, mods.Remedy{Mod: "m2", Before: "m1"},
		},
		"a mod that comes too late": {
			base.patching("m1", sets("c", "x", 1)).patching("m2", adds("c")),
			[]string{"m2, which adds it, loads later"}, mods.Remedy{Mod: "m1", After: "m2"},
		},
		"a mod that is off": {bringerOff, []string{"stops at m2"}, mods.Remedy{Mod: "m1", On: true}},
		"an option":         {inOption, []string{"stops at m1"}, mods.Remedy{Mod: "m1", Option: "Extra"}},
	} {
		g := c.in.open(t)
		report := judge(t, g)
		stops := withCode(report, finding.ModStopsDeploy)
		if len(stops) != 1 {
			t.Fatalf("%s: %v", name, stops)
		}
		remedy := stops[0].Remedies[0]
		remedy.Text = ""
		if remedy != c.remedy ||
			slices.ContainsFunc(c.says, func(s string) bool { return !strings.Contains(stops[0].Message, s) }) {
			t.Errorf("%s: %s %+v", name, stops[0].Message, remedy)
		}
		sorted := judge(t, g.Rearrange(smf.Setup{Order: report.SuggestedOrder}))
		if isMended := len(withCode(sorted, finding.ModStopsDeploy)) == 0; isMended != (remedy.Before+
			remedy.After != "") {
			t.Errorf("%s: the suggested order is %v", name, report.SuggestedOrder)
		}
	}
}

// Loading m1 last would keep its two values, and would leave m2 with nothing to patch.
func TestTheSuggestedOrderNeverStopsTheDeploy(t *testing.T) {
	in := gameWith(t, door("a", "b")).patching("m1", adds("c"), sets("a", "x", 1), sets("a", "y", 1)).
		patching("m2", sets("c", "x", 1), adds("a"))
	if report := judge(t, in.open(t)); len(report.Moves) > 0 || !strings.Contains(report.Losses[0].Advice, "stops") {
		t.Error(report.Moves, report.Losses[0].Advice)
	}
}

func TestAWholeCopyIsJudgedByWhereItDiffersFromTheGames(t *testing.T) {
	base := gameWith(t, door("a"))
	changed := strings.Replace(door("a"), `"x": {"type": "int32", "value": 0}`, `"x": {"type": "int32", "value": 7}`, 1)
	for name, c := range map[string]struct {
		in   install
		lost []string
	}{
		"a patch elsewhere": {base.with("m1", "e.entity.json", changed).patching("m2", sets("a", "y", 1)), nil},
		"a patch there": {base.with("m1", "e.entity.json", changed).patching("m2", sets("a", "x", 1)),
			[]string{"m1"}},
		"a copy that has it": {base.patching("m1", sets("a", "x", 7)).with("m2", "e.entity.json", changed), nil},
		"a copy that has not": {base.patching("m1", sets("a", "y", 7)).with("m2", "e.entity.json", changed),
			[]string{"m1"}},
		"a third mod that agrees with the first": {
			base.patching("m1", sets("a", "x", 1)).patching("m2", sets("a", "x", 2)).patching("m3", sets("a", "x", 1)),
			[]string{"m2"},
		},
		"a mod that changes its mind": {
			base.patching("m1", sets("a", "x", 1), sets("a", "x", 2)).patching("m2", sets("a", "x", 2)), nil,
		},
	} {
		if got := losers(judge(t, c.in.open(t))); !slices.Equal(got, c.lost) {
			t.Errorf("%s: %v lose", name, got)
		}
	}
}

func TestTheTableHasEachModsValueAndTheWinner(t *testing.T) {
	in := gameWith(t, door("a", "b")).patching("m1", sets("a", "x", 1), sets("a", "y", 5), sets("b", "y", 9)).
		patching("m2", sets("a", "x", 2), removes("b")).patching("m3", sets("a", "y", 5), sets("b", "x", 3))
	var lines []string
	for _, row := range judge(t, in.open(t)).Tables(templateID.String())[0].Rows {
		lines = append(lines, fmt.Sprint(row.Place, " ", row.Caption, " ", row.Cells))
	}
	want := []string{
		"x of entity b Part [{0 } { } {(removed) wins} {3 fails}]",
		"x of entity a Part [{0 } {1 loses} {2 wins} { }]",
		"y of entity b Part [{0 } {9 loses} {(removed) wins} { }]",
		"y of entity a Part [{0 } {5 agrees} { } {5 wins}]",
	}
	if !slices.Equal(lines, want) {
		t.Errorf("%s", strings.Join(lines, "\n"))
	}
}

func TestAModsChangesHaveOldAndNewValues(t *testing.T) {
	in := gameWith(t, door("a")).patching("m1", sets("a", "x", 4)).with("m1", "r.repository.json",
		`{"u": {"Damage": 5}}`)
	report := judge(t, in.open(t))
	var lines []string
	for _, changed := range report.ChangesOf("m1") {
		changes, err := report.Inside(t.Context(), changed)
		for _, change := range must(t, changes, err) {
			lines = append(lines, change.String())
		}
	}
	if want := []string{"Damage of u (Kettle), 1 → 5", "x of entity a (Part), 0 → 4"}; !slices.Equal(lines, want) {
		t.Errorf("%q", lines)
	}
}

func TestWhatIsDeployedIsJudgedByContent(t *testing.T) {
	damage := func(in install, value int) install {
		return in.with("m2", "r.repository.json", fmt.Sprintf(`{"u": {"Damage": %d}}`, value))
	}
	fresh := damage(gameWith(t, door("a")).patching("m1", sets("a", "x", 4)), 5).patching("m3",
		sets("a", "y", 4)).deployed(t)
	off, gone := fresh.with("m3"), damage(gameWith(t, door("a")), 5)
	off["SMF/config.json"] = "{loadOrder: ['m1', 'm2'], modOptions: {}}"
	gone["Runtime/chunk0patch300.rpkg"] = fresh["Runtime/chunk0patch300.rpkg"]
	for name, c := range map[string]struct {
		in    install
		stale []string
	}{
		"fresh":         {fresh, nil},
		"another value": {fresh.patching("m1", sets("a", "x", 5)), []string{"m1"}},
		"another name, in the TBLU": {fresh.patching("m3", sets("a", "y", 4), on("a", "SetName", `"n"`)),
			[]string{"m3"}},
		"another item":       {damage(fresh, 6), []string{"m2"}},
		"a mod that is off":  {off, []string{"m3"}},
		"mods that are gone": {gone, []string{""}},
	} {
		if got := modsOf(withCode(judge(t, c.in.open(t)), finding.ModNotDeployed)); !slices.Equal(got, c.stale) {
			t.Errorf("%s: %q are not deployed", name, got)
		}
	}
}

func TestAnUpdateAffectsOnlyTheModsWhosePlacesItChanges(t *testing.T) {
	changed := strings.Replace(door("a"), `"x": {"type": "int32", "value": 0}`, `"x": {"type": "int32", "value": 7}`, 1)
	newer := gameWith(t, changed).patching("m1", sets("a", "x", 1)).patching("m2", sets("a", "y", 1)).
		patching("m3", sets("b", "x", 1)).with("m4", "e.entity.json", door("a", "b"))
	diff, err := compare.Compare(t.Context(), compare.Side{Game: gameWith(t, door("a", "b")).open(t)},
		compare.Side{Game: newer.open(t)}, nil)
	var lines []string
	for _, mod := range must(t, diff, err).Affected {
		lines = append(lines, fmt.Sprint(mod.Mod, " ", mod.Resources[0].Note, mod.Resources[0].Inside))
	}
	want := []string{
		"m1 The mod sets a value that the update has changed.[x of entity a, 0 → 7]",
		"m3 The mod changes something that the update has removed, so the deploy stops.[x of entity b, removed: 0]",
		"m4 The mod's copy hides the update's.[]",
	}
	if !slices.Equal(lines, want) {
		t.Errorf("%s", strings.Join(lines, "\n"))
	}
}

func TestAnUpdateDoesNotAffectAModThatHasBeenSwitchedOffSince(t *testing.T) {
	older := gameWith(t, door("a", "b")).patching("m1", sets("b", "x", 1))
	newer := gameWith(t, door("a")).patching("m1", sets("b", "x", 1))
	newer["SMF/config.json"] = "{loadOrder: [], modOptions: {}}"
	diff, err := compare.Compare(t.Context(), compare.Side{Game: older.open(t)}, compare.Side{Game: newer.open(t)}, nil)
	if affected := must(t, diff, err).Affected; len(affected) > 0 {
		t.Errorf("%v", affected)
	}
}

func TestAPatchInstalledByHandKeepsWhatItWasBuiltOn(t *testing.T) {
	for damage, want := range map[int][]string{5: nil, 1: {"m1"}} {
		in := gameWith(t, door("a")).with("m1", "r.repository.json", `{"u": {"Damage": 5}}`)
		item := resource(smf.Repository, "REPO", fmt.Sprintf(`[{"ID_":"u","Damage":%d,"Range":2}]`, damage))
		data, err := rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic, Patch: true}, item)
		in["Runtime/chunk0patch305.rpkg"] = string(must(t, data, err))
		if got := losers(judge(t, in.open(t))); !slices.Equal(got, want) {
			t.Errorf("with a damage of %d, %v lose", damage, got)
		}
	}
}

func TestTheReportGrowsWithTheModsAndNotWithTheirPairs(t *testing.T) {
	const count = 120
	in := install{}
	for i := range count {
		in = in.patching(fmt.Sprintf("m%03d", i), sets("a", "x", i), sets("a", fmt.Sprint("own", i), 1))
	}
	if report := judge(t, in.open(t)); len(report.Overlaps) != count-1 || len(report.Losses) != count-1 {
		t.Error(len(report.Overlaps), len(report.Losses))
	}
}

func TestTryingAModDoesNotHideThatAnInstalledOneIsNotDeployed(t *testing.T) {
	damage := func(value int) install {
		return gameWith(t, door("a")).with("m1", "r.repository.json", fmt.Sprintf(`{"u": {"Damage": %d}}`, value))
	}
	for value, want := range map[int][]string{5: nil, 2: {"m1"}} {
		in := damage(5)
		in["Runtime/chunk0patch300.rpkg"] = damage(value).deployed(t)["Runtime/chunk0patch300.rpkg"]
		for _, id := range []string{"m1", "m2"} {
			var files []filetree.File
			for name, text := range (install{}).with(id, "r.repository.json", `{"u": {"Damage": 9}}`) {
				if inMod, isInMod := strings.CutPrefix(name, "SMF/Mods/"+id+"/"); isInMod {
					files = append(files, filetree.Bytes(inMod, []byte(text)))
				}
			}
			g := in.open(t, intake.Input{Name: id, ID: id, Files: filetree.New(files...)})
			if got := modsOf(withCode(judge(t, g), finding.ModNotDeployed)); !g.TriesMods() ||
				!slices.Equal(got, want) {
				t.Errorf("with %d deployed and %s tried, %q are not deployed", value, id, got)
			}
		}
	}
}

func TestJSONEditsThatUndoEachOtherInLessPlainWays(t *testing.T) {
	patch := func(operation, path string) []string {
		return []string{"r.JSON.patch.json", fmt.Sprintf(`{"file": "00204D1AFD76AB13", "type": "REPO", `+
			`"patch": [{"op": %q, "path": "/u/Perks/%s", "value": "%[1]s"}]}`, operation, path)}
	}
	merge := func(value string) []string { return []string{"r.repository.json", `{"u": {"Part": ` + value + `}}`} }
	for _, c := range []struct {
		first, second []string
		isLost        bool
	}{
		{patch("add", "-"), patch("replace", "1"), true},
		{patch("add", "-"), patch("remove", "1"), true},
		{patch("add", "0"), patch("remove", "0"), true},
		{patch("replace", "0"), patch("remove", "0"), true},
		{patch("add", "-"), patch("replace", "0"), false},
		{patch("add", "-"), patch("add", "0"), false},
		{merge(`"text"`), merge(`{"x": 1}`), true},
		{merge("null"), merge(`{"x": 1}`), true},
		{merge(`{"y": 1}`), merge(`{"x": 1}`), false},
	} {
		report := judge(t, gameWith(t, door("a")).with("m1", c.first...).with("m2", c.second...).open(t))
		if slices.Contains(losers(report), "m1") != c.isLost {
			t.Errorf("%s, then %s: %s", c.first[1], c.second[1], report.Summary)
		}
	}
}

func TestAPatchBuiltOverTheDeployIsNotBlamedForWhatAModHadUndone(t *testing.T) {
	for damage, want := range map[int][]string{6: {"m1 m2"}, 7: {"m1 chunk0patch305.rpkg", "m2 chunk0patch305.rpkg"}} {
		in := gameWith(t, door("a")).with("m1", "r.repository.json", `{"u": {"Damage": 5}}`).
			with("m2", "r.repository.json", `{"u": {"Damage": 6}}`)
		item := resource(smf.Repository, "REPO", fmt.Sprintf(`[{"ID_":"u","Damage":%d,"Range":2}]`, damage))
		data, err := rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic, Patch: true}, item)
		in["Runtime/chunk0patch305.rpkg"] = string(must(t, data, err))
		var got []string
		for _, loss := range judge(t, in.open(t)).Losses {
			got = append(got, loss.First+" "+loss.Second)
			if said := loss.Overlaps[0].Message; !strings.Contains(said, "Damage of u") {
				t.Errorf("%q does not name the field", said)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("with a damage of %d, the losses are %q", damage, got)
		}
	}
}

// download is one of an install's mods, as a folder to try.
func (in install) download(id string) intake.Input {
	var files []filetree.File
	for name, text := range in {
		if inside, isInside := strings.CutPrefix(name, "SMF/Mods/"+id+"/"); isInside {
			files = append(files, filetree.Bytes(inside, []byte(text)))
		}
	}
	return intake.Input{Name: id + " download", ID: id, Files: filetree.New(files...)}
}

func TestWhatIsSaidOfTheDeployWhileDownloadsAreOpen(t *testing.T) {
	const (
		allDeployed = "These mods are deployed: the game's patches hold what they would write."
		onlyTried   = "The installed mods are deployed. Those that you are trying are not."
		notAsSet    = "The game does not hold the mods as they are set here."
	)
	in := gameWith(t, door("a")).patching("m1", sets("a", "x", 4)).deployed(t)
	for name, c := range map[string]struct {
		tried   intake.Input
		on      map[string]bool
		want    string
		isToAdd bool
	}{
		"one that has been installed": {in.download("m1"), nil, allDeployed, false},
		"one that differs in a digit": {in.patching("m1", sets("a", "x", 5)).download("m1"), nil, onlyTried, true},
		"one that stops the deploy":   {in.patching("m2", sets("b", "x", 5)).download("m2"), nil, onlyTried, true},
		"one that is switched off": {
			in.patching("m2", sets("a", "y", 5)).download("m2"), map[string]bool{"m2": false}, allDeployed, false,
		},
		"the installed one switched off": {
			in.download("m1"), map[string]bool{"m1": false}, notAsSet, false,
		},
	} {
		g := in.open(t, c.tried).Rearrange(smf.Setup{On: c.on})
		report := judge(t, g)
		if got := report.Deployed(report.Problems(), 0); got != c.want || (mods.ToAddNote(g) != "") != c.isToAdd {
			t.Errorf("%s: %q and %q", name, got, mods.ToAddNote(g))
		}
	}
}
