package mods_test

// This file makes a small game with real entities, and mods that patch it.

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/finding"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/query/mods"
)

type failer interface{ Fatal(...any) }

func must[T any](t failer, value T, err error) T {
	if err != nil {
		t.Fatal(err)
	}
	return value
}

const templateID, blueprintID rrid.ID = 0xD0, 0xFF

// door is the game's entity. Each of its two parts has two numbers, a list and a connection.
func door(parts ...string) string {
	entities := `"1": {"parent": null, "name": "Root", "factory": "00000000000000F1", "blueprint": "00000000000000F2"}`
	for _, id := range parts {
		entities += fmt.Sprintf(`, %q: %s`, id, part)
	}
	return `{"tempHash": "00000000000000D0", "tbluHash": "00000000000000FF", "rootEntity": "1", "entities": {` +
		entities +
		`}, "propertyOverrides": [], "overrideDeletes": [], "pinConnectionOverrides": [], ` +
		`"pinConnectionOverrideDeletes": [], "externalScenes": [], "subType": "template", "quickEntityVersion": 3.1, ` +
		`"extraFactoryDependencies": [], "extraBlueprintDependencies": [], "comments": []}`
}

const part = `{"parent": "1", "name": "Part", "factory": "00000000000000F1", "blueprint": "00000000000000F2", ` +
	`"properties": {"x": {"type": "int32", "value": 0}, "y": {"type": "int32", "value": 0}, ` +
	`"list": {"type": "TArray<int32>", "value": [0]}}, "events": {"Out": {"In": ["1"]}}}`

func resource(id rrid.ID, kind, data string, references ...rpkg.Reference) rpkg.Resource {
	entry := rpkg.Entry{ID: id, Type: rpkg.TypeOf(kind), References: rpkg.NewReferences(rpkg.FlagsFirst, references...)}
	return rpkg.Resource{Entry: entry, Data: []byte(data)}
}

func entityResources(t failer, text string) []rpkg.Resource {
	d, err := quickentity.Parse(jsontree.Trusted([]byte(text)), nil)
	written := must(t, d, err).Write()
	return []rpkg.Resource{
		resource(templateID, "TEMP", string(written.Data), slices.Collect(written.References.All())...),
		resource(blueprintID, "TBLU", string(written.Other.Data), slices.Collect(written.Other.References.All())...),
	}
}

// install is a game's folder, by path.
type install map[string]string

// gameWith has the entity, a repository of one item, and no mod yet.
func gameWith(t failer, entity string) install {
	all := append(entityResources(t, entity), resource(0xF1, "CPPT", "x"), resource(0xF2, "CBLU", "x"),
		resource(smf.Repository, "REPO", `[{"ID_":"u","CommonName":"Kettle","Damage":1,"Perks":["a"]}]`))
	data, err := rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic}, all...)
	return install{
		"Runtime/chunk0.rpkg":           string(must(t, data, err)),
		"Runtime/packagedefinition.txt": "@partition name=super parent=none type=standard patchlevel=310\r\n",
	}
}

// with adds a mod, whose files are given as names and texts in turn. It comes after those that are there by its ID.
func (in install) with(id string, files ...string) install {
	all, folder := maps.Clone(in), "SMF/Mods/"+id+"/"
	all[folder+"manifest.json"] = fmt.Sprintf(`{"id": %q, "name": %[1]q, "description": "", "authors": [], `+
		`"version": "1.0.0", "frameworkVersion": "2.33.0", "contentFolders": ["content"]}`, id)
	for i := 0; i < len(files); i += 2 {
		all[folder+"content/chunk0/"+files[i]] = files[i+1]
	}
	var order []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if strings.HasSuffix(name, "/manifest.json") {
			order = append(order, "'"+strings.Split(name, "/")[2]+"'")
		}
	}
	all["SMF/config.json"] = "{loadOrder: [" + strings.Join(order, ",") + "], modOptions: {}}"
	return all
}

func (in install) patching(id string, operations ...string) install {
	return in.with(id, "e.entity.patch.json", `{"tempHash": "00000000000000D0", "tbluHash": "00000000000000FF", `+
		`"patchVersion": 6, "patch": [`+strings.Join(operations, ",")+`]}`)
}

func on(entity, name, argument string) string {
	return fmt.Sprintf(`{"SubEntityOperation": [%q, {%q: %s}]}`, entity, name, argument)
}

func sets(entity, property string, value any) string {
	return on(entity, "SetPropertyValue", fmt.Sprintf(`{"property_name": %q, "value": %v}`, property, value))
}

func removes(entity string) string { return fmt.Sprintf(`{"RemoveEntityByID": %q}`, entity) }
func adds(entity string) string    { return fmt.Sprintf(`{"AddEntity": [%q, %s]}`, entity, part) }

func (in install) open(t failer, tried ...intake.Input) *game.Game {
	var files []filetree.File
	for _, name := range slices.Sorted(maps.Keys(in)) {
		files = append(files, filetree.Bytes(name, []byte(in[name])))
	}
	whole := intake.Input{Name: "Game", Files: filetree.New(files...)}
	g, _, err := game.Open(context.Background(), game.Options{}, append([]intake.Input{whole}, tried...)...)
	return must(t, g, err)
}

func judge(t failer, g *game.Game) mods.Report {
	report, err := mods.Analyse(context.Background(), g, nil)
	return must(t, report, err)
}

// deployed has the patch that a deploy would write.
func (in install) deployed(t failer) install {
	d, err := deploy.Run(context.Background(), in.open(t), nil)
	results, err := must(t, d, err).Results()
	var all []rpkg.Resource
	for _, r := range must(t, results, err) {
		entry := r.Copy.Package.Entry(r.Copy.Index)
		data, err := r.Copy.Head(int(entry.Size))
		all = append(all, resource(r.ID, entry.Type.String(), string(must(t, data, err)),
			slices.Collect(entry.References.All())...))
	}
	data, err := rpkg.Build(rpkg.Header{Version: 1, Layout: rpkg.Classic, Patch: true}, all...)
	with := maps.Clone(in)
	with["Runtime/chunk0patch300.rpkg"] = string(must(t, data, err))
	return with
}

func withCode(r mods.Report, code finding.Code) []mods.Problem {
	return slices.DeleteFunc(r.Problems(), func(p mods.Problem) bool { return p.Code != code })
}

func losers(r mods.Report) (ids []string) {
	for _, m := range r.Mods {
		if m.Lost > 0 {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

func modsOf(problems []mods.Problem) (ids []string) {
	for _, p := range problems {
		ids = append(ids, p.Mod)
	}
	return ids
}
