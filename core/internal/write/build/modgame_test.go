package build_test

// This file has a small Hitman 3 with a framework, which saved mods can be installed and deployed in.

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/gamejson"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/smf"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/deploy"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/resourcedata"
	"github.com/packice/packice/core/internal/write/build"
)

const (
	templateID, blueprintID, newTemplateID, newBlueprintID rrid.ID = 0xD0, 0xD1, 0xD2, 0xD3
	menuID, tableID, meshID                                rrid.ID = 0xA0, 0xA1, 0xA2
	// An override of the second key would not take.
	usualKey, allDigitsKey uint32 = 0xAB000001, 0x12345678
)

var moddedIDs = []rrid.ID{templateID, newTemplateID, menuID, tableID, meshID, smf.Repository, smf.Unlockables}

const entityPart = `{"parent": "1", "name": "Part", "factory": "00000000000000F1", "blueprint": "00000000000000F2",
	"properties": {"x": {"type": "int32", "value": 0}, "list": {"type": "TArray<int32>", "value": [0]}}}`

func resourceOf(id rrid.ID, kind string, data []byte, references ...rpkg.Reference) rpkg.Resource {
	entry := rpkg.Entry{ID: id, Type: rpkg.TypeOf(kind), References: rpkg.NewReferences(rpkg.FlagsFirst, references...)}
	return rpkg.Resource{Entry: entry, Data: data}
}

func entityOf(template, blueprint rrid.ID) []rpkg.Resource {
	file := fmt.Sprintf(`{"tempHash": "%s", "tbluHash": "%s", "rootEntity": "1", "entities": {
		"1": {"parent": null, "name": "Root", "factory": "00000000000000F1", "blueprint": "00000000000000F2"}, "a": %s},
		"propertyOverrides": [], "overrideDeletes": [], "pinConnectionOverrides": [], "externalScenes": [],
		"pinConnectionOverrideDeletes": [], "subType": "template", "quickEntityVersion": 3.1, "comments": [],
		"extraFactoryDependencies": [], "extraBlueprintDependencies": []}`, template, blueprint, entityPart)
	d := must(quickentity.Parse(jsontree.Trusted([]byte(file)), nil))
	d.Check()
	written := d.Write()
	return []rpkg.Resource{
		resourceOf(template, "TEMP", written.Data, slices.Collect(written.References.All())...),
		resourceOf(blueprint, "TBLU", written.Other.Data, slices.Collect(written.Other.References.All())...),
	}
}

// hitman is a game's whole folder. Its second chunk has a copy of its own of the entity and of the menu.
func hitman() runtime {
	lines := []text.Line{{Key: usualKey, Text: "Play"}, {Key: allDigitsKey, Text: "Quit"}}
	shared := append(entityOf(templateID, blueprintID),
		resourceOf(menuID, "JSON", []byte(`{"u": {"Damage": 1, "Perks": ["a"], "a/b": {"c": 1}}}`)))
	first := append(slices.Clone(shared),
		resourceOf(0xF1, "CPPT", []byte("x")), resourceOf(0xF2, "CBLU", []byte("x")),
		resourceOf(meshID, "PRIM", []byte("mesh")),
		resourceOf(tableID, "LOCR", text.NewLOCR(text.Hitman, []byte{0}, slices.Repeat([][]text.Line{lines}, 10))),
		resourceOf(smf.Repository, "REPO", []byte(`[{"ID_":"u","Damage":1,"Perks":["a"],"a/b":{"c":1}}]`)),
		resourceOf(smf.Unlockables, "ORES", gamejson.NewUnlockables([]byte(`[{"Id":"u","Damage":1,"Perks":["a"]}]`))))
	return runtime{
		"Runtime/chunk0.rpkg": must(rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic}, first...)),
		"Runtime/chunk1.rpkg": must(rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic, Chunk: 1}, shared...)),
		"Runtime/packagedefinition.txt": []byte("@partition name=super parent=none type=standard patchlevel=310\r\n" +
			"@partition name=dock parent=super type=standard patchlevel=310\r\n"),
	}
}

func (r runtime) openWhole(t tester) *game.Game {
	g, _, err := game.Open(t.Context(), game.Options{}, intake.Input{Name: "HITMAN3", Files: r.tree()})
	return must(g, err)
}

// openNamed has a list of property names.
func (r runtime) openNamed(t tester) *game.Game {
	g := r.openWhole(t)
	g.Names.Labels = map[uint32]string{}
	for _, name := range []string{"m_mTransform", "x", "y", "list"} {
		g.Names.Labels[crc32.ChecksumIEEE([]byte(name))] = name
	}
	return g
}

