// Package bin1 reads and writes BIN1, the form in which Glacier stores a struct and all that it points to.
//
// A file is a header, the data as it would lie in memory, and some segments. Pointers in the data are offsets. Each
// segment lists the fields of one kind that the game must fix up when it loads the file: pointers, the numbers of
// types, or the indexes of resources.
package bin1

import (
	"encoding/binary"
	"iter"
	"maps"
	"math"
	"math/bits"
	"strings"

	"github.com/packice/packice/core/internal/format/codec"
)

const (
	// HeaderSize is where the data starts. Every offset counts from there.
	HeaderSize = 16

	pointerSegment  = 0x12EBA5ED
	typeSegment     = 0x3989BF9F
	resourceSegment = 0x578FBCEE
	handleSegment   = 0x64603664

	null       = math.MaxUint64
	lengthMask = 1<<30 - 1
	stringFlag = 1 << 30
	inlineFlag = 1 << 62

	// Equal values are stored once, so a file may stand for this many times its size, and 4 MiB more.
	maxGrowth = 16
)

var le = binary.LittleEndian

// File is read by offset. A read that is out of bounds gives zero, and sets Err.
type File struct {
	Data []byte
	Err  error
	// Size is that of the whole file, with its header and segments.
	Size int

	// Each of these has the offsets that one segment lists.
	pointers, typeFields, resources offsets

	types map[uint64]string
	// budget is how many more bytes may be read through pointers. See maxGrowth.
	budget int
	// skimming is true if only the names of the types are wanted.
	skimming bool
}

// offsets is a set of offsets, each of which is a multiple of four. It has one bit for every four bytes of data.
type offsets []uint64

func (o offsets) has(at int) bool { return at >= 0 && at/256 < len(o) && o[at/256]&(1<<(at/4%64)) != 0 }

func (o *offsets) add(at int) {
	for at/256 >= len(*o) {
		*o = append(*o, 0)
	}
	(*o)[at/256] |= 1 << (at / 4 % 64)
}

func (o offsets) count() (n int) {
	for _, word := range o {
		n += bits.OnesCount64(word)
	}
	return n
}

