package safefile

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/packice/packice/core/fault"
)

// Folders are sibling folders to be written together.
type Folders struct {
	Parent string
	Names  []string
	// With Policy.Force, a folder may exist already. Files of the same names are replaced, and all others stay.
	Policy
}

// Write creates the folders with the files that fill adds, by slash-separated
// paths from Parent. add may be called concurrently. If fill fails or ctx ends, all is
// as it was. Unlike [Write], it does not wait for the disk, which would take minutes
// over a package's thousands of files.
func (f Folders) Write(ctx context.Context, fill func(add func(name string, data io.Reader) error) error) error {
	s := staging{root: temporaryName(filepath.Join(f.Parent, "packice")), parent: f.Parent}
	for _, name := range f.Names {
		exists, err := f.exists(name)
		if err != nil {
			return err
		}
		s.merging = s.merging || exists
	}
	if err := os.MkdirAll(s.root, 0o777); err != nil {
		return fault.In(f.Parent, err)
	}
	defer os.RemoveAll(s.root)
	for _, name := range f.Names {
		if err := s.makeFolder(name); err != nil {
			return fault.In(filepath.Join(f.Parent, name), err)
		}
	}
	if err := fill(s.add); err != nil {
		return err
	}
	return publish(ctx, f.Parent, f.Policy, func(p *plan) error { return p.addFolders(ctx, f, s.root) })
}

func (f Folders) exists(name string) (bool, error) {
	path := filepath.Join(f.Parent, name)
	switch info, err := os.Lstat(path); {
	case err != nil:
		return false, nil
	case !info.IsDir():
		return true, inTheWay(path)
	case !f.Force:
		return true, fault.In(path, fault.New(fs.ErrExist,
			"Choose another folder, or add --force to write over the files in it.", "it exists already"))
	}
	return true, nil
}

func inTheWay(path string) error {
	return fault.In(path, fault.New(fs.ErrExist, "Move it, or choose another folder.",
		"it is in the way, because a file and a folder cannot have the same name"))
}

type staging struct {
	root, parent string
	// merging is true if a folder exists already.
	merging bool
	folders sync.Map
}

var chunks = sync.Pool{New: func() any { return new([256 << 10]byte) }}

func (s *staging) add(name string, data io.Reader) error {
	if err := s.write(name, data); err != nil {
		return fault.In(filepath.Join(s.parent, name), err)
	}
	return nil
}

func (s *staging) write(name string, data io.Reader) error {
	local, err := filepath.Localize(name)
	if err != nil {
		return err
	}
	if err := s.makeFolder(filepath.Dir(local)); err != nil {
		return err
	}
	chunk := chunks.Get().(*[256 << 10]byte)
	defer chunks.Put(chunk)
	replaced := ""
	if s.merging {
		if old := openOrdinary(filepath.Join(s.parent, local)); old != nil {
			defer old.Close()
			// Replacing a file costs a disk several times what reading it does.
			data = unlessSame(old, data, chunk[:])
			if data == nil {
				return nil
			}
			replaced = old.Name()
		}
	}
	return create(filepath.Join(s.root, local), replaced, func(file *os.File) error {
		// The wrapper hides the file's ReadFrom, which would make a small buffer of its own.
		_, err := io.CopyBuffer(struct{ io.Writer }{file}, data, chunk[:])
		return err
	})
}

func (s *staging) makeFolder(name string) error {
	if _, made := s.folders.Load(name); made {
		return nil
	}
	if err := os.MkdirAll(filepath.Join(s.root, name), 0o777); err != nil {
		return err
	}
	s.folders.Store(name, true)
	return nil
}
