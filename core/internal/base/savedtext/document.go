package savedtext

import (
	"slices"
	"strings"

	"github.com/packice/packice/core/internal/base/textdiff"
)

// Document is a text file that remembers how it was saved. It never changes.
type Document struct {
	charset *charset
	lines   []line // At least one.
	tail    []byte // Trailing NULs, and the odd last byte of UTF-16.
}

// line is one line, both as stored and as read.
type line struct {
	raw    []byte
	text   string
	ending string // "\n", "\r\n", "\r", or "" on the last line.
}

// Parse reads a file. Any bytes will do: those that are not valid text are shown as U+FFFD, and kept. See [IsText].
func Parse(data []byte) *Document {
	c := charsetOf(data)
	data = slices.Clone(data[len(c.mark):])
	raw := c.trim(data)
	d := &Document{charset: c, tail: data[len(raw):]}
	text := c.decode(raw)
	for {
		end := strings.IndexAny(text, "\r\n")
		if end < 0 {
			d.lines = append(d.lines, line{raw: raw, text: text})
			return d
		}
		l := line{text: text[:end], ending: text[end : end+1]}
		if strings.HasPrefix(text[end:], "\r\n") {
			l.ending = "\r\n"
		}
		l.raw, raw = c.cut(raw, l.text)
		d.lines = append(d.lines, l)
		raw = raw[len(l.ending)*c.unitSize:]
		text = text[end+len(l.ending):]
	}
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

// Text returns the lines joined by "\n".
func (d *Document) Text() string { return strings.Join(d.Lines(), "\n") }

// Encoding returns a label for people, such as "UTF-16 LE with BOM".
func (d *Document) Encoding() string { return d.charset.name }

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
	for _, h := range textdiff.Lines(before, after) {
		changes = append(changes, Change{
			Line: h.NewStart + 1,
			Old:  slices.Clip(before[h.OldStart:h.OldEnd]),
			New:  slices.Clip(after[h.NewStart:h.NewEnd]),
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
