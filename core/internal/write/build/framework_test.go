package build_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/build"
)

func (w *workshop) randomModEdits(t *rapid.T) (edits []edit.Edit) {
	for range rapid.IntRange(1, 8).Draw(t, "edits") {
		n := rapid.IntRange(1, 3).Draw(t, "number")
		id := rapid.SampledFrom([]rrid.ID{smf.Repository, smf.Unlockables, menuID}).Draw(t, "JSON")
		patch := func(operation, path, value string) []edit.Edit {
			operation = fmt.Sprintf(`{"op": %q, "path": %q, "value": %s}`, operation, path, value)
			return []edit.Edit{inside(id, gamejson.PatchJSON, operation)}
		}
		number, fresh := fmt.Sprint(n), entityOf(newTemplateID, newBlueprintID)
		edits = append(edits, rapid.SampledFrom([][]edit.Edit{
			patch("add", "/u/Damage", number), patch("add", "/u/Damage", "null"), patch("remove", "/u/Damage", "0"),
			patch("add", "/u/Perks/-", number), patch("add", "/u/Perks/0", number), patch("remove", "/u/Perks/0", "0"),
			patch("add", "/u/a~1b", `{"d":`+number+`}`), patch("add", "/u/a~1b", "{}"), patch("remove", "/u", "0"),
			{inside(smf.Repository, gamejson.MergeItems, `{"v": {"Image": "a.png", "Damage": `+number+`}}`)},
			{w.bringing(resourceOf(menuID, "JSON", []byte(`{"u": {"Perks": [`+number+`]}}`)))},
			{w.bringing(resourceOf(menuID, "JSON", []byte(`[`+number+`]`)))},
			{w.bringing(resourceOf(meshID, "PRIM", []byte(number)))},
			{w.bringing(fresh[0]), w.bringing(fresh[1])},
			{onPart("SetPropertyValue", `{"property_name": "x", "value": `+number+`}`)},
			{onPart("AddProperty", `["y", {"type": "int32", "value": `+number+`}]`)},
			{onPart("RemovePropertyByName", `"x"`)}, {onPart("SetName", `"n`+number+`"`)},
			{onPart("PatchArrayPropertyValue", `["list", [{"AddItem": `+number+`}]]`)},
			{onEntity(`{"AddEntity": ["b", ` + entityPart + `]}`)}, {onEntity(`{"RemoveEntityByID": "a"}`)},
			{onString("en", usualKey, number)}, {onString("fr", usualKey, number)},
			{onString("de", allDigitsKey, number)},
		}).Draw(t, "edit")...)
	}
	return edits
}

func TestADeployedModGivesWhatItsProjectGivesAndIsSavedTheSameAgain(t *testing.T) {
	property.Check(t, checkDeployedMod)
}

func FuzzWrittenMod(f *testing.F) {
	f.Add([]byte(strings.Repeat("The bytes that the edits are drawn from.", 100)))
	f.Fuzz(rapid.MakeFuzz(checkDeployedMod))
}

func checkDeployedMod(t *rapid.T) {
	var w workshop
	files, edits := hitman(), w.randomModEdits(t)
	g := files.openNamed(t)
	s := w.stage(g, &edit.Layer{Edits: edits, KeepUnchanged: true})
	want := meanings(must(must(s.Patches(t.Context(), stage.Options{})).Mount(t.Context())))
	o := must(w.modOf(t, g, "Wren.Mod", edits...))
	if len(o.Files) == 0 {
		equal(t, "the game with nothing to build", meanings(g), want)
		return
	}
	for _, f := range o.Findings {
		equal(t, f.Message, f.Code, finding.EditFailed)
	}
	deployed := files.installing(t, o).openNamed(t)
	equal(t, "the deployed game", meanings(deployed), want)
	again := must(w.modOf(t, deployed, "Wren.Mod", edits...))
	equal(t, "the mod the second time", runtime{}.with(t, again), runtime{}.with(t, o))
}

