package savedtext

import (
	"slices"
	"strings"
)

// Document is a text file that remembers how it was saved. It never changes.
type Document struct {
	// encoding is the one for new text. In a file that is not UTF-16, each line
	// has its own, so that one stray byte spoils no more than its line.
	encoding   Encoding
	mark, tail string
	lines      []line
}

// Parse reads a file. Any bytes will do; see [IsText].
func Parse(data []byte) *Document {
	f := frameOf(data)
	d := &Document{encoding: f.encoding, mark: f.mark, tail: f.tail, lines: slices.Collect(f.lines)}
	provesUTF8 := func(l line) bool { return l.encoding == UTF8 && !isASCII(l.raw) }
	isWindows1252 := func(l line) bool { return l.encoding == Windows1252 }
	if f.mark == "" && slices.ContainsFunc(d.lines, isWindows1252) && !slices.ContainsFunc(d.lines, provesUTF8) {
		d.encoding = Windows1252
	}
	return d
}

// Lines returns the lines without their endings. If the file ends in a line
// ending, the last line is empty.
func (d *Document) Lines() []string {
	texts := make([]string, len(d.lines))
	for i, l := range d.lines {
		texts[i] = l.text
	}
	return texts
}

// Text returns the lines joined by "\n", which is what [Decode] gives.
func (d *Document) Text() string { return strings.Join(d.Lines(), "\n") }

// Encoding returns a label for people, such as "UTF-16 LE with BOM".
func (d *Document) Encoding() string {
	if d.mark != "" {
		return string(d.encoding) + " with BOM"
	}
	return string(d.encoding)
}

// Change is a run of lines that an edit replaces. Neither list is nil.
type Change struct {
	// Line is where the run starts in the new text, from 1.
	Line int      `json:"line"`
	Old  []string `json:"old"`
	New  []string `json:"new"`
}

// Changes returns the lines that [Document.Edit] would rewrite for the same
// text. It never returns nil.
func (d *Document) Changes(text string) []Change {
	before, after := d.Lines(), splitLines(text)
	changes := []Change{}
	for _, h := range diff(before, after) {
		changes = append(changes, Change{
			Line: h.newStart + 1,
			Old:  slices.Clip(before[h.oldStart:h.oldEnd]),
			New:  slices.Clip(after[h.newStart:h.newEnd]),
		})
	}
	return changes
}

// splitLines also copes with text pasted in with other line endings, or with
// bytes that are not UTF-8.
func splitLines(text string) []string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.Split(strings.ReplaceAll(text, "\r", "\n"), "\n")
}
