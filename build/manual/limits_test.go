package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestALimitIsReadFromItsDeclarationOrRefused(t *testing.T) {
	folder := t.TempDir()
	source := "package p\nconst a, b = 1, 3 << 20\nconst twice = 1\nconst derived = a\n" +
		"func f() { const local, twice = 10_000, 2 }"
	if err := os.WriteFile(filepath.Join(folder, "p.go"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"b": "3 MiB", "local": "10,000 bytes", "twice": "", "derived": "", "gone": "",
	} {
		value, err := valueOf(folder, name)
		if (err != nil) != (want == "") || err == nil && size(value) != want {
			t.Errorf("%s: got %d, %v", name, value, err)
		}
	}
}
