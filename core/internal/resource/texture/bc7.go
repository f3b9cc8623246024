package texture

import "math/bits"

// bc7Mode is how many bits a block gives to each thing.
type bc7Mode struct {
	subsets, partition, rotation, selector uint
	colour, alpha                          uint
	// Each endpoint, or each subset, may have one more low bit for all its channels.
	endpointBit, subsetBit bool
	index, secondIndex     uint
}

var bc7Modes = [8]bc7Mode{
	{subsets: 3, partition: 4, colour: 4, endpointBit: true, index: 3},
	{subsets: 2, partition: 6, colour: 6, subsetBit: true, index: 3},
	{subsets: 3, partition: 6, colour: 5, index: 2},
	{subsets: 2, partition: 6, colour: 7, endpointBit: true, index: 2},
	{subsets: 1, rotation: 2, selector: 1, colour: 5, alpha: 6, index: 2, secondIndex: 3},
	{subsets: 1, rotation: 2, colour: 7, alpha: 8, index: 2, secondIndex: 2},
	{subsets: 1, colour: 7, alpha: 7, endpointBit: true, index: 4},
	{subsets: 2, partition: 6, colour: 5, alpha: 5, endpointBit: true, index: 2},
}

// bc7Weights are out of 64, by the width of an index.
var bc7Weights = [5][16]uint64{
	2: {0, 21, 43, 64},
	3: {0, 9, 18, 27, 37, 46, 55, 64},
	4: {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
}

// A colour is worked on as four lanes of 16 bits, so that one multiplication serves all its channels.
const (
	eachLane    = 0x0001_0001_0001_0001
	colourLanes = 0x0000_00FF_00FF_00FF
	alphaLane   = 0x00FF_0000_0000_0000
)

// blockBits is the 128 bits of a block.
type blockBits struct{ low, high uint64 }

// from gives 64 bits, of which those past the end are 0.
func (b blockBits) from(at uint) uint64 {
	if at >= 64 {
		return b.high >> (at & 63)
	}
	return b.low>>(at&63) | b.high<<1<<((63-at)&63)
}

func mask(width uint) uint64 { return 1<<(width&63) - 1 }

func decodeBC7(data []byte, pixels *block) {
	b := blockBits{le.Uint64(data), le.Uint64(data[8:])}
	number := uint(bits.TrailingZeros8(uint8(b.low)))
	if number == 8 {
		*pixels = block{}
		return
	}
	m := &bc7Modes[number]
	header := b.low >> (number + 1)
	var ends [6]uint64
	at := m.readEndpoints(b, number+1+m.partition+m.rotation+m.selector, &ends)
	indices := withAnchor(b.from(at), 0, m.index)
	if m.secondIndex == 0 {
		m.paint(pixels, &ends, indices, header&mask(m.partition))
		return
	}
	second := withAnchor(b.from(at+16*m.index-1), 0, m.secondIndex)
	if header>>2&mask(m.selector) == 0 {
		paintApart(pixels, &ends, indices, m.index, second, m.secondIndex, header&3)
	} else {
		paintApart(pixels, &ends, second, m.secondIndex, indices, m.index, header&3)
	}
}

// readEndpoints widens them to 8 bits a channel, and says where the indices start.
func (m *bc7Mode) readEndpoints(b blockBits, at uint, ends *[6]uint64) uint {
	count := 2 * m.subsets
	red := b.from(at)
	green := b.from(at + count*m.colour)
	blue := b.from(at + 2*count*m.colour)
	alpha := b.from(at + 3*count*m.colour)
	at += count * (3*m.colour + m.alpha)
	lowBits := b.from(at)
	var extra, sharing uint
	switch {
	case m.endpointBit:
		extra = 1
	case m.subsetBit:
		extra = 1
		sharing = 1
	}
	colourMask, alphaMask := mask(m.colour), mask(m.alpha)
	for i := range count {
		low := lowBits >> (i >> sharing & 7) & uint64(extra)
		colour := red&colourMask | green&colourMask<<16 | blue&colourMask<<32
		ends[i] = widen(colour<<(extra&1)|low*eachLane, m.colour+extra)&colourLanes | alphaLane
		if m.alpha > 0 {
			ends[i] = ends[i]&colourLanes | widen(alpha&alphaMask<<(extra&1)|low, m.alpha+extra)<<48&alphaLane
		}
		red >>= m.colour & 15
		green >>= m.colour & 15
		blue >>= m.colour & 15
		alpha >>= m.alpha & 15
	}
	return at + extra*(count>>sharing)
}

// widen repeats each lane's top bits below it. It leaves litter above each lane's lowest byte.
func widen(lanes uint64, width uint) uint64 {
	lanes <<= (8 - width) & 7
	return lanes | lanes>>(width&15)
}

// withAnchor puts back the top bit of a pixel's index, which is 0 and so is not stored.
func withAnchor(indices uint64, pixel, width uint) uint64 {
	below := mask((pixel+1)*width - 1)
	return indices&below | indices&^below<<1
}

// between gives four lanes, each with its value in bits 6 to 13.
func between(a, b, weight uint64) uint64 { return a*(64-weight) + b*weight + 32*eachLane }

func narrow(lanes uint64) uint32 {
	lanes = lanes >> 6 & (255 * eachLane)
	lanes |= lanes >> 8
	return uint32(lanes&0xFFFF | lanes>>16&0xFFFF_0000)
}

func (m *bc7Mode) paint(pixels *block, ends *[6]uint64, indices, partition uint64) {
	width := m.index & 7
	weights := &bc7Weights[width]
	indexMask := mask(width) & 15
	if m.subsets == 1 {
		for i := range pixels {
			pixels[i] = narrow(between(ends[0], ends[1], weights[indices&indexMask]))
			indices >>= width
		}
		return
	}
	shape := &bc7Shapes[m.subsets-2][partition]
	for _, anchor := range shape.anchors[:m.subsets-1] {
		indices = withAnchor(indices, uint(anchor), width)
	}
	var palette [32]uint32
	for subset := range m.subsets {
		for index := range indexMask + 1 {
			palette[(8*uint64(subset)+index)&31] = narrow(between(ends[2*subset], ends[2*subset+1], weights[index&15]))
		}
	}
	subsets := uint64(shape.subsets)
	for i := range pixels {
		pixels[i] = palette[(subsets&3<<3|indices&indexMask)&31]
		subsets >>= 2
		indices >>= width
	}
}

// paintApart is for the modes whose alpha has indices of its own, and may trade places with another channel.
func paintApart(pixels *block, ends *[6]uint64, colours uint64, colourWidth uint, alphas uint64, alphaWidth uint, rotation uint64) {
	alphaByte := [4]uint32{opaque, 0xFF, 0xFF << 8, 0xFF << 16}[rotation&3]
	a, b := rotated(ends[0], rotation), rotated(ends[1], rotation)
	var ofColour, ofAlpha [8]uint32
	colourMask, alphaMask := mask(colourWidth)&7, mask(alphaWidth)&7
	for index := range colourMask + 1 {
		ofColour[index] = narrow(between(a, b, bc7Weights[colourWidth][index])) &^ alphaByte
	}
	for index := range alphaMask + 1 {
		ofAlpha[index] = narrow(between(a, b, bc7Weights[alphaWidth][index])) & alphaByte
	}
	for i := range pixels {
		pixels[i] = ofColour[colours&colourMask] | ofAlpha[alphas&alphaMask]
		colours >>= colourWidth & 3
		alphas >>= alphaWidth & 3
	}
}

func rotated(lanes, rotation uint64) uint64 {
	if rotation == 0 {
		return lanes
	}
	shift := 16 * (rotation - 1) & 63
	difference := (lanes>>shift ^ lanes>>48) & 255
	return lanes ^ difference<<shift ^ difference<<48
}
