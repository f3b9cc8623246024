package listfile

import (
	"context"
	"errors"
	"io"
)

// source is the file being decoded, read a block at a time however little a decoder asks for.
type source struct {
	ctx      context.Context
	r        io.ReaderAt
	size     int64
	progress func(done, total int64)

	block   []byte
	blockAt int64
	// position is where the latest read ended.
	position int64
	// failure is the error of a read that failed.
	failure error
}

func (s *source) ReadAt(p []byte, at int64) (int, error) {
	n := 0
	for n < len(p) {
		if at < 0 || at >= s.size {
			return n, io.EOF
		}
		if at < s.blockAt || at >= s.blockAt+int64(len(s.block)) {
			if err := s.load(at - at%blockSize); err != nil {
				return n, err
			}
		}
		copied := copy(p[n:], s.block[at-s.blockAt:])
		n += copied
		at += int64(copied)
		s.position = at
	}
	return n, nil
}

func (s *source) load(at int64) error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	if s.block == nil {
		s.block = make([]byte, min(blockSize, s.size))
	}
	s.block = s.block[:min(blockSize, s.size-at)]
	s.blockAt = at
	if n, err := s.r.ReadAt(s.block, at); n < len(s.block) {
		if err == nil || errors.Is(err, io.EOF) {
			err = errDamaged
		}
		s.block = s.block[:0]
		s.failure = err
		return err
	}
	return nil
}

func (s *source) whole() io.Reader { return io.NewSectionReader(s, 0, s.size) }

func (s *source) report(done int64) {
	if s.progress != nil {
		s.progress(done, s.size)
	}
}
