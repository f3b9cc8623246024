package texture

func decodeBC1(data []byte, pixels *block) { decodeColours(data, pixels, true) }

func decodeBC2(data []byte, pixels *block) {
	decodeColours(data[8:], pixels, false)
	alphas := le.Uint64(data)
	for i := range pixels {
		pixels[i] = pixels[i]&^opaque | uint32(alphas>>(4*i)&15)*17<<24
	}
}

func decodeBC3(data []byte, pixels *block) {
	decodeColours(data[8:], pixels, false)
	for i, alpha := range decodeLevels(data) {
		pixels[i] = pixels[i]&^opaque | uint32(alpha)<<24
	}
}

func decodeBC4(data []byte, pixels *block) {
	for i, level := range decodeLevels(data) {
		pixels[i] = grey(level)
	}
}

// decodeBC5 gives full blue, as other tools do, which makes a normal map look as expected.
func decodeBC5(data []byte, pixels *block) {
	red, green := decodeLevels(data), decodeLevels(data[8:])
	for i := range pixels {
		pixels[i] = uint32(red[i]) | uint32(green[i])<<8 | 0xFF<<16 | opaque
	}
}

// decodeColours reads two colours and a choice for each pixel. Only BC1 can make a pixel clear.
func decodeColours(data []byte, pixels *block, mayBeClear bool) {
	first, second := le.Uint16(data), le.Uint16(data[2:])
	a, b := expand565(first), expand565(second)
	palette := [4]uint32{a, b, blend(a, b, 1, 1), 0}
	if first > second || !mayBeClear {
		palette[2] = blend(a, b, 2, 1)
		palette[3] = blend(a, b, 1, 2)
	}
	choices := le.Uint32(data[4:])
	for i := range pixels {
		pixels[i] = palette[choices>>(2*i)&3]
	}
}

func expand565(colour uint16) uint32 {
	r, g, b := uint32(colour>>11), uint32(colour>>5&63), uint32(colour&31)
	return r<<3 | r>>2 | (g<<2|g>>4)<<8 | (b<<3|b>>2)<<16 | opaque
}

func blend(a, b, ofA, ofB uint32) uint32 {
	mixed := uint32(opaque)
	for shift := 0; shift < 24; shift += 8 {
		mixed |= (a>>shift&255*ofA + b>>shift&255*ofB) / (ofA + ofB) << shift
	}
	return mixed
}

// decodeLevels reads one channel: two levels, and three bits for each pixel.
func decodeLevels(data []byte) (levels [16]byte) {
	a, b := int(data[0]), int(data[1])
	palette := [8]byte{data[0], data[1], 6: 0, 7: 255}
	steps := 5
	if a > b {
		steps = 7
	}
	for i := 1; i < steps; i++ {
		palette[i+1] = byte((a*(steps-i) + b*i) / steps)
	}
	choices := le.Uint64(data) >> 16
	for i := range levels {
		levels[i] = palette[choices>>(3*i)&7]
	}
	return levels
}
