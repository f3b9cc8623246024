package simd

import (
	"encoding/binary"
	"slices"
)

// code is instructions. WebAssembly is a stack machine, so an expression is its operands' code and then its opcode.
type code []byte

func seq(parts ...code) code { return slices.Concat(parts...) }

func unsigned(n int) code { return binary.AppendUvarint(nil, uint64(n)) }

func scalar(opcode byte) func(...code) code {
	return func(operands ...code) code { return append(seq(operands...), opcode) }
}

func vector(opcode int) func(...code) code {
	return func(operands ...code) code { return seq(seq(operands...), code{0xFD}, unsigned(opcode)) }
}

// On 32-bit integers.
var (
	isZero, equal, less, greater = scalar(0x45), scalar(0x46), scalar(0x48), scalar(0x4A)
	// below compares addresses, which have no sign.
	below                 = scalar(0x49)
	add, subtract         = scalar(0x6A), scalar(0x6B)
	bitAnd, bitOr         = scalar(0x71), scalar(0x72)
	shiftLeft, shiftRight = scalar(0x74), scalar(0x76)
	trailingZeros         = scalar(0x68)
	// choose(a, b, condition) is a if the condition holds, else b.
	choose  = scalar(0x1B)
	returns = scalar(0x0F)
)

// On 128 bits.
var (
	and, andNot, or, xor = vector(78), vector(79), vector(80), vector(81)
)

// On sixteen bytes. A comparison sets every bit of each byte for which it holds.
var (
	everyByte, addBytes   = vector(15), vector(110)
	equalBytes, lessBytes = vector(35), vector(37)
	// topBits gathers each byte's top bit into an integer.
	topBits = vector(100)
)

// On four 32-bit words.
var (
	everyWord, addWords             = vector(17), vector(174)
	subtractWords                   = vector(177)
	minWords, maxWords              = vector(182), vector(184)
	equalWords, atLeastWords        = vector(55), vector(63)
	shiftWordsLeft, shiftWordsRight = vector(171), vector(173)
)

// integer is a constant, in signed LEB128.
func integer(n int) code {
	out := code{0x41}
	for v := int32(n); ; {
		low := byte(v & 0x7F)
		v >>= 7
		if v == 0 && low < 0x40 || v == -1 && low >= 0x40 {
			return append(out, low)
		}
		out = append(out, low|0x80)
	}
}

func byteConstants(values [16]byte) code { return seq(vector(12)(), values[:]) }

func wordAt(words code, lane int) code { return append(vector(27)(words), byte(lane)) }

// shuffle picks four of the eight words of a and b.
func shuffle(a, b code, picks ...byte) code {
	var bytes []byte
	for _, word := range picks {
		bytes = append(bytes, 4*word, 4*word+1, 4*word+2, 4*word+3)
	}
	return shuffleBytes(a, b, bytes...)
}

func shuffleBytes(a, b code, picks ...byte) code { return seq(vector(13)(a, b), picks) }

// A memory instruction is followed by its alignment, here none, and an offset from its address.
func at(instruction code, offset int) code { return seq(instruction, code{0}, unsigned(offset)) }

func loadByte(address code) code                  { return at(scalar(0x2D)(address), 0) }
func loadWord(address code, offset int) code      { return at(scalar(0x28)(address), offset) }
func storeWord(address, value code) code          { return at(scalar(0x36)(address, value), 0) }
func load(address code, offset int) code          { return at(vector(0)(address), offset) }
func loadEveryWord(address code, offset int) code { return at(vector(9)(address), offset) }
func store(address code, offset int, v code) code { return at(vector(11)(address, v), offset) }

const (
	noResult = 0x40
	end      = 0x0B
)

func when(condition code, body ...code) code {
	return seq(condition, code{0x04, noResult}, seq(body...), code{end})
}

func either(condition, then, otherwise code) code {
	return when(condition, then, code{0x05}, otherwise)
}

// andThen is a && b: it runs b only if a holds.
func andThen(a, b code) code {
	return seq(a, code{0x04, integerType}, b, code{0x05}, integer(0), code{end})
}

// while is a loop that holds an if, whose last act is to branch back to the loop.
func while(condition code, body ...code) code {
	return seq(code{0x03, noResult}, when(condition, seq(body...), code{0x0C, 1}), code{end})
}

// variable is a parameter or a local of a function.
type variable int

func (v variable) get() code           { return seq(code{0x20}, unsigned(int(v))) }
func (v variable) set(value code) code { return seq(value, code{0x21}, unsigned(int(v))) }
func (v variable) advance(n int) code  { return v.set(add(v.get(), integer(n))) }
