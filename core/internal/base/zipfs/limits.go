package zipfs

import (
	"io"
	"strings"

	"github.com/packice/packice/core/fault"
)

// Limits on an archive's listing, far above any mod's.
const (
	maxDirectorySize = 32 << 20
	maxPaths         = 250_000
	maxPathLength    = 1024
)

var (
	errLargeDirectory = tooLarge("the ZIP archive's list of files is longer than %d MiB", maxDirectorySize>>20)
	errManyPaths      = tooLarge("the ZIP archive holds more than %d files and folders", maxPaths)
	errLongPath       = tooLarge("the ZIP archive holds a path longer than %d bytes", maxPathLength)
)

func tooLarge(format string, limit int) error {
	return fault.New(fault.ErrUnsupported, "If you trust it, unpack it and open the folder.", format, limit)
}

// directoryLimiter stops archive/zip, which reads a directory of any length whatever count it states.
type directoryLimiter struct {
	io.ReaderAt
	// listed is set once the directory has been read. It lifts the limit, because members are read through the same
	// reader.
	listed bool
	read   int
}

func (r *directoryLimiter) ReadAt(p []byte, at int64) (int, error) {
	if !r.listed {
		r.read += len(p)
		if r.read > maxDirectorySize {
			return 0, errLargeDirectory
		}
	}
	return r.ReaderAt.ReadAt(p, at)
}

// pathSet holds files and the folders that they imply, since one short name can imply hundreds.
type pathSet map[string]struct{}

func (s pathSet) add(name string) error {
	if len(name) > maxPathLength {
		return errLongPath
	}
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '/') {
		if _, known := s[name[:end]]; known {
			break
		}
		s[name[:end]] = struct{}{}
	}
	if len(s) > maxPaths {
		return errManyPaths
	}
	return nil
}
