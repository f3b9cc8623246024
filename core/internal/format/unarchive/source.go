package unarchive

import (
	"cmp"
	"context"
	"io"
	"slices"
)

// blockSize is how much is read at a time. The decoders ask for a few bytes at once, and each read is slow in a
// browser.
const blockSize = 1 << 20

// source reads the archive a block at a time. It remembers the first failure that is not damage in the archive, such as
// a cancellation or a read error.
type source struct {
	ctx     context.Context
	archive io.ReaderAt
	size    int64
	failure error

	block []byte
	start int64
}

func (s *source) ReadAt(p []byte, at int64) (n int, err error) {
	for n < len(p) {
		next := at + int64(n)
		if next < 0 || next >= s.size {
			return n, io.EOF
		}
		if next < s.start || next >= s.start+int64(len(s.block)) {
			if err := s.fetch(next); err != nil {
				return n, err
			}
		}
		n += copy(p[n:], s.block[next-s.start:])
	}
	return n, nil
}

func (s *source) fetch(at int64) error {
	length := int(min(blockSize, s.size-at))
	s.block = slices.Grow(s.block[:0], length)[:length]
	s.start = at
	if n, err := s.archive.ReadAt(s.block, at); n < length {
		s.block = nil
		return s.fail(err)
	}
	return s.fail(s.ctx.Err())
}

func (s *source) fail(err error) error {
	s.failure = cmp.Or(s.failure, err)
	return err
}

// sink writes a member to the ZIP. It lets a long member be cancelled, and records a write error so that a full disk is
// not reported as a damaged archive.
type sink struct {
	out    io.Writer
	source *source
	// wrote is told the length of each write.
	wrote func(n int)
}

func (s sink) Write(p []byte) (int, error) {
	n, err := s.out.Write(p)
	s.wrote(n)
	return n, s.source.fail(cmp.Or(err, s.source.ctx.Err()))
}
