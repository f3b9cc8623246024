package phrase

// This file looks through a whole resource, which is mostly not text.

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// spelledOtherwise are the ASCII characters that a character outside ASCII folds to, as ı does to i.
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

// InBytes is [Phrase.In] for a great deal of data. It tests eight places at a time for the first and last bytes of the
// anchor, ignoring the bit that tells a capital, and looks closely only where both are right.
func (p *Phrase) InBytes(data []byte) bool {
	if len(p.anchor) == 0 {
		return p.In(string(data))
	}
	const ones, highs, cases = 0x0101010101010101, 0x8080808080808080, 0x2020202020202020
	span, reach := len(p.anchor)-1, utf8.UTFMax*len(p.folded)
	first, last := ones*uint64(p.anchor[0]), ones*uint64(p.anchor[span])
	at := 0
	for ; at+span+8 <= len(data); at += 8 {
		differs := (binary.LittleEndian.Uint64(data[at:]) ^ first | (binary.LittleEndian.Uint64(data[at+span:]) ^ last)) &^
			cases
		for likely := (differs - ones) &^ differs & highs; likely != 0; likely &= likely - 1 {
			place := at + bits.TrailingZeros64(likely)/8
			if bytes.EqualFold(data[place:][:span+1], p.anchor) &&
				p.In(string(data[max(0, place-reach):min(len(data), place+reach)])) {
				return true
			}
		}
	}
	return p.In(string(data[max(0, at-reach):]))
}
