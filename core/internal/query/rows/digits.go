package rows

import (
	"strconv"
	"strings"
)

// digits is four or more hex digits, sought anywhere in an ID.
type digits struct {
	value uint64
	count int
}

func parseDigits(word string) (digits, bool) {
	word = strings.TrimPrefix(word, "0x")
	value, err := strconv.ParseUint(word, 16, 64)
	return digits{value, len(word)}, err == nil && len(word) >= 4 && len(word) <= 16
}

// inID tests IDs for the digits. Trying every position in every ID is slow, so it first tests all 16 positions at once
// for the last three digits, within one 64-bit word.
func (d digits) inID(in searchable) test {
	const everyDigit = 0x1111111111111111
	repeated := func(place int) uint64 { return (d.value >> (4 * place) & 0xF) * everyDigit }
	first, second, third := repeated(0), repeated(1), repeated(2)
	return func(rows []uint32, passes []bool) {
		for i, row := range rows {
			id := uint64(in.id(int(row)))
			// differs has a zero digit at each position where those three match. Subtracting 1 from every digit sets
			// the top bit of such a digit, and &^ drops the digits whose top bit was set already.
			differs := (id ^ first) | (id>>4 ^ second) | (id>>8 ^ third)
			if (differs-everyDigit)&^differs&(8*everyDigit) != 0 && d.within(id) {
				passes[i] = true
			}
		}
	}
}

func (d digits) within(id uint64) bool {
	mask := ^uint64(0) >> (64 - 4*d.count)
	for range 17 - d.count {
		if id&mask == d.value {
			return true
		}
		id >>= 4
	}
	return false
}
