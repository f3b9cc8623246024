package simd

import "github.com/packice/packice/core/glacier/bulk"

// This file fills the digester's message: one 64-byte block of each of eight texts.

// beginBlock works out where each lane's block lies, and where in it the lane's text ends.
func (d *digester) beginBlock() code {
	return seq(
		d.from.set(subtract(shiftLeft(d.block.get(), integer(6)), d.tail.get())),
		d.covered.set(choose(integer(0), d.tail.get(), d.block.get())),
		each(bulk.Lanes, func(i int) code {
			length := loadWord(d.lengths.get(), 4*i)
			left := d.left.get()
			lane := d.lane[i]
			ended := less(left, integer(0))
			return seq(
				d.left.set(subtract(length, d.from.get())),
				// A lane that has ended stays at its end, so that it never reads far beyond its text.
				lane.address.set(add(add(d.text.get(), loadWord(d.starts.get(), 4*i)),
					choose(length, d.from.get(), ended))),
				lane.limit.set(everyByte(choose(integer(-1),
					choose(left, integer(64), less(left, integer(64))), ended))),
			)
		}),
	)
}

// loadQuarter gives every lane its four words from sixteen bytes of the block.
// Often these lie wholly in the prefix or past every text, and no lane need be read.
func (d *digester) loadQuarter(q int) code {
	everyLane := func(word func(i int) code) code {
		return each(4*halves, func(i int) code { return d.half[i/4].message[4*q+i%4].set(word(i % 4)) })
	}
	inPrefix := greater(d.covered.get(), integer(16*q+15))
	pastAll := less(d.longest.get(), add(d.from.get(), integer(16*q)))
	return either(inPrefix,
		everyLane(func(i int) code { return loadEveryWord(d.prefix.get(), tailOffset+16*q+4*i) }),
		either(pastAll,
			everyLane(func(int) code { return byteConstants([16]byte{}) }),
			each(halves, func(h int) code { return d.readQuarter(h, q) }),
		),
	)
}

// readQuarter reads four lanes' bytes whether or not they are all their own, masks off the rest, and turns lanes into
// words.
func (d *digester) readQuarter(h, q int) code {
	rows := d.half[h].message[4*q:][:4]
	eachRow := func(value func(row variable, l lane) code) code {
		return each(4, func(i int) code { return rows[i].set(value(rows[i], d.lane[4*h+i])) })
	}
	return seq(
		eachRow(func(_ variable, l lane) code { return load(l.address.get(), 16*q) }),
		when(isZero(d.prefixLength()), eachRow(func(row variable, _ lane) code { return lowerCased(row) })),
		when(less(d.shortest.get(), add(d.from.get(), integer(16*q+16))), eachRow(func(row variable, l lane) code {
			padding := and(everyByte(integer(0x80)), equalBytes(places(q), l.limit.get()))
			return or(and(row.get(), lessBytes(places(q), l.limit.get())), padding)
		})),
		when(greater(d.covered.get(), integer(16*q)), eachRow(func(row variable, _ lane) code {
			return or(andNot(row.get(), lessBytes(places(q), everyByte(d.covered.get()))),
				load(d.prefix.get(), tailOffset+16*q))
		})),
		transpose(rows, d.spare),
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

// lowerCased slides A to Z down to the 26 lowest signed bytes, so that one comparison finds them.
func lowerCased(text variable) code {
	capitals := lessBytes(addBytes(text.get(), everyByte(integer(0x80-'A'))), everyByte(integer(-128+26)))
	return or(text.get(), and(capitals, everyByte(integer(0x20))))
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
