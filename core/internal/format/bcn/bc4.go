package bcn

// ramp is one channel of a block, as BC3, BC4 and BC5 store it: two levels, with even steps between them.
type ramp struct {
	low, high int64
	// steps has three bits for each pixel, and counts up from low.
	steps uint64
	// squaredError is over all pixels. The other sums are what leastSquares needs.
	squaredError, sumOfSteps, sumOfSquares, weighted int64
}

// encodeChannel spans the channel's range with eight levels, then moves the ends once to where they fit better.
func encodeChannel(b *block, channel uint) uint64 {
	var levels [16]int64
	low, high, sum := int64(255), int64(0), int64(0)
	for i, pixel := range b {
		level := int64(pixel >> (8 * channel & 31) & 255)
		levels[i], low, high, sum = level, min(low, level), max(high, level), sum+level
	}
	if low == high {
		return uint64(low | low<<8)
	}
	best := fitEight(&levels, low, high)
	if best.squaredError <= closeEnough {
		return best.pack()
	}
	if low == 0 || high == 255 {
		// Masks have such blocks. Their ends stay where they are, so that clear and opaque stay exactly so.
		if packed, squaredError := fitSix(&levels); squaredError < best.squaredError {
			return packed
		}
		return best.pack()
	}
	fit := newLeastSquares(16, 7, best.sumOfSteps, best.sumOfSquares)
	first, last := fit.ends(sum, best.weighted)
	// The decoder rounds down, which adding 12 sixteenths in place of 8 makes up for.
	low, high = clamp((first+12)>>4, 255), clamp((last+12)>>4, 255)
	if low < high {
		if moved := fitEight(&levels, low, high); moved.squaredError < best.squaredError {
			best = moved
		}
	}
	return best.pack()
}

// closeEnough is the squared error of a block, in one channel, that is not worth a second try.
const closeEnough = 8

func fitEight(levels *[16]int64, low, high int64) ramp {
	span := high - low
	scale := 1 << 20 / span
	// Levels between the ends are rounded down, by three sevenths on average.
	offset := (3-7*low)*scale + 1<<19
	var steps uint64
	var squaredError, sums int64
	for i := 15; i >= 0; i-- {
		level := levels[i]
		step := clamp((7*scale*level+offset)>>20, 7)
		miss := level - low - span*step*9363>>16 // 9363 / 65536 is a seventh
		steps = steps<<3 | uint64(step)
		squaredError += miss * miss
		sums += step * (1 + step<<16 + level<<32) // three sums in one, 16 bits apart
	}
	return ramp{low, high, steps, squaredError, sums & 0xFFFF, sums >> 16 & 0xFFFF, sums >> 32}
}

// pack stores the higher level first, which selects eight levels. The indices from low to high are then 1, 7, 6, 5,
// 4, 3, 2 and 0. That is the step negated, with 0 and 1 exchanged, and it is worked out for all pixels at once.
func (r *ramp) pack() uint64 {
	const lowest = 0o1111_1111_1111_1111
	inverted := r.steps ^ 7*lowest
	indices := (inverted&(3*lowest) + lowest) ^ inverted&(4*lowest)
	indices ^= ^(indices>>1 | indices>>2) & lowest
	return uint64(r.high|r.low<<8) | indices<<16
}

// fitSix uses the other form of the block, which has 0, 255 and six levels for whatever lies between.
func fitSix(levels *[16]int64) (packed uint64, squaredError int64) {
	low, high := int64(255), int64(0)
	for _, level := range levels {
		if level != 0 && level != 255 {
			low, high = min(low, level), max(high, level)
		}
	}
	low = min(low, high)
	span := high - low
	scale := 1 << 20 / max(1, span)
	for i := 15; i >= 0; i-- {
		level := levels[i]
		index := 6 + level&1
		if level != 0 && level != 255 {
			step := clamp(((5*(level-low)+2)*scale+1<<19)>>20, 5)
			miss := level - low - span*step/5
			index, squaredError = sixIndices[step], squaredError+miss*miss
		}
		packed = packed<<3 | uint64(index)
	}
	return uint64(low|high<<8) | packed<<16, squaredError
}

var sixIndices = [6]int64{0, 2, 3, 4, 5, 1}

// encodeFourBitAlpha gives the first half of a BC2 block.
func encodeFourBitAlpha(b *block) (packed uint64) {
	for i, pixel := range b {
		packed |= uint64((pixel>>24+8)/17) << (4 * i)
	}
	return packed
}
