package smf

import (
	"cmp"
	"context"
	"crypto/sha256"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/unpacked"
	"github.com/packice/packice/core/internal/base/sidefile"
)

// target is a resource as a file names it. key says where, for a message.
type target struct{ key, text, kind string }

// replace records that the file replaces each of the targets with content.
func (f *file) replace(content *Bytes, chunk string, targets ...target) (err error) {
	for _, t := range targets {
		id, idErr := f.identify(t.key, t.text)
		err = cmp.Or(err, idErr)
		f.Edits = append(f.Edits, Edit{ID: id, Type: t.kind, Chunk: chunk, How: Replace, File: f.name, Bytes: content})
	}
	return err
}

// source returns the size of one of the mod's files, and a way to open it later.
func (f *file) source(name string) (int64, opener, error) {
	files := f.mod.files
	info, err := fs.Stat(files, name)
	if err != nil {
		return 0, nil, err
	}
	return info.Size(), func() (io.ReadCloser, error) { return files.Open(name) }, nil
}

// convertJSON is for a JSON file that the framework turns into the targets.
func (f *file) convertJSON(chunk string, targets ...target) error {
	size, open, err := f.source(f.name)
	if err != nil {
		return err
	}
	content := newBytes(size, open)
	content.meaning = sync.OnceValues(func() (digest, error) { return meaningOf(open) })
	return f.replace(content, chunk, targets...)
}

// convertTexture is for a picture, whose side file says which format the framework encodes it to.
func (f *file) convertTexture(meta string, targets ...target) error {
	size, open, err := f.source(f.name)
	if err != nil {
		return err
	}
	_, openMeta, err := f.source(meta)
	if err != nil {
		return err
	}
	picture, format := newBytes(size, open), newBytes(0, openMeta)
	both := &Bytes{Size: size, digest: func() (sum digest, err error) {
		x, xErr := picture.digest()
		y, yErr := format.digest()
		return sha256.Sum256(append(x[:], y[:]...)), cmp.Or(xErr, yErr)
	}}
	return f.replace(both, f.chunk(), targets...)
}

// packAsItIs is for a file that already has the game's format.
func (f *file) packAsItIs(chunk string, t target) (*Bytes, error) {
	size, open, err := f.source(f.name)
	if err != nil {
		return nil, err
	}
	content := resourceBytes(size, open)
	if t.kind == "JSON" || t.kind == "REPO" {
		content.meaning = sync.OnceValues(func() (digest, error) { return meaningOf(open) })
	}
	return content, f.replace(content, chunk, t)
}

func (f *file) readRaw() error {
	stem, kind, _ := strings.Cut(f.base(), ".")
	content, err := f.packAsItIs(f.chunk(), target{"ID", stem, strings.ToUpper(kind)})
	if err != nil {
		return err
	}
	files, name, sideFiles := f.mod.files, f.name, f.sideFiles
	content.references = sync.OnceValues(func() (rpkg.References, bool) {
		return referencesBeside(files, name, sideFiles)
	})
	return nil
}

// referencesBeside reads the side files of a resource. One that cannot be read counts as giving no references.
func referencesBeside(files fs.FS, name string, sideFiles []string) (rpkg.References, bool) {
	if sideFiles == nil {
		return rpkg.References{}, false
	}
	var alone []filetree.File
	for _, each := range append([]string{name}, sideFiles...) {
		if linked, err := filetree.Link(path.Base(each), files, each); err == nil {
			alone = append(alone, linked)
		}
	}
	read, err := unpacked.Read(context.Background(), filetree.New(alone...))
	if err != nil || len(read.Resources) == 0 {
		return rpkg.References{}, true
	}
	return read.Resources[0].References, true
}

// findSideFiles tells each file of a folder which of the others are its side files.
func findSideFiles(files []file) {
	beside := map[string][]string{}
	for _, f := range files {
		if suffix := sidefile.Suffix(f.name); suffix != "" {
			owner := strings.ToLower(f.name[:len(f.name)-len(suffix)])
			beside[owner] = append(beside[owner], f.name)
		}
	}
	for i := range files {
		files[i].sideFiles = beside[strings.ToLower(files[i].name)]
	}
}
