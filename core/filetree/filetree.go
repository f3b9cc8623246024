// Package filetree makes an [fs.FS] from a list of files whose bytes are read
// late, and opens any [fs.FS] file for random access.
package filetree

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// File is one file of a tree.
type File struct {
	// Path is slash-separated, as [fs.ValidPath] defines it. With a slash at its end,
	// the File stands for a folder, which is how a tree gets an empty one.
	Path    string
	Size    int64
	ModTime time.Time
	// Open gives the bytes. If the result is an [io.Closer], it is closed with the file.
	Open func() (io.ReaderAt, error)
}

// Bytes is a file held in memory.
func Bytes(name string, data []byte) File {
	return File{
		Path: name, Size: int64(len(data)), Open: func() (io.ReaderAt, error) { return bytes.NewReader(data), nil },
	}
}

// New returns a read-only file system whose files implement [io.ReaderAt]. A
// later file replaces an earlier one at the same path. Files with an invalid
// path, or whose path clashes with a folder or passes through a file, are left out.
func New(files ...File) fs.FS {
	t := tree{".": {File: File{Path: "."}, folder: true}}
	for _, f := range files {
		n := &node{File: f}
		n.Path, n.folder = strings.CutSuffix(f.Path, "/")
		if n.Path != "." && fs.ValidPath(n.Path) {
			t.add(n)
		}
	}
	for _, n := range t {
		slices.SortFunc(n.children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	return t
}

type tree map[string]*node

func (t tree) add(added *node) {
	if old := t[added.Path]; old != nil {
		if !old.folder && !added.folder {
			old.File = added.File
		}
		return
	}
	missing := []*node{added}
	parent := path.Dir(added.Path)
	for ; t[parent] == nil; parent = path.Dir(parent) {
		missing = append(missing, &node{File: File{Path: parent}, folder: true})
	}
	above := t[parent]
	if !above.folder {
		return
	}
	for _, n := range slices.Backward(missing) {
		t[n.Path] = n
		above.children = append(above.children, n)
		above = n
	}
}

func (t tree) Open(name string) (fs.File, error) {
	n := t[name]
	if n == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if n.folder {
		return &openFolder{node: n, unread: n.children}, nil
	}
	source, err := n.Open()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return &openFile{SectionReader: io.NewSectionReader(source, 0, n.File.Size), node: n, source: source}, nil
}

// Stat answers without opening the file, which may be costly.
func (t tree) Stat(name string) (fs.FileInfo, error) {
	if n := t[name]; n != nil {
		return n, nil
	}
	return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
}

// node is its own fs.FileInfo and fs.DirEntry.
type node struct {
	File
	folder   bool
	children []fs.DirEntry
}

func (n *node) Name() string               { return path.Base(n.Path) }
func (n *node) Size() int64                { return n.File.Size }
func (n *node) ModTime() time.Time         { return n.File.ModTime }
func (n *node) IsDir() bool                { return n.folder }
func (n *node) Sys() any                   { return nil }
func (n *node) Type() fs.FileMode          { return n.Mode().Type() }
func (n *node) Info() (fs.FileInfo, error) { return n, nil }

func (n *node) Mode() fs.FileMode {
	if n.folder {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

type openFile struct {
	*io.SectionReader
	node   *node
	source io.ReaderAt
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.node, nil }

func (f *openFile) Close() error {
	if closer, ok := f.source.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

type openFolder struct {
	node   *node
	unread []fs.DirEntry
}

func (d *openFolder) Stat() (fs.FileInfo, error) { return d.node, nil }
func (d *openFolder) Close() error               { return nil }

func (d *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: d.node.Path, Err: errors.New("it is a folder")}
}

func (d *openFolder) ReadDir(count int) ([]fs.DirEntry, error) {
	if count > 0 && len(d.unread) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(d.unread) {
		count = len(d.unread)
	}
	entries := slices.Clone(d.unread[:count])
	d.unread = d.unread[count:]
	return entries, nil
}
