package bcn

import "math/bits"

// Every format stores two colours, the ends of a line, and for each pixel an index that picks a point on that line.
// This file has the geometry that they share.

// vector is a colour, or a direction among colours. It is a struct because the compiler keeps those in registers.
type vector struct{ r, g, b, a int64 }

func vectorOf(pixel uint32) vector {
	return vector{int64(pixel & 255), int64(pixel >> 8 & 255), int64(pixel >> 16 & 255), int64(pixel >> 24)}
}

func (v vector) plus(w vector) vector  { return vector{v.r + w.r, v.g + w.g, v.b + w.b, v.a + w.a} }
func (v vector) minus(w vector) vector { return vector{v.r - w.r, v.g - w.g, v.b - w.b, v.a - w.a} }
func (v vector) times(n int64) vector  { return vector{v.r * n, v.g * n, v.b * n, v.a * n} }
func (v vector) dot(w vector) int64    { return v.r*w.r + v.g*w.g + v.b*w.b + v.a*w.a }
func (v vector) channels() [4]int64    { return [4]int64{v.r, v.g, v.b, v.a} }

func (v vector) shifted(n uint) vector {
	n &= 63
	return vector{v.r >> n, v.g >> n, v.b >> n, v.a >> n}
}

// shortened scales a direction down to at most ten bits in each channel, so that its products cannot overflow.
func (v vector) shortened() vector {
	length := bits.Len64(uint64(v.r ^ v.r>>63 | (v.g ^ v.g>>63) | (v.b ^ v.b>>63) | (v.a ^ v.a>>63)))
	return v.shifted(uint(max(0, length-10)))
}

// group is the pixels that share one line.
type group struct {
	count  int
	pixels [16]vector
	sum    vector
}

func (g *group) add(pixel vector) {
	g.pixels[g.count&15] = pixel
	g.count++
	g.sum = g.sum.plus(pixel)
}

// scatter is the covariance matrix of a group, times the square of its count. It has a row for each channel.
type scatter struct{ r, g, b, a vector }

func (g *group) scatter() scatter {
	var rr, rg, rb, gg, gb, bb, ra, ga, ba, aa int64
	pixels := g.pixels[:g.count]
	for i := range pixels {
		p := &pixels[i]
		rr, rg, rb, gg, gb, bb = rr+p.r*p.r, rg+p.r*p.g, rb+p.r*p.b, gg+p.g*p.g, gb+p.g*p.b, bb+p.b*p.b
	}
	if g.sum.a != 0 {
		for i := range pixels {
			p := &pixels[i]
			ra, ga, ba, aa = ra+p.r*p.a, ga+p.g*p.a, ba+p.b*p.a, aa+p.a*p.a
		}
	}
	n, s := int64(g.count), g.sum
	return scatter{
		vector{rr, rg, rb, ra}.times(n).minus(s.times(s.r)), vector{rg, gg, gb, ga}.times(n).minus(s.times(s.g)),
		vector{rb, gb, bb, ba}.times(n).minus(s.times(s.b)), vector{ra, ga, ba, aa}.times(n).minus(s.times(s.a)),
	}
}

func (s *scatter) apply(v vector) vector {
	return vector{s.r.dot(v), s.g.dot(v), s.b.dot(v), s.a.dot(v)}
}

// axis returns the direction in which the pixels vary most, or zero if they are all the same. It is found by power
// iteration, starting from the row of the channel that varies most.
func (s *scatter) axis() vector {
	axis, most := s.r, s.r.r
	if s.g.g > most {
		axis, most = s.g, s.g.g
	}
	if s.b.b > most {
		axis, most = s.b, s.b.b
	}
	if s.a.a > most {
		axis = s.a
	}
	return s.apply(s.apply(axis.shortened())).shortened()
}

// wholeLine is the position of the last pixel along an axis.
const wholeLine = 1 << 12

// positions says how far along an axis each pixel lies, from 0 for the first to wholeLine for the last.
func (g *group) positions(axis vector, out *[16]int64) {
	low, high := int64(1<<62), int64(-1<<62)
	for i := range g.pixels[:g.count] {
		out[i] = g.pixels[i].dot(axis)
		low, high = min(low, out[i]), max(high, out[i])
	}
	scale := wholeLine << 32 / max(1, high-low)
	for i := range out[:g.count] {
		out[i] = ((out[i]-low)*scale + 1<<31) >> 32
	}
}

// leastSquares finds the ends of the line that fits some pixels best, once each has its place on the line.
// A pixel's weight w runs from 0 at the first end to a whole at the last, and v is the whole less w.
// The fields vv, vw and ww are sums of products over the pixels.
type leastSquares struct {
	whole, vv, vw, ww int64
	// inverse is whole / determinant, with 40 bits after the point. It is 0 if all the weights are the same.
	inverse int64
}

func newLeastSquares(count, whole, sumOfWeights, sumOfSquares int64) leastSquares {
	l := leastSquares{whole: whole, ww: sumOfSquares, vw: whole*sumOfWeights - sumOfSquares}
	l.vv = count*whole*whole - 2*l.vw - l.ww
	if determinant := l.vv*l.ww - l.vw*l.vw; determinant != 0 {
		l.inverse = whole << 40 / determinant
	}
	return l
}

// ends takes the sum of one channel and its sum by weight. It returns sixteenths of a level, which may be out of range.
func (l *leastSquares) ends(sum, weighted int64) (first, last int64) {
	rest := l.whole*sum - weighted
	return ((l.ww*rest-l.vw*weighted)*l.inverse + 1<<35) >> 36, ((l.vv*weighted-l.vw*rest)*l.inverse + 1<<35) >> 36
}

func clamp(value, most int64) int64 { return max(0, min(value, most)) }

// widen turns a stored value of four to eight bits into a level, by repeating its top bits below it.
func widen(value int64, width uint) int64 { return value<<((8-width)&7) | value>>((2*width-8)&15) }
