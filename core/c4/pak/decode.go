package pak

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/packice/packice/core/c4/internal/resource"
	"github.com/packice/packice/core/fault"
)

type recordKind uint8

const (
	folderRecord recordKind = iota
	typeRecord
	resourceRecord
)

// link is a record still to be read, with what it inherits from those above.
type link struct {
	kind      recordKind
	from, to  int64
	folder    string // empty, or ending in a slash
	extension string
}

type keyedEntry struct {
	key string
	Entry
}

// decoder walks an index with its own stack, since a tree of peers may be one
// long chain.
type decoder struct {
	index    []byte
	order    binary.ByteOrder
	fileSize int64

	pending   []link
	claimed   []byte // one bit for each byte of the index
	nameBytes int
	found     []keyedEntry
}

func decodeIndex(index []byte, order binary.ByteOrder, fileSize int64) ([]Entry, error) {
	d := decoder{
		index: index, order: order, fileSize: fileSize,
		pending: []link{{kind: folderRecord, to: rootAt}},
		claimed: make([]byte, len(index)/8+1),
	}
	for len(d.pending) > 0 {
		last := len(d.pending) - 1
		next := d.pending[last]
		d.pending = d.pending[:last]
		if err := d.visit(next); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(d.found, func(a, b keyedEntry) int {
		return cmp.Or(strings.Compare(a.key, b.key), cmp.Compare(a.Offset, b.Offset))
	})
	entries := make([]Entry, len(d.found))
	for i, found := range d.found {
		entries[i] = found.Entry
	}
	return entries, nil
}

func (d *decoder) visit(l link) error {
	name, err := d.claim(l)
	if err != nil {
		return err
	}
	d.follow(l, smallerPeerField, l.kind)
	d.follow(l, largerPeerField, l.kind)
	if l.kind == typeRecord {
		l.extension = decodeExtension(d.word(l.to + extensionField))
		d.follow(l, resourcesField, resourceRecord)
		return nil
	}
	d.nameBytes += len(l.folder) + len(name)
	if d.nameBytes > maxNameBytes {
		return errNamesTooLong()
	}
	if l.kind == resourceRecord {
		return d.addEntry(l, l.folder+string(name))
	}
	if l.to != rootAt {
		l.folder += string(name) + "/"
	}
	d.follow(l, typesField, typeRecord)
	d.follow(l, subfoldersField, folderRecord)
	return nil
}

// claim returns a record's name and marks its bytes as used. No byte may serve
// twice, which rules out cycles and keeps the walk linear in the index's size.
func (d *decoder) claim(l link) (name []byte, err error) {
	end := l.to + recordSize
	if l.to < rootAt || end > int64(len(d.index)) {
		return nil, fault.Damaged(headerSize+l.from, "a link", "points outside the index")
	}
	if l.kind != typeRecord {
		var ended bool
		name, _, ended = bytes.Cut(d.index[end:], []byte{0})
		if !ended {
			return nil, fault.Damaged(headerSize+end, "a name", "runs past the end of the index")
		}
		end += int64(len(name)) + 1
	}
	for at := l.to; at < end; at++ {
		bit := byte(1) << (at % 8)
		if d.claimed[at/8]&bit != 0 {
			return nil, fault.Damaged(headerSize+l.from, "a link", "leads back to a record that is already in use")
		}
		d.claimed[at/8] |= bit
	}
	return name, nil
}

// follow queues the record that a field of l's record links to, if any.
func (d *decoder) follow(l link, field int64, kind recordKind) {
	l.kind = kind
	l.from = l.to + field
	l.to = int64(d.word(l.from))
	if l.to != 0 {
		d.pending = append(d.pending, l)
	}
}

func (d *decoder) addEntry(l link, name string) error {
	entry := Entry{
		Name:   name,
		Type:   l.extension,
		Offset: headerSize + int64(len(d.index)) + blockSize*int64(d.word(l.to+positionField)),
		Size:   int64(d.word(l.to + sizeField)),
	}
	if entry.Offset+entry.Size > d.fileSize {
		return fault.Damaged(headerSize+l.to+positionField, "the data", "of %.200q runs past the end of the file",
			entry.Path())
	}
	d.found = append(d.found, keyedEntry{resource.Key(entry.Path()), entry})
	return nil
}

func (d *decoder) word(at int64) uint32 { return d.order.Uint32(d.index[at:]) }

// decodeExtension turns 0x00746578 into "tex".
func decodeExtension(number uint32) string {
	return strings.ReplaceAll(string(binary.BigEndian.AppendUint32(nil, number)), "\x00", "")
}
