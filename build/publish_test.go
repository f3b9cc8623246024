package main

import (
	"os"
	"path/filepath"
	"testing"
)

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

func TestPublishReplacesAnEarlierBuildOnlyWithAWholeOne(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "dist")
	for _, name := range []string{"assets/old.js", "assets/new.js"} {
		if err := publish(map[string][]byte{name: nil}, dir); err != nil {
			t.Fatal(err)
		}
	}
	if err := publish(map[string][]byte{"file": nil, "file/child": nil}, dir); err == nil {
		t.Error("published a name as both a file and a folder")
	}
	if exists(dir, "assets/old.js") || !exists(dir, "assets/new.js") {
		t.Error("the folder does not hold just the last whole build")
	}
	if entries, _ := os.ReadDir(parent); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestPublishSparesOtherFolders(t *testing.T) {
	dir := t.TempDir()
	if err := writeFile(filepath.Join(dir, "notes.txt"), nil); err != nil {
		t.Fatal(err)
	}
	if err := publish(map[string][]byte{"index.html": nil}, dir); err == nil || !exists(dir, "notes.txt") {
		t.Errorf("got %v, want a refusal that keeps notes.txt", err)
	}
}
