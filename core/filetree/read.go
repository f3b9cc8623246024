package filetree

import (
	"errors"
	"io"
	"io/fs"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/memory"
	"github.com/packice/packice/core/words"
)

// Head returns the first n bytes of a file, or all of a shorter one.
func Head(fsys fs.FS, name string, n int64) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, fault.New(fault.ErrUsage, "Choose a file inside it.", "it is a folder")
	}
	if err := memory.Need(min(n, info.Size()), "the file"); err != nil {
		return nil, err
	}
	data := make([]byte, min(n, info.Size()))
	switch read, err := io.ReadFull(file, data); {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fault.Damaged(int64(read), "the file", "ends early")
	case err != nil:
		return nil, err
	}
	return data, nil
}

// ReadAll returns a whole file in one read, and refuses one longer than limit.
func ReadAll(fsys fs.FS, name string, limit int64) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, err
	}
	if info.Size() > limit {
		return nil, fault.New(fault.ErrUnsupported, "Check that it is the file you meant.",
			"the file is %s long, and the limit for its kind is %s", words.Count(info.Size(), "byte"),
			words.Number(limit))
	}
	return Head(fsys, name, info.Size())
}
