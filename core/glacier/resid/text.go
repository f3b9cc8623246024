package resid

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	byteOrderMark = '\uFEFF'
	quotes        = `"'“”‘’`
)

// Clean removes what typing and pasting put round a path: spaces, a byte order
// mark, and pairs of straight or curly quotes.
func Clean(typed string) string {
	for {
		typed = strings.TrimFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || r == byteOrderMark })
		first, firstSize := utf8.DecodeRuneInString(typed)
		last, lastSize := utf8.DecodeLastRuneInString(typed[firstSize:])
		if !strings.ContainsRune(quotes, first) || !strings.ContainsRune(quotes, last) {
			return typed
		}
		typed = typed[firstSize : len(typed)-lastSize]
	}
}

// Lower changes A to Z to lower case and, like the engine, nothing else.
func Lower(text string) string {
	var lower []byte
	for i := range len(text) {
		if c := text[i]; 'A' <= c && c <= 'Z' {
			if lower == nil {
				lower = []byte(text)
			}
			lower[i] = c + 'a' - 'A'
		}
	}
	if lower == nil {
		return text
	}
	return string(lower)
}
