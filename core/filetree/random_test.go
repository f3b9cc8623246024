package filetree_test

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"
	"time"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
)

// streamFS hides its files' ReadAt, as a compressed archive would.
type streamFS struct{ fs.FS }

func (s streamFS) Open(name string) (fs.File, error) {
	file, err := s.FS.Open(name)
	return struct{ fs.File }{file}, err
}

func TestOpenAt(t *testing.T) {
	disk := fstest.MapFS{"a": {Data: []byte("abcdef")}}
	file, size, err := filetree.OpenAt(disk, "a")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	middle := make([]byte, 2)
	if _, err := file.ReadAt(middle, 2); err != nil || string(middle) != "cd" || size != 6 {
		t.Errorf("read %q of %d bytes; error %v", middle, size, err)
	}
	if _, _, err := filetree.OpenAt(disk, "missing"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	if _, _, err := filetree.OpenAt(streamFS{disk}, "a"); !errors.Is(err, fault.ErrUnsupported) {
		t.Errorf("a stream gave %v", err)
	}
}

func TestLink(t *testing.T) {
	saved := time.Unix(1_000_000, 0)
	disk := fstest.MapFS{"old": {Data: []byte("abc"), ModTime: saved}}
	link, err := filetree.Link("new/name", disk, "old")
	if err != nil || link.Size != 3 || !link.ModTime.Equal(saved) {
		t.Fatalf("got %+v, %v", link, err)
	}
	tree := filetree.New(link)
	if body, err := fs.ReadFile(tree, "new/name"); err != nil || string(body) != "abc" {
		t.Errorf("read %q, %v", body, err)
	}
	delete(disk, "old")
	if _, err := tree.Open("new/name"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("opening a link to a deleted file gave %v", err)
	}
	if _, err := filetree.Link("new", disk, "old"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("linking to a missing file gave %v", err)
	}
}
