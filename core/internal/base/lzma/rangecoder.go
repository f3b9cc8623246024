package lzma

// probability is the chance that the next bit in some context is 0, in units of 1/2048.
type probability = uint16

const (
	probabilityBits = 11
	evenChance      = 1 << (probabilityBits - 1)
	// A probability moves a 32nd of the way towards each bit that is seen.
	adaptionShift = 5
	// The range takes in another byte whenever it falls below minRange.
	minRange = 1 << 24
)

// inputSize is that of the largest LZMA2 chunk. It also lets a uint16 index the input with no bounds check.
const inputSize = 1 << 16

// rangeDecoder turns compressed bytes into bits. Its methods take and return it by value, and it has only
// four fields, so that the compiler keeps it in registers. That is where most of this package's speed comes from.
type rangeDecoder struct {
	input *[inputSize]byte
	// at counts the bytes that have been taken. Damaged data can take it past the end, which callers check.
	at          uint32
	width, code uint32
}

// startRange reads the five bytes that begin a stream or a chunk.
func startRange(input *[inputSize]byte) (rangeDecoder, bool) {
	code := uint32(input[1])<<24 | uint32(input[2])<<16 | uint32(input[3])<<8 | uint32(input[4])
	return rangeDecoder{input: input, at: 5, width: 0xFFFFFFFF, code: code}, input[0] == 0
}

// refill must follow each bit.
func (r rangeDecoder) refill() rangeDecoder {
	if r.width < minRange {
		r.width <<= 8
		r.code = r.code<<8 | uint32(r.input[uint16(r.at)])
		r.at++
	}
	return r
}

// flag decodes a bit that the caller branches on.
func (r rangeDecoder) flag(p *probability) (rangeDecoder, bool) {
	bound := (r.width >> probabilityBits) * uint32(*p)
	if r.code < bound {
		r.width = bound
		*p += (1<<probabilityBits - *p) >> adaptionShift
		return r, false
	}
	r.width -= bound
	r.code -= bound
	*p -= *p >> adaptionShift
	return r, true
}

// bit decodes a bit of a number. Such bits are close to random, so the processor cannot predict them.
// The if statement only chooses between values, which the compiler does without a branch.
func (r rangeDecoder) bit(p uint32) (_ rangeDecoder, bit uint32) {
	bound := (r.width >> probabilityBits) * p
	width, code := r.width-bound, r.code-bound
	if r.code >= bound {
		bound, r.code, bit = width, code, 1
	}
	r.width = bound
	return r, bit
}

// adapted is the probability p after a bit has been seen. It gives what flag does, without a branch.
func adapted(p, bit uint32) probability {
	const towardsZero = 1<<probabilityBits - 1<<adaptionShift + 1
	return probability(p - uint32(int32(p-(bit-1)&towardsZero)>>adaptionShift))
}

// tree holds the probabilities of a number of up to eight bits. Node 1 is the root, and node n has the children
// 2n and 2n+1. It is twice the size that it needs, so that the children of a leaf can be read too.
type tree [512]probability

// number decodes a number of some bits, the highest first.
func (r rangeDecoder) number(t *tree, bits uint32) (rangeDecoder, uint32) {
	node, p := uint32(1), uint32(t[1])
	end := uint32(1) << (bits & 15)
	for node < end {
		// Both children are fetched before the bit is known, so that the next bit need not wait for memory.
		left := 2 * (node & 0xFF)
		ifZero, ifOne := uint32(t[left]), uint32(t[left+1])
		var bit uint32
		r, bit = r.bit(p)
		t[node&0xFF] = adapted(p, bit)
		node = left + bit
		p = ifZero ^ (ifZero^ifOne)&-bit
		r = r.refill()
	}
	return r, node - end
}

// reversedNumber decodes a number of some bits, the lowest first.
func (r rangeDecoder) reversedNumber(nodes []probability, bits uint32) (rangeDecoder, uint32) {
	node, number := uint32(1), uint32(0)
	for i := range bits {
		p := uint32(nodes[node])
		var bit uint32
		r, bit = r.bit(p)
		nodes[node] = adapted(p, bit)
		node = 2*node + bit
		number |= bit << (i & 31)
		r = r.refill()
	}
	return r, number
}

// plainBits decodes bits that are as likely to be 0 as 1.
func (r rangeDecoder) plainBits(bits uint32) (rangeDecoder, uint32) {
	var number uint32
	for range bits {
		r.width >>= 1
		r.code -= r.width
		ifZero := -(r.code >> 31)
		r.code += r.width & ifZero
		number = 2*number + 1 + ifZero
		r = r.refill()
	}
	return r, number
}

// literalTrees are three trees of 256 nodes for decoding a byte. The first is the usual one. The other two are used
// after a match, when the byte that would have continued the match is a good prediction: one for when its next bit is
// 0, and one for when it is 1. As soon as a bit differs from the prediction, decoding goes on in the first tree.
type literalTrees [3 * 256]probability

// literalAfterMatch decodes a byte that follows a match.
func (r rangeDecoder) literalAfterMatch(t *literalTrees, expected uint32) (rangeDecoder, uint32) {
	// agreeing is 0x100 until a bit differs from the expected one, and then 0.
	node, agreeing := uint32(1), uint32(0x100)
	for node < 0x100 {
		expected <<= 1
		at := &t[agreeing+expected&agreeing+node]
		p := uint32(*at)
		var bit uint32
		r, bit = r.bit(p)
		*at = adapted(p, bit)
		node = 2*node + bit
		agreeing &= expected ^ (bit - 1)
		r = r.refill()
	}
	return r, node - 0x100
}
