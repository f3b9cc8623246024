package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// outputMarker is the file that tells a folder this program wrote, and may replace, from anyone else's.
const outputMarker = ".packice-build"

func checkReplaceable(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil || len(entries) == 0 {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, outputMarker)); err != nil {
		return fmt.Errorf("%s holds files that are not an earlier build; choose a new or empty folder", dir)
	}
	return nil
}

// publish makes dir hold exactly these files. It keeps the old ones until all the new ones are written.
func publish(files map[string][]byte, dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if err := checkReplaceable(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	// The work is done beside dir because a rename cannot cross volumes.
	work, err := os.MkdirTemp(filepath.Dir(dir), ".packice-build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)

	fresh, old := filepath.Join(work, "new"), filepath.Join(work, "old")
	if err := writeFile(filepath.Join(fresh, outputMarker),
		[]byte("The next build replaces this folder.\n")); err != nil {
		return err
	}
	for path, content := range files {
		if err := writeFile(filepath.Join(fresh, filepath.FromSlash(path)), content); err != nil {
			return err
		}
	}
	if err := os.Rename(dir, old); err != nil {
		return err
	}
	if err := os.Rename(fresh, dir); err != nil {
		return errors.Join(err, os.Rename(old, dir))
	}
	return nil
}

func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