// installing is the folder once a mod has been added, or has taken the place of its last version, and been deployed.
func (r runtime) installing(t tester, o *build.Output) runtime {
	files, folder := maps.Clone(r), "SMF/Mods/"+o.Folder+"/"
	maps.DeleteFunc(files, func(name string, _ []byte) bool {
		return strings.HasPrefix(name, folder) || strings.Contains(name, "patch300")
	})
	for name, data := range (runtime{}).with(t, o) {
		files[folder+name] = data
	}
	var order []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Base(name) == smf.ManifestFile {
			order = append(order, "'"+path.Base(path.Dir(name))+"'")
		}
	}
	files["SMF/config.json"] = []byte("{loadOrder: [" + strings.Join(order, ",") + "], modOptions: {}}")
	g := files.openWhole(t)
	g.Arrangement.AsDeployed = true
	g = must(deploy.Apply(t.Context(), g, nil))
	for _, p := range g.Glacier.Packages {
		var all []rpkg.Resource
		for i := 0; i < p.Len() && g.IsApplied(p); i++ {
			e := p.Entry(i)
			all = append(all, resourceOf(e.ID, e.Type.String(), must(io.ReadAll(must(p.Open(e)))),
				slices.Collect(e.References.All())...))
		}
		if all != nil {
			header := rpkg.Header{Version: 1, Layout: rpkg.Classic, Patch: true}
			files["Runtime/"+p.File] = must(rpkg.Build(header, all...))
		}
	}
	return files
}

func copyIn(g *game.Game, id rrid.ID, partition string) (codec.Resource, bool) {
	c, found := g.Glacier.Winner(id, g.Glacier.Partition(partition))
	if !found {
		return codec.Resource{}, false
	}
	return deploy.Resource(resourcedata.Of(g.Glacier, c), g, ""), true
}

// meanings has what each chunk gets of each resource, in a form in which the order of members does not count.
func meanings(g *game.Game) map[edit.Target]string {
	all := map[edit.Target]string{}
	for _, partition := range []string{"chunk0", "chunk1"} {
		for _, id := range moddedIDs {
			r, found := copyIn(g, id, partition)
			if !found {
				continue
			}
			meaning := string(must(r.Bytes()))
			switch r.Type {
			case "TEMP":
				r.Other = new(must2(copyIn(g, id+1, partition)))
				meaning = must(must(quickentity.Read(r)).JSON()).Key()
			case "LOCR":
				var out bytes.Buffer
				for _, line := range must(text.Of(r)).Lines {
					// The framework writes English to the placeholders in slot 0 too.
					if line.Slot > 0 {
						fmt.Fprintln(&out, line.Slot, line.Key, line.Text)
					}
				}
				meaning = out.String()
			case "JSON", "REPO", "ORES":
				meaning = must(gamejson.Codec.Places.Open(r)).At(nil).Key()
			}
			all[edit.Target{ID: id, Partition: partition}] = meaning
		}
	}
	return all
}

func must2[T any](value T, found bool) T {
	if !found {
		panic("it is absent")
	}
	return value
}

func inside(id rrid.ID, operation, value string) edit.Edit {
	return edit.Edit{Target: edit.Target{ID: id}, Edit: codec.Edit{Operation: operation, Value: value}}
}

func onEntity(operation string) edit.Edit {
	e := inside(templateID, quickentity.Patch, operation)
	e.With = blueprintID
	return e
}

func onPart(name, argument string) edit.Edit {
	return onEntity(fmt.Sprintf(`{"SubEntityOperation": ["a", {%q: %s}]}`, name, argument))
}

func onString(language string, key uint32, value string) edit.Edit {
	e := inside(tableID, text.SetText, value)
	e.Place = text.Place(language, key)
	return e
}

// bringing is an edit that gives a whole resource, with its side file.
func (w *workshop) bringing(r rpkg.Resource) edit.Edit {
	e := w.replacing(edit.Target{ID: r.ID}, r.Data)
	e.Source.Type, e.Source.Side = r.Type, &edit.Side{References: edit.References{References: r.References}}
	return e
}

// modOf saves some edits as the fronts do.
func (w *workshop) modOf(t tester, g *game.Game, id string, edits ...edit.Edit) (*build.Output, error) {
	order := build.Order{Mod: id}
	base := must(order.Base(t.Context(), g))
	return build.New(t.Context(), w.stage(base, &edit.Layer{Edits: edits, KeepUnchanged: true}), order)
}

// contentOf has a mod's content files by their paths in its content folder. JSON has no spacing.
func contentOf(t tester, o *build.Output) map[string]string {
	content := map[string]string{}
	for name, data := range (runtime{}).with(t, o) {
		if name, isContent := strings.CutPrefix(name, "content/"); isContent {
			value, _ := jsontree.Parse(data)
			content[name] = ""
			if strings.HasSuffix(name, ".json") {
				content[name] = value.String()
			}
		}
	}
	return content
}
