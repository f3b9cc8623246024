package bulk

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"runtime"
)

// Index is bytes.Index, which has no fast form of its own under WebAssembly.
func Index(text, needle []byte) int {
	switch {
	case len(needle) == 0:
		return 0
	case kernel != nil:
		return kernel.Index(text, needle)
	case runtime.GOARCH == "wasm":
		return indexByWords(text, needle)
	}
	return bytes.Index(text, needle)
}

// indexByWords tests eight positions at a time for the needle's first and last bytes, and compares the whole needle
// only where both match. A byte of differs is zero at such a position, and (x - ones) &^ x & highs sets the top bit of
// every zero byte of x. It can also mark a byte above a zero one, which the comparison then rejects.
func indexByWords(text, needle []byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	span := len(needle) - 1
	first, last := ones*uint64(needle[0]), ones*uint64(needle[span])
	at := 0
	for ; at+span+8 <= len(text); at += 8 {
		differs := (binary.LittleEndian.Uint64(text[at:]) ^ first) | (binary.LittleEndian.Uint64(text[at+span:]) ^ last)
		for likely := (differs - ones) &^ differs & highs; likely != 0; likely &= likely - 1 {
			if place := at + bits.TrailingZeros64(likely)/8; bytes.HasPrefix(text[place:], needle) {
				return place
			}
		}
	}
	if rest := bytes.Index(text[at:], needle); rest >= 0 {
		return at + rest
	}
	return -1
}
