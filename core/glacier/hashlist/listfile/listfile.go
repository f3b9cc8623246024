// Package listfile reads a hash list in any form that it is published in: plain
// text, gzip, 7z, ZIP or hash_list.sml. The form is told from the bytes.
//
// It is apart from package hashlist because its decoders are large in WebAssembly.
package listfile

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/internal/base/memory"
)

const (
	// In a browser a read or a write costs the same whatever its size.
	blockSize = 1 << 20
	// headSize is how much of a text is judged, with room for comments before its first entry.
	headSize = 64 << 10
	// Real lists shrink about tenfold. Up to smallText, any ratio is harmless.
	maxExpansion, smallText = 100, 32 << 20
	// trustedSize is the most memory that is allocated just because a file states its unpacked size. Any real list
	// fits.
	trustedSize = 384 << 20
)

// Decode writes the list in r as "ID.TYPE,text" lines. A plain list is copied
// as it is. progress counts bytes of r, and may be nil.
func Decode(ctx context.Context, w io.Writer, r io.ReaderAt, size int64, progress func(done, total int64)) error {
	file := &source{ctx: ctx, r: r, size: size, progress: progress}
	list, err := open(file)
	if err != nil {
		return file.explain(err)
	}
	return file.copyOut(w, list)
}

// Read decodes and parses the list in r.
func Read(ctx context.Context, r io.ReaderAt, size int64) (*hashlist.List, error) {
	file := &source{ctx: ctx, r: r, size: size}
	list, err := open(file)
	if err != nil {
		return nil, file.explain(err)
	}
	// If the stated size is wrong, or there is no memory for it, this pass only measures the text. It is then decoded a
	// second time into a buffer of the right size.
	plain, _ := newFixedBuffer(min(list.likelySize, file.maxTextSize(), trustedSize))
	if err := file.copyOut(plain, list); err != nil {
		return nil, err
	}
	if plain.size > int64(len(plain.text)) {
		plain, err = newFixedBuffer(plain.size)
		if err != nil {
			return nil, err
		}
		if err := Decode(ctx, plain, r, size, nil); err != nil {
			return nil, err
		}
	}
	return hashlist.Parse(ctx, plain.text, nil)
}

// fixedBuffer is a writer with a fixed capacity. If the text does not fit, it drops the text and only counts its bytes,
// so a file that is over the limit is refused without ever being held in memory.
type fixedBuffer struct {
	text []byte
	size int64
}

// newFixedBuffer returns an empty buffer along with any error, which can still be used for measuring.
func newFixedBuffer(room int64) (*fixedBuffer, error) {
	if err := memory.Need(room, "the list"); err != nil {
		return new(fixedBuffer), err
	}
	// The spare byte is for the line ending that Parse may add.
	return &fixedBuffer{text: make([]byte, 0, room+1)}, nil
}

func (h *fixedBuffer) Write(p []byte) (int, error) {
	h.size += int64(len(p))
	if h.size < int64(cap(h.text)) {
		h.text = append(h.text, p...)
	} else {
		h.text = nil
	}
	return len(p), nil
}

// maxTextSize is how much the file may unpack to before it counts as a bomb.
func (s *source) maxTextSize() int64 {
	return max(min(s.size, hashlist.MaxSize)*maxExpansion, smallText)
}

// text is a list in its plain form, which is decoded as it is read.
type text struct {
	io.Reader
	likelySize int64
}

// sniffed returns all of r if it begins like a list, and otherwise errNotAList.
func sniffed(r io.Reader, likelySize int64) (text, error) {
	head, err := io.ReadAll(io.LimitReader(r, headSize))
	if err != nil {
		return text{}, err
	}
	if !hashlist.Sniff(head) {
		return text{}, errNotAList
	}
	return text{io.MultiReader(bytes.NewReader(head), r), likelySize}, nil
}

func (s *source) copyOut(w io.Writer, list io.Reader) error {
	block := make([]byte, blockSize)
	for written := 0; ; {
		n, err := s.fill(block, list)
		if err != nil && !errors.Is(err, io.EOF) {
			return s.explain(err)
		}
		written += n
		if written > hashlist.MaxSize {
			return s.explain(errTooLong)
		}
		if int64(written) > s.maxTextSize() {
			return s.explain(errBomb)
		}
		if _, err := w.Write(block[:n]); err != nil {
			if s.ctx.Err() != nil {
				return s.ctx.Err()
			}
			return fault.In("", err)
		}
		if err != nil {
			s.report(s.size)
			return nil
		}
		s.report(s.position)
	}
}

// fill is like [io.ReadFull], but it can be cancelled. It also passes on io.EOF unchanged, so that a normal end can be
// told from a decoder's io.ErrUnexpectedEOF.
func (s *source) fill(block []byte, r io.Reader) (filled int, err error) {
	for filled < len(block) && err == nil {
		var n int
		if err = s.ctx.Err(); err == nil {
			n, err = r.Read(block[filled:min(filled+blockSize/4, len(block))])
		}
		filled += n
	}
	return filled, err
}
