// Package zipout writes ZIP archives whose bytes depend on their files alone.
package zipout

import (
	"archive/zip"
	"bufio"
	"io"
	"time"
)

// chunkSize is large because each write is slow in a browser, whatever its size.
const chunkSize = 1 << 20

// Resources have no dates, and a fixed one keeps the output the same.
var date = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Writer stores files without deflating them.
type Writer struct {
	archive *zip.Writer
	chunk   []byte
}

// New starts an archive. archive/zip adopts a large bufio.Writer as its own buffer, so closing the archive flushes it.
func New(out io.Writer) *Writer {
	return &Writer{zip.NewWriter(bufio.NewWriterSize(out, chunkSize)), make([]byte, chunkSize)}
}

// Add writes one file. Its name is a slash-separated path.
func (w *Writer) Add(name string, data io.Reader) error {
	return w.Create(name, func(file io.Writer) error {
		_, err := io.CopyBuffer(file, data, w.chunk)
		return err
	})
}

// Create is [Writer.Add] for a file that fill writes.
func (w *Writer) Create(name string, fill func(io.Writer) error) error {
	file, err := w.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store, Modified: date})
	if err != nil {
		return err
	}
	return fill(file)
}

// Close writes the directory, without which the output is no archive.
func (w *Writer) Close() error { return w.archive.Close() }
