package smf

import (
	"path"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
)

// readPackage unpacks a package into its folder's chunk, as the framework does. That loses its number and deletions.
func (f *file) readPackage() error {
	if !strings.EqualFold(path.Ext(f.name), ".rpkg") {
		return nil
	}
	if f.chunk() == "" {
		f.ignore("Move it into a folder such as chunk0 there.", "it is not inside a chunk's folder")
		return nil
	}
	linked, err := filetree.Link(f.base(), f.mod.files, f.name)
	if err != nil {
		return err
	}
	source, size, err := filetree.OpenAt(f.mod.files, f.name)
	if err != nil {
		return err
	}
	defer source.Close()
	r, err := rpkg.NewReader(source, size)
	if err != nil {
		return err
	}
	for i := range r.Len() {
		f.replace(r.ID(i), r.Type(i).String(), f.chunk(), &Whole{Package: &linked, Index: i, IsRaw: true})
	}
	return nil
}
