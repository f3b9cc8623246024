package pak

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/packice/packice/core/fault"
)

// Reader is an open pack. It is safe for concurrent use.
type Reader struct {
	// Entries are sorted by upper-cased path.
	Entries []Entry
	// BigEndian is the byte order of the header and the index.
	BigEndian bool

	file io.ReaderAt
}

// Sniff reports whether a file is a classic C4 pack, given its first 16 bytes.
func Sniff(head []byte) bool { return byteOrder(head) != nil }

// byteOrder returns nil if head has no signature.
func byteOrder(head []byte) binary.ByteOrder {
	if len(head) < signatureAt+4 {
		return nil
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if order.Uint32(head[signatureAt:]) == signature {
			return order
		}
	}
	return nil
}

// NewReader reads and checks the index of a pack in either byte order. Another
// engine's .pak file is named in an error of kind [fault.ErrUnsupported].
func NewReader(r io.ReaderAt, size int64) (*Reader, error) {
	if size <= 0 {
		return nil, fault.New(fault.ErrFormat, "Download or copy the file again.", "the file is empty")
	}
	head, err := readAt(r, 0, min(size, foreignHeadSize))
	if err != nil {
		return nil, err
	}
	order := byteOrder(head)
	if order == nil {
		return nil, explainForeign(r, size, head)
	}
	if size < headerSize {
		return nil, fault.Damaged(size, "the header", "is cut short")
	}
	indexSize := int64(order.Uint32(head[indexSizeAt:]))
	switch {
	case indexSize > size-headerSize:
		return nil, fault.Damaged(indexSizeAt, "the index's length", "is %d bytes, but only %d follow", indexSize,
			size-headerSize)
	case indexSize <= rootAt+recordSize:
		return nil,
			fault.Damaged(indexSizeAt, "the index's length", "is %d bytes, too few for the root folder", indexSize)
	case indexSize > maxIndexSize:
		return nil, errIndexTooLarge()
	}
	// One read: in a browser each costs the same, whatever its size.
	index, err := readAt(r, headerSize, indexSize)
	if err != nil {
		return nil, err
	}
	entries, err := decodeIndex(index, order, size)
	if err != nil {
		return nil, err
	}
	return &Reader{Entries: entries, BigEndian: order == binary.BigEndian, file: r}, nil
}

// Open returns the bytes of one of the pack's entries.
func (r *Reader) Open(e Entry) *io.SectionReader {
	return io.NewSectionReader(r.file, e.Offset, e.Size)
}

func readAt(r io.ReaderAt, offset, length int64) ([]byte, error) {
	data := make([]byte, length)
	n, err := r.ReadAt(data, offset)
	switch {
	case n == len(data):
		return data, nil
	case err == nil || errors.Is(err, io.EOF):
		return nil, fault.Damaged(offset+int64(n), "the file", "ends early")
	}
	return nil, fault.In("", err)
}

const fixSplit = "Split the resources among several smaller packs."

func errIndexTooLarge() error {
	return fault.New(fault.ErrUnsupported, fixSplit, "the pack's index is over Packice's limit of %d MiB",
		maxIndexSize>>20)
}

func errNamesTooLong() error {
	return fault.New(fault.ErrUnsupported, fixSplit, "the pack's names add up to more than Packice's limit of %d MiB",
		maxNameBytes>>20)
}
