package smf

import (
	"io"
	"path"
	"strings"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
)

// readPackage unpacks it into its folder's chunk, as the framework does, which loses its number and its deletions.
func (f *file) readPackage() error {
	if !strings.EqualFold(path.Ext(f.name), ".rpkg") {
		return nil
	}
	if f.chunk() == "" {
		f.ignore("Move it into a folder such as chunk0 there.", "it is not inside a chunk's folder")
		return nil
	}
	linked, err := filetree.Link(f.name, f.mod.files, f.name)
	if err == nil {
		f.Edits, err = PackageEdits(linked, f.chunk())
	}
	return err
}

// PackageEdits has a replacement for each resource of a package. The file is open only while it is being read.
func PackageEdits(file filetree.File, chunk string) ([]Edit, error) {
	source := &packageFile{file: file}
	r, err := rpkg.NewReader(source, file.Size)
	if err != nil {
		return nil, err
	}
	edits := ReaderEdits(r, file.Path, chunk)
	for i, e := range edits {
		e.Bytes.inside, e.Bytes.offset = source, r.Entry(i).Offset
	}
	return edits, nil
}

// ReaderEdits is [PackageEdits] for a package that is open already, and may not be a file yet.
func ReaderEdits(r *rpkg.Reader, file, chunk string) []Edit {
	edits := make([]Edit, r.Len())
	for i := range edits {
		content := resourceBytes(int64(r.Size(i)), func() (io.ReadCloser, error) {
			data, err := r.Open(r.Entry(i))
			return io.NopCloser(data), err
		})
		content.references = func() (rpkg.References, bool) { return r.References(i), true }
		edits[i] = Edit{
			ID: r.ID(i), Type: r.Type(i).String(), Chunk: chunk, How: Replace, File: file, Bytes: content,
		}
	}
	return edits
}
