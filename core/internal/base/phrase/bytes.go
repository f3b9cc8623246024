package phrase

// This file looks through a whole resource, which is mostly not text.

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// spelledOtherwise are the ASCII characters that also match a character outside ASCII, as i matches ı. A search by
// bytes could miss those, so they are never part of the anchor.
const spelledOtherwise = "iks '"

func longestASCII(folded []rune) []byte {
	longest := ""
	isBreak := func(r rune) bool { return r >= utf8.RuneSelf || strings.ContainsRune(spelledOtherwise, r) }
	for _, run := range strings.FieldsFunc(string(folded), isBreak) {
		if len(run) > len(longest) {
			longest = run
		}
	}
	return []byte(longest)
}

// InBytes is like [Phrase.In], but much faster on large data. It tests 32 positions at a time for the first and last
// bytes of the anchor, ignoring the bit that distinguishes upper and lower case. Only where both match does it search
// the surrounding bytes properly.
func (p *Phrase) InBytes(data []byte) bool {
	if len(p.anchor) == 0 {
		return p.In(string(data))
	}
	const ones, highs, cases, stride = 0x0101010101010101, 0x8080808080808080, 0x2020202020202020, 32
	le := binary.LittleEndian
	span, reach := len(p.anchor)-1, utf8.UTFMax*len(p.folded)
	first, last := ones*uint64(p.anchor[0]), ones*uint64(p.anchor[span])
	// marks sets the high bit of each byte where both are right, and perhaps of some after it.
	marks := func(heads, tails uint64) uint64 {
		differs := ((heads ^ first) | (tails ^ last)) &^ cases
		return (differs - ones) &^ differs
	}
	at := 0
	for ; at+span+stride <= len(data); at += stride {
		heads, tails := (*[stride]byte)(data[at:]), (*[stride]byte)(data[at+span:])
		likely := marks(le.Uint64(heads[0:]), le.Uint64(tails[0:])) |
			marks(le.Uint64(heads[8:]), le.Uint64(tails[8:])) |
			marks(le.Uint64(heads[16:]), le.Uint64(tails[16:])) |
			marks(le.Uint64(heads[24:]), le.Uint64(tails[24:]))
		for likely &= highs; likely != 0; likely &= likely - 1 {
			for place := at + bits.TrailingZeros64(likely)/8; place < at+stride; place += 8 {
				if data[place]|0x20 == p.anchor[0]|0x20 && bytes.EqualFold(data[place:][:span+1], p.anchor) &&
					p.In(string(data[max(0, place-reach):min(len(data), place+reach)])) {
					return true
				}
			}
		}
	}
	return p.In(string(data[max(0, at-reach):]))
}
