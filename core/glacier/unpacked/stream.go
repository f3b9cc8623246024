package unpacked

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
)

var errSizeChanged = fault.New(fault.ErrUsage, "Close the program that is writing to it, then try again.",
	"its size changed while it was being read")

// meter counts bytes from any goroutine, and reports them one call at a time.
type meter struct {
	ctx         context.Context
	report      func(done, total int64)
	lock        sync.Mutex
	done, total int64
}

func (m *meter) advance(n int64) {
	if m.report == nil {
		return
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	m.done += n
	m.report(m.done, m.total)
}

// watch wraps a long stream so that it reports progress, stops when cancelled, and fails unless it has exactly size
// bytes.
func (m *meter) watch(source io.Reader, size int64, failure func(error) error) io.Reader {
	return &progressReader{m, source, size, failure}
}

type progressReader struct {
	meter   *meter
	source  io.Reader
	left    int64
	failure func(error) error
}

func (w *progressReader) Read(p []byte) (int, error) {
	if err := w.meter.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.source.Read(p)
	ended := errors.Is(err, io.EOF)
	if err != nil && !ended {
		return 0, w.failure(err)
	}
	w.left -= int64(n)
	if w.left < 0 || ended && w.left > 0 {
		return 0, w.failure(errSizeChanged)
	}
	w.meter.advance(int64(n))
	return n, err
}

// readExactly fills data, and fails if in has more, so that a file that has grown is not cut in silence.
func readExactly(in io.Reader, data []byte) error {
	if err := fill(in, data); err != nil {
		return err
	}
	if n, _ := in.Read(make([]byte, 1)); n > 0 {
		return errSizeChanged
	}
	return nil
}

// readStored fills data from a package's own bytes.
func readStored(source *rpkg.Reader, offset int64, data []byte) error {
	return fill(source.OpenRaw(rpkg.Entry{Offset: offset, Size: uint32(len(data))}), data)
}

func fill(in io.Reader, data []byte) error {
	_, err := io.ReadFull(in, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errSizeChanged
	}
	return err
}
