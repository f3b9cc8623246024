package resourcedata

import (
	"bytes"
	"unsafe"
)

// equal compares 64 bytes at a time, because in WebAssembly [bytes.Equal] compares one. Loads need not be aligned
// there.
func equal(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	const block = 64
	whole := len(a) / block * block
	first, second := unsafe.Pointer(unsafe.SliceData(a)), unsafe.Pointer(unsafe.SliceData(b))
	for at := 0; at < whole; at += block {
		x, y := (*[8]uint64)(unsafe.Add(first, at)), (*[8]uint64)(unsafe.Add(second, at))
		if (x[0]^y[0])|(x[1]^y[1])|(x[2]^y[2])|(x[3]^y[3])|(x[4]^y[4])|(x[5]^y[5])|(x[6]^y[6])|(x[7]^y[7]) != 0 {
			return false
		}
	}
	return bytes.Equal(a[whole:], b[whole:])
}
