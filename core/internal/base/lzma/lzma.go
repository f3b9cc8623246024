// Package lzma decodes LZMA and LZMA2, as they are stored in a 7z archive. It is written from the format's
// specification. It exists because the decoder that the 7z library comes with is several times slower than 7-Zip.
package lzma

import (
	"encoding/binary"
	"errors"
	"io"
)

// ErrDamaged is the error for data that no encoder writes. Data that ends early gives [io.ErrUnexpectedEOF].
var ErrDamaged = errors.New("the LZMA data is damaged")

// mostAtOnce is how much is decoded before it is handed over, so that it is still in the processor's cache.
const mostAtOnce = 256 << 10

// reader hands over what either format puts in the decoder's window.
type reader struct {
	decoder
	source io.Reader
	input  [inputSize]byte
	// inputEnd is how much of input has been filled.
	inputEnd uint32
	// fill adds bytes to the window, up to a limit. It may add none.
	fill func(limit int) error
	// handed is how much of the window Read has returned, and left is how much of the stream has yet to be decoded.
	handed int
	left   uint64
	err    error
}

func newReader(source io.Reader, dictionary, size uint64) *reader {
	const smallestWindow = 4 << 10
	// No match reaches back further than the stream is long, whatever dictionary it was packed with.
	length := max(min(dictionary, size), smallestWindow)
	window := make([]byte, (length+positions-1)/positions*positions)
	return &reader{decoder: decoder{window: window}, source: source, left: size}
}

func (r *reader) Read(p []byte) (int, error) {
	for r.handed == r.end && r.err == nil {
		r.err = r.decodeMore()
	}
	if r.err != nil {
		return 0, r.err
	}
	n := copy(p, r.window[r.handed:r.end])
	r.handed += n
	return n, nil
}

func (r *reader) decodeMore() error {
	if r.left == 0 {
		return io.EOF
	}
	if r.end == len(r.window) {
		r.end, r.handed, r.wrapped = 0, 0, true
	}
	err := r.fill(min(r.end+int(min(r.left, mostAtOnce)), len(r.window)))
	r.left -= uint64(r.end - r.handed)
	return err
}

// NewReader decodes size bytes of LZMA. header is the five bytes that a 7z keeps as the coder's properties.
// It allocates the smaller of size and the dictionary that header states.
func NewReader(source io.Reader, header []byte, size uint64) (io.Reader, error) {
	if len(header) != 5 {
		return nil, ErrDamaged
	}
	p, valid := parseProperties(header[0])
	if !valid {
		return nil, ErrDamaged
	}
	s := &stream{reader: newReader(source, uint64(binary.LittleEndian.Uint32(header[1:])), size)}
	s.reset(p)
	s.fill = s.decodeStream
	return s, nil
}

// stream is plain LZMA, which is one run of symbols.
type stream struct {
	*reader
	started, sourceEnded bool
}

// longestSymbol is more than the bytes of input that any one symbol takes.
const longestSymbol = 32

func (s *stream) decodeStream(limit int) error {
	if !s.sourceEnded && s.coder.at+longestSymbol > s.inputEnd {
		if err := s.readInput(); err != nil {
			return err
		}
	}
	if !s.started {
		s.coder, s.started = startRange(&s.input)
		if !s.started {
			return ErrDamaged
		}
	}
	inputLimit := s.inputEnd
	if !s.sourceEnded {
		inputLimit -= longestSymbol
	}
	if err := s.decode(limit, inputLimit); err != nil {
		return err
	}
	if s.coder.at > s.inputEnd {
		return io.ErrUnexpectedEOF
	}
	return nil
}

// readInput moves the input that is left to the front, and fills the rest.
func (s *stream) readInput() error {
	kept := copy(s.input[:], s.input[s.coder.at:s.inputEnd])
	n, err := io.ReadFull(s.source, s.input[kept:])
	s.coder.at, s.inputEnd = 0, uint32(kept+n)
	s.sourceEnded = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	if s.sourceEnded {
		return nil
	}
	return err
}
