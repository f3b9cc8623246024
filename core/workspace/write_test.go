package workspace_test

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/workspace"
)

const crateAndCrane = "chunk0.rpkg\nadds " + crate + "\nadds " + crane

func TestExtractZip(t *testing.T) {
	w := open(t, loose(glacier("", crateAndCrane)...))
	for _, copies := range [][]mount.Copy{{0}, {1, 0, 1}} {
		var out bytes.Buffer
		equal(t, "warnings", len(must(w.ExtractZip(t.Context(), &out, copies, workspace.ExtractOptions{}))), 0)
		archive := must(zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len())))
		equal(t, "method", archive.File[0].Method, zip.Store)
		p := must(unpacked.Read(t.Context(), archive))
		equal(t, "resources", len(p.Resources), min(len(copies), 2))
		equal(t, "has a package meta", p.Described(), len(copies) > 1)
	}
}

func TestCancelledExtractionLeavesNothing(t *testing.T) {
	w, parent := open(t, loose(glacier("", crateAndCrane)...)), t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	options := workspace.ExtractOptions{Packages: w.Glacier.Packages, Progress: func(int64, int64) {
		if _, err := os.Stat(filepath.Join(parent, "chunk0")); err == nil {
			t.Error("the folder has its name before it is whole")
		}
		cancel()
	}}
	_, err := w.ExtractFolder(ctx, workspace.OutputFolder{Path: parent}, nil, options)
	fails(t, err, context.Canceled, "")
	equal(t, "left behind", len(must(os.ReadDir(parent))), 0)
}

func TestANewPackBeatsItsFolder(t *testing.T) {
	files := []filetree.File{
		filetree.Bytes("Demo/Wood.tex", []byte("oak")), filetree.Bytes("Demo/Forest/Wood.tex", []byte("pine")),
		filetree.Bytes("Demo/README", nil),
	}
	w := open(t, folder("Data", files))
	var out bytes.Buffer
	equal(t, "warnings", len(must(w.PackFolder(t.Context(), &out, "Demo", nil))), 1)
	pack := filetree.Bytes("Demo.pak", out.Bytes())
	both, alone := open(t, folder("Data", append(files, pack))), open(t, loose(pack))
	for _, c := range w.C4.Copies {
		equal(t, "winner", *must(both.Resolve(c.Path(), "")).Winner, "Demo.pak")
		equal(t, c.Path(), must(fs.ReadFile(alone.C4, c.Path())), must(fs.ReadFile(w.C4, c.Path())))
	}

	_, err := both.PackFolder(t.Context(), io.Discard, "Demo.pak", nil)
	fails(t, err, fault.ErrUsage, "a pack already")
	_, err = both.ExtractZip(t.Context(), io.Discard, nil, workspace.ExtractOptions{})
	fails(t, err, fault.ErrUsage, "never unpacked")
}
