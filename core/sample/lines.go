package sample

import (
	"iter"
	"strings"
	"unicode"

	"github.com/packice/packice/core/internal/base/savedtext"
)

// line is a line that is neither blank nor a comment, trimmed.
type line struct {
	number   int
	text     string
	indented bool
}

func lines(contents string) iter.Seq[line] {
	return func(yield func(line) bool) {
		number := 0
		for raw := range strings.Lines(savedtext.Parse([]byte(contents)).Text()) {
			number++
			text := strings.TrimSpace(raw)
			if text == "" || text[0] == '#' || strings.HasPrefix(text, "//") {
				continue
			}
			if !yield(line{number, text, !strings.HasPrefix(raw, text)}) {
				return
			}
		}
	}
}

// firstWord splits off the first word, in lower case.
func firstWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		end = len(text)
	}
	return strings.ToLower(text[:end]), strings.TrimSpace(text[end:])
}

func hasExtension(name, extension string) bool {
	return len(name) >= len(extension) && strings.EqualFold(name[len(name)-len(extension):], extension)
}
