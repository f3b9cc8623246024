package filetree_test

import (
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/packice/packice/core/filetree"
)

func TestTreeIsAFileSystem(t *testing.T) {
	tree := filetree.New(filetree.Bytes("z.txt", []byte("last")), filetree.Bytes("a/b/c.txt", []byte("deep")),
		filetree.Bytes("a/empty", nil))
	if err := errors.Join(fstest.TestFS(tree, "z.txt", "a/b/c.txt", "a/empty"),
		fstest.TestFS(filetree.New())); err != nil {
		t.Error(err)
	}
	if _, err := fs.ReadFile(tree, "a"); err == nil {
		t.Error("read a folder as a file")
	}
}

func TestAPathThatEndsInASlashIsAFolder(t *testing.T) {
	tree := filetree.New(filetree.File{Path: "a/empty/"}, filetree.Bytes("a/b", nil), filetree.File{Path: "a/"})
	if err := fstest.TestFS(tree, "a/empty", "a/b"); err != nil {
		t.Error(err)
	}
	if listing, err := fs.ReadDir(tree, "a/empty"); err != nil || len(listing) > 0 {
		t.Errorf("got %v, %v", listing, err)
	}
}

func TestClashes(t *testing.T) {
	// A file is written as path=contents.
	for name, c := range map[string]struct{ given, want []string }{
		"the later file replaces": {[]string{"a=old", "a=newer"}, []string{"a=newer"}},
		"file at a folder":        {[]string{"a/b=1", "a=2"}, []string{"a/b=1"}},
		"path through a file":     {[]string{"a=1", "a/b=2", "a/c/d=3"}, []string{"a=1"}},
		"invalid paths":           {[]string{"=1", ".=2", "/a=3", "../a=4", "a//b=5", "/=6", "\xff=7"}, nil},
		"case matters":            {[]string{"a=1", "A=2"}, []string{"A=2", "a=1"}},
	} {
		var files []filetree.File
		for _, file := range c.given {
			path, body, _ := strings.Cut(file, "=")
			files = append(files, filetree.Bytes(path, []byte(body)))
		}
		tree := filetree.New(files...)
		var got []string
		err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			body, err := fs.ReadFile(tree, path)
			got = append(got, path+"="+string(body))
			return err
		})
		if diff := cmp.Diff(c.want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

type closeCounter struct {
	io.ReaderAt
	closes int
}

func (c *closeCounter) Close() error {
	c.closes++
	return nil
}

func TestBytesAreOpenedLateAndClosedWithTheFile(t *testing.T) {
	source, opens := &closeCounter{ReaderAt: strings.NewReader("abcdef")}, 0
	tree := filetree.New(filetree.File{Path: "a", Size: 3, Open: func() (io.ReaderAt, error) {
		opens++
		return source, nil
	}})
	if info, err := fs.Stat(tree, "a"); err != nil || info.Size() != 3 || opens != 0 {
		t.Errorf("Stat opened the file %d times; error %v", opens, err)
	}
	if body, err := fs.ReadFile(tree, "a"); err != nil || string(body) != "abc" || opens != 1 || source.closes != 1 {
		t.Errorf("read %q with %d opens and %d closes; error %v", body, opens, source.closes, err)
	}
}

func TestAFailedOpenKeepsItsCause(t *testing.T) {
	tree := filetree.New(filetree.File{Path: "a", Open: func() (io.ReaderAt, error) { return nil, fs.ErrPermission }})
	if _, err := tree.Open("a"); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v", err)
	}
}
