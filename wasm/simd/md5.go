package simd

import (
	"unsafe"

	"github.com/packice/packice/core/glacier/bulk"
)

// A vector holds one word of each of four texts. Two vectors are worked side by
// side, because each MD5 step waits for the last and the processor can do both at once.
const halves = bulk.Lanes / 4

const (
	tailOffset   = int(unsafe.Offsetof(bulk.Prefix{}.Tail))
	lengthOffset = int(unsafe.Offsetof(bulk.Prefix{}.Length))
)

// digester writes bulk.Kernel's Digest. Each lane's message is the prefix's
// unfinished block, then its piece of text, then MD5's padding. MD5's constants
// come in as a table: one from memory is a load, where one in the code would take
// the vector units' time.
type digester struct {
	function
	sines, prefix, text, starts, lengths, first, second, count variable
	// tail is how many bytes the prefix leaves over, and covered how many of this block's are those.
	tail, covered variable
	// shortest and longest are the group's lengths. block counts from 0, and from is its place in each text.
	shortest, longest, block, from variable
	lane                           [bulk.Lanes]lane
	half                           [halves]half
	// word is a half's m-th word of the block.
	word func(h, m int) code
	// Scratch.
	left  variable
	spare []variable
}

// lane is where one text's block lies, and in every byte of limit, the place in it where the text ends.
type lane struct{ address, limit variable }

// half is the variables of four lanes.
type half struct {
	lastBlock variable
	// message holds the block: first as four vectors for each lane, then as sixteen words of all four.
	message, state, working []variable
}

// lengthWord is where a last block has the length.
const lengthWord = 14

func (d *digester) declare(name string) {
	d.name = name
	for _, p := range []*variable{&d.sines, &d.prefix, &d.text, &d.starts, &d.lengths, &d.first, &d.second, &d.count} {
		*p = d.parameter()
	}
	for _, v := range []*variable{&d.tail, &d.covered, &d.shortest, &d.longest, &d.block, &d.from, &d.left} {
		*v = d.local(integerType)
	}
	d.spare = d.vectors(4)
	for i := range d.lane {
		d.lane[i] = lane{d.local(integerType), d.local(vectorType)}
	}
	for h := range d.half {
		d.half[h] = half{d.local(vectorType), d.vectors(16), d.vectors(4), d.vectors(4)}
	}
}

func digestFunction() *function {
	d := new(digester)
	d.declare("digest")
	d.word = func(h, m int) code { return d.half[h].message[m].get() }
	d.body = seq(
		d.tail.set(bitAnd(d.prefixLength(), integer(63))),
		while(greater(d.count.get(), integer(0)),
			d.beginGroup(),
			while(less(shiftLeft(d.block.get(), integer(6)), add(add(d.longest.get(), d.tail.get()), integer(9))),
				d.beginBlock(),
				each(4, d.loadQuarter),
				each(halves, d.beginRounds),
				each(64, d.step),
				each(halves, d.endBlock),
				d.block.advance(1),
			),
			d.endGroup(),
			d.starts.advance(4*bulk.Lanes),
		),
	)
	return &d.function
}

// each unrolls a loop while the module is being written.
func each(n int, body func(i int) code) code {
	var out code
	for i := range n {
		out = append(out, body(i)...)
	}
	return out
}

func (d *digester) beginGroup() code {
	// across reduces the eight lengths to one.
	across := func(pick func(...code) code) code {
		v := d.spare[0]
		return seq(
			v.set(pick(load(d.lengths.get(), 0), load(d.lengths.get(), 16))),
			v.set(pick(v.get(), shuffle(v.get(), v.get(), 2, 3, 0, 1))),
			wordAt(pick(v.get(), shuffle(v.get(), v.get(), 1, 0, 3, 2)), 0),
		)
	}
	return seq(
		each(halves, func(h int) code {
			// The padding is one byte and an eight-byte length.
			padded := addWords(load(d.lengths.get(), 16*h), everyWord(add(d.tail.get(), integer(8))))
			return seq(
				d.half[h].lastBlock.set(shiftWordsRight(padded, integer(6))),
				each(4, func(i int) code { return d.half[h].state[i].set(loadEveryWord(d.prefix.get(), 4*i)) }),
			)
		}),
		d.shortest.set(across(minWords)),
		d.longest.set(across(maxWords)),
		d.block.set(integer(0)),
	)
}

