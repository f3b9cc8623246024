package savedtext

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A charset is an encoding that a [Document] can be saved back in.
type charset struct {
	encoding.Encoding
	name     string
	mark     string
	unitSize int
}

// charsets are those that [Unicode] reads. The last has no mark, so it is what any other file is.
var charsets = []*charset{
	{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "UTF-16 LE with BOM", "\xFF\xFE", 2},
	{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "UTF-16 BE with BOM", "\xFE\xFF", 2},
	{unicode.UTF8, "UTF-8 with BOM", "\xEF\xBB\xBF", 1},
	{unicode.UTF8, "UTF-8", "", 1},
}

// charsetOf returns the charset that a file's byte order mark names.
func charsetOf(data []byte) (c *charset) {
	for _, c = range charsets {
		if bytes.HasPrefix(data, []byte(c.mark)) {
			break
		}
	}
	return c
}

// IsUTF16 reports whether data begins with a byte order mark of UTF-16.
func IsUTF16(data []byte) bool { return charsetOf(data).unitSize == 2 }

// trim drops trailing NULs, and the odd last byte of UTF-16.
func (c *charset) trim(raw []byte) []byte {
	raw = raw[:len(raw)-len(raw)%c.unitSize]
	end := len(bytes.TrimRight(raw, "\x00"))
	return raw[:end+end%c.unitSize]
}

// decode returns raw as UTF-8. Bytes that are not a character become U+FFFD.
func (c *charset) decode(raw []byte) string {
	text, _ := c.NewDecoder().Bytes(raw) // These decoders never fail.
	return string(text)
}

// appendEncoded appends text, which must be valid UTF-8, in this charset.
func (c *charset) appendEncoded(raw []byte, text string) []byte {
	raw, _, _ = transform.Append(c.NewEncoder(), raw, []byte(text)) // Each charset holds every character.
	return raw
}

// cut splits raw after the bytes that decode to text, which must be how raw begins.
// Encoding the text again would not give their length, because U+FFFD may stand for any few bytes.
func (c *charset) cut(raw []byte, text string) (stored, rest []byte) {
	_, size, _ := c.NewDecoder().Transform(make([]byte, len(text)), raw, true) // It stops when the room runs out.
	return raw[:size], raw[size:]
}
