package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing/fstest"
	"time"

	"github.com/packice/packice/core/workspace"
)

const benchMods, benchModFiles = 60, 10_000

func nativeMods(ctx context.Context, s settings) ([]row, error) {
	folder, err := os.MkdirTemp("", "packice-mods")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	files, err := writeMods(folder, int(benchModFiles*s.scale))
	if err != nil {
		return nil, err
	}
	var checking, validating []float64
	for range s.runs {
		start := time.Now()
		w, err := workspace.Open(ctx, workspace.Options{}, workspace.Input{Name: "Mods", Files: os.DirFS(folder)})
		if err != nil {
			return nil, err
		}
		report, err := w.Check(ctx, workspace.CheckOptions{})
		checking = append(checking, millisecondsSince(start))
		if err != nil || report.Errors > 0 || report.Warnings == 0 {
			return nil,
				errors.Join(err, fmt.Errorf("the made-up mods should clash and do no worse: %s", report.Headline))
		}
		start = time.Now()
		if err := validate(files); err != nil {
			return nil, err
		}
		validating = append(validating, millisecondsSince(start))
	}
	return []row{{"Native: 60 framework mods", milliseconds, checking,
		&baseline{"reading them and json.Valid", validating}, 3}}, nil
}

// validate uses every core, as Packice does.
func validate(files []string) error {
	cores := runtime.GOMAXPROCS(0)
	failures := make([]error, cores)
	var workers sync.WaitGroup
	for core := range cores {
		workers.Go(func() {
			for i := core; i < len(files) && failures[core] == nil; i += cores {
				if data, err := os.ReadFile(files[i]); err != nil || !json.Valid(data) {
					failures[core] = fmt.Errorf("%s is no JSON: %w", files[i], err)
				}
			}
		})
	}
	workers.Wait()
	return errors.Join(failures...)
}

// writeMods follows the mix of real mods: mostly entity patches, of which some meet, then dialogue, whole entities and
// repository edits.
func writeMods(folder string, count int) (paths []string, err error) {
	random := rand.New(rand.NewPCG(1, 2))
	tree := fstest.MapFS{}
	add := func(mod int, name string, content any) {
		data, _ := json.MarshalIndent(content, "", "\t") // it holds only text, numbers, lists and maps
		name = fmt.Sprintf("author.Mod%d/%s", mod, name)
		tree[name] = &fstest.MapFile{Data: data}
		paths = append(paths, filepath.Join(folder, name))
	}
	for mod := range benchMods {
		add(mod, "manifest.json", object{
			"id": fmt.Sprint("author.Mod", mod), "name": fmt.Sprint("Mod ", mod), "description": "",
			"authors": []string{"A"},
			"version": "1.0.0", "frameworkVersion": "2.33.0", "contentFolders": []string{"content"},
		})
	}
	for i := range max(count, 10*benchMods) {
		kind, content := madeUpContent(random, i, count)
		add(i%benchMods, fmt.Sprintf("content/chunk0/%d/%d.%s", i%7, i, kind), content)
	}
	return paths, os.CopyFS(folder, tree)
}

type object = map[string]any

func madeUpContent(random *rand.Rand, i, count int) (kind string, content object) {
	id := func(n int) string { return fmt.Sprintf("%016X", n) }
	entities := func(n int) object {
		all := object{}
		for range n {
			all[id(random.IntN(1<<30))] = object{
				"name": "Thing", "factory": id(i), "properties": object{"m_fValue": object{
					"type": "float32", "value": random.Float64(),
				}},
			}
		}
		return all
	}
	switch share := random.IntN(100); {
	case share < 62:
		var operations []any
		for range 1 + random.IntN(8) {
			change := object{"SetPropertyValue": object{"property_name": "m_fValue", "value": random.IntN(9)}}
			operations = append(operations, object{"SubEntityOperation": []any{id(random.IntN(400)), change}})
		}
		target := 2 * random.IntN(2*count)
		return "entity.patch.json", object{
			"tempHash": id(target), "tbluHash": id(target + 1), "patch": operations, "patchVersion": 6,
		}
	case share < 84:
		return "dlge.json", object{
			"hash": fmt.Sprintf("[assembly:/dialogue/%d.sweetdialog].pc_dialogevent", i), "rootContainer": entities(12),
		}
	case share < 96:
		return "entity.json", object{
			"tempHash": id(1<<40 + 2*i), "tbluHash": id(1<<40 + 2*i + 1), "entities": entities(random.IntN(300)),
		}
	}
	return "repository.json", entities(1 + random.IntN(20))
}
