package bcn

import "sync"

// A BC1 block has two colours of 5, 6 and 5 bits. The line between them has three steps, or two if the block may also
// have clear pixels. The ends are so coarse that rounding them is most of the error in a smooth block. So the encoder
// shares the pixels among the points of the line in several ways, and for each looks for the best ends that can be
// stored. It then improves the best few, by choosing points and ends in turn.

var colourWidths = [3]uint{5, 6, 5}

// colourLine is one way to encode a group.
type colourLine struct {
	steps int64
	// first and last are as they are stored.
	first, last [3]int64
	// points has two bits for each of the group's pixels, and counts steps from the first end.
	points uint32
	// cost is the squared error, less the sum of the pixels' squares, which no choice changes.
	cost int64
}

// A spread says which points of a line the pixels are first laid over, in quarters of a step. Leaving an end unused
// lets it lie far outside the pixels, where it places the inner points more finely than an end can be placed.
type spread struct{ steps, from, to int64 }

var (
	fourColours  = []spread{{3, 0, 12}, {3, -1, 13}, {3, 0, 8}, {3, 4, 12}, {3, 4, 8}}
	threeColours = []spread{{2, 0, 8}, {2, 0, 4}, {2, 4, 8}}
	anyColours   = []spread{{3, 0, 12}, {3, -1, 13}, {3, 0, 8}, {3, 4, 12}, {3, 4, 8}, {2, 0, 8}}
)

func encodeBC1(b *block) uint64 {
	var g group
	for _, pixel := range b {
		if !isClear(pixel) {
			g.add(vectorOf(pixel & 0xFFFFFF))
		}
	}
	switch g.count {
	case 0:
		return 0xFFFF_FFFF << 32
	case len(b):
		return g.bestColourLine(anyColours).pack(0)
	}
	var clearPixels uint16
	for i, pixel := range b {
		if isClear(pixel) {
			clearPixels |= 1 << i
		}
	}
	return g.bestColourLine(threeColours).pack(clearPixels)
}

func isClear(pixel uint32) bool { return pixel>>24 < 128 }

// encodeFourColours gives the second half of a BC2 or BC3 block, whose line always has three steps.
func encodeFourColours(b *block) uint64 {
	var g group
	for _, pixel := range b {
		g.add(vectorOf(pixel & 0xFFFFFF))
	}
	return g.bestColourLine(fourColours).pack(0)
}

func (g *group) bestColourLine(spreads []spread) colourLine {
	best := g.flatLine(spreads[0].steps)
	scatter := g.scatter()
	axis := scatter.axis()
	if axis == (vector{}) {
		return best
	}
	var positions [16]int64
	g.positions(axis, &positions)
	second := best
	for _, s := range spreads {
		line := colourLine{steps: s.steps}
		for i := g.count - 1; i >= 0; i-- {
			point := clamp(((s.from+2)*wholeLine+(s.to-s.from)*positions[i&15])>>14, s.steps)
			line.points = line.points<<2 | uint32(point)
		}
		switch {
		case !g.chooseEnds(&line):
		case line.cost < best.cost:
			best, second = line, best
		case line.cost < second.cost:
			second = line
		}
	}
	g.improve(&best)
	g.improve(&second)
	if second.cost < best.cost {
		return second
	}
	return best
}

func (g *group) improve(line *colourLine) {
	const rounds = 3
	for range rounds {
		before := line.points
		g.choosePoints(line)
		if line.points == before {
			return
		}
		next := *line
		if !g.chooseEnds(&next) || next.cost >= line.cost {
			return
		}
		*line = next
	}
}

// levelAt is what the decoder makes of one channel at a point of a line.
func levelAt(first, last, point, steps int64) int64 {
	if steps == 2 {
		return (first*(2-point) + last*point) >> 1
	}
	return third(first*(3-point) + last*point)
}

// third divides by three. 21846 / 65536 is just over a third, and exact for the sums of levels that occur here.
func third(n int64) int64 { return n * 21846 >> 16 }

// choosePoints gives each pixel the nearest point.
func (g *group) choosePoints(line *colourLine) {
	// The squared distance from a pixel to a point p is p·p − 2 p·pixel + pixel·pixel, and the last term is the same
	// for every point. Each cost is shifted left by two bits, and the point's number is put in those bits. So one min
	// gives both the lowest cost and the point that has it, without a branch.
	var twice [4]vector
	var base [4]int64
	for i := range int64(4) {
		point := min(i, line.steps)
		var levels [3]int64
		for c, width := range colourWidths {
			levels[c] = levelAt(widen(line.first[c], width), widen(line.last[c], width), point, line.steps)
		}
		p := vector{levels[0], levels[1], levels[2], 0}
		twice[i], base[i] = p.times(2<<2), p.dot(p)<<2|point
	}
	var points uint32
	var cost int64
	for i := g.count - 1; i >= 0; i-- {
		p := g.pixels[i&15]
		p.a = 0 // this lets the compiler drop a quarter of the products
		least := min(base[0]-twice[0].dot(p), base[1]-twice[1].dot(p), base[2]-twice[2].dot(p), base[3]-twice[3].dot(p))
		points, cost = points<<2|uint32(least&3), cost+least>>2
	}
	line.points, line.cost = points, cost
}

