package savedtext

import (
	"bytes"
	"unicode/utf8"

	"github.com/packice/packice/core/fault"
)

// HowToSave is the fix for any text that cannot be decoded.
const HowToSave = "Open the file in the program that made it, and save it as UTF-8. " +
	"In Notepad that is the Encoding list of Save As, and in Excel the file type CSV UTF-8."

// Read returns a text file as valid UTF-8, without a byte order mark or trailing NULs. Each line of the result ends
// in "\n" or "\r\n". If the file is not valid text, the error names the first bad line and says how to save the file.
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
