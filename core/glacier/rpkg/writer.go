package rpkg

import (
	"bufio"
	"errors"
	"io"

	"github.com/packice/packice/core/fault"
)

// Writer writes a package. The data goes first and the header last, so a write
// that stops early leaves nothing that reads as a package.
type Writer struct {
	out     io.WriterAt
	data    *bufio.Writer
	header  Header
	entries []Entry
	added   int
	next    int64
}

// NewWriter starts a package. Only the entries' references need be final, since
// they fix the size of the tables; [Writer.Add] gives the rest.
func NewWriter(out io.WriterAt, header Header, entries []Entry) (*Writer, error) {
	if header.Version != 1 && (header.Version != 2 || header.Layout == Alpha) {
		return nil, fault.New(fault.ErrUsage, "Choose version 1 or 2; the alpha layout has only version 1.",
			"there is no package version %d", header.Version)
	}
	if !header.Patch && len(header.Deletions) > 0 {
		return nil, fault.New(fault.ErrUsage, "Name the package as a patch, such as chunk0patch10.rpkg.",
			"only a patch can delete resources")
	}
	start := int64(len(header.AppendTables(nil, entries)))
	if len(entries) > maxEntries || start > maxTableBytes {
		return nil, tooLarge("%d resources with %d bytes of tables are too many for one package", len(entries), start)
	}
	return &Writer{
		out: out, data: bufio.NewWriterSize(io.NewOffsetWriter(out, start), bufferSize(entries)),
		header: header, entries: append([]Entry(nil), entries...), next: start,
	}, nil
}

// bufferSize is up to a megabyte, because each write is slow in a browser whatever its size. A small package gets less.
func bufferSize(entries []Entry) int {
	size := int64(32 << 10)
	for _, e := range entries {
		size += int64(e.Size)
	}
	return int(min(size, 1<<20))
}

// Add writes the next entry. stored gives its bytes as they are to lie in the
// file: from [Entry.Encode], or from [Reader.OpenRaw] to copy without recompressing.
func (w *Writer) Add(e Entry, stored io.Reader) error {
	if w.added == len(w.entries) || len(e.References.chunk) != len(w.entries[w.added].References.chunk) {
		return errors.New("rpkg: the entry is not the one given to NewWriter")
	}
	if w.header.Layout == Alpha && e.SizeWord() != 0 {
		return fault.New(fault.ErrUsage, "Use the classic layout.",
			"the alpha layout cannot compress or scramble resource %s", e.ID)
	}
	n, err := io.Copy(w.data, stored)
	if err != nil {
		return err
	}
	if n != e.StoredSize() {
		return fault.New(fault.ErrDamaged, "Try again once nothing else is writing to it.",
			"resource %s gave %d bytes instead of %d", e.ID, n, e.StoredSize())
	}
	e.Offset = w.next
	w.entries[w.added] = e
	w.added++
	w.next += n
	return nil
}

// Close writes the header and tables. It does not close the destination.
func (w *Writer) Close() error {
	if w.added != len(w.entries) {
		return errors.New("rpkg: closed before every entry was added")
	}
	if err := w.data.Flush(); err != nil {
		return err
	}
	_, err := w.out.WriteAt(w.header.AppendTables(nil, w.entries), 0)
	return err
}

// AppendTables appends all that precedes the data of a package with these entries.
func (h Header) AppendTables(out []byte, entries []Entry) []byte {
	metadataSize := len(entries) * h.Layout.recordSize()
	for _, e := range entries {
		metadataSize += len(e.References.chunk)
	}
	out = h.appendSignature(out)
	out = le.AppendUint32(out, uint32(len(entries)))
	out = le.AppendUint32(out, uint32(len(entries)*h.Layout.offsetEntrySize()))
	out = le.AppendUint32(out, uint32(metadataSize))
	if h.Patch {
		out = le.AppendUint32(out, uint32(len(h.Deletions)))
		for _, id := range h.Deletions {
			out = le.AppendUint64(out, uint64(id))
		}
	}
	for _, e := range entries {
		out = le.AppendUint64(le.AppendUint64(out, uint64(e.ID)), uint64(e.Offset))
		if h.Layout != Alpha {
			out = le.AppendUint32(out, e.SizeWord())
		}
	}
	for _, e := range entries {
		out = le.AppendUint32(le.AppendUint32(out, uint32(e.Type)), uint32(len(e.References.chunk)))
		if h.Layout != FirstLight {
			out = le.AppendUint32(out, 0)
		}
		out = le.AppendUint32(le.AppendUint32(le.AppendUint32(out, e.Size), e.SystemMemory), e.VideoMemory)
		out = append(out, e.References.chunk...)
	}
	return out
}

func (h Header) appendSignature(out []byte) []byte {
	switch {
	case h.Layout == Alpha:
		return le.AppendUint64(append(out, signatureV1+alphaMark...), 0)
	case h.Version == 1:
		return append(out, signatureV1...)
	}
	var kind byte
	if h.Addon {
		kind = 1
	}
	return append(le.AppendUint32(append(out, signatureV2...), 1), h.Chunk, kind, h.PatchNumber, 'x', 'x')
}
