// Package savedtext reads text as editors save it: UTF-8, UTF-16 or
// Windows-1252, with or without a byte order mark, with any mix of line endings
// and with trailing NULs. A file has one encoding throughout. A [Document]
// writes edits back without disturbing any of that.
package savedtext

import (
	"bytes"
	"encoding/binary"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Unicode is for new readers, which guess nothing: it follows a byte order mark, and leaves the rest as it is.
func Unicode(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // what cannot be decoded becomes U+FFFD
	return text
}

// UTF8 returns data as UTF-8, without a byte order mark or trailing NULs, and
// with its line endings as they are. If data is UTF-8, the result is part of it.
func UTF8(data []byte) []byte {
	c, markSize := detect(data)
	return c.decode(c.trim(data[markSize:]))
}

// Bytes is [UTF8] and then [WithoutBareCR].
func Bytes(data []byte) []byte { return WithoutBareCR(UTF8(data)) }

// WithoutBareCR has "\n" for each "\r" that ends a line by itself; "\r\n"
// stays. It never changes text, and copies it only if it must differ.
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

// Decode is [UTF8] as a string, with every line ending as "\n".
func Decode(data []byte) string {
	return strings.ReplaceAll(string(Bytes(data)), "\r\n", "\n")
}

// IsUTF16 reports whether data would be read as UTF-16.
func IsUTF16(data []byte) bool {
	c, _ := detect(data)
	return c.unitSize == 2
}

// IsText reports whether data looks like text, not a binary file. It judges by
// the start alone, and empty data is text.
func IsText(data []byte) bool {
	// Random bytes hold one control character in nine, and tables many
	// more. Text holds a few where padding was left in its middle.
	const charactersPerControl = 20
	c, markSize := detect(data[:min(len(data), sampleSize)])
	body := c.trim(data[markSize:])
	characters, controls := 0, 0
	for _, r := range string(c.decode(body[:min(len(body), sampleSize)])) {
		characters++
		if r < ' ' && !strings.ContainsRune("\t\n\f\r", r) {
			controls++
		}
	}
	return controls*charactersPerControl <= characters
}
