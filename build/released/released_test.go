package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEveryReleasedPromiseIsKept(t *testing.T) {
	current, err := listing()
	if err != nil {
		t.Fatal(err)
	}
	releases, _ := filepath.Glob("*.txt")
	if len(releases) == 0 {
		t.Fatal("no release is listed")
	}
	for _, release := range releases {
		text, err := os.ReadFile(release)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			if _, kept := slices.BinarySearch(current, strings.TrimSpace(line)); !kept {
				t.Errorf("%s: removed or changed: %s", release, strings.TrimSpace(line))
			}
		}
	}
}
