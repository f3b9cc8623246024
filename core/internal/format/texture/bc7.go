package texture

import "math/bits"

// bc7Modes has a function for each mode, since constant shifts and loops of a known length are twice as fast.
// A block's mode is its count of low zero bits.
var bc7Modes = [9]func(blockBits, *block){
	mode0, mode1, mode2, mode3, mode4, mode5, mode6, mode7,
	func(_ blockBits, pixels *block) { *pixels = block{} },
}

func decodeBC7(data []byte, pixels *block) {
	bc7Modes[bits.TrailingZeros8(data[0])](blockBits{le.Uint64(data), le.Uint64(data[8:])}, pixels)
}

// blockBits is the 128 bits of a block.
type blockBits struct{ low, high uint64 }

// from gives 64 bits, of which those past the end are 0.
func (b blockBits) from(at uint) uint64 {
	if at >= 64 {
		return b.high >> (at - 64)
	}
	return b.low>>at | b.high<<(64-at)
}

// two returns 32 bits from each of two positions, side by side. A block stores all its endpoints' reds together, then
// all their greens, and so on, so this fetches two channels at once.
func (b blockBits) two(first, second uint) uint64 {
	return b.from(first)&0xFFFF_FFFF | b.from(second)<<32
}

func mode0(b blockBits, pixels *block) {
	redGreen, blue, low := b.two(5, 29), b.from(53), b.from(77)
	var shades [4][8]uint32
	for subset := range 3 {
		first := widen(withLowBit(endpoint(redGreen, blue, 4), low), 5)
		second := widen(withLowBit(endpoint(redGreen>>4, blue>>4, 4), low>>1), 5)
		eightShades(&shades[subset], first|alphaLane, second|alphaLane)
		redGreen, blue, low = redGreen>>8, blue>>8, low>>2
	}
	shape := &bc7Shapes[1][b.low>>1&15]
	paintEight(pixels, &shades, shape.subsets, shape.anchoredThrice(b.from(83), 3))
}

func mode1(b blockBits, pixels *block) {
	redGreen, blue, low := b.two(8, 32), b.from(56), b.from(80)
	var shades [4][8]uint32
	for subset := range 2 {
		first := widen(withLowBit(endpoint(redGreen, blue, 6), low), 7)
		second := widen(withLowBit(endpoint(redGreen>>6, blue>>6, 6), low), 7)
		eightShades(&shades[subset], first|alphaLane, second|alphaLane)
		redGreen, blue, low = redGreen>>12, blue>>12, low>>1
	}
	shape := &bc7Shapes[0][b.low>>2&63]
	paintEight(pixels, &shades, shape.subsets, shape.anchoredTwice(b.from(82), 3))
}

func mode2(b blockBits, pixels *block) {
	redGreen, blue := b.two(9, 39), b.from(69)
	var shades [16]uint32
	for subset := range 3 {
		first := widen(endpoint(redGreen, blue, 5), 5)
		second := widen(endpoint(redGreen>>5, blue>>5, 5), 5)
		fourShades((*[4]uint32)(shades[4*subset:]), first|alphaLane, second|alphaLane)
		redGreen, blue = redGreen>>10, blue>>10
	}
	shape := &bc7Shapes[1][b.low>>3&63]
	paintFour(pixels, &shades, shape.subsets, shape.anchoredThrice(b.from(99), 2))
}

func mode3(b blockBits, pixels *block) {
	redGreen, blue, low := b.two(10, 38), b.from(66), b.from(94)
	var shades [16]uint32
	for subset := range 2 {
		first := withLowBit(endpoint(redGreen, blue, 7), low)
		second := withLowBit(endpoint(redGreen>>7, blue>>7, 7), low>>1)
		fourShades((*[4]uint32)(shades[4*subset:]), first|alphaLane, second|alphaLane)
		redGreen, blue, low = redGreen>>14, blue>>14, low>>2
	}
	shape := &bc7Shapes[0][b.low>>4&63]
	paintFour(pixels, &shades, shape.subsets, shape.anchoredTwice(b.from(98), 2))
}

