package simd

import (
	"math"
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
// unfinished block, then its piece of text, then MD5's padding.
type digester struct {
	function
	prefix, text, starts, lengths, first, second, count variable
	// tail is how many bytes the prefix leaves over. block counts from 0 to lastBlock, the longest lane's last.
	tail, block, lastBlock variable
	half                   [halves]half
	// Scratch.
	from, left variable
	spare      []variable
}

// half is the variables of four lanes.
type half struct {
	lastBlock variable
	// message holds the block: first as four vectors for each lane, then as sixteen words of all four.
	message, state, working []variable
}

func digestFunction() *function {
	d := &digester{function: function{name: "digest"}}
	for _, p := range []*variable{&d.prefix, &d.text, &d.starts, &d.lengths, &d.first, &d.second, &d.count} {
		*p = d.parameter()
	}
	for _, v := range []*variable{&d.tail, &d.block, &d.lastBlock, &d.from, &d.left} {
		*v = d.local(integerType)
	}
	d.spare = d.vectors(4)
	for h := range d.half {
		d.half[h] = half{d.local(vectorType), d.vectors(16), d.vectors(4), d.vectors(4)}
	}
	d.body = seq(
		d.tail.set(bitAnd(loadWord(d.prefix.get(), lengthOffset), integer(63))),
		while(greater(d.count.get(), integer(0)),
			d.beginGroup(),
			while(isZero(greater(d.block.get(), d.lastBlock.get())),
				each(bulk.Lanes, d.loadLane),
				when(choose(integer(0), d.tail.get(), d.block.get()), each(4, d.overlayTail)),
				each(halves, d.prepareWords),
				each(64, d.step),
				each(halves, d.endBlock),
				d.block.advance(1),
			),
			d.endGroup(),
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
	longest := d.spare[0]
	return seq(
		each(halves, func(h int) code {
			// The padding is one byte and an eight-byte length.
			padded := addWords(load(d.lengths.get(), 16*h), everyWord(add(d.tail.get(), integer(8))))
			return seq(
				d.half[h].lastBlock.set(shiftWordsRight(padded, integer(6))),
				each(4, func(i int) code { return d.half[h].state[i].set(loadEveryWord(d.prefix.get(), 4*i)) }),
			)
		}),
		longest.set(maxWords(d.half[0].lastBlock.get(), d.half[1].lastBlock.get())),
		longest.set(maxWords(longest.get(), shuffle(longest.get(), longest.get(), 2, 3, 0, 1))),
		d.lastBlock.set(wordAt(maxWords(longest.get(), shuffle(longest.get(), longest.get(), 1, 0, 3, 2)), 0)),
		d.block.set(integer(0)),
	)
}

// places is the place in the block of each byte of its q-th quarter.
func places(q int) code {
	var values [16]byte
	for i := range values {
		values[i] = byte(16*q + i)
	}
	return byteConstants(values)
}

// loadLane reads a lane's 64 bytes whether or not they are all its own, and masks off the rest.
func (d *digester) loadLane(lane int) code {
	length := loadWord(d.lengths.get(), 4*lane)
	left, limit := d.left.get(), d.spare[0]
	return seq(
		d.from.set(subtract(shiftLeft(d.block.get(), integer(6)), d.tail.get())),
		d.left.set(subtract(length, d.from.get())),
		// A lane that has ended stays at its end, so that it never reads far beyond its text.
		d.from.set(add(add(d.text.get(), loadWord(d.starts.get(), 4*lane)), choose(length, d.from.get(), less(left, integer(0))))),
		limit.set(everyByte(choose(integer(-1), choose(left, integer(64), less(left, integer(64))), less(left, integer(0))))),
		each(4, func(q int) code {
			quarter := d.half[lane/4].message[4*q+lane%4]
			return seq(
				quarter.set(load(d.from.get(), 16*q)),
				quarter.set(or(
					and(lowerCased(quarter), lessBytes(places(q), limit.get())),
					and(everyByte(integer(0x80)), equalBytes(places(q), limit.get())),
				)),
			)
		}),
	)
}

// lowerCased slides A to Z down to the 26 lowest signed bytes, so that one comparison finds them.
func lowerCased(text variable) code {
	capitals := lessBytes(addBytes(text.get(), everyByte(integer(0x80-'A'))), everyByte(integer(-128+26)))
	return or(text.get(), and(capitals, everyByte(integer(0x20))))
}

// overlayTail puts the prefix's last bytes at the start of every lane's first block.
func (d *digester) overlayTail(q int) code {
	tail, covered := d.spare[0], d.spare[1]
	return seq(
		tail.set(load(d.prefix.get(), tailOffset+16*q)),
		covered.set(lessBytes(places(q), everyByte(d.tail.get()))),
		each(bulk.Lanes, func(lane int) code {
			quarter := d.half[lane/4].message[4*q+lane%4]
			return quarter.set(or(andNot(quarter.get(), covered.get()), tail.get()))
		}),
	)
}

// prepareWords turns lanes into words, and gives the lanes that end here their length in bits.
func (d *digester) prepareWords(h int) code {
	message := d.half[h].message
	bits := shiftWordsLeft(addWords(load(d.lengths.get(), 16*h), loadEveryWord(d.prefix.get(), lengthOffset)), integer(3))
	ending := equalWords(d.half[h].lastBlock.get(), everyWord(d.block.get()))
	return seq(
		each(4, func(q int) code { return transpose(message[4*q:][:4], d.spare) }),
		message[14].set(or(message[14].get(), and(bits, ending))),
		each(4, func(i int) code { return d.half[h].working[i].set(d.half[h].state[i].get()) }),
	)
}

// transpose swaps the rows and columns of four vectors of four words.
func transpose(rows, spare []variable) code {
	return seq(
		spare[0].set(shuffle(rows[0].get(), rows[1].get(), 0, 4, 1, 5)),
		spare[1].set(shuffle(rows[2].get(), rows[3].get(), 0, 4, 1, 5)),
		spare[2].set(shuffle(rows[0].get(), rows[1].get(), 2, 6, 3, 7)),
		spare[3].set(shuffle(rows[2].get(), rows[3].get(), 2, 6, 3, 7)),
		rows[0].set(shuffle(spare[0].get(), spare[1].get(), 0, 1, 4, 5)),
		rows[1].set(shuffle(spare[0].get(), spare[1].get(), 2, 3, 6, 7)),
		rows[2].set(shuffle(spare[2].get(), spare[3].get(), 0, 1, 4, 5)),
		rows[3].set(shuffle(spare[2].get(), spare[3].get(), 2, 3, 6, 7)),
	)
}

// rounds is RFC 1321's four rounds of sixteen steps. Step i takes message word (firstWord + i*stride) mod 16.
var rounds = [4]struct {
	// In each mix b, which the last step has only just made, is used as late as it can be.
	mix               func(b, c, d code) code
	firstWord, stride int
	rotations         [4]int
}{
	{func(b, c, d code) code { return xor(and(xor(c, d), b), d) }, 0, 1, [4]int{7, 12, 17, 22}},
	{func(b, c, d code) code { return or(andNot(c, d), and(b, d)) }, 1, 5, [4]int{5, 9, 14, 20}},
	{func(b, c, d code) code { return xor(xor(c, d), b) }, 5, 3, [4]int{4, 11, 16, 23}},
	{func(b, c, d code) code { return xor(or(not(d), b), c) }, 0, 7, [4]int{6, 10, 15, 21}},
}

func (d *digester) step(i int) code {
	round := rounds[i/16]
	rotation := round.rotations[i%4]
	sine := d.spare[0]
	return seq(
		sine.set(everyWord(integer(int(math.Abs(math.Sin(float64(i+1)))*(1<<32))))),
		each(halves, func(h int) code {
			// The four words take turns at being a, b, c and d.
			word := func(n int) variable { return d.half[h].working[(n-i)&3] }
			a, b := word(0), word(1)
			message := d.half[h].message[(round.firstWord+i*round.stride)%16]
			return seq(
				a.set(addWords(addWords(a.get(), addWords(message.get(), sine.get())), round.mix(b.get(), word(2).get(), word(3).get()))),
				a.set(addWords(b.get(), or(shiftWordsLeft(a.get(), integer(rotation)), shiftWordsRight(a.get(), integer(32-rotation))))),
			)
		}),
	)
}

// endBlock leaves alone the lanes that ended in an earlier block.
func (d *digester) endBlock(h int) code {
	running := atLeastWords(d.half[h].lastBlock.get(), everyWord(d.block.get()))
	return each(4, func(i int) code {
		state := d.half[h].state[i]
		return state.set(addWords(state.get(), and(d.half[h].working[i].get(), running)))
	})
}

func (d *digester) endGroup() code {
	const stride = 4 * bulk.Lanes
	return seq(
		each(halves, func(h int) code {
			return seq(store(d.first.get(), 16*h, d.half[h].state[0].get()), store(d.second.get(), 16*h, d.half[h].state[1].get()))
		}),
		d.starts.advance(stride), d.lengths.advance(stride), d.first.advance(stride), d.second.advance(stride),
		d.count.advance(-bulk.Lanes),
	)
}
