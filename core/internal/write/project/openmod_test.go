package project_test

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/base/realfiles"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/project"
)

// hitmanWith opens a game that has a repository, with some mods laid over it.
func hitmanWith(t tester, mods ...intake.Input) *game.Game {
	repository := rpkg.Resource{
		Entry: rpkg.Entry{ID: smf.Repository, Type: rpkg.TypeOf("REPO")}, Data: []byte(`[{"ID_":"u","Damage":1}]`),
	}
	files := filetree.New(
		filetree.Bytes("chunk0.rpkg", must(rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic}, repository))),
		filetree.Bytes("packagedefinition.txt", []byte("@partition name=super parent=none type=standard patchlevel=2")))
	inputs := append([]intake.Input{{Name: "Runtime", Files: files}}, mods...)
	g, _, err := game.Open(t.Context(), game.Options{}, inputs...)
	return must(g, err)
}

func opening(t tester, g *game.Game, folder string, files ...filetree.File) *project.Project {
	p := project.New(project.Facts{Name: "Mine"})
	equal(t, "what is refused", len(must(p.Add(t.Context(), g, give(p, folder, files...))).Problems), 0)
	return p
}

func asMod(t tester, g *game.Game, p *project.Project) *build.Output {
	return must(build.New(t.Context(), stage.New(g, p.Store, p.Layers(), nil), p.ModOrder()))
}

// filesOf leaves out the receipt.
func filesOf(t tester, o *build.Output) map[string]string {
	files := map[string]string{}
	must(0, o.Write(t.Context(), func(name string, fill func(io.Writer) error) error {
		var data bytes.Buffer
		err := fill(&data)
		if !receipt.IsName(name) {
			files[name] = data.String()
		}
		return err
	}, nil))
	return files
}

func listed(folder string, files map[string]string) (all []filetree.File) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		all = append(all, filetree.Bytes(folder+name, []byte(files[name])))
	}
	return all
}

var kettleMod = map[string]string{
	"manifest.json": `{id: 'Ann.Kettle', name: 'Hot kettle', description: 'Hot', authors: ['Ann', 'Bea'],
		version: '1.2.3', frameworkVersion: '2.33.0', contentFolders: ['Base\\'], blobsFolders: ['blobs'], url: 'u',
		options: [{name: 'Big', type: 'checkbox', contentFolders: ['big']}]}`,
	"base/chunk0/kettle.repository.json": `{"u": {"Damage": 2, "Heat": 9}}`,
	"base/chunk0/00000000000000A1.PRIM":  "mesh",
	"big/chunk0/kettle.repository.json":  `{"u": {"Size": 2}}`,
	"blobs/kettle.png":                   "picture",
	"README.md":                          "Read me",
}

func TestAnOpenedModKeepsAllThatTheProjectHasNotChanged(t *testing.T) {
	g := hitmanWith(t)
	p := opening(t, g, "", zipOf("kettle.zip", listed("Kettle/", kettleMod)...))
	equal(t, "the form", p.Options, project.Options{
		AsMod: true, ModName: "Hot kettle", ModAuthor: "Ann, Bea", ModDescription: "Hot", ModVersion: "1.2.3",
	})
	want := maps.Clone(kettleMod)
	check := func(when string, p *project.Project) {
		t.Helper()
		o := asMod(t, g, p)
		got := filesOf(t, o)
		manifest := jsontree.Trusted([]byte(strings.TrimSpace(got[smf.ManifestFile])))
		equal(t, when, []any{o.Folder, manifest.Get("url").Text(), manifest.Get("options").Len()},
			[]any{"Ann.Kettle", "u", 1})
		got[smf.ManifestFile] = want[smf.ManifestFile]
		equal(t, when, got, want)
	}
	check("with no change", p)
	check("from the project's file", must(imported(t.Context(), exported(t, p))))

	patches := must(build.New(t.Context(), stage.New(g, p.Store, p.Layers(), nil), build.Order{Opened: p.Opened()}))
	equal(t, "the patches", len(patches.Changed), 2)
	equal(t, "what patches leave out", patches.Warnings, []string{"Patches leave out these parts of Ann.Kettle: " +
		"blobs/kettle.png and the manifest's options. To keep them, save a framework mod."})

	p.Edit("changing it", edit.Edit{
		Target: edit.Target{ID: smf.Repository},
		Edit:   codec.Edit{Operation: gamejson.MergeItems, Value: `{"u": {"Damage": 1}}`},
	})
	want["zz-edits/chunk0/00204D1AFD76AB13.repository.json"] = string(parsed(`{"u":{"Damage":1}}`).Indented())
	check("with a field set back", p)

	p.Withdraw(edit.Target{ID: 0xA1, Partition: "chunk0"})
	delete(want, "base/chunk0/00000000000000A1.PRIM")
	check("with a resource removed", p)
}

