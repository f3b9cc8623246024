package simd

import "github.com/packice/packice/core/glacier/bulk"

// siftFunction is sift(filter, words, count, passed), which is bulk.Kernel's Sift.
// It has no vector in it: it is here because Go's loops are slow in WebAssembly.
func siftFunction() *function {
	f := &function{name: "sift", hasResult: true}
	filter := f.parameter()
	words := f.parameter()
	count := f.parameter()
	passed := f.parameter()
	place := f.local(integerType)
	found := f.local(integerType)
	word := f.local(integerType)
	cell := f.local(integerType)
	nth := func(array variable, n code) code { return add(array.get(), shiftLeft(n, integer(2))) }
	// A shift takes only the low five bits of its count.
	bit := func(from int) code { return shiftRight(cell.get(), shiftRight(word.get(), integer(from))) }
	f.body = seq(
		while(less(place.get(), count.get()),
			word.set(loadWord(nth(words, place.get()), 0)),
			cell.set(loadWord(nth(filter, bitAnd(word.get(), integer(len(bulk.Filter{})-1))), 0)),
			when(bitAnd(bitAnd(bit(16), bit(21)), bitAnd(bit(27), integer(1))),
				storeWord(nth(passed, found.get()), place.get()),
				found.advance(1),
			),
			place.advance(1),
		),
		found.get(),
	)
	return f
}
