// Package host is what the core needs from the browser. Tests stand in for it natively.
package host

import (
	"io"
	"time"

	"github.com/packice/packice/core/fault"

	"github.com/packice/packice/core/filetree"
)

// Host reaches the user's files and the page.
type Host interface {
	// ReadAt reads from a file that the page has lent under a handle.
	ReadAt(handle int, p []byte, offset int64) (int, error)
	// WriterAt is the current call's output: a file being saved, or a Blob that goes with the reply.
	io.WriterAt
	Progress(label string, done, total int64)
}

// File is a file that the page has lent. Its bytes never enter JSON.
type File struct {
	Handle int `json:"handle"`
	// Path is slash-separated, from the folder that was dropped.
	Path string `json:"path"`
	Size int64  `json:"size"`
	// Modified counts milliseconds since 1970.
	Modified int64 `json:"modified"`
}

// At gives the file a place in a tree.
func (f File) At(h Host, path string) filetree.File {
	return filetree.File{
		Path: path, Size: f.Size, ModTime: time.UnixMilli(f.Modified),
		Open: func() (io.ReaderAt, error) { return lent{h, f.Handle}, nil },
	}
}

type lent struct {
	host   Host
	handle int
}

func (l lent) ReadAt(p []byte, offset int64) (int, error) { return l.host.ReadAt(l.handle, p, offset) }

// Stage reports progress under one label.
func Stage(h Host, label string) func(done, total int64) {
	return func(done, total int64) { h.Progress(label, done, total) }
}

// Output is the current call's output, written from start to end.
func Output(h Host) io.Writer { return io.NewOffsetWriter(h, 0) }

// Read returns a whole file, and refuses one longer than limit. An error names the file.
func (f File) Read(h Host, limit int64) ([]byte, error) {
	data, err := filetree.ReadAll(filetree.New(f.At(h, "file")), "file", limit)
	if err != nil {
		return nil, fault.In(f.Path, err)
	}
	return data, nil
}
