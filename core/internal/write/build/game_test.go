package build_test

// This file has a made-up game that builds can be copied into, and random games and edits.

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"reflect"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/codec"
	"github.com/packice/packice/core/internal/format/labels"
	"github.com/packice/packice/core/internal/format/receipt"
	"github.com/packice/packice/core/internal/format/text"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/sample"
)

const definition = `@partition name=super parent=none type=standard patchlevel=2
@partition name=dock parent=super type=standard patchlevel=2
@partition name=villa parent=super type=standard patchlevel=2
@partition name=cellar parent=villa type=standard patchlevel=2
`

var partitions = []string{"chunk0", "chunk1", "chunk2", "chunk3"}

// Resources up to lastOfGame may be in a random game. The one after that never is. Those from firstTable hold text.
const (
	lastOfGame rrid.ID = 6
	firstTable rrid.ID = 5
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// tester is a test or one case of a property.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

func equal[T any](t tester, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %.2000s\nwant %.2000s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

// runtime is the files of a Runtime folder, by name.
type runtime map[string][]byte

func runtimeOf(t tester, contents string) runtime {
	built := sample.Game{System: sample.Glacier, Definition: definition, Contents: contents}.Build()
	if len(built.Mistakes) > 0 {
		t.Fatalf("%v", built.Mistakes)
	}
	files := runtime{}
	for _, f := range built.Files {
		files[f.Path] = must(fs.ReadFile(filetree.New(f), f.Path))
	}
	return files
}

func (r runtime) tree() fs.FS {
	var files []filetree.File
	for name, data := range r {
		files = append(files, filetree.Bytes(name, data))
	}
	return filetree.New(files...)
}

func (r runtime) open(t tester) *game.Game {
	g, _, err := game.Open(t.Context(), game.Options{}, intake.Input{Name: "Runtime", Files: r.tree()})
	return must(g, err)
}

// with is the folder after a build has been copied into it.
func (r runtime) with(t tester, o *build.Output) runtime {
	files := runtime{}
	maps.Copy(files, r)
	must(0, o.Write(t.Context(), func(name string, fill func(io.Writer) error) error {
		var data bytes.Buffer
		err := fill(&data)
		files[name] = data.Bytes()
		return err
	}, nil))
	return files
}

// loaded is the copy of a resource that a partition gets.
type loaded struct{ File, Data, References string }

// loadedBy has what each partition gets of each resource.
func loadedBy(g *game.Game) map[edit.Target]loaded {
	all := map[edit.Target]loaded{}
	for _, partition := range partitions {
		for id := range lastOfGame + 2 {
			if c, found := g.Glacier.Winner(id, g.Glacier.Partition(partition)); found {
				p, i := g.Glacier.Locate(c)
				e := p.Entry(i)
				all[edit.Target{ID: id, Partition: partition}] = loaded{
					p.File, string(must(io.ReadAll(must(p.Open(e))))),
					edit.References{References: e.References}.String(),
				}
			}
		}
	}
	return all
}

// workshop makes edits, and keeps their files.
type workshop struct {
	store   edit.Store
	batches int
}

func (w *workshop) replacing(target edit.Target, data []byte) edit.Edit {
	w.batches++
	batch := strconv.Itoa(w.batches)
	w.store.Put(batch, edit.Batch{Files: filetree.New(filetree.Bytes("file", data))})
	source := edit.Source{Kind: edit.File, Batch: batch, Path: "file", Size: uint32(len(data))}
	if target.ID < firstTable || target.ID > lastOfGame {
		source.Type = rpkg.TypeOf("PRIM")
	}
	return edit.Replacing(target, source)
}

func (w *workshop) stage(g *game.Game, layers ...*edit.Layer) *stage.Stage {
	return stage.New(g, &w.store, layers, nil)
}

func layerOf(name string, edits ...edit.Edit) *edit.Layer {
	return &edit.Layer{Name: name, Edits: edits}
}

func settingText(target edit.Target, key, value string) edit.Edit {
	place := text.Place("en", labels.LineKey(key))
	return edit.Edit{Target: target, Edit: codec.Edit{Operation: text.SetText, Place: place, Value: value}}
}

func settingReferences(target edit.Target, references string) edit.Edit {
	return edit.Edit{Target: target, Edit: codec.Edit{Operation: edit.SetReferences, Value: references}}
}

func buildOf(t tester, s *stage.Stage, name string) *build.Output {
	return must(build.New(t.Context(), s, build.Order{Build: receipt.Build{Name: name}}))
}

// randomGame has a base for each partition, and some official patches. Each copy has bytes of its own.
func randomGame(t *rapid.T) runtime {
	contents := ""
	for _, partition := range partitions {
		for _, patch := range []string{"", "patch1", "patch2"} {
			if patch != "" && rapid.IntRange(0, 2).Draw(t, "has "+patch) != 1 {
				continue
			}
			contents += randomPackage(t, partition+patch)
		}
	}
	return runtimeOf(t, contents)
}

func randomPackage(t *rapid.T, name string) string {
	contents := name + ".rpkg\n"
	for id := rrid.ID(1); id <= lastOfGame; id++ {
		switch rapid.IntRange(0, 4).Draw(t, name+" "+id.String()) {
		case 1, 2:
			if id >= firstTable {
				contents += fmt.Sprintf("adds %s\ntype LOCR\nsays A = a of %s\nsays B = b of %[2]s\n", id, name)
				continue
			}
			contents += fmt.Sprintf("adds %s\ntype PRIM\ntext %[1]s of %s\nneeds %s\n", id, name, id+1)
		case 3:
			if strings.Contains(name, "patch") {
				contents += fmt.Sprintf("deletes %s\n", id)
			}
		}
	}
	return contents
}

// randomLayers have edits of every kind, of which some cannot be made.
func (w *workshop) randomLayers(t *rapid.T) []*edit.Layer {
	layers := make([]*edit.Layer, rapid.IntRange(0, 3).Draw(t, "layers"))
	for i := range layers {
		layers[i] = &edit.Layer{Name: fmt.Sprint("layer ", i), KeepUnchanged: rapid.Bool().Draw(t, "keeps")}
		for range rapid.IntRange(1, 4).Draw(t, "edits") {
			layers[i].Edits = append(layers[i].Edits, w.randomEdit(t))
		}
	}
	return layers
}

func (w *workshop) randomEdit(t *rapid.T) edit.Edit {
	target := edit.Target{
		ID:        rrid.ID(rapid.IntRange(1, int(lastOfGame)+1).Draw(t, "ID")),
		Partition: rapid.SampledFrom(append([]string{""}, partitions...)).Draw(t, "partition"),
	}
	switch kind := rapid.IntRange(0, 5).Draw(t, "kind"); {
	case kind == 0:
		return edit.Whole(target, edit.Delete)
	case kind == 1:
		return settingReferences(target, "")
	case target.ID >= firstTable && target.ID <= lastOfGame:
		return settingText(target, rapid.SampledFrom([]string{"A", "B"}).Draw(t, "key"), fmt.Sprint("edit ", kind))
	case kind == 2:
		// These may be the very bytes that the game has.
		return w.replacing(target, fmt.Appendf(nil, "%s of %s", target.ID, target.Partition))
	}
	return w.replacing(target, fmt.Append(nil, "file ", w.batches))
}
