package safefile

import (
	"bytes"
	"errors"
	"io"
	"os"
)

// openOrdinary opens a regular file, following links. It returns nil for anything else, such as a pipe.
func openOrdinary(path string) *os.File {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, _ := os.Open(path) // one that cannot be read is replaced
	return file
}

// unlessSame compares data with the old file, and returns nil if they are equal. Otherwise it returns a reader of all
// of data. The part that it has consumed already was equal to the old file, so that part is read again from there.
func unlessSame(old *os.File, data io.Reader, room []byte) io.Reader {
	ours, theirs := room[:len(room)/2], room[len(room)/2:]
	for matched := int64(0); ; matched += int64(len(ours)) {
		n, err := fill(data, ours)
		m, oldErr := fill(old, theirs)
		switch {
		case err != nil:
			return failing{err}
		case oldErr != nil || !bytes.Equal(ours[:n], theirs[:m]):
			return io.MultiReader(io.NewSectionReader(old, 0, matched), bytes.NewReader(bytes.Clone(ours[:n])), data)
		case n < len(ours):
			return nil
		}
	}
}

// fill is like [io.ReadFull], but reaching the end is not an error. io.ReadFull would report that as
// io.ErrUnexpectedEOF, which could not be told from a decoder that fails with the same error.
func fill(in io.Reader, p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = in.Read(p[n:])
		n += more
	}
	if errors.Is(err, io.EOF) {
		return n, nil
	}
	return n, err
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }
