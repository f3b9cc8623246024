//go:build js && wasm

package edge

import (
	"errors"
	"io"
	"syscall/js"
	"time"
	"unsafe"

	"github.com/packice/packice/core/fault"
)

// Bytes cross through imports that copy straight to and from Go's memory.
// syscall/js would pin each ArrayBuffer until the next collection.

//go:wasmimport packice read
func read(handle int32, to unsafe.Pointer, length uint32, offset float64) int32

//go:wasmimport packice write
func write(from unsafe.Pointer, length uint32, offset float64) (backlog float64)

const (
	// Larger reads are no faster, and each is held twice while it is copied.
	maxTransfer = 8 << 20
	maxBacklog  = 32 << 20
)

// Browser is the page.Host of a real page.
type Browser struct{}

// ReadAt reads from a lent file.
func (Browser) ReadAt(handle int, p []byte, offset int64) (int, error) {
	for done := 0; done < len(p); {
		n := read(int32(handle), unsafe.Pointer(&p[done]), uint32(min(len(p)-done, maxTransfer)),
			float64(offset+int64(done)))
		if n < 0 {
			return done,
				fault.New(fault.ErrUsage, "Open it again.", "the file changed on disk, or can no longer be read")
		}
		if n == 0 {
			return done, io.EOF
		}
		done += int(n)
	}
	return len(p), nil
}

// wrote is true once the current call has output.
var wrote bool

// commit makes the current call's output final. Output that is not committed is thrown away.
func commit() error {
	if !wrote {
		return nil
	}
	return awaitOutput("commit")
}

// WriteAt adds to the call's output, and waits when the disk falls behind.
func (Browser) WriteAt(p []byte, offset int64) (int, error) {
	wrote = true
	for done := 0; done < len(p); done += maxTransfer {
		if write(unsafe.Pointer(&p[done]), uint32(min(len(p)-done, maxTransfer)),
			float64(offset+int64(done))) < maxBacklog {
			continue
		}
		if err := awaitOutput("drain"); err != nil {
			return done, err
		}
	}
	return len(p), nil
}

func awaitOutput(step string) error {
	if failure := await(step).String(); failure != "" {
		return fault.New(io.ErrShortWrite, "Free some space, or save somewhere else.",
			"the output could not be written (%s)", failure)
	}
	return nil
}

// FetchAsset downloads one of the site's own files, by the name that the build gave it.
func FetchAsset(name string) ([]byte, error) {
	reply := await("fetchAsset", name)
	if reply.Type() == js.TypeString {
		return nil, errors.New(reply.String())
	}
	data := make([]byte, reply.Length())
	js.CopyBytesToGo(data, reply)
	return data, nil
}

var lastProgress time.Time

// Progress tells the page, at most 20 times a second.
func (Browser) Progress(label string, done, total int64) {
	if time.Since(lastProgress) >= 50*time.Millisecond {
		lastProgress = time.Now()
		worker().Call("progress", label, done, total)
	}
}
