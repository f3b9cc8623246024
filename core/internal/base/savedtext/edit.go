package savedtext

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"github.com/packice/packice/core/fault"
)

// Edit returns the file with its whole text replaced, and every byte that the
// edit does not touch as it was: the byte order mark, each line's ending,
// trailing NULs, and the unchanged start and end of a changed line. A new line
// ends as its neighbour does. A character that the encoding cannot hold is an error.
func (d *Document) Edit(text string) ([]byte, error) {
	texts := splitLines(text)
	file := slices.Clone(d.mark)
	ending := cmp.Or(d.lines[0].ending, "\n")
	for i, old := range d.replacedBy(texts) {
		head, middle, foot := d.keptEnds(old, texts[i])
		stored, size, err := transform.String(d.charset.NewEncoder(), middle)
		if err != nil {
			r, _ := utf8.DecodeRuneInString(middle[size:])
			return nil, fault.New(fault.ErrUsage, "Remove that character, or save the file as UTF-8 in a text editor first.",
				"line %d is saved as %s, which cannot hold %q", i+1, d.charset.name, string(r))
		}
		file = append(file, head...)
		file = append(file, stored...)
		file = append(file, foot...)
		if i == len(texts)-1 {
			break
		}
		// A lone "\r" and the "\n" of an empty line after it would read as one ending.
		wouldFuse := i > 0 && ending == "\r" && texts[i] == "" && old.ending == "\n"
		if old.ending != "" && !wouldFuse {
			ending = old.ending
		}
		file, _, _ = transform.Append(d.charset.NewEncoder(), file, []byte(ending)) // Every encoding holds these.
	}
	return append(file, d.tail...), nil
}

// replacedBy returns the line that each of texts takes the place of. It is the zero line for a new one.
func (d *Document) replacedBy(texts []string) []line {
	var lines []line
	next := 0
	for _, h := range diff(d.Lines(), texts) {
		if h.oldEnd-h.oldStart == h.newEnd-h.newStart {
			continue // Changed in place.
		}
		lines = append(lines, d.lines[next:h.oldStart]...)
		from := 0
		for _, text := range texts[h.newStart:h.newEnd] {
			var old line
			old, from = mostAlike(d.lines[h.oldStart:h.oldEnd], from, text)
			lines = append(lines, old)
		}
		next = h.oldEnd
	}
	return append(lines, d.lines[next:]...)
}

// mostAlike returns the line whose ends have most in common with text, if any, and
// where to look next. It goes round from the given index, so equals are taken in turn.
func mostAlike(lines []line, from int, text string) (best line, next int) {
	const reach = 100 // It bounds the time that a large edit takes.
	next = from
	most := 0
	for i := from; i < from+min(len(lines), reach); i++ {
		l := lines[i%len(lines)]
		if prefix, suffix := sharedEnds(l.text, text); prefix+suffix > most {
			most = prefix + suffix
			best = l
			next = i + 1
		}
	}
	return best, next
}

// keptEnds parts text into the start and end that old already stores, and the middle, which is yet to be encoded.
func (d *Document) keptEnds(old line, text string) (head []byte, middle string, foot []byte) {
	prefix, suffix := sharedEnds(old.text, text)
	head, _ = d.charset.cut(old.raw, old.text[:prefix])
	_, foot = d.charset.cut(old.raw, old.text[:len(old.text)-suffix])
	return head, text[prefix : len(text)-suffix], foot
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
