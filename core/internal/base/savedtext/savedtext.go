// Package savedtext reads text as editors save it: UTF-8, UTF-16 or
// Windows-1252, with or without a byte order mark, with any mix of line endings
// and with trailing NULs. A [Document] writes edits back without disturbing any of that.
package savedtext

import "strings"

// Decode returns data as UTF-8, without a byte order mark or trailing NULs, and
// with every line ending as "\n".
func Decode(data []byte) string {
	f := frameOf(data)
	var text strings.Builder
	text.Grow(len(f.body))
	for l := range f.lines {
		text.WriteString(l.text)
		if l.ending != "" {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// IsText reports whether data looks like text, not a binary file. It judges by
// the start alone, and empty data is text.
func IsText(data []byte) bool {
	const (
		sampleSize = 8 << 10
		// Random bytes hold one control character in nine, and tables many
		// more. Text holds a few where padding was left in its middle.
		charactersPerControl = 20
	)
	f := frameOf(data)
	characters, controls := 0, 0
	sample, _ := f.encoding.decode(f.body[:min(len(f.body), sampleSize)])
	for _, r := range sample {
		characters++
		if r < ' ' && !strings.ContainsRune("\t\n\f\r", r) {
			controls++
		}
	}
	return controls*charactersPerControl <= characters
}
