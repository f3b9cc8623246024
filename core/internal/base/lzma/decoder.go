package lzma

import (
	"slices"
	"sync"
)

// The state remembers the kinds of the last few symbols. Below firstMatchState, the last one was a literal.
const (
	states          = 12
	firstMatchState = 7
)

var stateAfterLiteral = [16]uint8{0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5}

// A symbol's probabilities depend on up to four low bits of its position.
const positions = 16

const shortestMatch = 2

// properties say how much context chooses the probabilities. The specification calls them lc, lp and pb.
type properties struct{ previousByteBits, literalPositionBits, positionBits uint8 }

func parseProperties(b byte) (properties, bool) {
	return properties{b % 9, b / 9 % 5, b / 45}, b < 9*5*5
}

// lengths are the probabilities of a match's length, which is in one of three ranges.
type lengths struct {
	isNotShort, isLong probability
	short, medium      [positions]tree
	long               tree
}

// model is all the probabilities, apart from those of literals.
type model struct {
	isMatch, isLongRepeat                                      [states][positions]probability
	isRepeat, isNotLatest, isNotSecondLatest, isNotThirdLatest [states]probability
	matchLengths, repeatLengths                                lengths
	// slots give a distance's size and its two highest bits, for each of the four shortest lengths.
	slots [4]tree
	// nearBits are the other bits of a short distance, and lowBits the last four of a long one.
	nearBits [128]probability
	lowBits  [16]probability
}

// freshModel is copied at each reset, of which an LZMA2 stream may have very many.
var freshModel = sync.OnceValue(func() *model {
	m := &model{}
	for state := range states {
		even(m.isMatch[state][:], m.isLongRepeat[state][:])
	}
	even(m.isRepeat[:], m.isNotLatest[:], m.isNotSecondLatest[:], m.isNotThirdLatest[:], m.nearBits[:], m.lowBits[:])
	for _, l := range []*lengths{&m.matchLengths, &m.repeatLengths} {
		l.isNotShort, l.isLong = evenChance, evenChance
		even(l.long[:])
		for position := range positions {
			even(l.short[position][:], l.medium[position][:])
		}
	}
	for i := range m.slots {
		even(m.slots[i][:])
	}
	return m
})

func even(tables ...[]probability) {
	for _, table := range tables {
		for i := range table {
			table[i] = evenChance
		}
	}
}

// decoder turns symbols into bytes. A symbol is a literal byte, or a match that copies earlier bytes.
type decoder struct {
	model
	properties
	literals []literalTrees
	coder    rangeDecoder
	state    uint32
	// distances are those of the last four matches, the latest first. 0 means the byte just before.
	distances [4]uint32
	// uncopied is how much of the last match has yet to be written.
	uncopied int

	// window is a ring of the latest bytes, and end is where the next one goes.
	// Its length is a multiple of positions, so end has the low bits of the position in the stream.
	window []byte
	end    int
	// wrapped is true once the bytes after end belong to the stream too.
	wrapped bool
}

func (d *decoder) reset(p properties) {
	d.properties = p
	d.model = *freshModel()
	count := 1 << (p.previousByteBits + p.literalPositionBits)
	d.literals = slices.Grow(d.literals[:0], count)[:count]
	for i := range d.literals {
		even(d.literals[i][:])
	}
	d.state, d.distances, d.uncopied = 0, [4]uint32{}, 0
}

// decode fills the window up to limit. It stops early once the coder has taken more than inputLimit bytes.
func (d *decoder) decode(limit int, inputLimit uint32) error {
	d.copyMatch(limit)
	r := d.coder
	positionMask := uint32(1)<<d.positionBits - 1
	for d.end < limit && r.at <= inputLimit {
		position := uint32(d.end) & positionMask % positions
		var isMatch bool
		r, isMatch = r.flag(&d.isMatch[d.state][position])
		r = r.refill()
		if !isMatch {
			var literal uint32
			if trees := d.literalTrees(); d.state < firstMatchState {
				r, literal = r.number((*tree)(trees[:]), 8)
			} else {
				r, literal = r.literalAfterMatch(trees, uint32(d.window[d.behind(d.distances[0])]))
			}
			d.window[d.end] = byte(literal)
			d.end++
			d.state = uint32(stateAfterLiteral[d.state%16])
			continue
		}
		r = d.match(r, position)
		distance := uint64(d.distances[0])
		if distance >= uint64(len(d.window)) || !d.wrapped && distance >= uint64(d.end) {
			return ErrDamaged
		}
		d.copyMatch(limit)
	}
	d.coder = r
	return nil
}

