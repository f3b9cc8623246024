//go:build !windows

package childprocess

import (
	"errors"
	"os"
)

// createScratch makes a temporary file that has no name. The system frees it when the program ends,
// even if that is by a closed pipe or a kill, which leave no chance to tidy up.
func createScratch() (*os.File, error) {
	file, err := os.CreateTemp("", "packice-*.zip")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
