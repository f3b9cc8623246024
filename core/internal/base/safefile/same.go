package safefile

import (
	"bytes"
	"errors"
	"io"
	"os"
)

// openOrdinary follows links. It gives nil for a pipe or anything else that is no file to read.
func openOrdinary(path string) *os.File {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, _ := os.Open(path) // one that cannot be read is replaced
	return file
}

// unlessSame gives nil if data is what old holds, and otherwise all of data, though it has read some.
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

// fill is [io.ReadFull], except that it tells the end of in from an error of in's own that is called the same.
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
