package workspace_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"path"
	"reflect"
	"strings"
	"testing"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/sample"
	"github.com/packice/packice/core/workspace"
)

const (
	crate = "[assembly:/crate.prim].prim"
	crane = "[assembly:/crane.prim].prim"

	threePartitions = `@partition name=boot parent=none type=standard patchlevel=10
[assembly:/boot.entity].entitytemplate
@partition name=base parent=boot type=standard patchlevel=10
@partition name=harbour parent=base type=standard patchlevel=2
[assembly:/harbour.entity].entitytemplate
`
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func fails(t *testing.T, err, kind error, text string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want %q of kind %q", err, text, kind)
	}
}

func build(game sample.Game) []filetree.File {
	built := game.Build()
	if len(built.Mistakes) > 0 {
		panic(built.Mistakes[0].Message)
	}
	return built.Files
}

func glacier(definition, contents string) []filetree.File {
	return build(sample.Game{System: sample.Glacier, Definition: definition, Contents: contents})
}

func c4(contents string) []filetree.File {
	return build(sample.Game{System: sample.C4, Contents: contents})
}

// tree makes a plausible file at each of the space-separated paths.
func tree(paths string) []filetree.File {
	var files []filetree.File
	for name := range strings.FieldsSeq(paths) {
		file := filetree.Bytes(name, []byte("Some words."))
		switch base := strings.ToLower(path.Base(name)); {
		case base == "packagedefinition.txt":
			file = filetree.Bytes(name, []byte(threePartitions))
		case path.Ext(base) == ".rpkg":
			file = glacier("", base+"\nadds "+crate)[0]
		case path.Ext(base) == ".pak":
			file = c4("A.pak\n  Sky.tex")[0]
		}
		file.Path = name
		files = append(files, file)
	}
	return files
}

func contentOf(file filetree.File) []byte { return must(fs.ReadFile(filetree.New(file), file.Path)) }

func zipped(name string, files []filetree.File) filetree.File {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, file := range files {
		must(must(w.Create(file.Path)).Write(contentOf(file)))
	}
	must(0, w.Close())
	return filetree.Bytes(name, out.Bytes())
}

func folder(name string, files []filetree.File) workspace.Input {
	return workspace.Input{Name: name, Files: filetree.New(files...)}
}

func loose(files ...filetree.File) workspace.Input { return folder("", files) }

func open(t *testing.T, inputs ...workspace.Input) *workspace.Workspace {
	t.Helper()
	w, err := workspace.Open(t.Context(), workspace.Options{}, inputs...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	return w
}

// sources names what is mounted, in load order.
func sources(w *workspace.Workspace) string {
	var names []string
	if w.C4 != nil {
		for _, s := range w.C4.Sources {
			names = append(names, s.Name)
		}
	} else {
		for _, p := range w.Glacier.Packages {
			names = append(names, p.File)
		}
	}
	return strings.Join(names, " ")
}
