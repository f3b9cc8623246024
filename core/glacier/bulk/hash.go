package bulk

import (
	"bytes"
	"unsafe"

	"github.com/packice/packice/core/glacier/rrid"
)

// batch is how many texts go to the kernel at once. Their bytes stay in the cache.
const batch = 1024

var noPrefix = Prefix{State: [4]uint32{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476}}

// Span is a piece of a text that is under 4 GiB long.
type Span struct{ Start, Length uint32 }

// In is the piece itself.
func (s Span) In(text []byte) []byte { return text[s.Start:][:s.Length] }

// Hasher holds the scratch space for hashing. The zero value is ready to use.
type Hasher struct {
	starts, lengths, first, second, order [batch + Lanes]uint32
}

// Hash sets ids[i] to the RRID, with a top byte of 0, of the text in spans[i].
func (h *Hasher) Hash(text []byte, spans []Span, ids []rrid.ID) {
	for len(spans) > 0 {
		n := min(len(spans), batch)
		if kernel != nil {
			h.hashBatch(text, spans[:n], ids)
		} else {
			for i, span := range spans[:n] {
				ids[i] = hashPlainly(span.In(text))
			}
		}
		spans = spans[n:]
		ids = ids[n:]
	}
}

func hashPlainly(text []byte) rrid.ID {
	return rrid.Hash(unsafe.String(unsafe.SliceData(text), len(text)), 0)
}

// hashBatch hashes up to one batch of texts with the kernel. The kernel works on [Lanes] texts at once and takes as
// long as the longest of them, so the texts are first grouped by their number of MD5 blocks, with a counting sort.
func (h *Hasher) hashBatch(text []byte, spans []Span, ids []rrid.ID) {
	const buckets = 8
	bucket := func(s Span) uint32 { return min((s.Length+8)/64, buckets-1) }
	var next [buckets + 1]uint32
	reach := uint64(0)
	for _, span := range spans {
		next[bucket(span)+1]++
		reach = max(reach, uint64(span.Start)+uint64(span.Length))
	}
	if reach+Slack > uint64(cap(text)) {
		h.hashCopied(text, spans, ids)
		return
	}
	for b := range buckets {
		next[b+1] += next[b]
	}
	for i, span := range spans {
		at := &next[bucket(span)]
		h.starts[*at] = span.Start
		h.lengths[*at] = span.Length
		h.order[*at] = uint32(i)
		*at++
	}
	whole := (len(spans) + Lanes - 1) / Lanes * Lanes
	clear(h.starts[len(spans):whole])
	clear(h.lengths[len(spans):whole])
	kernel.Digest(&noPrefix, text, h.starts[:whole], h.lengths[:whole], h.first[:whole], h.second[:whole])
	for at, i := range h.order[:len(spans)] {
		ids[i] = idOf(h.first[at], h.second[at])
	}
}

// hashCopied copies the texts before it hashes them. It is for a batch at the very end of its array, where the kernel
// would have no room to read past the last text.
func (h *Hasher) hashCopied(text []byte, spans []Span, ids []rrid.ID) {
	var copied []byte
	moved := make([]Span, len(spans))
	for i, span := range spans {
		moved[i] = Span{uint32(len(copied)), span.Length}
		copied = append(copied, span.In(text)...)
	}
	h.hashBatch(append(copied, make([]byte, Slack)...), moved, ids)
}

func idOf(first, second uint32) rrid.ID { return rrid.ID(first&0xFFFFFF)<<32 | rrid.ID(second) }

// Lines fills spans with the first lines of text, without their "\n", and
// returns those and where the next line starts. It reads from the byte at start.
func (h *Hasher) Lines(text []byte, start int, spans []Span) (lines []Span, next int) {
	ends := h.order[:min(len(spans), batch)]
	ends = ends[:lineEnds(text[start:], ends)]
	if len(ends) == 0 && start < len(text) {
		return append(spans[:0], Span{uint32(start), uint32(len(text) - start)}), len(text)
	}
	next = start
	for i, end := range ends {
		spans[i] = Span{uint32(next), uint32(start-next) + end}
		next = start + int(end) + 1
	}
	return spans[:len(ends)], next
}

func lineEnds(text []byte, ends []uint32) int {
	if kernel != nil {
		return kernel.LineEnds(text, ends)
	}
	at := 0
	for n := range ends {
		length := bytes.IndexByte(text[at:], '\n')
		if length < 0 {
			return n
		}
		ends[n] = uint32(at + length)
		at += length + 1
	}
	return len(ends)
}
