package install

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// revision must go up whenever [Write] changes what it writes.
const revision = 2

// Cached returns the install of this scale below cache, and writes it if it is not there.
func Cached(cache string, scale float64) (Install, error) {
	folder := filepath.Join(cache, fmt.Sprintf("install-v%d-scale-%.6g", revision, scale))
	manifest := filepath.Join(folder, "manifest.json")
	var in Install
	// The paths differ when the checkout has moved.
	if saved, err := os.ReadFile(manifest); err == nil && json.Unmarshal(saved, &in) == nil &&
		in.List == locate(folder).List {
		return in, nil
	}
	in, err := Write(folder, scale)
	if err != nil {
		return in, err
	}
	saved, err := json.Marshal(in)
	if err != nil {
		return in, err
	}
	// Written last, so that an interrupted install is never taken for a whole one.
	return in, os.WriteFile(manifest, saved, 0o644)
}
