package project_test

// This file does random things to a project, and says what a project holds.

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strconv"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/intake"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/query/gametext"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/project"
	"github.com/packice/packice/core/internal/write/translate"
	"github.com/packice/packice/core/sample"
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

// contentsOf is all that undoing must bring back.
func contentsOf(p *project.Project) string {
	return string(must(json.Marshal([]any{
		append([]*edit.Layer{}, p.Layers()...), append([]*project.Layer{}, p.Inputs()...),
		append([]*translate.Entry{}, p.Work.Entries()...), p.Options,
	})))
}

func saved(p *project.Project) []byte {
	var out bytes.Buffer
	must(0, p.Save(&out))
	return out.Bytes()
}

func zipOf(name string, files ...filetree.File) filetree.File {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	must(0, errors.Join(archive.AddFS(filetree.New(files...)), archive.Close()))
	return filetree.Bytes(name, out.Bytes())
}

// give puts files into a new batch of a project's, in a folder or loose.
func give(p *project.Project, folder string, files ...filetree.File) project.Given {
	batch := 0
	for _, taken := p.Store.Batch("0"); taken; _, taken = p.Store.Batch(strconv.Itoa(batch)) {
		batch++
	}
	inBatch := slices.Clone(files)
	for i := range inBatch {
		inBatch[i].Path = path.Join(folder, inBatch[i].Path)
	}
	p.Store.Put(strconv.Itoa(batch), edit.Batch{Files: filetree.New(inBatch...)})
	return project.Given{
		Batch: strconv.Itoa(batch), Inputs: []intake.Input{{Name: folder, At: folder, Files: filetree.New(files...)}},
	}
}

func resourceFile(id rrid.ID, data string) filetree.File {
	return filetree.Bytes(id.String()+".PRIM", []byte(data))
}

// builtFrom is the ZIP that a project comes to with no game open.
func builtFrom(t tester, p *project.Project) []byte {
	var out bytes.Buffer
	o := must(build.New(t.Context(), stage.New(nil, p.Store, p.Layers(), nil), build.Order{}))
	must(0, o.Zip(t.Context(), &out, nil))
	return out.Bytes()
}

// act does one thing that a user can, which may change nothing.
func act(t *rapid.T, p *project.Project) {
	id := rrid.ID(rapid.IntRange(1, 3).Draw(t, "ID"))
	target := edit.Target{ID: id, Partition: rapid.SampledFrom([]string{"", "chunk1"}).Draw(t, "partition")}
	data := rapid.StringMatching(`[a-z]{0,3}`).Draw(t, "data")
	input := ""
	if inputs := p.Inputs(); len(inputs) > 0 {
		input = inputs[rapid.IntRange(0, len(inputs)-1).Draw(t, "input")].ID
	}
	add := func(folder string, file filetree.File) {
		equal(t, "layers", must(p.Add(t.Context(), nil, give(p, folder, file))).Layers, 1)
	}
	acts := []func(){
		func() { add("chunk1patch1", resourceFile(id, data)) },
		func() { add("", resourceFile(id, data)) },
		func() { add("", zipOf("resources.zip", resourceFile(id, data))) },
		func() {
			contents := fmt.Sprintf("chunk1patch2.rpkg\nadds %s\ntext %s.", id, data)
			mod := sample.Game{System: sample.Glacier, Contents: contents}
			add("", zipOf("mod.zip", mod.Build().Files...))
		},
		func() {
			file := filetree.Bytes("new.bin", []byte(data))
			must(0, p.ReplaceBytes(target, give(p, "", file).Batch, file))
		},
		func() {
			// It is refused if the project lacks the resource.
			_ = p.SetReferences(t.Context(), stage.New(nil, p.Store, p.Layers(), nil), target, "[a:/"+data+".b].pc_c")
		},
		func() { p.Delete(target) },
		func() { p.Withdraw(target) },
		func() { p.RemoveInput(input) },
		func() { p.MoveInput(input, id == 1) },
		func() { p.SetOptions(project.Options{ModName: data}) },
		func() {
			p.Translate("translating", id.String(), func() { p.Work.Set("en", gametext.Key{ID: id}, "Play", data) })
		},
		p.ClearLines,
		p.Clear,
	}
	acts[int(rapid.Uint16().Draw(t, "act"))%len(acts)]()
}