func (d *digester) prefixLength() code { return loadWord(d.prefix.get(), lengthOffset) }

// beginRounds gives the lanes that end in this block their length in bits.
func (d *digester) beginRounds(h int) code {
	word := d.half[h].message[lengthWord]
	bits := shiftWordsLeft(addWords(load(d.lengths.get(), 16*h), everyWord(d.prefixLength())), integer(3))
	ending := equalWords(d.half[h].lastBlock.get(), everyWord(d.block.get()))
	return seq(
		word.set(or(word.get(), and(bits, ending))),
		each(4, func(i int) code { return d.half[h].working[i].set(d.half[h].state[i].get()) }),
	)
}

// rounds is RFC 1321's four rounds of sixteen steps. Step i takes message word (firstWord + i*stride) mod 16.
var rounds = [4]struct {
	// mix adds the round's function of b, c and d to a. The last step has only just made b, so it comes in as late as
	// it can.
	mix               func(a, b, c, d code) code
	firstWord, stride int
	rotations         [4]int
}{
	{func(a, b, c, d code) code { return addWords(a, xor(and(xor(c, d), b), d)) }, 0, 1, [4]int{7, 12, 17, 22}},
	{func(a, b, c, d code) code { return addWords(addWords(a, andNot(c, d)), and(b, d)) }, 1, 5, [4]int{5, 9, 14, 20}},
	{func(a, b, c, d code) code { return addWords(a, xor(xor(c, d), b)) }, 5, 3, [4]int{4, 11, 16, 23}},
	// This round adds not(x), which is -x-1. The table of sines has the 1 taken off.
	{func(a, b, c, d code) code { return subtractWords(a, xor(andNot(d, b), c)) }, 0, 7, [4]int{6, 10, 15, 21}},
}

func (d *digester) step(i int) code {
	round := rounds[i/16]
	rotation := round.rotations[i%4]
	sine := d.spare[0]
	return seq(
		sine.set(loadEveryWord(d.sines.get(), 4*i)),
		each(halves, func(h int) code {
			// The four words take turns at being a, b, c and d.
			word := func(n int) variable { return d.half[h].working[(n-i)&3] }
			a, b := word(0), word(1)
			message := d.word(h, (round.firstWord+i*round.stride)%16)
			return seq(
				a.set(round.mix(addWords(a.get(), addWords(message, sine.get())), b.get(), word(2).get(),
					word(3).get())),
				a.set(addWords(b.get(), rotated(a, rotation))),
			)
		}),
	)
}

func rotated(words variable, bits int) code {
	if bits == 16 {
		return shuffleBytes(words.get(), words.get(), 2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13)
	}
	return or(shiftWordsLeft(words.get(), integer(bits)), shiftWordsRight(words.get(), integer(32-bits)))
}

// endBlock leaves alone the lanes that ended in an earlier block.
func (d *digester) endBlock(h int) code {
	running := atLeastWords(d.half[h].lastBlock.get(), everyWord(d.block.get()))
	return each(4, func(i int) code {
		state := d.half[h].state[i]
		return state.set(addWords(state.get(), and(d.half[h].working[i].get(), running)))
	})
}

func bigEndian(words variable) code {
	return shuffleBytes(words.get(), words.get(), 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12)
}

func (d *digester) endGroup() code {
	const stride = 4 * bulk.Lanes
	return seq(
		each(halves, func(h int) code {
			return seq(store(d.first.get(), 16*h, bigEndian(d.half[h].state[0])),
				store(d.second.get(), 16*h, bigEndian(d.half[h].state[1])))
		}),
		d.lengths.advance(stride), d.first.advance(stride), d.second.advance(stride),
		d.count.advance(-bulk.Lanes),
	)
}
