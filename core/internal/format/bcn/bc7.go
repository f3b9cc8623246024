package bcn

// BC7 has eight modes, of which the encoder uses six:
//
//   - Mode 6 has one line through all four channels, with 16 points. It suits most smooth blocks.
//   - Modes 4 and 5 give one channel a line of its own. They suit alpha that has nothing to do with the colour,
//     and normal maps.
//   - Modes 1 and 3 share an opaque block's pixels between two lines, and mode 7 does so with alpha.
//
// Modes 0 and 2, with three lines, seldom win and are slow to search. An opaque block always stays exactly opaque.

var (
	anyLowBits    = []int64{0, 1, 2, 3}
	sharedLowBits = []int64{0, 3}

	mode6       = precision{4, 7, anyLowBits, fourBits}
	mode6Opaque = precision{3, 7, []int64{3}, fourBits}

	mode1 = splitMode{1, precision{3, 6, sharedLowBits, threeBits}}
	mode3 = splitMode{3, precision{3, 7, anyLowBits, twoBits}}
	mode7 = splitMode{7, precision{4, 5, anyLowBits, twoBits}}

	mode4FineChannel = channelMode{4, precision{3, 5, nil, twoBits}, precision{1, 6, nil, threeBits}}
	mode4FineColour  = channelMode{4, precision{3, 5, nil, threeBits}, precision{1, 6, nil, twoBits}}
	mode5            = channelMode{5, precision{3, 7, nil, twoBits}, precision{1, 8, nil, twoBits}}
)

// These are squared errors over a block's 64 values.
const (
	// A block with no more than goodEnough, which is 54 dB, is not worth another try.
	goodEnough = 16
	// Above coarseError, more points on a line gain more than finer ends do.
	coarseError = 96
)

// candidate is the best encoding of a block so far.
type candidate struct {
	blockWriter
	squaredError int64
}

func encodeBC7(b *block) (first, second uint64) {
	all, differences := ^uint32(0), uint32(0)
	for _, pixel := range b {
		all, differences = all&pixel, differences|(pixel^b[0])
	}
	if differences == 0 {
		return flatBC7(b[0])
	}
	// The groups of an opaque block leave alpha out.
	opaque, kept := all>>24 == 255, ^uint32(0)
	if opaque {
		kept >>= 8
	}
	var g group
	for _, pixel := range b {
		g.add(vectorOf(pixel & kept))
	}
	scatter := g.scatter()
	axis := scatter.axis()
	best := oneLine(&g, axis, opaque)
	if best.squaredError > goodEnough {
		best.tryOtherModes(b, &g, axis, secondAxis(&scatter, axis), opaque)
	}
	return best.words[0], best.words[1]
}

func (best *candidate) tryOtherModes(b *block, g *group, axis, across vector, opaque bool) {
	// The channel that strays furthest from the line is the one to give a line of its own.
	stray := largestChannel(across, opaque)
	best.tryChannel(&mode5, b, stray)
	if !opaque && stray != alpha {
		best.tryChannel(&mode5, b, alpha)
	}
	if best.squaredError <= goodEnough {
		return
	}
	shape := bestShape(g, axis, across)
	var halves [2]group
	for i := range g.pixels {
		halves[shapes[shape].second>>i&1].add(g.pixels[i])
	}
	scatters := [2]scatter{halves[0].scatter(), halves[1].scatter()}
	axes := [2]vector{scatters[0].axis(), scatters[1].axis()}
	if opaque {
		best.trySplit(&mode3, shape, &halves, &axes)
		if best.squaredError > 2*goodEnough {
			best.trySplit(&mode1, shape, &halves, &axes)
		}
	} else if best.squaredError > coarseError {
		best.trySplit(&mode7, shape, &halves, &axes)
	}
	if best.squaredError > coarseError {
		best.tryChannel(&mode4FineChannel, b, stray)
		best.tryChannel(&mode4FineColour, b, stray)
	}
}

func largestChannel(v vector, opaque bool) (largest int) {
	channels := v.channels()
	if opaque {
		channels[alpha] = 0
	}
	for c, value := range channels {
		if value*value > channels[largest]*channels[largest] {
			largest = c
		}
	}
	return largest
}

