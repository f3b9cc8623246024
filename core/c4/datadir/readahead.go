package datadir

import (
	"io"
	"sync"
)

const (
	smallRead  = 64 << 10
	windowSize = 256 << 10
)

// readAhead serves many small reads from one large one, because each read is slow in a browser whatever its size. It
// starts to read ahead only after several reads in a row have moved forwards, so random access costs nothing extra.
type readAhead struct {
	file io.ReaderAt
	size int64

	lock sync.Mutex
	// window holds the file's bytes from start on. last is the offset of the latest read, and streak counts the reads
	// in a row that have moved a short way forwards.
	window      []byte
	start, last int64
	streak      int
}

func (r *readAhead) ReadAt(p []byte, offset int64) (int, error) {
	if len(p) <= smallRead && r.fromWindow(p, offset) {
		return len(p), nil
	}
	return r.file.ReadAt(p, offset)
}

func (r *readAhead) fromWindow(p []byte, offset int64) bool {
	const enough = 8
	r.lock.Lock()
	defer r.lock.Unlock()
	r.streak++
	if offset < r.last || offset > r.last+windowSize {
		r.streak = 0
	}
	r.last = offset
	holds := func() bool { return offset >= r.start && offset+int64(len(p)) <= r.start+int64(len(r.window)) }
	if !holds() && r.streak >= enough && offset < r.size {
		r.window = make([]byte, min(windowSize, r.size-offset))
		r.start = offset
		n, _ := r.file.ReadAt(r.window, offset) // what is lacking is read again, and fails then
		r.window = r.window[:n]
	}
	return holds() && copy(p, r.window[offset-r.start:]) == len(p)
}
