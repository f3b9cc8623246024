// Package realfiles lets tests read real game files, which cannot be kept in
// the repository, from the folder named by PACKICE_REAL_FILES.
package realfiles

import (
	"os"
	"path/filepath"
	"testing"
)

const variable = "PACKICE_REAL_FILES"

// Path returns the path of a real file or folder, given its slash-separated
// name. It skips the test when no folder is set, and fails it when the folder
// lacks the name.
func Path(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv(variable)
	if folder == "" {
		t.Skipf("set %s to run this test on real files", variable)
	}
	path := filepath.Join(folder, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%s: %v", variable, err)
	}
	return path
}
