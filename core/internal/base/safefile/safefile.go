// Package safefile writes files and folders that take their names only when they are whole.
package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/packice/packice/core/fault"
)

// Write creates path, and any folders above it, with what fill writes. On failure, whatever was at path stays.
// If path is a symbolic link, its target is written. A file that is replaced keeps its permissions.
func Write(path string, policy Policy, fill func(*os.File) error) error {
	if err := policy.Check(path); err != nil {
		return err
	}
	target := followLinks(path)
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return fault.In(path, err)
	}
	temporary := temporaryName(target)
	defer os.Remove(temporary)
	err := create(temporary, target, func(file *os.File) error {
		if err := fill(file); err != nil {
			return err
		}
		return file.Sync()
	})
	if err == nil {
		err = takeName(temporary, target, policy)
	}
	if err != nil {
		return fault.In(path, err)
	}
	return nil
}

// create writes a new file that is meant to take the place of target, or of nothing if target is "".
func create(path, target string, fill func(*os.File) error) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if target != "" {
		keepPermissions(file, target)
	}
	if err := fill(file); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}

// takeName first claims the name with an empty file, so that of two runs to one output only one succeeds.
func takeName(temporary, path string, policy Policy) error {
	if policy.Force {
		return rename(temporary, path)
	}
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cmp.Or(policy.Check(path), err)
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
