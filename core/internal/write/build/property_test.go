package build_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/build"
)

func mountOf(t tester, o *build.Output) *game.Game { return must(o.Mount(t.Context())) }

func TestTheMountedStageIsTheGameWithTheBuildCopiedIn(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var w workshop
		files := randomGame(t)
		o := buildOf(t, w.stage(files.open(t), w.randomLayers(t)...), "")
		equal(t, "what loads", loadedBy(mountOf(t, o)), loadedBy(files.with(t, o).open(t)))
	})
}

func TestAnEditReachesItsOwnPartitionsAndNoOther(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var w workshop
		files := randomGame(t)
		g := files.open(t)
		before := loadedBy(g)
		// Only copies that win are edited here, each with bytes of its own.
		want := map[edit.Target]string{}
		layer := layerOf("")
		for range rapid.IntRange(1, 8).Draw(t, "edits") {
			target := edit.Target{
				ID:        rrid.ID(rapid.IntRange(1, int(firstTable)-1).Draw(t, "ID")),
				Partition: rapid.SampledFrom(append([]string{""}, partitions...)).Draw(t, "partition"),
			}
			data, isMade := fmt.Sprint("edit ", len(layer.Edits)), false
			for _, partition := range partitions {
				own := edit.Target{ID: target.ID, Partition: partition}
				if strings.HasPrefix(before[own].File, partition) && (target.Partition == "" || target == own) {
					want[own], isMade = data, true
				}
			}
			if isMade {
				layer.Edits = append(layer.Edits, w.replacing(target, []byte(data)))
			}
		}
		after := loadedBy(files.with(t, buildOf(t, w.stage(g, layer), "")).open(t))
		equal(t, "how many load", len(after), len(before))
		for target, old := range before {
			supplier := edit.Target{ID: target.ID, Partition: mount.IntendedName(old.File).Partition}
			equal(t, fmt.Sprint(target), []string{after[target].Data, after[target].References},
				[]string{cmp.Or(want[supplier], old.Data), old.References})
		}
	})
}

func TestAStageThatReusesAnEarlierOneEqualsANewOne(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var w workshop
		g := randomGame(t).open(t)
		var layers []*edit.Layer
		var earlier *stage.Stage
		for range 4 {
			// Some layers are taken out, and others are put in anywhere.
			layers = slices.DeleteFunc(slices.Clone(layers), func(*edit.Layer) bool {
				return rapid.IntRange(0, 3).Draw(t, "goes") == 1
			})
			layers = slices.Insert(layers, rapid.IntRange(0, len(layers)).Draw(t, "at"), w.randomLayers(t)...)
			earlier = stage.New(g, &w.store, layers, earlier)
			if rapid.IntRange(0, 3).Draw(t, "is left unfinished") == 1 {
				continue
			}
			got, want := buildOf(t, earlier, ""), buildOf(t, w.stage(g, layers...), "")
			equal(t, "files", runtime{}.with(t, got), runtime{}.with(t, want))
			equal(t, "verdict", got.Verdict, want.Verdict)
			equal(t, "notes", []any{got.Unchanged, got.Warnings}, []any{want.Unchanged, want.Warnings})
		}
	})
}

func TestOnlyTheLastBuildOfANameShowsInTheGame(t *testing.T) {
	withoutFiles := func(g *game.Game) map[edit.Target]loaded {
		all := loadedBy(g)
		for target, c := range all {
			all[target] = loaded{Data: c.Data, References: c.References}
		}
		return all
	}
	property.Check(t, func(t *rapid.T) {
		var w workshop
		install := func(files runtime, layers []*edit.Layer) runtime {
			g := must(files.open(t).WithoutBuild(t.Context(), receipt.Build{Name: "mine"}))
			return files.with(t, buildOf(t, w.stage(g, layers...), "mine"))
		}
		clean := randomGame(t)
		// The mods that come in between need levels that let them load.
		clean[packagedef.FileName] = []byte(strings.ReplaceAll(definition, "patchlevel=2", "patchlevel=310"))
		used := maps.Clone(clean)
		for round := range 4 {
			if rapid.Bool().Draw(t, "a mod is installed") {
				name := fmt.Sprint(rapid.SampledFrom(partitions).Draw(t, "its partition"), "patch", 20*(round+1))
				data := runtimeOf(t, randomPackage(t, name))[name+".rpkg"]
				clean[name+".rpkg"], used[name+".rpkg"] = data, data
			}
			layers := w.randomLayers(t)
			used = install(used, layers)
			equal(t, "what loads", withoutFiles(used.open(t)), withoutFiles(install(clean, layers).open(t)))
		}
	})
}
