package main

import (
	"bytes"
	"testing"
)

// A package-level regular expression is linked into every module that imports its package, used or not. That adds
// about 40 kB to the download before the first hash.
func TestTheHasherCompilesNoRegularExpression(t *testing.T) {
	r, err := findRepo(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	module, err := compileModule(t.Context(), r, "hasher")
	if err != nil || bytes.Contains(module, []byte("regexp.Compile")) {
		t.Errorf("the hasher has package regexp, or does not compile: %v", err)
	}
}
