package safefile

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/packice/packice/core/fault"
)

// Policy says what a write may replace.
type Policy struct {
	// Force allows a file that exists to be replaced.
	Force bool
	// Inputs are never replaced, even with Force. If one is a folder, no file inside it is replaced.
	Inputs []string
}

// Check returns the error with which [Write] would refuse a path, or nil.
func (p Policy) Check(path string) error {
	if _, err := os.Stat(path); err != nil {
		return nil
	}
	return p.checkWith(newGuard(p.Inputs), path)
}

func (p Policy) checkWith(inputs guard, path string) error {
	old, err := os.Stat(path)
	switch {
	case err != nil:
		return nil
	case old.IsDir():
		return fault.In(path, fault.New(fs.ErrExist, "Give a file's name after -o.", "it is a folder"))
	}
	// The inputs come first, so that nobody is told to add --force where it cannot help.
	if err := inputs.check(path, old); err != nil {
		return err
	}
	if !p.Force {
		return fault.In(path,
			fault.New(fs.ErrExist, "Choose another name, or add --force to replace it.", "it exists already"))
	}
	return nil
}

// guard recognises the inputs under any name, so that a link or another letter case does not get past it.
type guard struct {
	// files are grouped by size, because an extraction asks about thousands of files.
	files   map[int64][]fs.FileInfo
	folders []fs.FileInfo
}

func newGuard(inputs []string) guard {
	g := guard{files: map[int64][]fs.FileInfo{}}
	for _, input := range inputs {
		switch info, err := os.Stat(input); {
		case err != nil:
		case info.IsDir():
			g.folders = append(g.folders, info)
		default:
			g.files[info.Size()] = append(g.files[info.Size()], info)
		}
	}
	return g
}

// check returns an error if the existing file at path must not be replaced.
func (g guard) check(path string, old fs.FileInfo) error {
	const fix = "Choose another place for the output. " +
		"If it is meant to replace this file, keep a copy and move it there yourself."
	switch {
	case !old.Mode().IsRegular():
		return fault.In(path,
			fault.New(fault.ErrUsage, "Choose another name.", "it is a device or a pipe, not an ordinary file"))
	case isAmong(old, g.files[old.Size()]) || isInsideAny(path, g.folders):
		return fault.In(path,
			fault.New(fault.ErrUsage, fix, "it is an input or a file of the game, and those are never changed"))
	}
	return nil
}

func isAmong(info fs.FileInfo, others []fs.FileInfo) bool {
	return slices.ContainsFunc(others, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
}

// IsInside reports whether path lies below folder, through links or not. The path need not exist yet.
func IsInside(path, folder string) bool {
	info, err := os.Stat(folder)
	return err == nil && isInsideAny(path, []fs.FileInfo{info})
}

// isInsideAny looks at the folders above the path as it is written, and at those above the place that it leads to.
func isInsideAny(path string, folders []fs.FileInfo) bool {
	if len(folders) == 0 {
		return false
	}
	for _, at := range []string{path, followLinks(path)} {
		at, _ = filepath.Abs(at) // Without a working folder, no relative path could be written either.
		for at != filepath.Dir(at) {
			at = filepath.Dir(at)
			if info, err := os.Stat(at); err == nil && isAmong(info, folders) {
				return true
			}
		}
	}
	return false
}