// flatBC7 uses mode 5, whose second point can be any colour exactly.
func flatBC7(pixel uint32) (first, second uint64) {
	var colour, own line
	levels := vectorOf(pixel).channels()
	for c, level := range levels[:alpha] {
		// A level that seven bits cannot hold is one away from a level that they can. An end two or three levels
		// further that way pulls the second point on to it.
		stored := level >> 1
		colour.first[c], colour.last[c] = stored, stored+level-widen(stored, 7)
	}
	colour.indices = 0x1111_1111_1111_1111
	own.first[0], own.last[0] = levels[alpha], levels[alpha]
	w := mode5.pack(alpha, colour, own)
	return w.words[0], w.words[1]
}

// oneLine uses mode 6. Alpha can be 255 only where the low bit is 1.
func oneLine(g *group, axis vector, opaque bool) candidate {
	var l line
	if opaque {
		l = g.fit(&mode6Opaque, axis)
		l.first[alpha], l.last[alpha] = 255, 255
	} else {
		l = g.fit(&mode6, axis)
	}
	l.anchor(0, fourBits)
	w := startBlock(6)
	for c := range l.first {
		w.put(l.first[c]>>1, 7)
		w.put(l.last[c]>>1, 7)
	}
	w.put(l.first[0]&1|l.last[0]&1<<1, 2)
	w.putIndices(l.indices, fourBits, 0)
	return candidate{w, l.squaredError}
}

// channelMode has one line for a channel of its own, and one for the other three.
type channelMode struct {
	number      uint
	colour, own precision
}

func (best *candidate) tryChannel(m *channelMode, b *block, channel int) {
	// Alpha takes the place of the channel that is set apart.
	var colours, levels group
	shift := uint(8*channel) & 31
	for _, pixel := range b {
		level := pixel >> shift & 255
		colours.add(vectorOf((pixel ^ (level^pixel>>24)<<shift) & 0xFFFFFF))
		levels.add(vector{r: int64(level)})
	}
	colour := colours.fitAlongOwnAxis(&m.colour)
	if colour.squaredError >= best.squaredError {
		return
	}
	own := levels.fit(&m.own, vector{r: 1})
	if total := colour.squaredError + own.squaredError; total < best.squaredError {
		*best = candidate{m.pack(channel, colour, own), total}
	}
}

func (m *channelMode) pack(channel int, colour, own line) blockWriter {
	colour.anchor(0, m.colour.scale)
	own.anchor(0, m.own.scale)
	w := startBlock(m.number)
	w.put(int64(channel+1)&3, 2)
	if m.number == 4 {
		w.put(int64(m.colour.scale.width-2), 1)
	}
	for c := range m.colour.channels {
		w.put(colour.first[c], m.colour.width)
		w.put(colour.last[c], m.colour.width)
	}
	w.put(own.first[0], m.own.width)
	w.put(own.last[0], m.own.width)
	// The narrower indices come first.
	if m.colour.scale.width > m.own.scale.width {
		w.putIndices(own.indices, m.own.scale, 0)
		w.putIndices(colour.indices, m.colour.scale, 0)
	} else {
		w.putIndices(colour.indices, m.colour.scale, 0)
		w.putIndices(own.indices, m.own.scale, 0)
	}
	return w
}

// splitMode shares the pixels between two lines.
type splitMode struct {
	number uint
	precision
}

func (best *candidate) trySplit(m *splitMode, shape int, halves *[2]group, axes *[2]vector) {
	var lines [2]line
	var total int64
	for i := range lines {
		lines[i] = halves[i].fit(&m.precision, axes[i])
		total += lines[i].squaredError
		if total >= best.squaredError {
			return
		}
	}
	*best = candidate{m.pack(shape, lines), total}
}

func (m *splitMode) pack(number int, lines [2]line) blockWriter {
	shape := shapes[number]
	lines[0].anchor(0, m.scale)
	lines[1].anchor(shape.anchorInGroup(), m.scale)
	w := startBlock(m.number)
	w.put(int64(number), 6)
	for c := range m.channels {
		for i := range lines {
			w.put(lines[i].first[c]>>1, m.width)
			w.put(lines[i].last[c]>>1, m.width)
		}
	}
	for i := range lines {
		w.put(lines[i].first[0]&1, 1)
		if len(m.lowBits) == len(anyLowBits) {
			w.put(lines[i].last[0]&1, 1)
		}
	}
	var indices uint64
	for pixel := range 16 {
		l := &lines[shape.second>>pixel&1]
		indices |= l.indices & 15 << (4 * pixel)
		l.indices >>= 4
	}
	w.putIndices(indices, m.scale, shape.anchor)
	return w
}
