package filetree

import (
	"io"
	"io/fs"

	"github.com/packice/packice/core/fault"
)

// Reader is a file that is open for random access.
type Reader interface {
	io.ReaderAt
	io.Closer
}

// OpenAt opens a file for random access and returns its size.
func OpenAt(fsys fs.FS, name string) (Reader, int64, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if reader, ok := file.(Reader); ok && err == nil {
		return reader, info.Size(), nil
	}
	_ = file.Close()
	if err == nil {
		err = fault.New(fault.ErrUnsupported, "Copy it to an ordinary folder first.",
			"it can only be read from start to end")
	}
	return nil, 0, err
}

// Link is a File at path whose bytes are those of the file name in fsys.
func Link(path string, fsys fs.FS, name string) (File, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return File{}, err
	}
	open := func() (io.ReaderAt, error) {
		reader, _, err := OpenAt(fsys, name)
		return reader, err
	}
	return File{Path: path, Size: info.Size(), ModTime: info.ModTime(), Open: open}, nil
}
