package bin1

import (
	"encoding/binary"
	"slices"

	"github.com/packice/packice/core/internal/format/codec"
)

// Writer lays out a file. The first thing that is allocated is the root.
type Writer struct {
	data             []byte
	pointers, typeAt []uint32
	types            []string
}

// Allocate makes room, and gives its offset.
func (w *Writer) Allocate(size int) int {
	at := len(w.data)
	w.data = append(w.data, make([]byte, size+-size&7)...)
	return at
}

// Put writes fixed-size values one after another.
func (w *Writer) Put(at int, values ...any) { copy(w.data[at:], codec.Put(nil, values...)) }

// Pointer writes an offset, or -1 for null.
func (w *Writer) Pointer(at, to int) {
	w.Put(at, int64(to))
	w.pointers = append(w.pointers, uint32(at))
}

// String writes a ZString.
func (w *Writer) String(at int, text string) {
	to := w.Allocate(len(text) + 1)
	copy(w.data[to:], text)
	w.Put(at, uint32(len(text))|(lengthMask+1))
	w.Pointer(at+8, to)
}

// Array writes a TArray, with room for its items.
func (w *Writer) Array(at, count, stride int) Array {
	start := -1
	if count > 0 {
		start = w.Allocate(count * stride)
	}
	w.Pointer(at, start)
	w.Pointer(at+8, start+count*stride)
	w.Pointer(at+16, start+count*stride)
	return Array{start, count, stride}
}

// Type writes the number of a type.
func (w *Writer) Type(at int, typeName string) {
	if !slices.Contains(w.types, typeName) {
		w.types = append(w.types, typeName)
	}
	w.Put(at, uint64(slices.Index(w.types, typeName)))
	w.typeAt = append(w.typeAt, uint32(at))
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

// Bytes is the whole file.
func (w *Writer) Bytes() []byte {
	slices.Sort(w.pointers)
	segments := codec.Put(nil, uint32(pointerSegment), uint32(4+4*len(w.pointers)), uint32(len(w.pointers)), w.pointers)
	count := byte(1)
	if w.types != nil {
		body := codec.Put(nil, uint32(len(w.typeAt)), w.typeAt, uint32(len(w.types)))
		for number, name := range w.types {
			body = codec.Put(body, make([]byte, -len(body)&3), uint32(number), int32(-1), uint32(len(name)+1),
				[]byte(name+"\x00"))
		}
		segments = codec.Put(segments, uint32(typeSegment), uint32(len(body)), body)
		count++
	}
	header := binary.BigEndian.AppendUint32([]byte{'B', 'I', 'N', '1', 0, 8, count, 0}, uint32(len(w.data)))
	return slices.Concat(header, make([]byte, 4), w.data, segments)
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
