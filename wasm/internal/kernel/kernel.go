//go:build js && wasm

// Package kernel calls the module that wasm/simd writes. JavaScript passes each
// call on, since that module can only be made once Go's memory exists.
package kernel

import (
	"bytes"
	"math"
	"unsafe"

	"github.com/packice/packice/core/glacier/bulk"
)

//go:wasmimport simd digest
func digest(sines *uint32, prefix unsafe.Pointer, text *byte, starts, lengths, first, second *uint32, count int32)

//go:wasmimport simd sweep
func sweep(sines *uint32, prefix unsafe.Pointer, rows, scratch, lengths, first, second *uint32, count int32)

//go:wasmimport simd sift
func sift(filter, words *uint32, count int32, passed *uint32) int32

//go:wasmimport simd index
func index(text *byte, places int32, needle *byte, length int32) int32

//go:wasmimport simd lineEnds
func lineEnds(text *byte, places int32, ends *uint32, room int32) int32

// sines holds MD5's 64 constants. Those of the last round are one less than usual, as the module expects.
var sines = func() (table [64]uint32) {
	for i := range table {
		table[i] = uint32(int64(math.Abs(math.Sin(float64(i+1)))*(1<<32))) - uint32(i/48)
	}
	return table
}()

// SIMD is a bulk.Kernel for texts under 2 GiB. The module scans 32 places at a time, and leaves the last few to Go.
type SIMD struct{}

// Digest hashes eight texts at a time.
func (SIMD) Digest(prefix *bulk.Prefix, text []byte, starts, lengths, first, second []uint32) {
	digest(&sines[0], unsafe.Pointer(prefix), unsafe.SliceData(text), &starts[0], &lengths[0], &first[0], &second[0],
		int32(len(starts)))
}

// Sweep is Digest for endings that package bulk has laid out in rows.
func (SIMD) Sweep(prefix *bulk.Prefix, rows, scratch, lengths, first, second []uint32) {
	sweep(&sines[0], unsafe.Pointer(prefix), &rows[0], &scratch[0], &lengths[0], &first[0], &second[0],
		int32(len(lengths)))
}

// Sift tests words against a filter.
func (SIMD) Sift(filter *bulk.Filter, words, passed []uint32) int {
	return int(sift(&filter[0], unsafe.SliceData(words), int32(len(words)), &passed[0]))
}

// Index finds a needle.
func (SIMD) Index(text, needle []byte) int {
	places := max(0, len(text)-len(needle)+1) &^ 31
	if at := index(unsafe.SliceData(text), int32(places), &needle[0], int32(len(needle))); at >= 0 {
		return int(at)
	}
	if at := bytes.Index(text[places:], needle); at >= 0 {
		return places + at
	}
	return -1
}

// LineEnds finds newlines.
func (SIMD) LineEnds(text []byte, ends []uint32) int {
	places := len(text) &^ 31
	found := int(lineEnds(unsafe.SliceData(text), int32(places), &ends[0], int32(len(ends))))
	for at := places; at < len(text) && found < len(ends); at++ {
		if text[at] == '\n' {
			ends[found] = uint32(at)
			found++
		}
	}
	return found
}
