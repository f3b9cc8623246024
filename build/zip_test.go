package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"
)

func TestZipMarksOnlyTheProgramAsExecutable(t *testing.T) {
	archive, err := zipFolder("top", map[string][]byte{"packice": nil, "LICENSE": nil}, "packice")
	if err != nil {
		t.Fatal(err)
	}
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]fs.FileMode{"top/packice": 0o755, "top/LICENSE": 0o644} {
		if info, err := fs.Stat(reader, name); err != nil || info.Mode() != want {
			t.Errorf("%s: got %v, %v, want mode %v", name, info, err, want)
		}
	}
}
