package savedtext

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/packice/packice/core/internal/base/textdiff"
)

// invalidMark is how bytes that are not valid text appear in a document's text.
const invalidMark = string(utf8.RuneError)

// Edit returns the file with its whole text replaced. Every byte that the edit does not touch stays as it was:
// the byte order mark, each line's ending, trailing NULs, and bytes that are not valid text.
// A new line ends as its neighbour does.
func (d *Document) Edit(text string) []byte {
	texts := splitLines(text)
	file := []byte(d.charset.mark)
	ending := cmp.Or(d.lines[0].ending, "\n")
	withInvalid := d.linesWithInvalidBytes()
	for i, old := range d.replacedBy(texts) {
		if moved, found := withInvalid[texts[i]]; found && old.text != texts[i] {
			file = append(file, moved.raw...)
		} else {
			file = d.appendLine(file, texts[i], old)
		}
		if i == len(texts)-1 {
			break
		}
		// A lone "\r" and the "\n" of an empty line after it would read as one ending.
		wouldFuse := i > 0 && ending == "\r" && texts[i] == "" && old.ending == "\n"
		if old.ending != "" && !wouldFuse {
			ending = old.ending
		}
		file = d.charset.appendEncoded(file, ending)
	}
	return append(file, d.tail...)
}

// linesWithInvalidBytes indexes by text the lines that hold invalid bytes, so that a line keeps them when it is moved.
func (d *Document) linesWithInvalidBytes() map[string]line {
	lines := map[string]line{}
	for _, l := range d.lines {
		if strings.Contains(l.text, invalidMark) {
			lines[l.text] = l
		}
	}
	return lines
}

// appendLine appends text in the place of the line old. The start and the end that the two share are copied from old.
// Between them, each U+FFFD gets back the bytes that the next one in old stood for.
func (d *Document) appendLine(file []byte, text string, old line) []byte {
	prefix, suffix := textdiff.SharedEnds(old.text, text)
	head, raw := d.charset.cut(old.raw, old.text[:prefix])
	file = append(file, head...)
	middle, oldMiddle := text[prefix:len(text)-suffix], old.text[prefix:len(old.text)-suffix]
	for strings.Contains(middle, invalidMark) && strings.Contains(oldMiddle, invalidMark) {
		var typed, dropped string
		var invalid []byte
		typed, middle, _ = strings.Cut(middle, invalidMark)
		dropped, oldMiddle, _ = strings.Cut(oldMiddle, invalidMark)
		_, raw = d.charset.cut(raw, dropped)
		invalid, raw = d.charset.cut(raw, invalidMark)
		file = append(d.charset.appendEncoded(file, typed), invalid...)
	}
	_, foot := d.charset.cut(raw, oldMiddle)
	return append(d.charset.appendEncoded(file, middle), foot...)
}

// replacedBy returns the line that each of texts takes the place of. It is the zero line for a new one.
func (d *Document) replacedBy(texts []string) []line {
	var lines []line
	next := 0
	for _, h := range textdiff.Lines(d.Lines(), texts) {
		if h.OldEnd-h.OldStart == h.NewEnd-h.NewStart {
			continue // Changed in place.
		}
		lines = append(lines, d.lines[next:h.OldStart]...)
		from := 0
		for _, text := range texts[h.NewStart:h.NewEnd] {
			var old line
			old, from = mostAlike(d.lines[h.OldStart:h.OldEnd], from, text)
			lines = append(lines, old)
		}
		next = h.OldEnd
	}
	return append(lines, d.lines[next:]...)
}

// mostAlike returns the line whose start and end have most in common with text, if any, and the index to start from
// next time. It starts at from and wraps around, so lines that are equally alike are matched in order.
func mostAlike(lines []line, from int, text string) (best line, next int) {
	const reach = 100 // It bounds the time that a large edit takes.
	next = from
	most := 0
	for i := from; i < from+min(len(lines), reach); i++ {
		l := lines[i%len(lines)]
		if prefix, suffix := textdiff.SharedEnds(l.text, text); prefix+suffix > most {
			most = prefix + suffix
			best = l
			next = i + 1
		}
	}
	return best, next
}
