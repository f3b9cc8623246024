package bin1

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
)

// Writer lays out a file in the game's own placement. The first thing that is allocated is the root. The game's files
// come out byte for byte if the caller writes fields in the order of their offsets, and all that one points to before
// the next.
type Writer struct {
	// IndexOf gives a reference's index among those of the resource. It is needed only for blocks that have any.
	IndexOf func(Reference) int

	// file is the header, with room after it. data lies in that room until it outgrows it.
	file, data                      []byte
	pointers, typeFields, resources offsets
	types                           []string
	typeNumbers                     map[string]int
	// placed has the offsets of the blocks of unknown type that have been written, which may be pointed to again.
	// equal has the offsets of the values that are stored only once, by their keys.
	placed map[*Block]int
	equal  map[string]int
	key    []byte
}

// Reserve must come first, if it is called. If the whole file fits in size, its data is never moved.
func (w *Writer) Reserve(size int) {
	w.file = make([]byte, HeaderSize, HeaderSize+size)
	w.data = w.file[HeaderSize:]
}

// Allocate makes room for a struct, and gives its offset.
func (w *Writer) Allocate(size int) int { return w.place(size, 8) }

func (w *Writer) place(size, alignment int) int {
	at := len(w.data) + -len(w.data)&(alignment-1)
	w.data = append(w.data, make([]byte, at+size-len(w.data))...)
	return at
}

// placeCounted also writes the number that stands just before a string's text or a list's items.
func (w *Writer) placeCounted(size, alignment, count int) int {
	w.data = append(w.data, 0, 0, 0, 0)
	at := w.place(size, max(4, alignment))
	w.PutInt(at-4, count)
	return at
}

// Put writes fixed-size values one after another.
func (w *Writer) Put(at int, values ...any) { copy(w.data[at:], codec.Put(nil, values...)) }

// PutInt writes four bytes. It is much quicker than [Writer.Put].
func (w *Writer) PutInt(at, value int) { le.PutUint32(w.data[at:], uint32(value)) }

// PutLong writes eight bytes.
func (w *Writer) PutLong(at int, value uint64) { le.PutUint64(w.data[at:], value) }

// PutBool writes a byte.
func (w *Writer) PutBool(at int, value bool) {
	if value {
		w.data[at] = 1
	}
}

// Pointer writes an offset, or -1 for null.
func (w *Writer) Pointer(at, to int) {
	w.PutLong(at, uint64(int64(to)))
	w.pointers.add(at)
}

// String writes a ZString.
func (w *Writer) String(at int, text string) {
	to := w.placeCounted(len(text)+1, 4, len(text)+1)
	copy(w.data[to:], text)
	w.PutInt(at, len(text)|stringFlag)
	w.Pointer(at+8, to)
}

// Array writes a TArray, with room for its items. Those whose size is a multiple of eight are taken for structs.
func (w *Writer) Array(at, count, stride int) Array {
	start := -1
	if count > 0 {
		start = w.placeCounted(count*stride, 8-stride&4, count)
	}
	w.Pointer(at, start)
	w.Pointer(at+8, start+count*stride)
	w.Pointer(at+16, start+count*stride)
	return Array{start, count, stride}
}

// Type writes the number of a type.
func (w *Writer) Type(at int, typeName string) {
	number, known := w.typeNumbers[typeName]
	if !known {
		if w.typeNumbers == nil {
			w.typeNumbers = map[string]int{}
		}
		number = len(w.types)
		w.typeNumbers[typeName] = number
		w.types = append(w.types, typeName)
	}
	w.PutLong(at, uint64(number))
	w.typeFields.add(at)
}

// Variant writes a ZVariant, and gives the room for its value. A size of 0 has none.
func (w *Writer) Variant(at int, typeName string, size int) int {
	w.Type(at, typeName)
	value := -1
	if size > 0 {
		value = w.Allocate(size)
	}
	w.Pointer(at+8, value)
	return value
}

// Bytes finishes the file. Nothing may be written after it.
func (w *Writer) Bytes() []byte {
	// The room for the segments' headers and for the types' names is only a guess.
	listed := w.pointers.count() + w.typeFields.count() + w.resources.count()
	out := w.file[:0]
	if size := HeaderSize + len(w.data) + 4*listed; size > cap(out) {
		out = make([]byte, 0, size+64*(1+len(w.types)))
	}
	out = binary.BigEndian.AppendUint32(append(out, "BIN1\x00\x08\x00\x00"...), uint32(len(w.data)))
	out = append(append(out, 0, 0, 0, 0), w.data...)
	out = appendSegment(out, pointerSegment, w.pointers, nil)
	out = appendSegment(out, typeSegment, w.typeFields, w.types)
	return appendSegment(out, resourceSegment, w.resources, nil)
}

// appendSegment leaves out one that would list nothing.
func appendSegment(out []byte, kind uint32, listed offsets, types []string) []byte {
	if listed == nil {
		return out
	}
	const segmentCountAt = 6
	out[segmentCountAt]++
	out = append(le.AppendUint32(out, kind), make([]byte, 8)...)
	body := len(out) - 4
	for at := range listed.all {
		out = le.AppendUint32(out, uint32(at))
	}
	le.PutUint32(out[body:], uint32(len(out)-body-4)/4)
	if kind == typeSegment {
		out = le.AppendUint32(out, uint32(len(types)))
	}
	for number, name := range types {
		out = le.AppendUint32(append(out, zeros[:(body-len(out))&3]...), uint32(number))
		out = le.AppendUint32(le.AppendUint32(out, math.MaxUint32), uint32(len(name)+1))
		out = append(append(out, name...), 0)
	}
	le.PutUint32(out[body-4:], uint32(len(out)-body))
	return out
}

// WithString is a file that has been opened, with one ZString led to new bytes at the end of its data. Nothing else
// moves.
func WithString(file []byte, at int, text []byte) []byte {
	size := int(binary.BigEndian.Uint32(file[8:]))
	padding := make([]byte, -size&7)
	added := slices.Concat(padding, text, make([]byte, 8-len(text)&7))
	changed := slices.Concat(file[:HeaderSize+size], added, file[HeaderSize+size:])
	binary.BigEndian.PutUint32(changed[8:], uint32(size+len(added)))
	field := changed[HeaderSize+at:]
	le.PutUint32(field, le.Uint32(field)&^lengthMask|uint32(len(text)))
	le.PutUint64(field[8:], uint64(size+len(padding)))
	return changed
}
