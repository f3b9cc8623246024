package savedtext

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A charset is an encoding that editors save.
type charset struct {
	encoding.Encoding
	name     string
	unitSize int
}

var (
	plainUTF8   = &charset{encoding.Nop, "UTF-8", 1}
	utf16LE     = &charset{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "UTF-16 LE", 2}
	utf16BE     = &charset{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "UTF-16 BE", 2}
	windows1252 = &charset{charmap.Windows1252, "Windows-1252", 1}
)

// sampleSize is how much of a file is searched for NULs and control characters.
const sampleSize = 8 << 10

// detect picks the encoding of a whole file, and says how long its byte order mark is.
func detect(data []byte) (c *charset, markSize int) {
	// Without a mark, UTF-16 shows by the NUL in each Latin character.
	sample := bytes.TrimRight(data[:min(len(data), sampleSize)], "\x00")
	var nuls [2]int
	for i, b := range sample {
		if b == 0 {
			nuls[i%2]++
		}
	}
	enough := max(len(sample)/4, 1)
	switch {
	case bytes.HasPrefix(data, []byte("\xFF\xFE")):
		return utf16LE, 2
	case bytes.HasPrefix(data, []byte("\xFE\xFF")):
		return utf16BE, 2
	case bytes.HasPrefix(data, []byte("\xEF\xBB\xBF")):
		markSize = 3
	case nuls[1]-nuls[0] >= enough:
		return utf16LE, 0
	case nuls[0]-nuls[1] >= enough:
		return utf16BE, 0
	}
	if utf8.Valid(data) {
		return plainUTF8, markSize
	}
	return windows1252, markSize
}

// trim drops trailing NULs, and the odd last byte of UTF-16.
func (c *charset) trim(raw []byte) []byte {
	raw = raw[:len(raw)-len(raw)%c.unitSize]
	end := len(bytes.TrimRight(raw, "\x00"))
	return raw[:end+end%c.unitSize]
}

// decode returns raw as UTF-8, which may be raw itself. What is not a character becomes U+FFFD.
func (c *charset) decode(raw []byte) []byte {
	if c == plainUTF8 {
		return raw
	}
	// With room to spare, a long text is not copied again as it grows.
	units := len(raw) / c.unitSize
	text, _, _ := transform.Append(c.NewDecoder(), make([]byte, 0, units+units/16), raw) // These decoders never fail.
	return text
}

// cut parts raw after the bytes that decode to text, which must be how it begins.
// Encoding text again would not tell, as U+FFFD may stand for one unit or for two.
func (c *charset) cut(raw []byte, text string) (stored, rest []byte) {
	_, size, _ := c.NewDecoder().Transform(make([]byte, len(text)), raw, true) // It stops when the room runs out.
	return raw[:size], raw[size:]
}
