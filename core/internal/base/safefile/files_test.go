package safefile_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/safefile"
)

// usedFolder has an earlier build in it, and a file of the user's.
func usedFolder(t *testing.T) safefile.Files {
	folder := t.TempDir()
	old := &fstest.MapFile{Data: []byte("old")}
	err := os.CopyFS(folder, fstest.MapFS{"a": old, "d/b": old, "stale": old, "e/f/stale": old, "mine": old})
	if err != nil {
		t.Fatal(err)
	}
	return safefile.Files{
		Folder: folder, Obsolete: []string{"a", "stale", "e/f/stale"}, Policy: safefile.Policy{Force: true},
	}
}

var errFull = errors.New("the disk is full")

// threeFiles fails half way through the file of that name, if there is one.
func threeFiles(failing string) func(safefile.Add) error {
	return func(add safefile.Add) error {
		for _, name := range []string{"a", "d/b", "g/c"} {
			err := add(name, func(out io.Writer) error {
				if _, err := io.WriteString(out, "new"); err != nil || name != failing {
					return err
				}
				return errFull
			})
			if err != nil {
				return err
			}
		}
		return nil
	}
}

func TestFilesThatAreStoppedAtAnyPointChangeNothing(t *testing.T) {
	for looks := 0; ; looks++ {
		files := usedFolder(t)
		before := contents(t, files.Folder)
		err := files.Write(&stopsAfter{t.Context(), looks}, threeFiles(""))
		after := contents(t, files.Folder)
		if err == nil {
			if _, err := os.Stat(filepath.Join(files.Folder, "e")); err == nil {
				t.Error("an emptied folder is left")
			}
			if after != "a=new d/b=new g/c=new mine=old" || looks < 7 {
				t.Errorf("after %d looks: %s", looks, after)
			}
			return
		}
		if after != before || !errors.Is(err, context.Canceled) {
			t.Fatalf("after %d looks: %v, and %s", looks, err, after)
		}
	}
}

func TestFilesThatFailOrAreRefusedChangeNothing(t *testing.T) {
	for name, c := range map[string]struct {
		failing, input string
		force          bool
		want           error
	}{
		"the first fails":            {failing: "a", force: true, want: errFull},
		"the last fails":             {failing: "g/c", force: true, want: errFull},
		"without force":              {want: fs.ErrExist},
		"an input would be replaced": {input: "d/b", force: true, want: fault.ErrUsage},
		"an input would be removed":  {input: "stale", force: true, want: fault.ErrUsage},
	} {
		files := usedFolder(t)
		files.Force = c.force
		if c.input != "" {
			files.Inputs = []string{filepath.Join(files.Folder, c.input)}
		}
		before := contents(t, files.Folder)
		err := files.Write(t.Context(), threeFiles(c.failing))
		if after := contents(t, files.Folder); after != before || !errors.Is(err, c.want) {
			t.Errorf("%s: %v, and %s", name, err, after)
		}
	}
}

func TestFilesThatFailLeaveNoNewFolder(t *testing.T) {
	parent := t.TempDir()
	err := safefile.Files{Folder: filepath.Join(parent, "new", "out")}.Write(t.Context(), threeFiles("g/c"))
	if left, _ := os.ReadDir(parent); len(left) > 0 || !errors.Is(err, errFull) {
		t.Errorf("%v, and %v is left", err, left)
	}
}
