package bulk

import (
	"encoding/binary"
	"slices"
)

// sweeper is a [Kernel] with a quicker Digest for endings that are laid out in [rows].
type sweeper interface {
	Sweep(prefix *Prefix, rows, scratch, lengths, first, second []uint32)
}

// rows holds endings in the order that SIMD code loads them. For each group of Lanes endings it has the first 32-bit
// word of every ending, then the second of every ending, and so on to the end of the longest. Each ending is followed
// by the byte 0x80, which starts MD5's padding, and then by zeros.
type rows struct {
	words []uint32
	// batches has the place in words of each batch of endings.
	batches []int
	// scratch is how many words the longest group's message may take.
	scratch int
}

func (e *Endings) layOut() (r rows) {
	var padded []byte
	for group := 0; group < len(e.starts); group += Lanes {
		if group%batch == 0 {
			r.batches = append(r.batches, len(r.words))
		}
		count := int(slices.Max(e.lengths[group:][:Lanes]))/4 + 1
		// The prefix takes up to a block, and so may the padding.
		r.scratch = max(r.scratch, (count+2*16+2)*Lanes)
		at := len(r.words)
		r.words = append(r.words, make([]uint32, count*Lanes)...)
		for lane := range Lanes {
			padded = append(append(padded[:0], e.at(group+lane)...), 0x80, 0, 0, 0)
			for word := range len(padded) / 4 {
				r.words[at+word*Lanes+lane] = binary.LittleEndian.Uint32(padded[4*word:])
			}
		}
	}
	return r
}
