package simd

import "github.com/packice/packice/core/glacier/bulk"

// A row is one word of each of eight texts.
const rowSize = 4 * bulk.Lanes

// sweeper writes a quicker Digest for endings that are laid out in rows, with MD5's first byte of
// padding. It builds each group's whole message in scratch, so a lane needs no masking or transposing.
type sweeper struct {
	digester
	// out is the next row of scratch to write, and last the end of what is being done.
	out, last variable
	// shift is how many bits of its last word the prefix takes.
	shift variable
	// skipped counts the quarters of the first round that lie wholly in the prefix, and start is the state after them.
	skipped, skipping variable
	start, carry      []variable
}

// sweepFunction has the parameters of digest, with the rows for its text and scratch for its starts.
func sweepFunction() *function {
	s := new(sweeper)
	s.declare("sweep")
	for _, v := range []*variable{&s.out, &s.last, &s.shift, &s.skipped, &s.skipping} {
		*v = s.local(integerType)
	}
	s.start = s.vectors(4)
	s.carry = s.vectors(halves)
	s.word = func(h, m int) code {
		if m == lengthWord {
			return s.half[h].message[m].get()
		}
		return load(s.from.get(), rowSize*m+16*h)
	}
	s.body = seq(
		s.tail.set(bitAnd(s.prefixLength(), integer(63))),
		s.shift.set(shiftLeft(bitAnd(s.tail.get(), integer(3)), integer(3))),
		s.skipped.set(shiftRight(s.tail.get(), integer(4))),
		s.hashPrefix(),
		while(greater(s.count.get(), integer(0)),
			s.beginGroup(),
			s.writeMessage(),
			s.from.set(s.starts.get()),
			s.skipping.set(s.skipped.get()),
			while(below(s.from.get(), s.last.get()), s.hashBlock()),
			s.endGroup(),
		),
	)
	return &s.function
}

func rowsOf(count code) code { return shiftLeft(count, integer(5)) }

func (s *sweeper) quarter(q int) code { return each(4, func(i int) code { return s.step(4*q + i) }) }

// hashPrefix writes the prefix's words, which every group shares, and takes the steps that need no other.
func (s *sweeper) hashPrefix() code {
	return seq(
		s.from.set(s.starts.get()),
		each(16*halves, func(i int) code {
			return store(s.from.get(), 16*i, loadEveryWord(s.prefix.get(), tailOffset+4*(i/halves)))
		}),
		each(4, func(i int) code { return s.half[0].working[i].set(loadEveryWord(s.prefix.get(), 4*i)) }),
		each(3, func(q int) code { return when(greater(s.skipped.get(), integer(q)), s.quarter(q)) }),
		each(4, func(i int) code { return s.start[i].set(s.half[0].working[i].get()) }),
	)
}

// writeMessage moves a group's rows up by the bytes that the prefix takes of a word, and adds zeros to the end of a
// block.
func (s *sweeper) writeMessage() code {
	whole := bitAnd(s.tail.get(), integer(^3))
	word := s.spare[0]
	writeRow := func(value func(h int) code) code {
		return seq(each(halves, func(h int) code { return store(s.out.get(), 16*h, value(h)) }), s.out.advance(rowSize))
	}
	blocks := add(shiftRight(add(add(s.longest.get(), s.tail.get()), integer(8)), integer(6)), integer(1))
	return seq(
		s.out.set(add(s.starts.get(), rowsOf(shiftRight(s.tail.get(), integer(2))))),
		s.last.set(add(s.out.get(), rowsOf(add(shiftRight(s.longest.get(), integer(2)), integer(1))))),
		each(halves, func(h int) code { return s.carry[h].set(loadEveryWord(add(s.prefix.get(), whole), tailOffset)) }),
		while(below(s.out.get(), s.last.get()),
			writeRow(func(h int) code {
				return seq(
					word.set(load(s.text.get(), 16*h)),
					or(s.carry[h].get(), shiftWordsLeft(word.get(), s.shift.get())),
					// In two goes, since a shift by 32 would be none.
					s.carry[h].set(shiftWordsRight(shiftWordsRight(word.get(), integer(8)),
						subtract(integer(24), s.shift.get()))),
				)
			}),
			s.text.advance(rowSize),
		),
		writeRow(func(h int) code { return s.carry[h].get() }),
		s.last.set(add(s.starts.get(), rowsOf(shiftLeft(blocks, integer(4))))),
		while(below(s.out.get(), s.last.get()), writeRow(func(int) code { return byteConstants([16]byte{}) })),
	)
}

func (s *sweeper) hashBlock() code {
	return seq(
		each(halves, func(h int) code {
			return seq(s.half[h].message[lengthWord].set(load(s.from.get(), rowSize*lengthWord+16*h)), s.beginRounds(h))
		}),
		when(s.skipping.get(), each(4*halves, func(i int) code {
			return s.half[i/4].working[i%4].set(s.start[i%4].get())
		})),
		each(3, func(q int) code { return when(less(s.skipping.get(), integer(q+1)), s.quarter(q)) }),
		each(13, func(q int) code { return s.quarter(3 + q) }),
		each(halves, s.endBlock),
		s.skipping.set(integer(0)),
		s.block.advance(1),
		s.from.advance(16*rowSize),
	)
}
