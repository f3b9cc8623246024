package datadir_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/internal/base/realfiles"
)

func TestRealDataFolder(t *testing.T) {
	d := open(t, os.DirFS(realfiles.Path(t, "c4/Data")))
	equal(t, []string{"Game", "Gitanic", "Panel", "World"}, sourceNames(d))
	equal(t, []string{"Brick Wall 1.mtl"}, d.Find("brick wall 1"))
	if err := fstest.TestFS(d, "NodeFinder/icons/help.tex"); err != nil {
		t.Error(err)
	}
}

func TestRealFoldersSurvivePacking(t *testing.T) {
	root := realfiles.Path(t, "c4/Data")
	loose, packs := open(t, os.DirFS(root)), files{}
	for _, source := range loose.Sources {
		var out bytes.Buffer
		if _, err := pak.Write(t.Context(), &out, os.DirFS(filepath.Join(root, source.Name)),
			pak.WriteOptions{}); err != nil {
			t.Fatal(err)
		}
		packs[source.Name+".pak"] = out.String()
	}
	packed := open(t, folderOf(packs))
	for _, c := range loose.Copies {
		chain := packed.Chain(c.Path())
		if len(chain) != 1 || chain[0].Rule != datadir.Only {
			t.Fatalf("%s: got %v", c.Path(), chain)
		}
		if same, err := loose.Same(c, chain[0].Copy); !same {
			t.Errorf("%s differs: %v", c.Path(), err)
		}
	}
}
