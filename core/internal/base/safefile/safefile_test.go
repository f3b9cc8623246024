package safefile_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/packice/packice/core/internal/base/safefile"
)

func TestOfTwoRunsToOneOutputOnlyOneSucceeds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	var inner error
	outer := safefile.Write(path, safefile.Policy{}, func(*os.File) error {
		inner = safefile.Write(path, safefile.Policy{}, func(f *os.File) error {
			_, err := f.WriteString("inner")
			return err
		})
		return nil
	})
	if inner != nil || !errors.Is(outer, fs.ErrExist) {
		t.Errorf("the first to finish gives %v, and the second %v", inner, outer)
	}
	if got := contents(t, filepath.Dir(path)); got != "out=inner" {
		t.Errorf("left %s", got)
	}
}

// stopsAfter is a context that ends once it has been asked so many times.
type stopsAfter struct {
	context.Context
	looks int
}

func (c *stopsAfter) Err() error {
	c.looks--
	if c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestAMergeThatIsStoppedAtAnyPointChangesNothing(t *testing.T) {
	for looks := 0; ; looks++ {
		parent := t.TempDir()
		old := fstest.MapFS{
			"p/a": {Data: []byte("old")}, "p/d/b": {Data: []byte("old")}, "p/mine": {Data: []byte("kept")},
		}
		if err := os.CopyFS(parent, old); err != nil {
			t.Fatal(err)
		}
		before := contents(t, parent)
		folders := safefile.Folders{Parent: parent, Names: []string{"p", "q"}, Policy: safefile.Policy{Force: true}}
		err := folders.Write(&stopsAfter{t.Context(), looks}, func(add func(string, io.Reader) error) (err error) {
			for _, name := range []string{"p/a", "p/d/b", "p/e/c", "q/a"} {
				err = errors.Join(err, add(name, strings.NewReader("new")))
			}
			return err
		})
		after := contents(t, parent)
		if err == nil {
			if want := "p/a=new p/d/b=new p/e/c=new p/mine=kept q/a=new"; after != want || looks < 6 {
				t.Errorf("after %d looks: %s", looks, after)
			}
			return
		}
		if !errors.Is(err, context.Canceled) || after != before {
			t.Fatalf("after %d looks: %v, and %s", looks, err, after)
		}
	}
}

func contents(t *testing.T, folder string) string {
	t.Helper()
	var files []string
	root := os.DirFS(folder)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && (!entry.IsDir() || strings.HasSuffix(name, safefile.Unfinished)) {
			data, _ := fs.ReadFile(root, name)
			files = append(files, name+"="+string(data))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(files, " ")
}