func TestAModHasTheSmallestEdits(t *testing.T) {
	var w workshop
	fresh := entityOf(newTemplateID, newBlueprintID)
	renaming := onPart("SetName", `"Handle"`)
	renaming.Partition = "chunk1"
	o := must(w.modOf(t, hitman().openNamed(t), "Wren.Mod",
		w.bringing(resourceOf(smf.Repository, "REPO", []byte(`[{"ID_":"u","Damage":5,"Perks":["a","b"],"a/b":{}}]`))),
		inside(smf.Unlockables, gamejson.MergeItems, `{"u": {"Damage": 1, "Perks": []}}`),
		renaming, w.bringing(fresh[0]), w.bringing(fresh[1]), onString("fr", usualKey, "Jouer")))
	content := contentOf(t, o)
	equal(t, "the new entity", jsontree.Trusted([]byte(content["chunk0/00000000000000D2.entity.json"])).
		Get("entities").Len(), 2)
	delete(content, "chunk0/00000000000000D2.entity.json")
	equal(t, "the other files", content, map[string]string{
		"chunk0/00204D1AFD76AB13.repository.json": `{"u":{"Damage":5}}`,
		"chunk0/00204D1AFD76AB13.JSON.patch.json": `{"file":"00204D1AFD76AB13","type":"REPO","patch":[` +
			`{"op":"add","path":"/u/Perks/-","value":"b"},{"op":"remove","path":"/u/a~1b/c"}]}`,
		"chunk0/0057C2C3941115CA.unlockables.json": `{"u":{"Perks":[]}}`,
		"chunk1/00000000000000D0.entity.patch.json": `{"tempHash":"00000000000000D0","tbluHash":"00000000000000D1",` +
			`"patch":[{"SubEntityOperation":["000000000000000a",{"SetName":"Handle"}]}],"patchVersion":6}`,
	})
	equal(t, "the strings", must(jsontree.Parse(runtime{}.with(t, o)[smf.ManifestFile])).
		Get("localisationOverrides").String(), `{"00000000000000A1":{"french":{"2868903937":"Jouer"}}}`)

	o = must(w.modOf(t, hitman().openNamed(t), "Wren.Mod", onString("fr", allDigitsKey, "Quitter")))
	equal(t, "the line is named", strings.Contains(strings.Join(o.Warnings, ""), "for its line 12345678"), true)
	whole := contentOf(t, o)
	equal(t, "a table with a key that cannot be overridden", slices.Sorted(maps.Keys(whole)),
		[]string{"chunk0/00000000000000A1.LOCR", "chunk0/00000000000000A1.LOCR.meta"})
}

func TestAPropertyWithNoKnownNameAsksForTheList(t *testing.T) {
	var w workshop
	g := hitman().openWhole(t)
	_, err := w.modOf(t, g, "Wren.Mod", onPart("SetPropertyValue", `{"property_name": "2363233923", "value": 1}`))
	if err == nil || !strings.Contains(fault.In("", err).Fix, "list of property names") {
		t.Errorf("with no list: %v", err)
	}
}

func TestAModLeavesOutOtherModsWork(t *testing.T) {
	var w workshop
	theirs := must(w.modOf(t, hitman().openNamed(t), "Ann.Theirs",
		inside(smf.Repository, gamejson.MergeItems, `{"u": {"Perks": ["a", "theirs"], "Weight": 2}}`),
		onEntity(`{"AddEntity": ["b", `+entityPart+`]}`)))
	files := hitman().installing(t, theirs)
	const repository, patch = "chunk0/00204D1AFD76AB13.repository.json", "chunk0/00204D1AFD76AB13.JSON.patch.json"
	want := map[string]string{
		repository: `{"u":{"Damage":5}}`,
		patch: `{"file":"00204D1AFD76AB13","type":"REPO",` +
			`"patch":[{"op":"add","path":"/u/Perks/-","value":"mine"}]}`,
	}
	whole := w.bringing(resourceOf(smf.Repository, "REPO",
		[]byte(`[{"ID_":"u","Damage":5,"Perks":["a","theirs","mine"],"a/b":{"c":1},"Weight":2}]`)))
	whole.Source.Package = "chunk0patch300.rpkg"
	inPlace := inside(smf.Repository, gamejson.MergeItems, `{"u": {"Damage": 5, "Perks": ["a", "theirs", "mine"]}}`)
	for _, e := range []edit.Edit{whole, inPlace} {
		o := must(w.modOf(t, files.openNamed(t), "Wren.Mod", e))
		equal(t, "the first time", contentOf(t, o), want)
		again := must(w.modOf(t, files.installing(t, o).openNamed(t), "Wren.Mod", e))
		equal(t, "the second time", contentOf(t, again), want)
	}

	onTheirs := onEntity(`{"SubEntityOperation": ["b", {"SetName": "Mine"}]}`)
	onTheirs.Partition = "chunk0"
	o := must(w.modOf(t, files.openNamed(t), "Wren.Mod", onTheirs))
	file := jsontree.Trusted([]byte(contentOf(t, o)["chunk0/00000000000000D0.entity.patch.json"]))
	equal(t, "an edit of their entity", file.Get("patch").String(),
		`[{"SubEntityOperation":["000000000000000b",{"SetName":"Mine"}]}]`)

	maps.DeleteFunc(files, func(name string, _ []byte) bool { return strings.HasPrefix(name, "SMF/") })
	if _, err := w.modOf(t, files.openNamed(t), "Wren.Mod", whole); err == nil {
		t.Error("a file from a deploy whose mods are not open is taken for the user's own")
	}
}

