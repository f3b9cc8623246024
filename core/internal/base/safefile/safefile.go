// Package safefile writes files and folders that take their names only when they are whole.
package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/packice/packice/core/fault"
)

// Write creates path, and any folders above it, with what fill writes. It
// refuses to replace a file unless force is true. On failure nothing is left at path.
func Write(path string, force bool, fill func(*os.File) error) error {
	return publish(path, force, func(temporary string) error {
		file, err := os.OpenFile(temporary, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		if err := fill(file); err != nil {
			_ = file.Close()
			return err
		}
		return errors.Join(file.Sync(), file.Close())
	})
}

func publish(path string, force bool, create func(temporary string) error) error {
	if err := CheckFree(path, force); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fault.In(path, err)
	}
	temporary := temporaryName(path)
	defer os.RemoveAll(temporary)
	err := create(temporary)
	if err == nil {
		err = takeName(temporary, path, force)
	}
	if err != nil {
		return fault.In(path, err)
	}
	return nil
}

// takeName first claims the name with an empty file, so that of two runs to one output only one succeeds.
func takeName(temporary, path string, force bool) error {
	if force {
		return rename(temporary, path)
	}
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cmp.Or(CheckFree(path, force), err)
	}
	err = errors.Join(claim.Close(), rename(temporary, path))
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}

// rename tries again for a while on Windows, where a virus scanner holds each new file.
func rename(from, to string) error { return robustio.Rename(from, to) }

// Unfinished ends the name of whatever is still being written. No game reads
// such a file, should the program be killed before it can tidy up.
const Unfinished = ".partial"

func temporaryName(path string) string { return path + "." + rand.Text()[:8] + Unfinished }

// Spare fails if path is one of the inputs, under whatever name.
func Spare(path string, inputs ...string) error {
	output, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, output) {
			return fault.In(path, fault.New(fault.ErrUsage, "Choose another place for the output.", "it is an input, and inputs are never changed"))
		}
	}
	return nil
}

// CheckFree fails where [Write] would refuse a path.
func CheckFree(path string, force bool) error {
	switch info, err := os.Lstat(path); {
	case err != nil:
		return nil
	case info.IsDir():
		return fault.In(path, fault.New(fs.ErrExist, "Give a file's name after -o.", "it is a folder"))
	case !force:
		return fault.In(path, fault.New(fs.ErrExist, "Choose another name, or add --force to replace it.", "it exists already"))
	}
	return nil
}
