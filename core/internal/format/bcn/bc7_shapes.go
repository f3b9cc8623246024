package bcn

import "math/bits"

// shape divides a block between two lines.
type shape struct {
	// second has a bit for each pixel of the second line.
	second uint16
	// anchor is the second line's pixel whose index is stored one bit short.
	anchor int
}

// shapes are the format's partitions into two subsets.
var shapes = [64]shape{
	{0xCCCC, 15}, {0x8888, 15}, {0xEEEE, 15}, {0xECC8, 15}, {0xC880, 15}, {0xFEEC, 15}, {0xFEC8, 15}, {0xEC80, 15},
	{0xC800, 15}, {0xFFEC, 15}, {0xFE80, 15}, {0xE800, 15}, {0xFFE8, 15}, {0xFF00, 15}, {0xFFF0, 15}, {0xF000, 15},
	{0xF710, 15}, {0x008E, 2}, {0x7100, 8}, {0x08CE, 2}, {0x008C, 2}, {0x7310, 8}, {0x3100, 8}, {0x8CCE, 15},
	{0x088C, 2}, {0x3110, 8}, {0x6666, 2}, {0x366C, 2}, {0x17E8, 8}, {0x0FF0, 8}, {0x718E, 2}, {0x399C, 2},
	{0xAAAA, 15}, {0xF0F0, 15}, {0x5A5A, 6}, {0x33CC, 8}, {0x3C3C, 2}, {0x55AA, 8}, {0x9696, 15}, {0xA55A, 15},
	{0x73CE, 2}, {0x13C8, 8}, {0x324C, 2}, {0x3BDC, 2}, {0x6996, 2}, {0xC33C, 15}, {0x9966, 15}, {0x0660, 6},
	{0x0272, 6}, {0x04E4, 2}, {0x4E40, 6}, {0x2720, 8}, {0xC936, 15}, {0x936C, 15}, {0x39C6, 2}, {0x639C, 2},
	{0x9336, 15}, {0x9CC6, 15}, {0x817E, 15}, {0xE718, 15}, {0xCCF0, 15}, {0x0FCC, 2}, {0x7744, 2}, {0xEE22, 15},
}

// secondAxis returns the direction in which a whole block varies most, at right angles to its main axis.
func secondAxis(s *scatter, axis vector) vector {
	// Taking the variance along the main axis out of the matrix leaves the rest.
	// This share has 16 bits after the point.
	length := max(1, axis.dot(axis))
	share := s.apply(axis).dot(axis) / length << 16 / length
	part := axis.times(share)
	rest := scatter{
		s.r.minus(part.times(axis.r).shifted(16)), s.g.minus(part.times(axis.g).shifted(16)),
		s.b.minus(part.times(axis.b).shifted(16)), s.a.minus(part.times(axis.a).shifted(16)),
	}
	return rest.axis()
}

// moments are sums over some pixels, whose places on a plane are u and v. Each field holds several sums, so that one
// addition serves them all: squares has uu and vv, 32 bits apart, and rest has u, v and uv, from bits 0, 16 and 32.
type moments struct{ squares, rest int64 }

func (m moments) plus(n moments) moments { return moments{m.squares + n.squares, m.rest + n.rest} }

// cost estimates the squared error that a line leaves: the variance across it, and a little of that along it.
func (m moments) cost(count int64) int64 {
	u, v := m.rest&0xFFFF, m.rest>>16&0xFFFF
	uu, vv, uv := count*(m.squares&0xFFFF_FFFF)-u*u, count*(m.squares>>32)-v*v, count*(m.rest>>32)-u*v
	// The determinant over the trace is close to the smaller eigenvalue, and needs no square root.
	trace := uu + vv
	return (uu*vv - uv*uv + trace*trace>>6) / (trace*count + 1)
}

// bestShape estimates which shape suits a block. Fitting all 64 would be slow, so the pixels are laid on the plane of
// the block's two axes, where a line's error follows from five sums. Those come from a table for each row of pixels.
func bestShape(g *group, axis, across vector) int {
	var u, v [16]int64
	extent := max(g.project(axis, &u), g.project(across, &v))
	shift := uint(max(0, bits.Len64(uint64(extent))-10)) & 63
	var rows [4][16]moments
	for i := range g.pixels {
		u, v := u[i]>>shift, v[i]>>shift
		pixel, row, bit := moments{u*u | v*v<<32, u | v<<16 | u*v<<32}, &rows[i/4], 1<<(i%4)
		for others := range bit {
			row[(bit|others)&15] = row[others&15].plus(pixel)
		}
	}
	all := rows[0][15].plus(rows[1][15]).plus(rows[2][15]).plus(rows[3][15])
	least := int64(1 << 62)
	for i := range shapes {
		mask := shapes[i].second
		second := rows[0][mask&15].plus(rows[1][mask>>4&15]).plus(rows[2][mask>>8&15]).plus(rows[3][mask>>12])
		first, count := moments{all.squares - second.squares, all.rest - second.rest}, int64(bits.OnesCount16(mask))
		least = min(least, (first.cost(16-count)+second.cost(count))<<6|int64(i))
	}
	return int(least & 63)
}

// project measures a whole block along an axis, from its first pixel in that direction, and returns the furthest.
// The unit is the same whatever the axis's length.
func (g *group) project(axis vector, out *[16]int64) int64 {
	axis = axis.times(1 << 20 / max(1, squareRoot(axis.dot(axis))))
	low, high := int64(1<<62), int64(-1<<62)
	for i := range g.pixels {
		out[i] = g.pixels[i].dot(axis)
		low, high = min(low, out[i]), max(high, out[i])
	}
	for i := range out {
		out[i] -= low
	}
	return high - low
}

// squareRoot is within a few hundredths, after one round of Newton's method.
func squareRoot(n int64) int64 {
	half := uint(bits.Len64(uint64(n))) / 2
	return (1<<half + n>>half) / 2
}

// anchorInGroup is the anchor's place among the second line's pixels.
func (s shape) anchorInGroup() int { return bits.OnesCount16(s.second & (1<<s.anchor - 1)) }