func TestAValueThatAnotherModSetsTooIsLeftOutOnlyIfItMayBeTheirs(t *testing.T) {
	var w workshop
	theirs := must(w.modOf(t, hitman().openNamed(t), "Ann.Theirs",
		inside(smf.Repository, gamejson.MergeItems, `{"u": {"Weight": 2}}`)))
	for _, c := range []struct {
		origin, want string
		warns        bool
	}{
		{"chunk0.rpkg", `{"u":{"Damage":5,"Weight":2}}`, false},
		{"chunk0patch300.rpkg", `{"u":{"Damage":5}}`, false},
		{"", `{"u":{"Damage":5}}`, true},
	} {
		g := hitman().installing(t, theirs).openNamed(t)
		whole := w.bringing(resourceOf(smf.Repository, "REPO",
			[]byte(`[{"ID_":"u","Damage":5,"Perks":["a"],"a/b":{"c":1},"Weight":2}]`)))
		whole.Source.Package = c.origin
		o := must(w.modOf(t, g, "Wren.Mod", whole))
		equal(t, "a file from "+c.origin, contentOf(t, o)["chunk0/00204D1AFD76AB13.repository.json"], c.want)
		equal(t, "the warning for a file from "+c.origin,
			strings.Contains(strings.Join(o.Warnings, ""), "leaves out 1 change in 00204D1AFD76AB13"), c.warns)
		if !c.warns {
			continue
		}
		setup := g.Arrangement.Framework.Clone()
		setup.On["Ann.Theirs"] = false
		g = must(deploy.Apply(t.Context(), g.Undeployed().Rearrange(setup), nil))
		equal(t, "after following the warning's advice",
			contentOf(t, must(w.modOf(t, g, "Wren.Mod", whole)))["chunk0/00204D1AFD76AB13.repository.json"],
			`{"u":{"Damage":5,"Weight":2}}`)
	}
}

func TestAModIsCheckedAgainstTheOthersAndNotAgainstItself(t *testing.T) {
	var w workshop
	damage := func(n string) edit.Edit {
		return inside(smf.Repository, gamejson.MergeItems, `{"u": {"Damage": `+n+`}}`)
	}
	files := hitman().installing(t, must(w.modOf(t, hitman().openNamed(t), "Bea.Mod", damage("2"))))
	equal(t, "beside its last version", must(w.modOf(t, files.openNamed(t), "Bea.Mod", damage("3"))).Findings,
		[]finding.Finding{})

	other := must(w.modOf(t, files.openNamed(t), "Zoe.Mod", damage("4")))
	again := must(w.modOf(t, files.installing(t, other).openNamed(t), "Bea.Mod", damage("3")))
	for want, o := range map[string]*build.Output{
		"undoes some of the work of Bea.Mod": other, "loses some of its work to Zoe.Mod": again,
	} {
		if !strings.Contains(o.Summary, want) || len(o.Findings) != 1 || o.Findings[0].Code != finding.ModLoses {
			t.Errorf("%s %v, want %q", o.Summary, o.Findings, want)
		}
	}
}

func TestAModThatMakesAnotherStopTheDeployIsToldSo(t *testing.T) {
	var w workshop
	files := hitman()
	for id, e := range map[string]edit.Edit{
		"Bea.Mod": w.bringing(resourceOf(meshID, "PRIM", []byte("new"))), "Zoe.Mod": onPart("SetName", `"n"`),
	} {
		files = files.installing(t, must(w.modOf(t, hitman().openNamed(t), id, e)))
	}
	o := must(w.modOf(t, files.openNamed(t), "Bea.Mod", onEntity(`{"RemoveEntityByID": "a"}`)))
	isStop := func(f finding.Finding) bool { return f.Code == finding.ModStopsDeploy }
	if !slices.ContainsFunc(o.Findings, isStop) || !strings.Contains(o.Summary, "The deploy would stop.") {
		t.Errorf("%s %v", o.Summary, o.Findings)
	}
}

func TestTheFormMakesAManifestThatTheFrameworkTakes(t *testing.T) {
	var w workshop
	s := w.stage(hitman().openWhole(t), layerOf("", w.bringing(resourceOf(meshID, "PRIM", []byte("new")))))
	order := build.Order{
		Mod: "Red kettle", About: build.About{Author: "Wren Lee, Ann", Description: `"Hot"`, Version: "2.1.0"},
	}
	manifest := must(jsontree.Parse(runtime{}.with(t, must(build.New(t.Context(), s, order)))[smf.ManifestFile]))
	equal(t, "the manifest", manifest.String(),
		`{"id":"WrenLee.Redkettle","name":"Red kettle","description":"\"Hot\"",`+
			`"authors":["Wren Lee","Ann"],"version":"2.1.0","frameworkVersion":"2.0.0","contentFolders":["content"]}`)
	for _, order.Version = range []string{"1.0", "v1.0.0", "1.0.0.0", "01.0.0"} {
		if _, err := build.New(t.Context(), s, order); err == nil {
			t.Errorf("the version %s is taken", order.Version)
		}
	}
}
