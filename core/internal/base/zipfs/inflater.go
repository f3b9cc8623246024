package zipfs

import (
	"bufio"
	"compress/flate"
	"errors"
	"io"
	"sync"
)

// maxCursors lets a few workers each move forward through one member without restarting the others.
const maxCursors = 4

// inflater gives random access to a deflate stream, which can only be decoded forwards. It keeps a few decoders, called
// cursors, and serves a read from the nearest one before it, or else starts a new one. A package's tables are at its
// start, so opening one is cheap.
type inflater struct {
	stored  *io.SectionReader
	sum     *checksum
	lock    sync.Mutex
	cursors []*cursor
}

type cursor struct {
	stream io.Reader
	sum    *checksum
	at     int64
}

// Read also updates the checksum, so that bytes which are only skipped are counted too.
func (c *cursor) Read(p []byte) (int, error) {
	n, err := c.stream.Read(p)
	c.sum.update(p[:n], c.at)
	c.at += int64(n)
	return n, err
}

func (f *inflater) ReadAt(p []byte, at int64) (int, error) {
	f.lock.Lock()
	defer f.lock.Unlock()
	c := f.cursorBefore(at)
	_, err := io.CopyN(io.Discard, c, at-c.at)
	n := 0
	if err == nil {
		n, err = io.ReadFull(c, p)
	}
	// Reads stop at the member's stated size, so any end of the stream is an early one.
	if corrupt := flate.CorruptInputError(0); errors.As(err, &corrupt) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, io.EOF) {
		err = damaged()
	}
	return n, err
}

func (f *inflater) cursorBefore(at int64) *cursor {
	var best *cursor
	for _, c := range f.cursors {
		if c.at <= at && (best == nil || c.at > best.at) {
			best = c
		}
	}
	if best == nil {
		// A large buffer, because each read of a browser's file costs the same.
		source := bufio.NewReaderSize(io.NewSectionReader(f.stored, 0, f.stored.Size()),
			int(min(f.stored.Size(), 256<<10)))
		best = &cursor{stream: flate.NewReader(source), sum: f.sum}
		f.cursors = append(f.cursors[max(0, len(f.cursors)+1-maxCursors):], best)
	}
	return best
}
