package rpkg

import (
	"errors"
	"io"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
)

// headSize covers all the tables of most patches. In a browser a read costs
// the same up to about this size.
const headSize = 128 << 10

// largeRead is more than the tables of any real package.
const largeRead = 32 << 20

// errImplausible means that the file cannot be read in the way that was tried, as a patch or as a base.
var errImplausible = errors.New("implausible reading")

// probe works out how to read a package.
//
// A patch has a list of deletions between its header and its tables, and a base does not, but nothing in the header
// says reliably which of the two a file is. Nor does anything name the layout of the metadata records. So the probe
// tries each possibility, and keeps the one whose tables are consistent with each other and with the size of the file.
type probe struct {
	source io.ReaderAt
	size   int64
	head   []byte

	header                           Header
	headerEnd                        int64
	count, offsetsSize, metadataSize int64
}

func newProbe(r io.ReaderAt, size int64) (*probe, error) {
	if size == 0 {
		return nil, fault.New(fault.ErrFormat, "Download or copy it again.", "the file is empty")
	}
	p := &probe{source: r, size: size, header: Header{Version: 1, Layout: Classic}}
	head, err := p.bytes(0, min(size, headSize))
	if err != nil {
		return nil, err
	}
	if !Sniff(head) {
		return nil, fault.New(fault.ErrFormat,
			"Download it again; if it came in an archive, unpack that instead of renaming it.",
			"not a Glacier package: it does not begin with GKPR or 2KPR")
	}
	p.head = head
	p.headerEnd = 16
	switch {
	case string(head[:4]) == signatureV2:
		p.header.Version = 2
		p.headerEnd = 25
	case size >= 20 && string(head[4:20]) == alphaMark:
		p.header.Layout = Alpha
		p.headerEnd = 40
	}
	if size < p.headerEnd {
		return nil, fault.Damaged(size, "the header", "is cut short")
	}
	if p.header.Version == 2 {
		p.header.Chunk = head[8]
		p.header.Addon = head[9] == 1
		p.header.PatchNumber = head[10]
	}
	counts := head[p.headerEnd-12:]
	p.count = int64(le.Uint32(counts))
	p.offsetsSize = int64(le.Uint32(counts[4:]))
	p.metadataSize = int64(le.Uint32(counts[8:]))
	if p.headerEnd+p.leastTableBytes() > size {
		return nil, fault.Damaged(p.headerEnd-12, "the resource count", "is %d, more than a file of %d bytes can hold",
			p.count, size)
	}
	if p.count > maxEntries {
		return nil, tooLarge("it lists %d resources, and the limit is %d", p.count, maxEntries)
	}
	return p, nil
}

func tooLarge(format string, args ...any) error {
	return fault.New(fault.ErrUnsupported, "Split it into several packages.", format, args...)
}

func (p *probe) leastTableBytes() int64 {
	return p.count * int64(p.header.Layout.offsetEntrySize()+FirstLight.recordSize())
}

func (p *probe) bytes(at, n int64) ([]byte, error) {
	// Read the last byte before allocating a large buffer. The source may refuse to read so far, or be shorter than it
	// claims.
	if n > largeRead {
		if err := readFull(p.source, make([]byte, 1), at+n-1); err != nil {
			return nil, err
		}
	}
	data := make([]byte, n)
	if at+n <= int64(len(p.head)) {
		copy(data, p.head[at:])
		return data, nil
	}
	return data, readFull(p.source, data, at)
}

func readFull(r io.ReaderAt, data []byte, at int64) error {
	n, err := r.ReadAt(data, at)
	switch {
	case n == len(data):
		return nil
	case errors.Is(err, io.EOF):
		return fault.Damaged(at+int64(n), "the file", "ends early")
	}
	return err
}

// deletionsEnd is where the tables would start if the package were a patch.
func (p *probe) deletionsEnd() (int64, bool) {
	if p.size < p.headerEnd+4 {
		return 0, false
	}
	n := int64(le.Uint32(p.head[p.headerEnd:]))
	end := p.headerEnd + 4 + 8*n
	return end, n <= maxEntries && end <= p.size
}

func (p *probe) newReader(patch bool, tablesStart int64) (*Reader, error) {
	r := &Reader{Header: p.header, source: p.source, tablesStart: tablesStart}
	r.Patch = patch
	if !patch {
		return r, nil
	}
	list, err := p.bytes(p.headerEnd+4, tablesStart-p.headerEnd-4)
	if err != nil {
		return nil, err
	}
	r.Deletions = make([]rrid.ID, len(list)/8)
	for i := range r.Deletions {
		r.Deletions[i] = rrid.ID(le.Uint64(list[8*i:]))
	}
	return r, nil
}

func (p *probe) withoutEntries() (*Reader, error) {
	end, fits := p.deletionsEnd()
	if !fits && p.size > p.headerEnd {
		return nil, fault.Damaged(p.size, "the deletion list", "is cut short")
	}
	patch := fits && end == p.size
	if !patch {
		end = p.headerEnd
	}
	r, err := p.newReader(patch, end)
	if err != nil {
		return nil, err
	}
	r.TableSizesWrong = p.offsetsSize != 0 || p.metadataSize != 0
	if len(r.Deletions) > 0 && r.Deletions[0].Top() != 0 {
		r.Layout = FirstLight
	}
	return r, nil
}

// read tries to read the package as a patch or as a base. It checks the first entry's offset before it reads anything
// large. The file's size alone rules out too little: in a 36 GB base, part of an ID that is misread as a count of
// deletions still fits inside the file.
func (p *probe) read(patch bool) (*Reader, error) {
	start := p.headerEnd
	fits := true
	if patch {
		start, fits = p.deletionsEnd()
	}
	leastEnd := start + p.leastTableBytes()
	if !fits || leastEnd > p.size {
		return nil, errImplausible
	}
	first, err := p.bytes(start, 16)
	if err != nil {
		return nil, err
	}
	dataStart := le.Uint64(first[8:])
	if dataStart < uint64(leastEnd) || p.farPastEnd(dataStart) {
		return nil, errImplausible
	}
	r, err := p.newReader(patch, start)
	if err != nil {
		return nil, err
	}
	if err := p.readTables(r, min(int64(dataStart), p.size)-start); err != nil {
		return nil, err
	}
	// If the header gave the wrong size, far more than the tables was read. Copy them, so that the rest can be freed.
	if cap(r.metadata)-len(r.metadata) > margin {
		r.offsets = slices.Clone(r.offsets)
		r.metadata = slices.Clone(r.metadata)
	}
	return r, nil
}

// farPastEnd reports whether an offset is so far beyond the end of the file that it cannot be an offset at all. One
// that is only a little beyond it suggests a file that was cut short, and walking the tables gives a better error for
// that.
func (p *probe) farPastEnd(offset uint64) bool { return offset > uint64(p.size)+maxTableBytes }