// all yields them in ascending order.
func (o offsets) all(yield func(at int) bool) {
	for i, word := range o {
		for ; word != 0; word &= word - 1 {
			if !yield(256*i + 4*bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// Open checks the header, and reads the segments.
func Open(data []byte) (*File, error) { return open(data, false) }

// TypeNames lists the types of a file's variants. It is much quicker than [Open].
func TypeNames(data []byte) (iter.Seq[string], error) {
	f, err := open(data, true)
	if err != nil {
		return nil, err
	}
	return maps.Values(f.types), nil
}

func open(data []byte, skimming bool) (*File, error) {
	if len(data) < HeaderSize || string(data[:4]) != "BIN1" {
		return nil, codec.Unreadable("it does not begin with BIN1")
	}
	c := &codec.Cursor{Data: data, At: HeaderSize}
	f := &File{
		Data: c.Take(int(binary.BigEndian.Uint32(data[8:]))), types: map[uint64]string{},
		budget: maxGrowth*len(data) + 4<<20, skimming: skimming, Size: len(data),
	}
	for range data[6] {
		f.readSegment(c)
	}
	if c.Short {
		return nil, codec.Unreadable("it is cut short")
	}
	return f, nil
}

// readSegment finds the end of a known kind of segment from its counts, since one published mod has a wrong length.
func (f *File) readSegment(c *codec.Cursor) {
	kind := c.U32()
	length := c.U32()
	start := c.At
	switch kind {
	case pointerSegment:
		f.readOffsets(c, &f.pointers)
	case typeSegment:
		f.readOffsets(c, &f.typeFields)
		for range c.Count(12) {
			c.Take((start - c.At) & 3)
			number := c.U32()
			c.Take(4)
			f.types[uint64(number)] = strings.TrimRight(string(c.Take(c.U32())), "\x00")
		}
	case resourceSegment:
		f.readOffsets(c, &f.resources)
	case handleSegment:
		c.Take(4 * c.Count(4))
	default:
		c.Take(length)
	}
}

func (f *File) readOffsets(c *codec.Cursor, into *offsets) {
	list := c.Take(4 * c.Count(4))
	if f.skimming {
		return
	}
	if *into == nil {
		*into = make(offsets, len(f.Data)/256+1)
	}
	for ; len(list) > 0; list = list[4:] {
		if at := int(le.Uint32(list)); at >= 0 && at <= len(f.Data)-8 {
			into.add(at)
		}
	}
}

// IsPointer reports whether the file lists an offset as a pointer's.
func (f *File) IsPointer(at int) bool { return f.pointers.has(at) }

// Fail sets Err, unless it is set already.
func (f *File) Fail(format string, args ...any) {
	if f.Err == nil {
		f.Err = codec.Unreadable(format, args...)
	}
}

var zeros [64]byte

// Fixed returns n bytes, where n is at most 64. They are zeros if they are out of bounds.
func (f *File) Fixed(at, n int) []byte {
	if at < 0 || at > len(f.Data)-n {
		f.Fail("a pointer in it leads past its end")
		return zeros[:n]
	}
	return f.Data[at : at+n]
}

// Span gives any number of bytes, and counts them against the file's budget.
func (f *File) Span(at, n int) []byte {
	f.budget -= n
	switch {
	case at < 0 || n < 0 || at > len(f.Data)-n:
		f.Fail("a pointer in it leads past its end")
	case f.budget < 0:
		f.Fail("its lists would expand to over %d times its size", maxGrowth)
	}
	if f.Err != nil {
		return nil
	}
	return f.Data[at : at+n]
}

// U32 reads four bytes.
func (f *File) U32(at int) uint32 { return le.Uint32(f.Fixed(at, 4)) }

// I32 reads a signed number.
func (f *File) I32(at int) int { return int(int32(f.U32(at))) }

// U64 reads eight bytes.
func (f *File) U64(at int) uint64 { return le.Uint64(f.Fixed(at, 8)) }

// Bool reads a byte.
func (f *File) Bool(at int) bool { return f.Fixed(at, 1)[0] != 0 }

// Pointer is -1 for null, and past the end for what cannot be an offset.
func (f *File) Pointer(at int) int {
	to := f.U64(at)
	if to == null {
		return -1
	}
	return int(min(to, math.MaxInt32))
}

// StringBytes reads a ZString.
func (f *File) StringBytes(at int) []byte {
	length := int(f.U32(at) & lengthMask)
	if length == 0 {
		return nil
	}
	return f.Span(f.Pointer(at+8), length)
}

// String reads a ZString as text.
func (f *File) String(at int) string { return string(f.StringBytes(at)) }

// Variant gives the type of a ZVariant, and where its value is.
func (f *File) Variant(at int) (typeName string, value int) { return f.TypeName(at), f.Pointer(at + 8) }

// TypeName reads a type's number. It is "" for none.
func (f *File) TypeName(at int) string { return f.types[f.U64(at)] }

// Array is the items of a TArray.
type Array struct{ Start, Len, Stride int }

// At is the offset of an item.
func (a Array) At(i int) int { return a.Start + i*a.Stride }

// Array reads a TArray whose items have a size.
func (f *File) Array(at, stride int) Array {
	if last := f.U64(at + 16); last != null && last&inlineFlag != 0 {
		return Array{at, min(int(last&0xFF), 16/stride), stride}
	}
	start := f.Pointer(at)
	size := f.Pointer(at+8) - start
	if size%stride != 0 {
		f.Fail("a list in it ends in the middle of an item")
	}
	if size == 0 || f.Span(start, size) == nil {
		return Array{Stride: stride}
	}
	return Array{start, size / stride, stride}
}

// IsEmpty reports whether a TArray is null, as most are. It is much quicker to ask than [File.Array].
func (f *File) IsEmpty(at int) bool {
	return at >= 0 && at+24 <= len(f.Data) &&
		le.Uint64(f.Data[at:])&le.Uint64(f.Data[at+8:])&le.Uint64(f.Data[at+16:]) == null
}

// List reads each item of a TArray.
func List[T any](f *File, at, stride int, read func(at int) T) []T {
	items := f.Array(at, stride)
	if items.Len == 0 {
		return nil
	}
	list := make([]T, items.Len)
	for i := range list {
		list[i] = read(items.At(i))
	}
	return list
}