// In modes 4 and 5 alpha has indices of its own, and may trade places with another channel.
func mode4(b blockBits, pixels *block) {
	redGreen, blue, alpha, rotation := b.two(8, 18), b.from(28), b.from(38), b.low>>5&3
	first := widen(endpoint(redGreen, blue, 5), 5)&^alphaLane | widen(alpha&63, 6)<<48
	second := widen(endpoint(redGreen>>5, blue>>5, 5), 5)&^alphaLane | widen(alpha>>6&63, 6)<<48
	first, second = rotated(first, rotation), rotated(second, rotation)
	var four [4]uint32
	var eight [8]uint32
	fourShades(&four, first, second)
	eightShades(&eight, first, second)
	// Bit 7 gives the finer indices to the colour instead.
	finer := alphaBytes[rotation] ^ -uint32(b.low>>7&1)
	coarse, fine := anchored(b.from(50), 0, 2), anchored(b.from(81), 0, 3)
	for i := range pixels {
		pixels[i] = four[coarse&3]&^finer | eight[fine&7]&finer
		coarse, fine = coarse>>2, fine>>3
	}
}

func mode5(b blockBits, pixels *block) {
	redGreen, blue, alpha, rotation := b.two(8, 22), b.from(36), b.from(50), b.low>>6&3
	first := widen(endpoint(redGreen, blue, 7), 7)&^alphaLane | alpha&255<<48
	second := widen(endpoint(redGreen>>7, blue>>7, 7), 7)&^alphaLane | alpha>>8&255<<48
	var shades [4]uint32
	fourShades(&shades, rotated(first, rotation), rotated(second, rotation))
	alphaByte := alphaBytes[rotation]
	colours, alphas := anchored(b.from(66), 0, 2), anchored(b.from(97), 0, 2)
	for i := range pixels {
		pixels[i] = shades[colours&3]&^alphaByte | shades[alphas&3]&alphaByte
		colours, alphas = colours>>2, alphas>>2
	}
}

var sixteenWeights = [16]uint64{0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64}

func mode6(b blockBits, pixels *block) {
	redGreen, blueAlpha := b.two(7, 21), b.two(35, 49)
	first := withLowBit(endpoint(redGreen, blueAlpha, 7), b.from(63))
	second := withLowBit(endpoint(redGreen>>7, blueAlpha>>7, 7), b.from(64))
	indices := anchored(b.from(65), 0, 4)
	shades := rampOf(first, second)
	for i := range pixels {
		pixels[i] = shades.at(sixteenWeights[indices&15])
		indices >>= 4
	}
}

func mode7(b blockBits, pixels *block) {
	redGreen, blueAlpha, low := b.two(14, 34), b.two(54, 74), b.from(94)
	var shades [16]uint32
	for subset := range 2 {
		first := widen(withLowBit(endpoint(redGreen, blueAlpha, 5), low), 6)
		second := widen(withLowBit(endpoint(redGreen>>5, blueAlpha>>5, 5), low>>1), 6)
		fourShades((*[4]uint32)(shades[4*subset:]), first, second)
		redGreen, blueAlpha, low = redGreen>>10, blueAlpha>>10, low>>2
	}
	shape := &bc7Shapes[0][b.low>>8&63]
	paintFour(pixels, &shades, shape.subsets, shape.anchoredTwice(b.from(98), 2))
}

// anchored puts back the top bit of an anchor pixel's index, which is always 0 and so is not stored. Adding the bits
// above that position to themselves shifts them left by one, which opens the gap.
func anchored(indices uint64, pixel, width uint8) uint64 {
	return indices + indices&(^uint64(0)<<(((pixel+1)*width-1)&63))
}

func (s *bc7Shape) anchoredTwice(indices uint64, width uint8) uint64 {
	return anchored(anchored(indices, 0, width), s.anchors[0], width)
}

func (s *bc7Shape) anchoredThrice(indices uint64, width uint8) uint64 {
	return anchored(s.anchoredTwice(indices, width), s.anchors[1], width)
}

// paintFour joins each pixel's subset and index in four bits, which choose its shade.
func paintFour(pixels *block, shades *[16]uint32, subsets uint32, indices uint64) {
	const everyOther = 0x3333_3333
	even := uint32(indices)&everyOther | subsets&everyOther<<2
	odd := uint32(indices)>>2&everyOther | subsets&^everyOther
	for i := range 8 {
		pixels[2*i], pixels[2*i+1] = shades[even&15], shades[odd&15]
		even, odd = even>>4, odd>>4
	}
}

func paintEight(pixels *block, shades *[4][8]uint32, subsets uint32, indices uint64) {
	for i := range 8 {
		pixels[2*i], pixels[2*i+1] = shades[subsets&3][indices&7], shades[subsets>>2&3][indices>>3&7]
		subsets, indices = subsets>>4, indices>>6
	}
}