// behind is where in the window the byte at a distance lies.
func (d *decoder) behind(distance uint32) int {
	at := d.end - 1 - int(distance)
	if at < 0 {
		at += len(d.window)
	}
	return at
}

// literalTrees are chosen by the position and the byte before. Before the first byte, the window's last one is 0.
func (d *decoder) literalTrees() *literalTrees {
	position := uint32(d.end) & (1<<(d.literalPositionBits&7) - 1)
	return &d.literals[(position<<8|uint32(d.window[d.behind(0)]))>>((8-d.previousByteBits)&15)]
}

// match decodes a match's length into uncopied, and puts its distance first in distances.
func (d *decoder) match(r rangeDecoder, position uint32) rangeDecoder {
	state := d.state
	var isRepeat, isNotLatest, isLong bool
	r, isRepeat = r.flag(&d.isRepeat[state])
	r = r.refill()
	if !isRepeat {
		d.state = nextState(state, 7, 10)
		r, d.uncopied = r.length(&d.matchLengths, position)
		d.distances[3], d.distances[2], d.distances[1] = d.distances[2], d.distances[1], d.distances[0]
		r, d.distances[0] = d.distance(r, d.uncopied)
		return r
	}
	r, isNotLatest = r.flag(&d.isNotLatest[state])
	r = r.refill()
	if isNotLatest {
		r = d.reuseDistance(r, state)
	} else {
		r, isLong = r.flag(&d.isLongRepeat[state][position])
		r = r.refill()
		if !isLong {
			d.state, d.uncopied = nextState(state, 9, 11), 1
			return r
		}
	}
	d.state = nextState(state, 8, 11)
	r, d.uncopied = r.length(&d.repeatLengths, position)
	return r
}

func nextState(state, afterLiteral, afterMatch uint32) uint32 {
	if state < firstMatchState {
		return afterLiteral
	}
	return afterMatch
}

// reuseDistance moves the second, third or fourth latest distance to the front.
func (d *decoder) reuseDistance(r rangeDecoder, state uint32) rangeDecoder {
	last := &d.distances
	r, isOlder := r.flag(&d.isNotSecondLatest[state])
	r = r.refill()
	if !isOlder {
		last[0], last[1] = last[1], last[0]
		return r
	}
	r, isOlder = r.flag(&d.isNotThirdLatest[state])
	if isOlder {
		last[2], last[3] = last[3], last[2]
	}
	last[0], last[1], last[2] = last[2], last[0], last[1]
	return r.refill()
}

func (r rangeDecoder) length(l *lengths, position uint32) (rangeDecoder, int) {
	t, bits, shortest := &l.short[position%positions], uint32(3), shortestMatch
	r, longer := r.flag(&l.isNotShort)
	r = r.refill()
	if longer {
		t, shortest = &l.medium[position%positions], shortestMatch+8
		r, longer = r.flag(&l.isLong)
		r = r.refill()
		if longer {
			t, bits, shortest = &l.long, 8, shortestMatch+16
		}
	}
	r, extra := r.number(t, bits)
	return r, shortest + int(extra)
}

func (d *decoder) distance(r rangeDecoder, length int) (rangeDecoder, uint32) {
	const firstWithBits, firstFar = 4, 14
	r, slot := r.number(&d.slots[min(length-shortestMatch, 3)&3], 6)
	if slot < firstWithBits {
		return r, slot
	}
	bits := slot/2 - 1
	high := (2 | slot&1) << (bits & 31)
	if slot < firstFar {
		r, low := r.reversedNumber(d.nearBits[high-slot:], bits)
		return r, high + low
	}
	r, middle := r.plainBits(bits - 4)
	r, low := r.reversedNumber(d.lowBits[:], 4)
	return r, high + middle<<4 + low
}

// copyMatch writes as much of the last match as fits below limit.
func (d *decoder) copyMatch(limit int) {
	count := min(d.uncopied, limit-d.end)
	from := d.behind(d.distances[0])
	to := d.window[d.end : d.end+count]
	d.uncopied -= count
	if from+count <= d.end || from >= d.end && from+count <= len(d.window) {
		d.end += copy(to, d.window[from:])
		return
	}
	// The match repeats bytes that it writes itself, or runs over the end of the ring.
	for i := range to {
		to[i] = d.window[from]
		from++
		if from == len(d.window) {
			from = 0
		}
	}
	d.end += count
}
