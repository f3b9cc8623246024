package main

// This file writes made-up framework mods, and the resources of the game that they patch.

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing/fstest"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/jsontree"
	"github.com/packice/packice/core/internal/format/quickentity"
	"github.com/packice/packice/core/internal/format/smf"
)

type object = map[string]any

// modMaker gathers the files of some mods, and the entities that they patch.
type modMaker struct {
	random  *rand.Rand
	files   fstest.MapFS
	patched map[int]bool
}

func newModMaker(mods int) *modMaker {
	m := &modMaker{rand.New(rand.NewPCG(1, 2)), fstest.MapFS{}, map[int]bool{}}
	for mod := range mods {
		m.add(mod, "manifest.json", object{
			"id": modID(mod), "name": fmt.Sprint("Mod ", mod), "description": "", "authors": []string{"A"},
			"version": "1.0.0", "frameworkVersion": "2.33.0", "contentFolders": []string{"content"},
		})
	}
	return m
}

func modID(mod int) string { return fmt.Sprintf("author.Mod%03d", mod) }
func hexID(n int) string   { return fmt.Sprintf("%016X", n) }

func (m *modMaker) add(mod int, name string, content any) {
	data, _ := json.MarshalIndent(content, "", "\t") // it holds only text, numbers, lists and maps
	m.files[modID(mod)+"/"+name] = &fstest.MapFile{Data: data}
}

// The game's entity with a number n has the TEMP firstEntity+2n. All entities are of one class.
const firstEntity, classFactory, classBlueprint = 0x10, 2, 3

// partsOf is how many parts the game's entity with a number has. Most are small, and a few are scenes.
func partsOf(number int) int { return 4 + number%40 + 600*(number%50/49) }

func (m *modMaker) entity(number, parts int) object {
	all := object{}
	for part := range parts {
		all[hexID(part+1)] = object{
			"parent": map[bool]any{true: hexID(1)}[part > 0], "name": "Thing",
			"factory": hexID(classFactory), "blueprint": hexID(classBlueprint),
			"properties": object{"m_fValue": object{"type": "float32", "value": float32(m.random.Float64())}},
		}
	}
	return object{
		"tempHash": hexID(firstEntity + 2*number), "tbluHash": hexID(firstEntity + 2*number + 1),
		"rootEntity": hexID(1), "entities": all, "subType": "template", "quickEntityVersion": 3.1,
		"propertyOverrides": []any{}, "overrideDeletes": []any{}, "pinConnectionOverrides": []any{},
		"pinConnectionOverrideDeletes": []any{}, "externalScenes": []any{}, "extraFactoryDependencies": []any{},
		"extraBlueprintDependencies": []any{}, "comments": []any{},
	}
}

func (m *modMaker) patch(number int) object {
	m.patched[number] = true
	var operations []any
	for range 1 + m.random.IntN(8) {
		change := object{"SetPropertyValue": object{"property_name": "m_fValue", "value": m.random.IntN(9)}}
		operations = append(operations, object{"SubEntityOperation": []any{
			hexID(1 + m.random.IntN(partsOf(number))), change,
		}})
	}
	return object{
		"tempHash": hexID(firstEntity + 2*number), "tbluHash": hexID(firstEntity + 2*number + 1),
		"patch": operations, "patchVersion": 6,
	}
}

func (m *modMaker) dialogue(number int) object {
	var lines []any
	for line := range 6 {
		name := fmt.Sprintf("[assembly:/sound/voices/line_%d_%d", number, line)
		lines = append(lines, object{
			"type": "WavFile", "wavName": fmt.Sprint("line_", line), "weight": 0.5, "soundtag": "In-world_AI_Important",
			"defaultWav": name + ".wav].pc_wes", "defaultFfx": name + ".animset].pc_animset", "languages": object{},
		})
	}
	return object{
		"hash": fmt.Sprintf("[assembly:/dialogue/%d.sweetdialog].pc_dialogevent", number),
		"DITL": hexID(classFactory), "CLNG": hexID(classBlueprint),
		"rootContainer": object{"type": "Random", "containers": lines},
	}
}

const repositoryItems = 3000

func itemID(n int) string { return fmt.Sprintf("00000000-0000-0000-0000-%012d", n) }

// addUsualFiles follows the mix of real mods: mostly entity patches, of which some meet, then dialogue, whole entities
// and repository edits.
func (m *modMaker) addUsualFiles(mods, count int) {
	for i := range count {
		kind, content := "repository.json", object{}
		switch share := m.random.IntN(100); {
		case share < 62:
			kind, content = "entity.patch.json", m.patch(m.random.IntN(2*count))
		case share < 84:
			kind, content = "dlge.json", m.dialogue(i)
		case share < 96:
			kind, content = "entity.json", m.entity(1<<32+i, 1+m.random.IntN(300))
		default:
			for range 1 + m.random.IntN(20) {
				content[itemID(m.random.IntN(repositoryItems))] = object{"Damage": m.random.IntN(9)}
			}
		}
		m.add(i%mods, fmt.Sprintf("content/chunk0/%d/%d.%s", i%7, i, kind), content)
	}
}

// write puts the mods in a folder's Mods, and a package of what they patch in its Game.
func (m *modMaker) write(folder, packageName string) error {
	var items []object
	for n := range repositoryItems {
		items = append(items, object{
			"ID_": itemID(n), "CommonName": fmt.Sprint("Item ", n), "Damage": 1, "Perks": []int{1, 2},
		})
	}
	repository, _ := json.Marshal(items) // it holds only text, numbers, lists and maps
	all := []rpkg.Resource{
		resource(smf.Repository, "REPO", repository),
		resource(classFactory, "CPPT", []byte("a class")), resource(classBlueprint, "CBLU", []byte("a class")),
	}
	for _, number := range slices.Sorted(maps.Keys(m.patched)) {
		text, _ := json.Marshal(m.entity(number, partsOf(number)))
		d, err := quickentity.Parse(jsontree.Trusted(text), nil)
		if err != nil {
			return err
		}
		made, id := d.Write(), rrid.ID(firstEntity+2*number)
		all = append(all, resource(id, "TEMP", made.Data, slices.Collect(made.References.All())...),
			resource(id+1, "TBLU", made.Other.Data, slices.Collect(made.Other.References.All())...))
	}
	data, err := rpkg.Build(rpkg.Header{Version: 2, Layout: rpkg.Classic, Patch: true, PatchNumber: 9}, all...)
	return errors.Join(err, os.CopyFS(filepath.Join(folder, "Mods"), m.files),
		os.CopyFS(filepath.Join(folder, "Game"), fstest.MapFS{packageName: {Data: data}}))
}