func TestAModsEntityThatNeedsTheTypeTableIsNamed(t *testing.T) {
	const entity = `{"tempHash": "00000000000000D0", "tbluHash": "00000000000000D1", "rootEntity": "1", "entities": {
		"1": {"parent": null, "name": "Lid", "factory": "00000000000000F1", "blueprint": "00000000000000F2",
		"properties": {"m_eKind": {"type": "EKettle", "value": "Tall"}}}}, "propertyOverrides": [],
		"overrideDeletes": [], "pinConnectionOverrides": [], "pinConnectionOverrideDeletes": [], "externalScenes": [],
		"subType": "template", "quickEntityVersion": 3.1, "extraFactoryDependencies": [],
		"extraBlueprintDependencies": [], "comments": []}`
	files := maps.Clone(kettleMod)
	files["base/chunk0/lid.entity.json"] = entity
	p := project.New(project.Facts{Name: "Mine"})
	added := must(p.Add(t.Context(), hitmanWith(t), give(p, "Kettle", listed("", files)...)))
	equal(t, "notes", added.Notes, []string{"To see or change lid.entity.json, load the type table and add " +
		"Hot kettle again. Until then, a saved mod keeps those files as they are."})
}

func TestAChangedEntityKeepsItsAuthorsNames(t *testing.T) {
	const name, factory = "content/chunk0/lamp.entity.json", "[modules:/zlight.class].pc_entitytype"
	lamp := `{"tempHash": "00000000000000D0", "tbluHash": "00000000000000D1", "rootEntity": "1", "entities": {"1": {
		"parent": null, "name": "Root", "factory": "` + factory + `", "blueprint": "00000000000000F2",
		"properties": {"GlowPower": {"type": "int32", "value": 1}}}},
		"propertyOverrides": [], "overrideDeletes": [], "pinConnectionOverrides": [], "externalScenes": [],
		"pinConnectionOverrideDeletes": [], "subType": "template", "quickEntityVersion": 3.1,
		"comments": [{"parent": null, "name": "Note", "text": "Keep it dim"}],
		"extraFactoryDependencies": [], "extraBlueprintDependencies": []}`
	g := hitmanWith(t)
	p := opening(t, g, "Lamp", listed("", map[string]string{name: lamp, smf.ManifestFile: `{"id": "Ann.Lamp",
		"name": "Lamp", "authors": ["Ann"], "version": "1.0.0", "contentFolders": ["content"]}`})...)
	p.Edit("renaming it", edit.Edit{
		Target: edit.Target{ID: 0xD0, Partition: "chunk0"}, With: 0xD1,
		Edit: codec.Edit{Operation: quickentity.Patch, Value: `{"SubEntityOperation": ["1", {"SetName": "Lamp"}]}`},
	})
	saved := parsed(filesOf(t, asMod(t, g, p))[name])
	root := saved.Get("entities", "0000000000000001")
	equal(t, "the file", []string{
		root.Get("name").Text(), root.Get("factory").Text(), root.Get("properties", "GlowPower", "value").String(),
		saved.Get("comments").Item(0).Get("text").Text(),
	}, []string{"Lamp", factory, "1", "Keep it dim"})
}

func TestASavedModOpensAndIsSavedAsItWas(t *testing.T) {
	g := hitmanWith(t)
	first := opening(t, g, "edits", resourceFile(0xA1, "mesh"),
		filetree.Bytes(smf.Repository.String()+".REPO", []byte(`[{"ID_":"u","Heat":9}]`)))
	saved := asMod(t, g, first)
	var zip bytes.Buffer
	must(0, saved.Zip(t.Context(), &zip, nil))
	second := opening(t, g, "", filetree.Bytes("Mine.zip", zip.Bytes()))
	again := asMod(t, g, second)
	equal(t, "the files", filesOf(t, again), filesOf(t, saved))
	equal(t, "the resources", len(again.Changed), 2)

	added := must(second.Add(t.Context(), g, give(second, "Kettle", listed("", kettleMod)...)))
	equal(t, "refusals of a second mod", len(added.Problems), 1)
}

