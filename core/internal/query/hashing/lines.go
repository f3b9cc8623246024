package hashing

import (
	"bytes"
	"context"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/game/idnames"
)

// Options say how lines are hashed. The zero value hashes each as it was typed.
type Options struct {
	Scheme *rrid.Scheme
	// ForGames makes a path with no platform tag give two lines, for First Light and for Hitman on PC. It is for use
	// with no Scheme.
	ForGames bool
	// If Names is set, a line that begins with an RRID is looked up instead of hashed, and comments and headings are
	// skipped.
	Names *idnames.Names
	// If KeyName is set, a bare word is hashed to a CRC-32, and a CRC-32 is looked up. It returns a key's name, or "".
	KeyName func(key uint32) string
	// Progress counts bytes, and may be nil.
	Progress func(done, total int64)
}

// Line is one line that is not blank. Its bytes are valid until the next is given.
type Line struct {
	// Number counts from 0, blank lines included.
	Number int
	Typed  []byte
	ID     rrid.ID
	// Text is what was hashed, in any letter case, or what an RRID was found to be.
	Text []byte
	// Lookup is set for a typed RRID: [FoundPath], [FoundHint] or [NotFound].
	Lookup string
	// Scheme is set where [Options.ForGames] has chosen one.
	Scheme *rrid.Scheme
	// Key is set, and ID is not, for the name or the CRC-32 of a property or a string. Text is then the name.
	Key *Key

	// givenType is the type that stood beside a typed RRID, or 0.
	givenType rpkg.Type
}

// HasPath reports whether Text hashes to ID.
func (l Line) HasPath() bool { return l.Lookup == "" || l.Lookup == FoundPath }

// PathOrHint is Text as two texts, of which at least one is empty. The path is in lower case.
func (l Line) PathOrHint() (path, hint string) {
	if l.HasPath() {
		return resid.Lower(string(l.Text)), ""
	}
	return "", string(l.Text)
}

// Explain is what [Hash] gives for the line's path. For an RRID with no known path it has only the input and the ID.
func (l Line) Explain() Hashed {
	if !l.HasPath() {
		return Hashed{Input: string(l.Typed), ID: l.ID, Steps: []resid.Step{}}
	}
	return explain(string(l.Typed), string(l.Text), l.ID)
}

const batchSize = 1024

// Lines hashes a text file's lines, and gives each in order.
func Lines(ctx context.Context, data []byte, options Options, each func(Line)) error {
	text, err := savedtext.Read(data)
	if err != nil {
		return err
	}
	b := batch{Options: options, text: text, ids: make([]rrid.ID, batchSize)}
	room := make([]bulk.Span, batchSize)
	for at, number := 0, 0; at < len(b.text); {
		if err := ctx.Err(); err != nil {
			return err
		}
		spans, next := b.hasher.Lines(b.text, at, room)
		b.hash(spans, number)
		for _, line := range b.lines {
			options.emit(line, each)
		}
		at = next
		number += len(spans)
		if options.Progress != nil {
			options.Progress(int64(at), int64(len(b.text)))
		}
	}
	return nil
}

// emit hands on a line once for each value that it has.
func (o Options) emit(line Line, each func(Line)) {
	if keys := o.keyLines(line); keys != nil {
		for _, key := range keys {
			each(key)
		}
	} else if o.ForGames {
		emitForGames(line, each)
	} else {
		each(line)
	}
}

// OneLine is [Lines] for a text that is known to be a single line, such as an argument.
func OneLine(number int, typed string, options Options, each func(Line)) {
	hashed := Hash(typed, options.Scheme)
	line := Line{Number: number, Typed: []byte(typed), ID: hashed.ID, Text: []byte(hashed.Hashed)}
	if options.Names != nil {
		options.lookUp(&line)
	}
	options.emit(line, each)
}

// batch holds the buffers that are reused for each batchSize lines.
type batch struct {
	Options
	text      []byte
	hasher    bulk.Hasher
	lines     []Line
	paths     []bulk.Span
	rewritten []byte
	ids       []rrid.ID
}

func (b *batch) hash(spans []bulk.Span, firstNumber int) {
	b.lines = b.lines[:0]
	b.paths = b.paths[:0]
	for i, span := range spans {
		if span.Length > 0 && span.In(b.text)[span.Length-1] == '\r' {
			span.Length--
		}
		if path := trimmedSpan(b.text, span); path.Length > 0 && !b.isRemark(span.In(b.text)) {
			b.lines = append(b.lines, Line{Number: firstNumber + i, Typed: span.In(b.text)})
			b.paths = append(b.paths, path)
		}
	}
	source := b.text
	var top rrid.ID
	if b.Scheme != nil {
		source = b.rewrite()
		top = rrid.ID(b.Scheme.Top()) << 56
	}
	b.hasher.Hash(source, b.paths, b.ids)
	for i, path := range b.paths {
		line := &b.lines[i]
		line.ID = top | b.ids[i]
		line.Text = path.In(source)
		if b.Names != nil && line.Typed[0] != '[' {
			b.lookUp(line)
		}
	}
}

// rewrite copies the paths into a new text with the scheme's platform tag, and points b.paths at that.
func (b *batch) rewrite() []byte {
	b.rewritten = b.rewritten[:0]
	for i, path := range b.paths {
		start := len(b.rewritten)
		b.rewritten = append(b.rewritten, b.Scheme.Text(string(path.In(b.text)))...)
		b.paths[i] = bulk.Span{Start: uint32(start), Length: uint32(len(b.rewritten) - start)}
	}
	return b.rewritten
}

func (b *batch) isRemark(line []byte) bool {
	return b.Names != nil && line[0] != '[' && IsRemark(string(line))
}

// trimmedSpan is the part of a line that [resid.Clean] keeps. Most lines need no cleaning, which their ends show.
func trimmedSpan(text []byte, line bulk.Span) bulk.Span {
	typed := line.In(text)
	if len(typed) > 0 && typed[0] == '[' && typed[len(typed)-1] >= '0' && typed[len(typed)-1] < 0x80 {
		return line
	}
	clean := []byte(resid.Clean(string(typed)))
	return bulk.Span{Start: line.Start + uint32(bytes.Index(typed, clean)), Length: uint32(len(clean))}
}
