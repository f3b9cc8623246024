package packagedef

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/packice/packice/core/glacier/resid"
)

// The words of a partition line.
const (
	chunkWord     = "chunk"
	dlcWord       = "dlc"
	partitionWord = "partition"
	languageWord  = "langdlc"
	levelKey      = "patchlevel"
	noParent      = "none"
)

// isBlank includes the byte order marks and NULs that joining files leaves inside them.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == 0 || r == '\uFEFF' }

func trimBlanks(text string) string { return strings.TrimFunc(text, isBlank) }

// cutComment accepts every dialect's marker in all of them.
func cutComment(text string) (comment string, ok bool) {
	for _, marker := range []string{"//", ";;", "##"} {
		if comment, ok := strings.CutPrefix(text, marker); ok {
			return comment, true
		}
	}
	return "", false
}

// field is a run of characters between blanks, and its place in the line.
type field struct {
	text  string
	start int
}

func (f field) end() int { return f.start + len(f.text) }

// directive is a line that starts with "@" or "#".
type directive struct {
	sign      byte
	word      string // In lower case.
	arguments []field
	end       int // Where its last field ends, before any comment.
}

func parseDirective(line string) (directive, bool) {
	first := nextField(line, 0)
	if _, comment := cutComment(first.text); comment || first.text == "" ||
		first.text[0] != '@' && first.text[0] != '#' {
		return directive{}, false
	}
	d := directive{sign: first.text[0], word: resid.Lower(first.text[1:]), end: first.end()}
	for {
		f := nextField(line, d.end)
		if _, comment := cutComment(f.text); comment || f.text == "" {
			return d, true
		}
		d.arguments = append(d.arguments, f)
		d.end = f.end()
	}
}

func nextField(line string, from int) field {
	text := strings.TrimLeftFunc(line[from:], isBlank)
	start := len(line) - len(text)
	if end := strings.IndexFunc(text, isBlank); end >= 0 {
		text = text[:end]
	}
	return field{text, start}
}

// dialect returns the dialect in which d declares a partition, if any.
func (d directive) dialect() Dialect {
	older := d.word == chunkWord || d.word == dlcWord
	switch {
	case older && d.sign == '#':
		return Hitman2016
	case older:
		return Hitman2
	case d.word == partitionWord && d.sign == '@':
		return Hitman3
	}
	return ""
}

// value returns what follows the first "key=".
func (d directive) value(key string) (field, bool) {
	for _, argument := range d.arguments {
		if name, value, ok := strings.Cut(argument.text, "="); ok && resid.Lower(name) == key {
			return field{value, argument.end() - len(value)}, true
		}
	}
	return field{}, false
}

func (d directive) text(key string) string {
	value, _ := d.value(key)
	return value.text
}

func (d directive) patchLevel() (int, bool) {
	level, err := strconv.ParseUint(d.text(levelKey), 10, 31)
	if err != nil {
		return 0, false
	}
	return int(level), true
}

// heading is a comment that names a partition in the older dialects.
type heading struct{ word, name string }

// parseHeading reads " --- DLC 03 Copperhead" and " --- DLC01 Octopus".
func parseHeading(comment string) (heading, bool) {
	rest, ruled := strings.CutPrefix(trimBlanks(comment), "---")
	if !ruled {
		return heading{}, false
	}
	rest = trimBlanks(strings.TrimLeft(rest, "-"))
	for _, word := range []string{chunkWord, dlcWord} {
		if strings.HasPrefix(resid.Lower(rest), word) {
			numbered := trimBlanks(rest[len(word):])
			name := strings.TrimLeft(numbered, "0123456789")
			return heading{word, trimBlanks(name)}, name != numbered
		}
	}
	return heading{}, false
}
