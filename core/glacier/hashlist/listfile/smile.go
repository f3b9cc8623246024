package listfile

import (
	"bufio"
	"errors"
	"io"
)

const (
	startArray, endArray   = 0xF8, 0xF9
	startObject, endObject = 0xFA, 0xFB
	endOfText              = 0xFC

	maxNesting = 32
	// A table of shared strings starts again when it is this full.
	maxShared = 1024
)

// smile reads Smile, a binary form of JSON. It does not support big numbers or binary values, which no hash list has.
// After a failure every read returns zero, and err says why.
type smile struct {
	r   *bufio.Reader
	err error
	// key is the one that nextKey found.
	key string

	sharesValues bool
	keys, values []string
	scratch      []byte
}

func newSmile(r io.Reader) (*smile, bool) {
	const sharedValuesFlag = 2
	s := &smile{r: bufio.NewReaderSize(r, headSize)}
	if string(s.text(3)) != ":)\n" {
		return nil, false
	}
	s.sharesValues = s.byte()&sharedValuesFlag != 0
	return s, true
}

func (s *smile) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *smile) byte() byte {
	if s.err != nil {
		return 0
	}
	var c byte
	c, s.err = s.r.ReadByte()
	return c
}

// text reads n bytes. The result, like that of longText, is valid only until the next read.
func (s *smile) text(n byte) []byte {
	text, err := s.r.Peek(int(n))
	s.fail(err)
	_, _ = s.r.Discard(len(text)) // they are in the buffer
	return text
}

func (s *smile) longText() []byte {
	s.scratch = s.scratch[:0]
	for {
		part, err := s.r.ReadSlice(endOfText)
		s.scratch = append(s.scratch, part...)
		if err == nil {
			return s.scratch[:len(s.scratch)-1]
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			s.fail(err)
			return nil
		}
	}
}

func (s *smile) shared(table []string, i int) string {
	if i >= len(table) {
		s.fail(errDamaged)
		return ""
	}
	return table[i]
}

func share(table []string, text string) []string {
	return append(table[:len(table)%maxShared], text)
}

// nextKey reads an object's next key, and reports false at its end.
func (s *smile) nextKey() bool {
	switch token := s.byte(); {
	case token == endObject:
		return false
	case token == 0x20:
		s.key = ""
	case token&0xFC == 0x30:
		s.key = s.shared(s.keys, int(token&3)<<8|int(s.byte()))
	case token&0xC0 == 0x40:
		s.key = s.shared(s.keys, int(token&0x3F))
	case token == 0x34:
		s.newKey(s.longText())
	case token&0xC0 == 0x80:
		s.newKey(s.text(token&0x3F + 1))
	case token >= 0xC0 && token < startArray:
		s.newKey(s.text(token&0x3F + 2))
	default:
		s.fail(errDamaged)
	}
	return s.err == nil
}

func (s *smile) newKey(text []byte) {
	// Cut long keys short. None of the keys that matter is long, and the table of shared keys could otherwise use a
	// great deal of memory.
	s.key = string(text[:min(len(text), 64)])
	s.keys = share(s.keys, s.key)
}

// value reads one value, and returns it if it is a string.
func (s *smile) value(depth int) []byte { return s.valueOf(s.byte(), depth) }

func (s *smile) valueOf(token byte, depth int) []byte {
	switch {
	case token == 0 || depth > maxNesting:
		s.fail(errDamaged)
	case token < 0x20:
		return []byte(s.shared(s.values, int(token-1)))
	case token&0xFC == 0xEC:
		return []byte(s.shared(s.values, int(token&3)<<8|int(s.byte())))
	case token&0xC0 == 0x40:
		return s.shortValue(token&0x3F + 1)
	case token&0xC0 == 0x80:
		return s.shortValue(token&0x3F + 2)
	case token == 0xE0, token == 0xE4:
		return s.longText()
	case token < 0x24, token&0xE0 == 0xC0: // "", null, booleans and small integers
	case token == 0x24, token == 0x25: // integers, whose last byte has its top bit set
		for s.byte() < 0x80 && s.err == nil {
			continue
		}
	case token == 0x28: // float32
		s.text(5)
	case token == 0x29: // float64
		s.text(10)
	case token == startObject:
		s.skipMembers(depth + 1)
	case token == startArray:
		for token = s.byte(); token != endArray && s.err == nil; token = s.byte() {
			s.valueOf(token, depth+1)
		}
	default:
		s.fail(errDamaged)
	}
	return nil
}

func (s *smile) shortValue(n byte) []byte {
	text := s.text(n)
	if s.sharesValues && n <= 64 {
		s.values = share(s.values, string(text))
	}
	return text
}

func (s *smile) skipMembers(depth int) {
	for s.nextKey() {
		s.value(depth)
	}
}
