package project_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/internal/base/property"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/edit"
	"github.com/packice/packice/core/internal/game/stage"
	"github.com/packice/packice/core/internal/write/build"
	"github.com/packice/packice/core/internal/write/project"
)

func exported(t tester, p *project.Project) []byte {
	var out bytes.Buffer
	must(0, p.Export(t.Context(), &out, nil))
	return out.Bytes()
}

// imported puts the project's files into its store, as the page does.
func imported(ctx context.Context, data []byte) (*project.Project, error) {
	p, stored, err := project.Import(ctx, bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	batches := map[string][]filetree.File{}
	for _, f := range stored {
		batches[f.Batch] = append(batches[f.Batch], filetree.Bytes(f.Path, data[f.Offset:][:f.Size]))
	}
	for id, files := range batches {
		p.Store.Put(id, edit.Batch{Files: filetree.New(files...)})
	}
	return p, nil
}

func TestAProjectFromItsFileBuildsTheSameBytes(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		p := project.New(project.Facts{ID: "id", Name: "Türkçe", Game: game.Hitman3})
		for range 12 {
			act(t, p)
		}
		back := must(imported(t.Context(), exported(t, p)))
		equal(t, "facts", back.Facts, p.Facts)
		equal(t, "contents", contentsOf(back), contentsOf(p))
		equal(t, "the build", builtFrom(t, back), builtFrom(t, p))
	})
}

func oneResource(t tester) *project.Project {
	p := project.New(project.Facts{ID: "id"})
	must(p.Add(t.Context(), nil, give(p, "mod", resourceFile(1, "a mesh"))))
	return p
}

func TestAFileThatIsCutShortOrChangedIsRefused(t *testing.T) {
	whole := exported(t, oneResource(t))
	other := zipOf("zip", resourceFile(1, "a mesh"))
	for name, data := range map[string][]byte{
		"empty": nil, "cut": whole[:len(whole)-30],
		"changed":     bytes.Replace(whole, []byte("a mesh"), []byte("a mess"), 1),
		"another ZIP": must(fs.ReadFile(filetree.New(other), "zip")),
	} {
		_, err := imported(t.Context(), data)
		equal(t, name, errors.Is(err, fault.ErrDamaged), true)
	}
}

func TestAProjectWhoseFilesAreGoneIsNotSavedWithoutThem(t *testing.T) {
	p := must(project.Load(saved(oneResource(t)), nil))
	equal(t, "the error", fault.In("", p.Export(t.Context(), io.Discard, nil)).File, "mod")
}

// Later releases must still read this.
const version1 = `{"version":1,"id":"id","name":"Red","game":"Hitman 3","built":["chunk0patch10.rpkg"],"steps":[` +
	`{"label":"adding mod","layers":[{"name":"mod","edits":[{"id":"0000000000000001","partition":"chunk1",` +
	`"operation":"replace","source":{"kind":"file","batch":"b","path":"mod/a","size":6,"package":"chunk1.rpkg",` +
	`"type":1347569997,"side":{"compress":true,"systemMemory":6,"videoMemory":7,` +
	`"references":"1F:0000000000000002"}}},` +
	`{"id":"0000000000000003","operation":"delete"}],"id":"b/0","batch":"b","version":2,"layout":"classic"}]},` +
	`{"label":"translating a line","joins":"en","lines":[{"language":"en","key":"00962CB9FEA57C86:1CB77707",` +
	`"source":"Wire","text":"Tel"}]},` +
	`{"label":"removing","remove":["b/0"],"withdraw":[{"id":"0000000000000003"}]}],"done":2}` + "\n"

func TestTheStoredFormLoadsWhole(t *testing.T) {
	p := must(project.Load([]byte(version1), []string{`{"redo":true}`, `{"undo":true}`}))
	equal(t, "saved again", string(saved(p)), version1)
	equal(t, "contents", []int{len(p.Inputs()[0].Edits), p.Work.Languages()["en"]}, []int{2, 1})
}

func TestADamagedOrLaterProjectIsRefused(t *testing.T) {
	for _, c := range []struct {
		data, change string
		want         error
	}{
		{`{"version":2,"steps":7}`, "{}", fault.ErrUnsupported},
		{version1[:100], "{}", fault.ErrDamaged},
		{`{"version":1,"done":1}`, "{}", fault.ErrDamaged},
		{`{"version":1,"steps":[null]}`, "{}", fault.ErrDamaged},
		{`{"version":1,"steps":[{"layers":[null]}]}`, "{}", fault.ErrDamaged},
		{version1, `{"step":{"lines":[null]}}`, fault.ErrDamaged},
		{version1, `{"step":`, fault.ErrDamaged},
	} {
		_, err := project.Load([]byte(c.data), []string{c.change})
		equal(t, c.data+c.change, errors.Is(err, c.want), true)
	}
}

// use does to a project that was read what the page would, none of which may panic.
func use(t *testing.T, p *project.Project, err error) {
	if err == nil {
		p.Redo()
		p.Undo()
		_, err = build.New(t.Context(), stage.New(nil, p.Store, p.Layers(), nil), build.Order{})
		must(project.Load(saved(p), nil))
	}
	if err != nil && fault.In("", err).Fix == "" {
		t.Errorf("%v has no fix", err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add([]byte(version1), `{"step":{"label":"a","swap":["b/0","c/0"]},"amends":true}`)
	f.Fuzz(func(t *testing.T, data []byte, change string) {
		p, err := project.Load(data, []string{change})
		use(t, p, err)
	})
}

func FuzzImport(f *testing.F) {
	f.Add(exported(f, oneResource(f)))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := imported(t.Context(), data)
		use(t, p, err)
	})
}
