package zipfs

import (
	"errors"
	"hash/crc32"
	"io"
	"sync"
)

// checksum follows a member's CRC-32 as far as its bytes have been seen without
// a gap. Nothing is read for its sake, so opening a large package stays cheap.
type checksum struct {
	size int64
	// want is 0 when the archive states none.
	want uint32

	lock sync.Mutex
	seen int64
	sum  uint32
}

func (c *checksum) update(p []byte, at int64) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if end := at + int64(len(p)); at <= c.seen && c.seen < end {
		c.sum = crc32.Update(c.sum, crc32.IEEETable, p[c.seen-at:])
		c.seen = end
	}
}

func (c *checksum) mismatched() bool {
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.seen == c.size && c.want != 0 && c.sum != c.want
}

// checksumReader fails every read once the member is known to be damaged.
type checksumReader struct {
	source io.ReaderAt
	*checksum
}

func (v checksumReader) ReadAt(p []byte, at int64) (int, error) {
	n, err := v.source.ReadAt(p, at)
	endsEarly := errors.Is(err, io.EOF) && at+int64(n) < v.size
	v.update(p[:n], at)
	if endsEarly || v.mismatched() {
		// No bytes, since callers pass over an error that comes with all they asked for.
		return 0, damaged()
	}
	return n, err
}
