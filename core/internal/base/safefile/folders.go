package safefile

import (
	"errors"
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
	// Force lets a folder exist already. Files of the same names are replaced, and all others stay.
	Force bool
	// Inputs are files that are not replaced even then.
	Inputs []string
}

// Write creates the folders with the files that fill adds, by slash-separated
// paths from Parent. add may be called concurrently. If fill fails, nothing is
// left. Unlike [Write], it does not wait for the disk, which would take minutes
// over a package's thousands of files.
func (f Folders) Write(fill func(add func(name string, data io.Reader) error) error) error {
	for _, name := range f.Names {
		if _, err := f.exists(name); err != nil {
			return err
		}
	}
	s := staging{root: temporaryName(filepath.Join(f.Parent, "packice")), parent: f.Parent}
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
	return f.publish(s.root)
}

func (f Folders) exists(name string) (bool, error) {
	path := filepath.Join(f.Parent, name)
	switch info, err := os.Lstat(path); {
	case err != nil:
		return false, nil
	case !info.IsDir():
		return true, inTheWay(path)
	case !f.Force:
		return true, fault.In(path, fault.New(fs.ErrExist, "Choose another folder, or add --force to write over the files in it.", "it exists already"))
	}
	return true, nil
}

func inTheWay(path string) error {
	return fault.In(path, fault.New(fs.ErrExist, "Move it, or choose another folder.", "it is in the way: a file cannot replace a folder, nor a folder a file or link"))
}

// publish finds every obstacle before it moves anything.
func (f Folders) publish(staged string) error {
	moves := make([][]string, len(f.Names))
	for i, name := range f.Names {
		exists, err := f.exists(name)
		if err == nil && exists {
			moves[i], err = f.planMerge(filepath.Join(staged, name), filepath.Join(f.Parent, name))
		}
		if err != nil {
			return err
		}
	}
	for i, name := range f.Names {
		from, to := filepath.Join(staged, name), filepath.Join(f.Parent, name)
		var err error
		if moves[i] == nil {
			err = os.Rename(from, to)
		} else {
			err = merge(from, to, moves[i])
		}
		if err != nil {
			return fault.In(to, err)
		}
	}
	return nil
}

// planMerge lists the files, and the wholly new folders, to move from one folder into another.
func (f Folders) planMerge(from, to string) ([]string, error) {
	moves := []string{}
	err := fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		target := filepath.Join(to, name)
		old, err := os.Lstat(target)
		switch {
		case err == nil && old.IsDir() != entry.IsDir():
			return inTheWay(target)
		case err == nil && old.IsDir():
			return nil
		}
		moves = append(moves, name)
		if entry.IsDir() {
			return fs.SkipDir
		}
		return Spare(target, f.Inputs...)
	})
	return moves, err
}

// merge takes the folder's name away while it is part old and part new.
func merge(from, to string, moves []string) error {
	aside := temporaryName(to)
	if err := os.Rename(to, aside); err != nil {
		return err
	}
	for _, name := range moves {
		if err := os.Rename(filepath.Join(from, name), filepath.Join(aside, name)); err != nil {
			return fault.New(err, "Nothing in it was deleted. Close the program that holds the file, rename the folder back, and try again.",
				"%s could not be replaced, so the folder is partly written and now called %s", name, filepath.Base(aside))
		}
	}
	return os.Rename(aside, to)
}

type staging struct {
	root, parent string
	folders      sync.Map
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
	file, err := os.OpenFile(filepath.Join(s.root, local), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	chunk := chunks.Get().(*[256 << 10]byte)
	defer chunks.Put(chunk)
	// The wrapper hides the file's ReadFrom, which would make a small buffer of its own.
	_, err = io.CopyBuffer(struct{ io.Writer }{file}, data, chunk[:])
	return errors.Join(err, file.Close())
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
