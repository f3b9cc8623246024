package main

import (
	"slices"
	"strings"
	"testing"
)

// A package-level regular expression is linked into every module that imports its package, used or not. That adds
// about 40 kB to the download before the first hash.
func TestTheHasherHasNoRegularExpressions(t *testing.T) {
	r, err := findRepo(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	cmd := r.command(t.Context(), "go", "list", "-deps", "./wasm/cmd/hasher")
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm")
	listed, err := output(cmd)
	if err != nil || slices.Contains(strings.Fields(string(listed)), "regexp") {
		t.Errorf("the hasher imports regexp, or its imports cannot be listed: %v", err)
	}
}
