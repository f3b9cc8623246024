package childprocess

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// createScratch makes a temporary file that Windows deletes when the program ends, however it ends.
func createScratch() (*os.File, error) {
	name := filepath.Join(os.TempDir(), "packice-"+rand.Text()+".zip")
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
