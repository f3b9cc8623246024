package vorbis

// bitReader reads fields as Vorbis packs them, from the lowest bit of each byte. Past the end it gives zeros.
type bitReader struct {
	data []byte
	at   int
}

// left is how many bits are unread. It is negative once more have been read than there are.
func (r *bitReader) left() int { return 8*len(r.data) - r.at }

func (r *bitReader) read(width int) (value int) {
	for bit := range width {
		if r.left() > 0 {
			value |= int(r.data[r.at/8]>>(r.at%8)&1) << bit
		}
		r.at++
	}
	return value
}

// bitWriter packs fields in the same way. The unused bits of its last byte are zero.
type bitWriter struct {
	data []byte
	at   int
}

func (w *bitWriter) write(value, width int) {
	for width > 0 {
		used := w.at % 8
		if used == 0 {
			w.data = append(w.data, 0)
		}
		taken := min(width, 8-used)
		w.data[len(w.data)-1] |= byte(value&(1<<taken-1)) << used
		value, width, w.at = value>>taken, width-taken, w.at+taken
	}
}

// writeSpan writes the bits of data from one position up to another.
func (w *bitWriter) writeSpan(data []byte, from, to int) {
	for from < to {
		width := min(8-from%8, to-from)
		w.write(int(data[from/8]>>(from%8)), width)
		from += width
	}
}
