package datadir

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"

	"github.com/packice/packice/core/c4/pak"
	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/filetree"
)

// chunkSize is large because each read is slow in a browser, whatever its size.
const chunkSize = 1 << 20

// Same reports whether two copies hold the same bytes. They may come from
// different Data folders.
func (d *Dir) Same(a, b Copy) (bool, error) {
	if a.Size != b.Size {
		return false, nil
	}
	first, err := a.open()
	if err != nil {
		return false, err
	}
	defer first.Close()
	second, err := b.open()
	if err != nil {
		return false, err
	}
	defer second.Close()
	for offset := int64(0); offset < a.Size; offset += chunkSize {
		ofFirst, err := first.chunkAt(offset)
		if err != nil {
			return false, err
		}
		ofSecond, err := second.chunkAt(offset)
		if err != nil || !bytes.Equal(ofFirst, ofSecond) {
			return false, err
		}
	}
	return true, nil
}

// Digest returns the SHA-256 of a copy's bytes.
func (d *Dir) Digest(c Copy) ([32]byte, error) {
	content, err := c.open()
	if err != nil {
		return [32]byte{}, err
	}
	defer content.Close()
	hash := sha256.New()
	for offset := int64(0); offset < c.Size; offset += chunkSize {
		chunk, err := content.chunkAt(offset)
		if err != nil {
			return [32]byte{}, err
		}
		hash.Write(chunk)
	}
	return [32]byte(hash.Sum(nil)), nil
}

// content is an open copy, whose errors name the file behind it.
type content struct {
	file   string
	reader io.ReaderAt
	size   int64
	buffer []byte
}

func (c Copy) open() (*content, error) {
	if c.Source.Pack {
		section := c.Source.pack.Open(pak.Entry{Offset: c.offset, Size: c.Size})
		return &content{file: c.Source.OnDisk, reader: section, size: c.Size}, nil
	}
	path := c.Source.OnDisk + "/" + c.Path()
	file, size, err := filetree.OpenAt(c.Source.data, path)
	if err != nil {
		return nil, fault.In(path, err)
	}
	if size != c.Size {
		_ = file.Close()
		return nil, errChanged(path)
	}
	return &content{file: path, reader: file, size: size}, nil
}

func (c *content) ReadAt(p []byte, offset int64) (int, error) {
	n, err := c.reader.ReadAt(p, offset)
	switch {
	case err == nil:
		return n, nil
	case !errors.Is(err, io.EOF):
		return n, fault.In(c.file, err)
	case n == len(p):
		return n, nil
	case offset+int64(n) < c.size:
		return n, errChanged(c.file)
	}
	return n, io.EOF
}

// chunkAt's result is valid until the next call.
func (c *content) chunkAt(offset int64) ([]byte, error) {
	if c.buffer == nil {
		c.buffer = make([]byte, min(c.size, chunkSize))
	}
	chunk := c.buffer[:min(c.size-offset, chunkSize)]
	_, err := c.ReadAt(chunk, offset)
	return chunk, err
}

// Close closes a loose file. A pack stays open for its other copies.
func (c *content) Close() error {
	if file, ok := c.reader.(io.Closer); ok {
		return file.Close()
	}
	return nil
}

func errChanged(file string) error {
	return fault.In(file, fault.New(fault.ErrUsage, "Open the Data folder again.", "it has changed on disk"))
}
