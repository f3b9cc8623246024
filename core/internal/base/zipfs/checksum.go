package zipfs

import (
	"errors"
	"hash/crc32"
	"io"
	"sync"
)

// checksum computes a member's CRC-32 from the bytes that happen to be read, for as long as they follow on from the
// start without a gap. It never causes a read of its own, so opening a large package stays cheap.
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
		// Return no bytes, because callers ignore an error that comes with all the bytes they asked for.
		return 0, damaged()
	}
	return n, err
}
