// Package host is what the core needs from the browser. Tests stand in for it natively.
package host

import (
	"bufio"
	"io"
	"io/fs"
	"path"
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
func (f File) At(h Host, place string) filetree.File {
	return filetree.File{
		Path: place, Size: f.Size, ModTime: time.UnixMilli(f.Modified),
		Open: func() (io.ReaderAt, error) { return reader{h, f.Handle}, nil },
	}
}

type reader struct {
	host   Host
	handle int
}

func (r reader) ReadAt(p []byte, offset int64) (int, error) {
	return r.host.ReadAt(r.handle, p, offset)
}

// Stage reports progress under one label.
func Stage(h Host, label string) func(done, total int64) {
	return func(done, total int64) { h.Progress(label, done, total) }
}

// Output is the current call's output, written from start to end.
func Output(h Host) io.Writer { return io.NewOffsetWriter(h, 0) }

// Stream lets write fill the call's output through a large buffer, because each write to the browser is slow.
func Stream[Result any](h Host, write func(io.Writer) (Result, error)) (Result, error) {
	out := bufio.NewWriterSize(Output(h), 4<<20)
	result, err := write(out)
	if err != nil {
		return result, err
	}
	return result, out.Flush()
}

// Alone is a folder that holds only this file, and the file's name in it.
func (f File) Alone(h Host) (fs.FS, string) {
	name := path.Base(f.Path)
	return filetree.New(f.At(h, name)), name
}

// Read returns a whole file, and refuses one longer than limit. An error names the file.
func (f File) Read(h Host, limit int64) ([]byte, error) {
	folder, name := f.Alone(h)
	data, err := filetree.ReadAll(folder, name, limit)
	if err != nil {
		return nil, fault.In(f.Path, err)
	}
	return data, nil
}
