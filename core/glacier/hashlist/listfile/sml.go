package listfile

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/andybalholm/brotli"

	"github.com/packice/packice/core/glacier/hashlist"
)

// sml turns {entries: [{hash, resourceType, path, hint}]} into lines as it is read.
type sml struct {
	*smile
	input *entryLimiter
	lines bytes.Buffer
	ended bool

	id, kind, path, hint []byte
}

func openSML(file *source) (text, error) {
	// A generous guess, as a list that outgrows it is unpacked twice.
	const usualExpansion = 16
	input := &entryLimiter{ctx: file.ctx, r: brotli.NewReader(file.whole())}
	document, ok := newSmile(input)
	if !ok || document.byte() != startObject {
		return text{}, errNotAList
	}
	for document.nextKey() {
		token := document.byte()
		if document.key == "entries" && token == startArray {
			return sniffed(&sml{smile: document, input: input}, file.size*usualExpansion)
		}
		document.valueOf(token, 0)
	}
	if document.err != nil {
		return text{}, document.err
	}
	return text{}, errNotAList
}

func (s *sml) Read(p []byte) (int, error) {
	for s.lines.Len() < len(p) && !s.ended && s.err == nil {
		switch s.byte() {
		case startObject:
			s.entry()
		case endArray:
			s.ended = true
			s.skipMembers(0)
		default:
			s.fail(errDamaged)
		}
	}
	if s.err != nil {
		return 0, s.err
	}
	return s.lines.Read(p)
}

func (s *sml) entry() {
	s.id = s.id[:0]
	s.kind = s.kind[:0]
	s.path = s.path[:0]
	s.hint = s.hint[:0]
	for s.nextKey() {
		switch s.key {
		case "hash":
			s.id = append(s.id[:0], s.value(0)...)
		case "resourceType", "resource_type":
			s.kind = append(s.kind[:0], s.value(0)...)
		case "path":
			s.path = append(s.path[:0], s.value(0)...)
		case "hint":
			s.hint = append(s.hint[:0], s.value(0)...)
		default:
			s.value(0)
		}
	}
	if len(s.id) == 0 {
		return
	}
	name := s.path
	if len(name) == 0 {
		name = s.hint
	}
	line := append(append(s.lines.AvailableBuffer(), s.id...), '.')
	line = append(append(append(line, s.kind...), ','), name...)
	for i, c := range line {
		if c == '\n' || c == '\r' {
			line[i] = ' '
		}
	}
	s.lines.Write(append(line, '\n'))
	s.input.lastEntry = s.input.read
}

// entryLimiter stops a document that runs on without entries, and so bounds every string in it.
type entryLimiter struct {
	ctx             context.Context
	r               io.Reader
	read, lastEntry int64
}

func (r *entryLimiter) Read(p []byte) (int, error) {
	switch {
	case r.ctx.Err() != nil:
		return 0, r.ctx.Err()
	case r.read-r.lastEntry > blockSize:
		return 0, errNotAList
	case r.read > 2*hashlist.MaxSize:
		return 0, errTooLong
	}
	n, err := r.r.Read(p)
	r.read += int64(n)
	if errors.Is(err, io.EOF) {
		// A whole document is never read past its end.
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
