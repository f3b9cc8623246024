// Package savedtext reads text files as editors save them: in UTF-8, or in UTF-16 with a byte order mark, with any
// mix of line endings and with trailing NULs. It never guesses an encoding. A [Document] writes edits back without
// disturbing any other byte.
package savedtext

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/packice/packice/core/fault"
)

// HowToSave is the fix for any text that cannot be decoded.
const HowToSave = "Open the file in the program that made it, and save it as UTF-8. In Notepad, use the Encoding " +
	"list in Save As. In Excel, choose the file type CSV UTF-8."

// Unicode decodes data as its byte order mark says, and drops the mark. Without a mark, the result is data itself.
func Unicode(data []byte) []byte {
	// No mark begins with an ASCII character. Returning early saves a copy of a hash list of 200 MB.
	if len(data) > 0 && data[0] < utf8.RuneSelf {
		return data
	}
	// UTF-8 with a mark needs no copy either, which matters for a sheet of 100 MB.
	if text, isUTF8 := bytes.CutPrefix(data, []byte("\ufeff")); isUTF8 {
		return text
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // What cannot be decoded becomes U+FFFD.
	return text
}

// Read returns a text file as valid UTF-8, without a byte order mark or trailing NULs. Each line of the result ends
// in "\n" or "\r\n". If the file is not valid text, the error names the first bad line and says how to save the file.
// The text is returned even then, with its bad bytes as they are.
func Read(data []byte) ([]byte, error) {
	text := WithoutBareCR(bytes.TrimRight(Unicode(data), "\x00"))
	return text, Check(text)
}

// Check returns an error if text, which is already decoded, holds a NUL or bytes that are not UTF-8.
func Check(text []byte) error {
	if isValid(text) {
		return nil
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !isValid(line) {
			break
		}
	}
	return fault.New(fault.ErrFormat, HowToSave, "line %d is not UTF-8 text", number)
}

// isValid refuses NULs as well, because UTF-16 without a byte order mark would otherwise pass for UTF-8.
func isValid(text []byte) bool { return utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 }

// IsText reports whether data is a text file rather than a binary one, for a reader that allows a few bad bytes.
// It judges by the start alone, and empty data is text.
func IsText(data []byte) bool {
	// Random bytes hold one control character in nine, and tables many more.
	// Text holds a few where an encrypted file's padding was left in its middle.
	const charactersPerControl, sampleSize = 20, 8 << 10
	characters, controls := 0, 0
	for _, r := range Parse(data[:min(len(data), sampleSize)]).Text() {
		characters++
		if r < ' ' && !strings.ContainsRune("\t\n\f", r) {
			controls++
		}
	}
	return controls*charactersPerControl <= characters
}
