package rpkg

import (
	"errors"
	"io"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/words"
)

// Reader is an open package. It is safe for concurrent use.
type Reader struct {
	Header
	// TableSizesWrong is true when the header misstates the size of a table.
	// Such packages exist and load; their tables are walked by count.
	TableSizesWrong bool

	source      io.ReaderAt
	tablesStart int64
	offsets     []byte
	metadata    []byte
	// records holds where each entry's record begins in metadata.
	records []uint32
}

// NewReader reads the tables of the package in r. Version, layout, and whether
// it is a patch are all told from the bytes.
func NewReader(r io.ReaderAt, size int64) (*Reader, error) {
	p, err := newProbe(r, size)
	if err != nil {
		return nil, err
	}
	if p.count == 0 {
		return p.withoutEntries()
	}
	// A version 2 header's patch number is only a hint at which reading to try first.
	likelyPatch := p.header.PatchNumber != 0
	var loose *Reader
	failure := fault.Damaged(p.headerEnd, "the offset table",
		"does not describe the %s that the header counts in a file of %s",
		words.Count(p.count, "resource"), words.Count(size, "byte"))
	for _, patch := range []bool{likelyPatch, !likelyPatch} {
		reader, err := p.read(patch)
		switch {
		case errors.Is(err, errImplausible):
		case errors.Is(err, fault.ErrDamaged):
			failure = fault.In("", err)
		case err != nil:
			return nil, err
		case !reader.TableSizesWrong:
			return reader, nil
		case loose == nil:
			loose = reader
		}
	}
	if loose == nil {
		return nil, failure
	}
	return loose, nil
}

// Len is the number of entries. An ID may appear in more than one.
func (r *Reader) Len() int { return len(r.records) }

// ID is Entry(i).ID, at less cost.
func (r *Reader) ID(i int) rrid.ID {
	return rrid.ID(le.Uint64(r.offsets[i*r.Layout.offsetEntrySize():]))
}

// Type is Entry(i).Type, at less cost.
func (r *Reader) Type(i int) Type { return Type(le.Uint32(r.metadata[r.records[i]:])) }

// Size is Entry(i).Size, at less cost.
func (r *Reader) Size(i int) uint32 {
	return le.Uint32(r.metadata[int(r.records[i])+r.Layout.recordSize()-12:])
}

// References is Entry(i).References, at less cost.
func (r *Reader) References(i int) References {
	record := r.metadata[r.records[i]:]
	return References{record[r.Layout.recordSize():][:le.Uint32(record[4:])]}
}

// Entry decodes the i-th entry, in table order.
func (r *Reader) Entry(i int) Entry {
	place := r.offsets[i*r.Layout.offsetEntrySize():]
	sizes := r.metadata[int(r.records[i])+r.Layout.recordSize()-12:]
	e := Entry{
		ID: r.ID(i), Type: r.Type(i), Offset: int64(le.Uint64(place[8:])), References: r.References(i),
		Size: le.Uint32(sizes), SystemMemory: le.Uint32(sizes[4:]), VideoMemory: le.Uint32(sizes[8:]),
	}
	if r.Layout != Alpha {
		e.SetSizeWord(le.Uint32(place[16:]))
	}
	return e
}

// TableBytes is the length of the header and tables, which is all that [NewReader] needs of a file.
func (r *Reader) TableBytes() int64 {
	return r.tablesStart + int64(len(r.offsets)+len(r.metadata))
}
