package simd

// scanner writes a loop over 32 places of a text at a time.
type scanner struct {
	function
	// places is how many to test, a multiple of 32. place is the one that a hit is at.
	text, places, base, hits, place variable
	// sparse is true where hits are rare.
	sparse bool
}

func newScanner(name string) *scanner {
	s := &scanner{function: function{name: name, hasResult: true}}
	s.text = s.parameter()
	s.places = s.parameter()
	return s
}

// scan runs onHit, in order, for each place that test marks. test looks at the sixteen bytes at an address.
func (s *scanner) scan(test func(address code, offset int) code, onHit func() code) code {
	s.base = s.local(integerType)
	s.hits = s.local(integerType)
	s.place = s.local(integerType)
	marks := func(offset int) code { return topBits(test(add(s.text.get(), s.base.get()), offset)) }
	var hurry code
	if s.sparse {
		hurry = s.skipMisses(test)
	}
	return while(less(s.base.get(), s.places.get()),
		hurry,
		s.hits.set(bitOr(marks(0), shiftLeft(marks(16), integer(16)))),
		while(s.hits.get(),
			s.place.set(add(s.base.get(), trailingZeros(s.hits.get()))),
			onHit(),
			s.hits.set(bitAnd(s.hits.get(), subtract(s.hits.get(), integer(1)))),
		),
		s.base.advance(32),
	)
}

// skipMisses passes 64 places at a time while test marks none of them. It leaves at least 32.
func (s *scanner) skipMisses(test func(address code, offset int) code) code {
	here := func(offset int) code { return test(add(s.text.get(), s.base.get()), offset) }
	misses := isZero(topBits(or(or(here(0), here(16)), or(here(32), here(48)))))
	return while(andThen(less(add(s.base.get(), integer(64)), s.places.get()), misses), s.base.advance(64))
}

// indexFunction is index(text, places, needle, length): the first place where
// the needle starts, or -1. It compares in full only where four of the
// needle's bytes all match, since a wrong guess of a branch costs more than a fourth test.
func indexFunction() *function {
	s := newScanner("index")
	s.sparse = true
	needle := s.parameter()
	length := s.parameter()
	matched := s.local(integerType)
	probes := s.vectors(4)
	offsets := []code{
		integer(0), shiftRight(length.get(), integer(2)), shiftRight(length.get(), integer(1)),
		subtract(length.get(), integer(1)),
	}
	test := func(address code, offset int) code {
		same := func(i int) code { return equalBytes(load(add(address, offsets[i]), offset), probes[i].get()) }
		return and(and(same(0), same(1)), and(same(2), same(3)))
	}
	compare := func() code {
		next := equal(loadByte(add(add(s.text.get(), s.place.get()), matched.get())),
			loadByte(add(needle.get(), matched.get())))
		return seq(
			matched.set(integer(0)),
			while(next,
				matched.advance(1),
				when(equal(matched.get(), length.get()), returns(s.place.get())),
			),
		)
	}
	s.body = seq(
		each(4, func(i int) code { return probes[i].set(everyByte(loadByte(add(needle.get(), offsets[i])))) }),
		s.scan(test, compare),
		integer(-1),
	)
	return &s.function
}

// lineEndsFunction is lineEnds(text, places, ends, room): it stores the places of up to room newlines, and returns how
// many.
func lineEndsFunction() *function {
	s := newScanner("lineEnds")
	ends := s.parameter()
	room := s.parameter()
	found := s.local(integerType)
	test := func(address code, offset int) code {
		return equalBytes(load(address, offset), everyByte(integer('\n')))
	}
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
