package wasmparts

import (
	"encoding/binary"
	"slices"
)

// ordinary is the number of the signature that every compiled Go function has. It takes the place to resume at, and
// returns whether the stack is being unwound. The real arguments are on Go's own stack, in the memory.
const ordinary = 0

// These are the few instructions that are written here.
const (
	opIf, opEnd, opCall, opCallIndirect        = 0x04, 0x0B, 0x10, 0x11
	opLocalGet, opGlobalGet, opConst, opIsZero = 0x20, 0x23, 0x41, 0x45
)

// Whole returns the module in one file.
func (m *Module) Whole() []byte { return assemble(m.sections) }

func assemble(sections [dataSection + 1][]byte) []byte {
	file := []byte(header)
	for id, contents := range sections {
		if contents != nil {
			file = append(append(file, byte(id)), sized(contents)...)
		}
	}
	return file
}

func join(parts ...[]byte) []byte { return slices.Concat(parts...) }
func number(n int) []byte         { return binary.AppendUvarint(nil, uint64(n)) }
func sized(b []byte) []byte       { return join(number(len(b)), b) }
func list(items ...[]byte) []byte { return join(number(len(items)), join(items...)) }

// extended returns a list with more items at its end.
func extended(encoded []byte, more ...[]byte) []byte {
	r := reader{encoded}
	count := r.number()
	return join(number(count+len(more)), r.rest, join(more...))
}

// constant is the instruction that pushes n, which is not negative.
func constant(n int) []byte {
	digits := number(n)
	// The number is signed, so one whose highest bit is set needs another digit.
	if last := len(digits) - 1; digits[last]&0x40 != 0 {
		digits[last] |= 0x80
		digits = append(digits, 0)
	}
	return join([]byte{opConst}, digits)
}

// segmentStart begins a segment that fills the memory, or the table, from a place on.
func segmentStart(place int) []byte { return join([]byte{0}, constant(place), []byte{opEnd}) }
