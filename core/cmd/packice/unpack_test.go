package main

import (
	"os"
	"os/exec"
	"testing"
)

func TestAClosedPipeLeavesNoUnpackedCopy(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	reader.Close()
	temporary := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "packice", "mods", "../../internal/format/unarchive/testdata/chair.7z")
	cmd.Env = append(cmd.Environ(), "TMPDIR="+temporary, "TMP="+temporary)
	cmd.Stdout = writer
	if err := cmd.Run(); err == nil || cmd.ProcessState == nil {
		t.Fatalf("writing to a closed pipe gave %v", err)
	}
	if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}
