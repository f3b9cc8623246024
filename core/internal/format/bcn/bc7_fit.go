package bcn

// precision says how a BC7 mode stores a line.
type precision struct {
	// channels is how many are stored, from red on. The group's other channels must be zero.
	channels int
	// width is the bits in each channel of an end, not counting its low bit.
	width uint
	// lowBits lists what the ends' extra low bits may be: bit 0 for the first end and bit 1 for the last.
	// One low bit serves all the channels of an end. The list is empty if the mode has none.
	lowBits []int64
	scale   *scale
}

// scale is the points that an index of some width can pick, as weights out of 64.
type scale struct {
	width   uint
	weights [16]int64
	// nearest has the index for each position, in 128ths of the line.
	nearest [128]uint8
}

var (
	twoBits   = newScale(2)
	threeBits = newScale(3)
	fourBits  = newScale(4)
)

func newScale(width uint) *scale {
	s := &scale{width: width}
	last := int64(1)<<width - 1
	for index := range last + 1 {
		s.weights[index] = (64*index + last/2) / last
		if index > 0 {
			for position := s.weights[index-1] + s.weights[index]; position < 128; position++ {
				s.nearest[position] = uint8(index)
			}
		}
	}
	return s
}

// line is one way to encode a group.
type line struct {
	// first and last are as they are stored, with their low bits if they have any.
	first, last [4]int64
	// indices has four bits for each of the group's pixels.
	indices      uint64
	squaredError int64
}

// fit lays the pixels along an axis, and then chooses ends and indices in turn for as long as that helps.
func (g *group) fit(p *precision, axis vector) line {
	const rounds = 2
	var positions [16]int64
	var indices uint64
	g.positions(axis, &positions)
	for i := g.count - 1; i >= 0; i-- {
		indices = indices<<4 | uint64(p.scale.nearest[min(positions[i&15]>>5, 127)&127])
	}
	best := line{squaredError: 1 << 62}
	for round := range rounds {
		next := line{indices: indices}
		g.roundEnds(p, &next)
		if round > 0 && next.first == best.first && next.last == best.last {
			break
		}
		g.chooseIndices(p, &next)
		if next.squaredError >= best.squaredError {
			break
		}
		best = next
		if best.indices == indices || best.squaredError == 0 {
			break
		}
		indices = best.indices
	}
	return best
}

func (g *group) fitAlongOwnAxis(p *precision) line {
	scatter := g.scatter()
	return g.fit(p, scatter.axis())
}

// storedWidth counts the low bit.
func (p *precision) storedWidth() uint { return p.width + uint(min(1, len(p.lowBits))) }

// roundEnds finds the ideal ends for a line's indices, and the best that can be stored near them.
func (g *group) roundEnds(p *precision, l *line) {
	var weighted vector
	var sumOfWeights, sumOfSquares int64
	indices := l.indices
	for i := range g.pixels[:g.count] {
		weight := p.scale.weights[indices&15]
		indices >>= 4
		weighted = weighted.plus(g.pixels[i].times(weight))
		sumOfWeights, sumOfSquares = sumOfWeights+weight, sumOfSquares+weight*weight
	}
	count := int64(g.count)
	fit := newLeastSquares(count, 64, sumOfWeights, sumOfSquares)
	var first, last [4]int64
	sums, byWeight := g.sum.channels(), weighted.channels()
	for c := range p.channels {
		if fit.inverse == 0 {
			first[c] = 16 * sums[c] / count
			last[c] = first[c]
		} else {
			first[c], last[c] = fit.ends(sums[c], byWeight[c])
		}
	}
	// When the first end is rounded one way, the last does best to move the other way by this many 256ths as much.
	pull := fit.vw << 8 / max(1, fit.ww)
	width := p.storedWidth()
	most := int64(1)<<width - 1
	if len(p.lowBits) == 0 {
		for c := range p.channels {
			l.first[c] = clamp((first[c]*most*257+1<<19)>>20, most)
			miss := widen(l.first[c], width)<<4 - first[c]
			l.last[c] = clamp(((last[c]-miss*pull>>8)*most*257+1<<19)>>20, most)
		}
		return
	}
	least := int64(1 << 62)
	for _, low := range p.lowBits {
		var a, b [4]int64
		var cost int64
		for c := range p.channels {
			a[c] = nearestWithLowBit(first[c], most, low&1)
			missA := widen(a[c], width)<<4 - first[c]
			b[c] = nearestWithLowBit(last[c]-missA*pull>>8, most, low>>1)
			missB := widen(b[c], width)<<4 - last[c]
			cost += missA*(fit.vv*missA+2*fit.vw*missB) + fit.ww*missB*missB
		}
		if cost < least {
			least, l.first, l.last = cost, a, b
		}
	}
}

// nearestWithLowBit rounds sixteenths of a level to a stored value whose lowest bit is given.
func nearestWithLowBit(sixteenths, most, low int64) int64 {
	return clamp((sixteenths*most*257+(1-low)<<20)>>21, most>>1)<<1 | low
}

// chooseIndices gives each pixel the point nearest to where it falls on the line, and measures the error.
func (g *group) chooseIndices(p *precision, l *line) {
	width := p.storedWidth()
	first, last := widenEnd(&l.first, width), widenEnd(&l.last, width)
	along := last.minus(first)
	toPosition := along.times(128 << 24 / max(1, along.dot(along)))
	var indices uint64
	var squaredError int64
	for i := g.count - 1; i >= 0; i-- {
		offset := g.pixels[i&15].minus(first)
		index := p.scale.nearest[clamp(offset.dot(toPosition)>>24, 127)&127]
		miss := along.times(p.scale.weights[index&15]).plus(vector{32, 32, 32, 32}).shifted(6).minus(offset)
		indices, squaredError = indices<<4|uint64(index), squaredError+miss.dot(miss)
	}
	l.indices, l.squaredError = indices, squaredError
}

func widenEnd(end *[4]int64, width uint) vector {
	return vector{widen(end[0], width), widen(end[1], width), widen(end[2], width), widen(end[3], width)}
}

// anchor turns the line round if need be, so that one pixel's index has a top bit of 0. That bit is not stored.
func (l *line) anchor(pixel int, s *scale) {
	if l.indices>>(4*pixel)>>(s.width-1)&1 != 0 {
		l.first, l.last = l.last, l.first
		l.indices ^= (1<<s.width - 1) * 0x1111_1111_1111_1111
	}
}
