package main

import (
	"archive/zip"
	"bytes"
	"maps"
	"slices"
	"time"
)

// zipFolder returns a zip that unpacks to one folder of files. The one named executable, if any, may be run.
func zipFolder(folder string, files map[string][]byte, executable string) ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	// A real time, since file servers tell browsers of a new release by it.
	now := time.Now()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: folder + "/" + name, Method: zip.Deflate, Modified: now}
		header.SetMode(0o644)
		if name == executable {
			header.SetMode(0o755)
		}
		entry, err := writer.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(files[name]); err != nil {
			return nil, err
		}
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	return archive.Bytes(), nil
}