// deployed describes each resource that a deploy of a mod would write, and each step that would fail.
func deployed(t tester, mod fs.FS, options string) (all []string) {
	g := hitmanWith(t, intake.Input{Name: "Mod", Files: mod}).Rearrange(smf.Setup{Every: options})
	d := must(deploy.Run(t.Context(), g, nil))
	for _, r := range must(d.Results()) {
		data := must(deploy.Resource(r.Copy, g, "").Bytes())
		references := edit.References{References: r.Copy.Package.Entry(r.Copy.Index).References}
		all = append(all, fmt.Sprint(r.Target, sha256.Sum256(data), references))
	}
	for _, step := range d.Steps {
		all = append(all, fmt.Sprint(step.File, step.Target, step.Operations, len(step.Failures)))
	}
	return all
}

func TestARealModThatIsOpenedAndSavedDeploysTheSame(t *testing.T) {
	mods := os.DirFS(realfiles.Path(t, "mods"))
	for _, folder := range must(fs.ReadDir(mods, ".")) {
		t.Run(folder.Name(), func(t *testing.T) {
			g, p, original := hitmanWith(t), project.New(project.Facts{}), must(fs.Sub(mods, folder.Name()))
			p.Store.Put("b", edit.Batch{Files: mods})
			inputs := []intake.Input{{Name: folder.Name(), At: folder.Name(), Files: original}}
			equal(t, "layers", must(p.Add(t.Context(), g, project.Given{Batch: "b", Inputs: inputs})).Layers, 1)
			saved := filetree.New(listed("", filesOf(t, asMod(t, g, p)))...)
			for _, options := range []string{"none", "all"} {
				equal(t, "with options "+options, deployed(t, saved, options), deployed(t, original, options))
			}
		})
	}
}

func TestAnInstalledModThatIsAmongTheInputsIsLeftOutOfTheBase(t *testing.T) {
	files := []filetree.File{
		filetree.Bytes("manifest.json", []byte(`{"id":"Wren.Kettle","name":"Kettle","description":"","authors":["Wren"],
			"version":"1.0.0","frameworkVersion":"2.0.0","contentFolders":["content"]}`)),
		filetree.Bytes("content/chunk0/a.repository.json", []byte(`{"u":{"Damage":2}}`)),
	}
	g := hitmanWith(t, intake.Input{Name: "Kettle", Files: filetree.New(files...)})
	equal(t, "the mods that are on", smf.LoadOrder(g.Framework), []string{"Wren.Kettle"})
	p, base, err := project.ForOrder(t.Context(), g, build.Order{Mod: "Kettle"},
		func(p *project.Project, base *game.Game) error {
			_, err := p.AddLast(t.Context(), base, give(p, "Kettle", files...))
			return err
		})
	equal(t, "the mods that are on in the base", len(smf.LoadOrder(must(base, err).Framework)), 0)
	equal(t, "the project's inputs", len(p.Inputs()), 1)
}

func TestAModFillsOnlyEmptyFieldsAndLeavesNothingBehind(t *testing.T) {
	g := hitmanWith(t)
	for _, typed := range []project.Options{
		{},
		{AsMod: true, ModName: "Mine", ModAuthor: "Me", ModVersion: "2.0.0", ModDescription: "My own"},
		{AsMod: true, ModName: "Mine", ModVersion: "1.2.3"},
	} {
		p := project.New(project.Facts{Name: "Mine"})
		p.SetOptions(typed)
		// The second time, the mod takes its own place.
		for range 2 {
			must(p.Add(t.Context(), g, give(p, "Kettle", listed("", kettleMod)...)))
			equal(t, "the form with the mod", p.Options, project.Options{
				AsMod: true, ModName: cmp.Or(typed.ModName, "Hot kettle"),
				ModAuthor:  cmp.Or(typed.ModAuthor, "Ann, Bea"),
				ModVersion: cmp.Or(typed.ModVersion, "1.2.3"), ModDescription: cmp.Or(typed.ModDescription, "Hot"),
			})
		}
		p = must(imported(t.Context(), exported(t, p)))
		p.RemoveInput(p.Inputs()[0].ID)
		equal(t, "the form without it", p.Options, typed)

		p.Undo()
		later := p.Options
		later.ModVersion, typed.ModVersion, typed.AsMod = "3.0.0", "3.0.0", true
		p.SetOptions(later)
		p.RemoveInput(p.Inputs()[0].ID)
		equal(t, "the form with a version that was typed later", p.Options, typed)
	}
}
