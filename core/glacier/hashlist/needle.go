package hashlist

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"runtime"
)

// needle is a text to look for.
type needle []byte

func newNeedle(text string) needle {
	// No text holds a newline, so neither may a match.
	return bytes.ReplaceAll([]byte(text), []byte("\n"), []byte{0})
}

// in is bytes.Index, which has no fast form under WebAssembly.
func (n needle) in(text []byte) int {
	if runtime.GOARCH == "wasm" && len(n) > 0 {
		return n.inWords(text)
	}
	return bytes.Index(text, n)
}

// inWords tests eight places at a time for the needle's first and last bytes.
func (n needle) inWords(text []byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	first, last, span := ones*uint64(n[0]), ones*uint64(n[len(n)-1]), len(n)-1
	at := 0
	for ; at+span+8 <= len(text); at += 8 {
		differs := (binary.LittleEndian.Uint64(text[at:]) ^ first) | (binary.LittleEndian.Uint64(text[at+span:]) ^ last)
		for likely := (differs - ones) &^ differs & highs; likely != 0; likely &= likely - 1 {
			if place := at + bits.TrailingZeros64(likely)/8; bytes.HasPrefix(text[place:], n) {
				return place
			}
		}
	}
	if rest := bytes.Index(text[at:], n); rest >= 0 {
		return at + rest
	}
	return -1
}
