package savedtext

import (
	"bytes"
	"encoding/binary"
)

// WithoutBareCR returns text with "\n" in place of each "\r" that ends a line by itself. "\r\n" stays.
// It never changes text, and copies it only if the result must differ.
func WithoutBareCR(text []byte) []byte {
	at := nextBareCR(text, 0)
	if at == len(text) {
		return text
	}
	text = bytes.Clone(text)
	for at < len(text) {
		text[at] = '\n'
		at = nextBareCR(text, at)
	}
	return text
}

// nextBareCR returns where the next "\r" with no "\n" after it is, or len(text).
// It reads eight bytes at a time, which bytes.IndexByte does not in WebAssembly.
func nextBareCR(text []byte, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for at < len(text) {
		for rest := text[at:]; len(rest) >= 8; rest = rest[8:] {
			word := binary.LittleEndian.Uint64(rest) ^ ones*'\r'
			if (word-ones)&^word&highs != 0 {
				break
			}
			at += 8
		}
		for end := min(at+8, len(text)); at < end; at++ {
			if text[at] == '\r' && (at+1 == len(text) || text[at+1] != '\n') {
				return at
			}
		}
	}
	return at
}
