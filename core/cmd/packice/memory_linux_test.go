package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// sparse makes a large file that takes no room.
func sparse(t *testing.T, name, start string, size int64) string {
	file := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(file, []byte(start), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(file, size); err != nil {
		t.Fatal(err)
	}
	return file
}

func runIn750MB(t *testing.T, args ...string) (printed string, status int) {
	if _, err := exec.LookPath("prlimit"); err != nil {
		t.Skip("prlimit is not installed")
	}
	cmd := exec.CommandContext(t.Context(), "prlimit", append([]string{"--data=750000000", "packice"}, args...)...)
	// Each thread's stack counts against the limit. So the limit is well clear of every size that is asked for, or a
	// thread could fail to start while memory.Need holds that much.
	cmd.Env = append(cmd.Environ(), "GOMAXPROCS=2")
	output, _ := cmd.CombinedOutput()
	return string(output), cmd.ProcessState.ExitCode()
}

func TestAListTooLargeForTheMemoryGetsAMessage(t *testing.T) {
	printed, status := runIn750MB(t, "search", "a", "--names",
		sparse(t, "hash_list.txt", "0056778EFC29F027.GFXI,a\n", 900<<20))
	if status != 2 || !strings.Contains(printed, "hash_list.txt: the list needs about 900 MiB of memory") {
		t.Errorf("got %.300s", printed)
	}
}

func TestAResourceTooLargeForTheMemoryIsShownAsBytes(t *testing.T) {
	printed, status := runIn750MB(t, "show", sparse(t, "0056778EFC29F027.LOCR", "", 250<<20))
	if status != 0 || !strings.Contains(printed, "reading it needs about 1500 MiB of memory") {
		t.Errorf("got %.300s", printed)
	}
}
