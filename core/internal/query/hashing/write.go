package hashing

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"io"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/internal/base/csvcells"
	"github.com/packice/packice/core/internal/game/idnames"
)

// Format is a way to write hashed lines.
type Format string

// The formats.
const (
	// Pairs is "ID,path" lines.
	Pairs Format = ""
	// List is a hash list: "ID.TYPE,path" lines.
	List Format = "list"
	// CSV is a table for a spreadsheet.
	CSV Format = "csv"
)

var csvHeading = []string{"id", "type", "path", "hint", "status"}

// statuses are the CSV's words for a line's Lookup.
var statuses = map[string]string{"": "hashed", FoundPath: "found", FoundHint: "only a hint", NotFound: "not found"}

// Writer writes lines in one format. It keeps its first error for [Writer.Flush].
type Writer struct {
	options Options
	format  Format
	out     *bufio.Writer
	table   *csv.Writer
}

// NewWriter returns a writer for lines that were hashed with these options.
func NewWriter(out io.Writer, format Format, options Options) (*Writer, error) {
	w := &Writer{options: options, format: format, out: bufio.NewWriterSize(out, 1<<20)}
	switch format {
	case Pairs, List:
	case CSV:
		w.table = csvcells.NewWriter(w.out, csvHeading...)
	default:
		return nil, fault.New(fault.ErrUsage, "Choose list or csv.", "there is no format called %q", format)
	}
	return w, nil
}

// Add writes one line.
func (w *Writer) Add(line Line) {
	if line.Key != nil {
		w.addKey(line)
		return
	}
	if w.format == CSV {
		w.addRow(line)
		return
	}
	written, _ := line.ID.AppendText(w.out.AvailableBuffer()) // it cannot fail
	if w.format == List {
		written = append(written, '.')
		written = append(written, cmp.Or(w.options.TypeOf(line).String(), idnames.UnknownType)...)
	}
	written = append(written, ',')
	switch {
	case line.Lookup == FoundHint:
		written = append(append(written, hashlist.HintMark...), line.Text...)
	case w.format == List:
		written = append(written, resid.Lower(string(line.Text))...)
	default:
		written = append(written, line.Text...)
	}
	_, _ = w.out.Write(append(written, '\n'))
}

// addKey gives a list's line no type, so that whatever reads a hash list passes over it.
func (w *Writer) addKey(line Line) {
	if w.format == CSV {
		name := csvcells.Text(string(line.Text))
		_ = w.table.Write([]string{csvcells.ID(line.Value()), keyType, name, "", statuses[line.Lookup]})
	} else {
		_, _ = w.out.WriteString(line.Value() + "," + string(line.Text) + "\n")
	}
}

func (w *Writer) addRow(line Line) {
	path, hint := line.PathOrHint()
	_ = w.table.Write([]string{
		csvcells.ID(line.ID.String()), csvcells.Text(w.options.TypeOf(line).String()),
		csvcells.Text(path), csvcells.Text(hint), statuses[line.Lookup],
	})
}

// Flush writes what is left, and returns the first error.
func (w *Writer) Flush() error {
	if w.table != nil {
		w.table.Flush()
	}
	return w.out.Flush()
}

// Write writes each of [Lines] in a format, and returns how many there were.
func Write(ctx context.Context, out io.Writer, format Format, data []byte, options Options) (int, error) {
	w, err := NewWriter(out, format, options)
	if err != nil {
		return 0, err
	}
	count := 0
	err = Lines(ctx, data, options, func(line Line) {
		w.Add(line)
		count++
	})
	if err != nil {
		return 0, err
	}
	return count, w.Flush()
}