// chooseEnds tries, in each channel, the stored values on either side of the ideal ends. It reports false if all the
// pixels are at one point, which does not fix a line.
func (g *group) chooseEnds(line *colourLine) bool {
	// Each point's totals are its red, green, blue and count, 16 bits apart.
	var totals [4]int64
	points := line.points
	for i := range g.pixels[:g.count] {
		p := &g.pixels[i]
		totals[points&3] += p.r | p.g<<16 | p.b<<32 | 1<<48
		points >>= 2
	}
	n0, n1, n2, n3 := totals[0]>>48, totals[1]>>48, totals[2]>>48, totals[3]>>48
	fit := newLeastSquares(int64(g.count), line.steps, n1+2*n2+3*n3, n1+4*n2+9*n3)
	if fit.inverse == 0 {
		return false
	}
	line.cost = 0
	for c, width := range colourWidths {
		shift := uint(16*c) & 63
		s0, s1 := totals[0]>>shift&0xFFFF, totals[1]>>shift&0xFFFF
		s2, s3 := totals[2]>>shift&0xFFFF, totals[3]>>shift&0xFFFF
		first, last := fit.ends(s0+s1+s2+s3, s1+2*s2+3*s3)
		most := int64(1)<<width - 1
		// Convert from sixteenths of a level to stored units, rounding down. 257 / 65536 is very nearly 1 / 255.
		first, last = clamp(first*most*257>>20, most-1), clamp(last*most*257>>20, most-1)
		least := int64(1 << 62)
		for choice := range int64(4) {
			a, b := widen(first+choice&1, width), widen(last+choice>>1, width)
			p1, p2 := third(2*a+b), third(a+2*b)
			if line.steps == 2 {
				p1, p2 = (a+b)>>1, b
			}
			cost := a*(n0*a-2*s0) + p1*(n1*p1-2*s1) + p2*(n2*p2-2*s2) + b*(n3*b-2*s3)
			least = min(least, cost<<2|choice)
		}
		line.first[c], line.last[c] = first+least&1, last+least>>1&1
		line.cost += least >> 2
	}
	return true
}

// flatLine encodes the group as one colour, its mean. It puts every pixel at the line's second point, which can come
// closer to a given colour than an end can.
func (g *group) flatLine(steps int64) colourLine {
	line := colourLine{steps: steps, points: 0x5555_5555 >> (32 - 2*g.count)}
	count, sums, table := int64(g.count), g.sum.channels(), &flatEnds()[steps-2]
	for c, width := range colourWidths {
		ends := table[width-5][(sums[c]+count/2)/count]
		line.first[c], line.last[c] = int64(ends[0]), int64(ends[1])
		level := levelAt(widen(line.first[c], width), widen(line.last[c], width), 1, steps)
		line.cost += level * (count*level - 2*sums[c])
	}
	return line
}

// flatEnds has the ends whose second point is nearest to each level: for two steps and three, for five bits and six.
// Among equals it takes the closest ends, because graphics cards differ a little in how they blend them.
var flatEnds = sync.OnceValue(func() *[2][2][256][2]uint8 {
	table := new([2][2][256][2]uint8)
	for kind := range uint(4) {
		steps, width := int64(2+kind>>1), 5+kind&1
		var penalties [256]int64
		for pair := range int64(1) << (2 * width) {
			first, last := pair>>width, pair&(1<<width-1)
			made := levelAt(widen(first, width), widen(last, width), 1, steps)
			for level := max(0, made-4); level <= min(255, made+4); level++ {
				penalty := 1 + (level-made)*(level-made)<<12 + (first-last)*(first-last)
				if penalties[level] == 0 || penalty < penalties[level] {
					penalties[level], table[steps-2][width-5][level] = penalty, [2]uint8{uint8(first), uint8(last)}
				}
			}
		}
	}
	return table
})

// pack returns the block's 64 bits. clearPixels has a bit for each pixel that was left out of the group. BC1 has no
// field for the number of steps: the line has three if the first end is the greater, and otherwise two. So the ends are
// swapped where necessary.
func (line colourLine) pack(clearPixels uint16) uint64 {
	first := uint64(line.first[0]<<11 | line.first[1]<<5 | line.first[2])
	last := uint64(line.last[0]<<11 | line.last[1]<<5 | line.last[2])
	var indexOf [4]uint64
	switch {
	case first == last:
	case line.steps == 3 && first > last:
		indexOf = [4]uint64{0, 2, 3, 1}
	case line.steps == 3:
		first, last, indexOf = last, first, [4]uint64{1, 3, 2, 0}
	case first < last:
		indexOf = [4]uint64{0, 2, 1}
	default:
		first, last, indexOf = last, first, [4]uint64{1, 2, 0}
	}
	packed, points := first|last<<16, line.points
	for i := range 16 {
		index := uint64(3)
		if clearPixels>>i&1 == 0 {
			index = indexOf[points&3]
			points >>= 2
		}
		packed |= index << (32 + 2*i)
	}
	return packed
}
