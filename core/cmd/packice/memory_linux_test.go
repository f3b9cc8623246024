package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAListTooLargeForTheMemoryGetsAMessage(t *testing.T) {
	if _, err := exec.LookPath("prlimit"); err != nil {
		t.Skip("prlimit is not installed")
	}
	list := filepath.Join(t.TempDir(), "hash_list.txt")
	if err := os.WriteFile(list, []byte("0056778EFC29F027.GFXI,a\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(list, 900<<20); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "prlimit", "--data=600000000", "packice", "search", "a", "--names", list)
	// Each thread's stack counts against the limit.
	cmd.Env = append(cmd.Environ(), "GOMAXPROCS=2")
	printed, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(printed), "hash_list.txt: the list needs about 900 MiB of memory") {
		t.Errorf("got %.300s", printed)
	}
}
