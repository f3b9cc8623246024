package build_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/project"
)

// savedWith opens a mod, makes some edits, and saves it.
func savedWith(t *testing.T, mod runtime, edits ...edit.Edit) *build.Output {
	g, p := hitman().openNamed(t), project.New(project.Facts{})
	p.Store.Put("b", edit.Batch{Files: mod.tree()})
	must(p.Add(t.Context(), g, project.Given{Batch: "b", Inputs: []intake.Input{{Name: "Mod", Files: mod.tree()}}}))
	if edits != nil {
		p.Edit("editing", edits...)
	}
	return must(p.Output(t.Context(), p.Stage(g, nil, nil), nil, p.ModOrder()))
}

// modWithOption sets two places in each of four resources, and has an option in a folder that sets both again.
func modWithOption(folder, chunk string) runtime {
	texts := `localisationOverrides: {'%s': {english: {'%d': 'text%[4]d', '%[3]d': 'other%[4]d'}}}`
	mod := runtime{"manifest.json": fmt.Appendf(nil, `{id: 'A.B', name: 'B', description: 'B', authors: ['A'],
		version: '1.0.0', frameworkVersion: '2.33.0', contentFolders: ['base'], %s,
		options: [{name: 'Hard', type: 'checkbox', enabledByDefault: true, contentFolders: ['%s'], %s}]}`,
		fmt.Sprintf(texts, tableID, usualKey, usualKey+1, 2), folder,
		fmt.Sprintf(texts, tableID, usualKey, usualKey+1, 3))}
	for value, in := range map[int][2]string{2: {"base", "chunk0"}, 3: {folder, chunk}} {
		at := in[0] + "/" + in[1]
		mod[at+"/a.repository.json"] = fmt.Appendf(nil, `{"u": {"Damage": %d, "Heat": %[1]d}}`, value)
		mod[in[0]+"/chunk0/a.JSON.patch.json"] = fmt.Appendf(nil, `{"file": "%s", "type": "JSON", "patch": [
			{"op": "add", "path": "/u/Damage", "value": %d}, {"op": "add", "path": "/u/Heat", "value": %[2]d},
			{"op": "add", "path": "/u/Perks/-", "value": "p%[2]d"}]}`, menuID, value)
		mod[at+"/a.entity.patch.json"] = fmt.Appendf(nil, `{"tempHash": "%s", "tbluHash": "%s", "patchVersion": 6,
			"patch": [{"SubEntityOperation": ["a", {"SetName": "Name%d"}]},
			{"SubEntityOperation": ["a", {"SetPropertyValue": {"property_name": "x", "value": %[3]d}}]}]}`,
			templateID, blueprintID, value)
	}
	return mod
}

func TestTheUsersEditsWinOverOptionsWhichStillWinOverTheRestOfTheMod(t *testing.T) {
	inChunk0 := func(e edit.Edit) edit.Edit {
		e.Partition = "chunk0"
		return e
	}
	for _, c := range [][2]string{
		{"hard", "chunk0"}, {"zz-edits", "chunk0"}, {"zzz 9", "chunk0"}, {"Über", "chunk0"}, {"hard", "chunk1"},
	} {
		t.Run(c[0]+" "+c[1], func(t *testing.T) {
			// The repository's field is set back to the game's value, which must win too.
			o := savedWith(t, modWithOption(c[0], c[1]),
				inside(smf.Repository, gamejson.MergeItems, `{"u": {"Damage": 1}}`),
				inChunk0(inside(menuID, gamejson.PatchJSON, `{"op": "add", "path": "/u/Damage", "value": 7}`)),
				inChunk0(onPart("SetName", `"Mine"`)), onString("en", usualKey, "mine"))
			got := meanings(hitman().installing(t, o).openNamed(t))
			for target, wanted := range map[edit.Target][]string{
				{ID: smf.Repository}: {`"Damage":1`, `"Heat":3`},
				{ID: menuID}:         {`"Damage":7`, `"Heat":3`, `["a","p2","p3",]`},
				{ID: templateID}:     {`"Mine"`, `"value":3`},
				{ID: tableID}:        {"mine", "other3"},
			} {
				target.Partition = "chunk0"
				for _, part := range wanted {
					if !strings.Contains(got[target], part) {
						t.Errorf("%s lacks %s: %s", target.ID, part, got[target])
					}
				}
				want := "What you changed in " + target.ID.String() + " is also set by 1 option of B: Hard."
				if !strings.Contains(strings.Join(o.Warnings, "\n"), want) {
					t.Errorf("the warnings lack %q: %q", want, o.Warnings)
				}
			}
		})
	}
}

func TestAnEditThatNoOptionSetsGetsNoWarning(t *testing.T) {
	o := savedWith(t, modWithOption("hard", "chunk0"), inside(smf.Repository, gamejson.MergeItems, `{"u": {"New": 1}}`))
	if len(o.Warnings) > 0 {
		t.Errorf("the warnings are %q", o.Warnings)
	}
}

func TestAnOptionThatNoFolderCanFollowIsAnError(t *testing.T) {
	mod := modWithOption("hard", "chunk1")
	delete(mod, "base/chunk0/a.entity.patch.json")
	e := onPart("SetName", `"Mine"`)
	e.Partition = "chunk0"
	found := savedWith(t, mod, e).Findings
	if len(found) == 0 || found[0].Code != finding.EditFailed || !strings.Contains(found[0].Message, "option Hard") {
		t.Errorf("the findings are %v", found)
	}
}

func TestAModOfOnlyOptionsCountsThem(t *testing.T) {
	o := savedWith(t, runtime{
		"manifest.json": []byte(`{id: 'A.B', name: 'B', frameworkVersion: '2.33.0',
			options: [{name: 'Hard', type: 'checkbox', contentFolders: ['hard']}]}`),
		"hard/chunk0/a.repository.json": []byte(`{"u": {"Damage": 3}}`),
	})
	if got := o.Count(); got != "1 option" {
		t.Errorf("the mod has %s", got)
	}
}
