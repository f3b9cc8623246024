package mount

import (
	"io"
	"math"
	"sync"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
)

// Limits on all packages together, which keep a game well inside WebAssembly's
// 4 GiB. Hitman 3's 1.5 million entries take about a quarter of the first.
const (
	maxTableBytes = 512 << 20
	maxDeletions  = 1 << 21
	// usualTableBytes is above any real package's tables. Larger ones are read last, and one at a time.
	usualTableBytes = 32 << 20
	// readAhead is room for what is read beyond a package's tables.
	readAhead = 1 << 20
)

const openFewer = "Check that it is a real package, or open it with fewer others."

var (
	errTablesTooLarge = fault.New(fault.ErrUnsupported, openFewer,
		"opening it would take the packages' tables over the limit of %d MiB", maxTableBytes>>20)
	errManyDeletions = fault.New(fault.ErrUnsupported, openFewer,
		"opening it would take the packages' deletion lists over the limit of %d resources", maxDeletions)
)

// budget counts how much of the limits the packages read so far have used.
type budget struct {
	lock       sync.Mutex
	tableBytes int64
	deletions  int
}

func (b *budget) tableBytesLeft() int64 {
	b.lock.Lock()
	defer b.lock.Unlock()
	return maxTableBytes - b.tableBytes
}

func (b *budget) spend(r *rpkg.Reader) error {
	b.lock.Lock()
	defer b.lock.Unlock()
	switch {
	case b.tableBytes+r.TableBytes() > maxTableBytes:
		return errTablesTooLarge
	case b.deletions+len(r.Deletions) > maxDeletions:
		return errManyDeletions
	}
	b.tableBytes += r.TableBytes()
	b.deletions += len(r.Deletions)
	return nil
}

// read reads a package whose tables take at most the given number of bytes, and counts them against the budget.
func (b *budget) read(file io.ReaderAt, size, most int64) (*rpkg.Reader, error) {
	source := &limitedReader{file, min(most, b.tableBytesLeft()) + readAhead}
	r, err := rpkg.NewReader(source, size)
	if err == nil {
		err = b.spend(r)
	}
	if err != nil {
		return nil, err
	}
	source.end = math.MaxInt64
	return r, nil
}

// limitedReader fails any read beyond end. A package's tables are at its start, so this stops oversized tables before
// memory is allocated for them.
type limitedReader struct {
	io.ReaderAt
	end int64
}

func (f *limitedReader) ReadAt(p []byte, at int64) (int, error) {
	if at+int64(len(p)) > f.end {
		return 0, errTablesTooLarge
	}
	return f.ReaderAt.ReadAt(p, at)
}
