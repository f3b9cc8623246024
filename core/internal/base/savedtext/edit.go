package savedtext

import (
	"unicode/utf8"

	"github.com/packice/packice/core/fault"
)

// Edit returns the file with its whole text replaced, and every byte that the
// edit does not touch as it was: the byte order mark, each line's ending,
// trailing NULs, and the unchanged start and end of a changed line. A new line
// ends as its neighbour does. A character that the encoding cannot hold is an error.
func (d *Document) Edit(text string) ([]byte, error) {
	texts := splitLines(text)
	file := []byte(d.mark)
	ending := d.firstEnding()
	for i, origin := range origins(d.Lines(), texts) {
		var old line
		if origin != noOrigin {
			old = d.lines[origin]
		}
		var err error
		if file, err = d.appendLine(file, old, texts[i], i+1); err != nil {
			return nil, err
		}
		if i == len(texts)-1 {
			break
		}
		// A lone "\r" and the "\n" of an empty line after it would read as one ending.
		wouldFuse := i > 0 && ending == "\r" && texts[i] == "" && old.ending == "\n"
		if old.ending != "" && !wouldFuse {
			ending = old.ending
		}
		file = d.encoding.appendText(file, ending)
	}
	return append(file, d.tail...), nil
}

func (d *Document) firstEnding() string {
	if len(d.lines) == 1 {
		return "\n"
	}
	return d.lines[0].ending
}

// appendLine writes text, reusing the bytes of the line that it replaces.
func (d *Document) appendLine(file []byte, old line, text string, number int) ([]byte, error) {
	if text == old.text {
		return append(file, old.raw...), nil
	}
	prefix, suffix := sharedEnds(old.text, text)
	head := old.raw[:old.encoding.size(text[:prefix])]
	foot := old.raw[len(old.raw)-old.encoding.size(text[len(text)-suffix:]):]
	middle := text[prefix : len(text)-suffix]

	// A line is read in one encoding, so what stays of it decides for the rest.
	// A stray byte between two changes stays as well.
	encoding := d.encoding
	if !isASCII(head) || !isASCII(foot) || holdsStray(old, middle) {
		encoding = old.encoding
	}
	for _, r := range middle {
		if !encoding.holds(r) {
			return nil, fault.New(fault.ErrUsage, "Remove that character, or save the file as UTF-8 in a text editor first.",
				"line %d is saved as %s, which cannot hold %q", number, encoding, string(r))
		}
	}
	file = encoding.appendText(append(file, head...), middle)
	return append(file, foot...), nil
}

// holdsStray reports whether text has one of the characters that made old a
// line of Windows-1252.
func holdsStray(old line, text string) bool {
	if old.encoding != Windows1252 {
		return false
	}
	strays := map[rune]bool{}
	for _, r := range old.text {
		strays[r] = r >= utf8.RuneSelf
	}
	for _, r := range text {
		if strays[r] {
			return true
		}
	}
	return false
}

// sharedEnds returns how many bytes, in whole characters, two texts share at
// the start and then at the end.
func sharedEnds(a, b string) (prefix, suffix int) {
	limit := min(len(a), len(b))
	for prefix < limit && a[prefix] == b[prefix] {
		prefix++
	}
	for prefix < len(a) && !utf8.RuneStart(a[prefix]) {
		prefix--
	}
	for suffix < limit-prefix && a[len(a)-1-suffix] == b[len(b)-1-suffix] {
		suffix++
	}
	for suffix > 0 && !utf8.RuneStart(a[len(a)-suffix]) {
		suffix--
	}
	return prefix, suffix
}
