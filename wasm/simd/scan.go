package simd

// scanner writes a loop over sixteen places of a text at a time.
type scanner struct {
	function
	// places is how many to test, a multiple of sixteen. place is the one that a hit is at.
	text, places, base, hits, place variable
}

func newScanner(name string) *scanner {
	s := &scanner{function: function{name: name, hasResult: true}}
	s.text, s.places = s.parameter(), s.parameter()
	return s
}

// scan runs onHit, in order, for each place that test marks in the sixteen bytes at an address.
func (s *scanner) scan(test func(address code) code, onHit func() code) code {
	s.base, s.hits, s.place = s.local(integerType), s.local(integerType), s.local(integerType)
	return while(less(s.base.get(), s.places.get()),
		s.hits.set(topBits(test(add(s.text.get(), s.base.get())))),
		while(s.hits.get(),
			s.place.set(add(s.base.get(), trailingZeros(s.hits.get()))),
			onHit(),
			s.hits.set(bitAnd(s.hits.get(), subtract(s.hits.get(), integer(1)))),
		),
		s.base.advance(16),
	)
}

// indexFunction is index(text, places, needle, length): the first place where
// the needle starts, or -1. It compares in full only where the needle's first,
// middle and last bytes all match.
func indexFunction() *function {
	s := newScanner("index")
	needle, length := s.parameter(), s.parameter()
	matched, probes := s.local(integerType), s.vectors(3)
	offsets := []code{integer(0), shiftRight(length.get(), integer(1)), subtract(length.get(), integer(1))}
	test := func(address code) code {
		same := func(i int) code { return equalBytes(load(add(address, offsets[i]), 0), probes[i].get()) }
		return and(and(same(0), same(1)), same(2))
	}
	compare := func() code {
		next := equal(loadByte(add(add(s.text.get(), s.place.get()), matched.get())), loadByte(add(needle.get(), matched.get())))
		return seq(
			matched.set(integer(0)),
			while(next,
				matched.advance(1),
				when(equal(matched.get(), length.get()), returns(s.place.get())),
			),
		)
	}
	s.body = seq(
		each(3, func(i int) code { return probes[i].set(everyByte(loadByte(add(needle.get(), offsets[i])))) }),
		s.scan(test, compare),
		integer(-1),
	)
	return &s.function
}

// lineEndsFunction is lineEnds(text, places, ends, room): it stores the places of up to room newlines, and returns how many.
func lineEndsFunction() *function {
	s := newScanner("lineEnds")
	ends, room := s.parameter(), s.parameter()
	found := s.local(integerType)
	test := func(address code) code { return equalBytes(load(address, 0), everyByte(integer('\n'))) }
	record := func() code {
		return seq(
			storeWord(ends.get(), s.place.get()),
			ends.advance(4),
			found.advance(1),
			when(equal(found.get(), room.get()), returns(found.get())),
		)
	}
	s.body = seq(s.scan(test, record), found.get())
	return &s.function
}
