package datadir

import (
	"bytes"
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/packice/packice/core/internal/base/property"
)

type counting struct {
	*bytes.Reader
	reads int
}

func (c *counting) ReadAt(p []byte, offset int64) (int, error) {
	c.reads++
	return c.Reader.ReadAt(p, offset)
}

func TestReadingAheadGivesWhatThePlainFileDoesInFewerReads(t *testing.T) {
	data := bytes.Repeat([]byte("0123456789a"), 50_000)
	property.Check(t, func(t *rapid.T) {
		plain, file := bytes.NewReader(data), &counting{Reader: bytes.NewReader(data)}
		ahead := &readAhead{file: file, size: plain.Size()}
		offset := rapid.Int64Range(0, plain.Size()).Draw(t, "offset")
		for range 100 {
			length := rapid.IntRange(1, 4000).Draw(t, "length")
			got, want := make([]byte, length), make([]byte, length)
			n, err := ahead.ReadAt(got, offset)
			if m, failure := plain.ReadAt(want, offset); n != m || !errors.Is(err, failure) || !bytes.Equal(got, want) {
				t.Fatalf("at %d: %d, %v", offset, n, err)
			}
			offset += int64(length)
		}
		if offset < plain.Size() && file.reads > 10 {
			t.Fatalf("%d reads", file.reads)
		}
	})
}
