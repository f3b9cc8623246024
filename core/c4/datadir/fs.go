package datadir

import (
	"io"
	"io/fs"
	"path"

	"github.com/packice/packice/core/c4/internal/resource"
	"github.com/packice/packice/core/filetree"
)

// Open implements [fs.FS]. It opens the winning copy at Name.Type, or a folder
// of the merged name space, without regard to ASCII case. A resource whose name
// is no valid path, or passes through another resource, is only in Copies.
func (d *Dir) Open(name string) (fs.File, error) {
	v := d.view()
	if spelled, ok := v.spelling[resource.Key(name)]; ok {
		name = spelled
	}
	return v.tree.Open(name)
}

// view is the merged name space as files. Listing and explaining need none of
// it, so it is built on first use.
type view struct {
	tree     fs.FS
	spelling map[string]string // of each file and folder in tree, by key
}

func (d *Dir) newView() *view {
	v := &view{spelling: map[string]string{}}
	var files []filetree.File
	for _, c := range d.Copies {
		if c.Wins && fs.ValidPath(c.Path()) {
			open := func() (io.ReaderAt, error) { return c.open() }
			files = append(files, filetree.File{Path: v.spell(c.Path()), Size: c.Size, Open: open})
		}
	}
	v.tree = filetree.New(files...)
	return v
}

// spell records a path, and returns it with each folder spelled as it was when first seen. That way Forest/a.tex and
// forest/b.tex are listed in one folder.
func (v *view) spell(name string) string {
	key := resource.Key(name)
	// Changing ASCII case moves no byte, so one offset serves name and key.
	known := len(name)
	for known > 0 && v.spelling[key[:known]] == "" {
		folder, _ := path.Split(key[:known])
		known = max(len(folder)-1, 0)
	}
	name = v.spelling[key[:known]] + name[known:]
	for end := known + 1; end <= len(name); end++ {
		if end == len(name) || name[end] == '/' {
			v.spelling[key[:end]] = name[:end]
		}
	}
	return name
}
