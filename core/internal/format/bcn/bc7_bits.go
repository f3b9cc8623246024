package bcn

// blockWriter fills the 128 bits of a BC7 block, from the lowest.
type blockWriter struct {
	words [2]uint64
	used  uint
}

// startBlock writes the mode, which is so many zeros and a one.
func startBlock(mode uint) blockWriter { return blockWriter{[2]uint64{1 << mode}, mode + 1} }

func (w *blockWriter) put(value int64, width uint) {
	if w.used < 64 {
		w.words[0] |= uint64(value) << w.used
		w.words[1] |= uint64(value) >> (64 - w.used)
	} else {
		w.words[1] |= uint64(value) << (w.used - 64)
	}
	w.used += width
}

// putIndices takes four bits for each pixel. It leaves out the top bit of the first pixel's index, and of the anchor's.
func (w *blockWriter) putIndices(indices uint64, s *scale, anchor int) {
	var packed uint64
	var used uint
	for pixel := range 16 {
		packed |= indices & 15 << (used & 63)
		indices >>= 4
		used += s.width
		if pixel == 0 || pixel == anchor {
			used--
		}
	}
	w.put(int64(packed), used)
}
