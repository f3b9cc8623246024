// Package bulk hashes and scans paths by the million.
//
// It is plain Go. In a browser, where Go emits no SIMD, the page gives it a
// faster [Kernel] through [Use]; the answers are the same.
package bulk

// Lanes is how many texts a kernel hashes at once.
const Lanes = 8

// Slack is how many bytes a kernel may read, and ignore, past the end of a text.
const Slack = 64

// Prefix is MD5 part-way through a text.
type Prefix struct {
	// State is the state after the whole blocks, and Tail the bytes after those, then zeros.
	State [4]uint32
	Tail  [64]byte
	// Length counts all the bytes.
	Length uint32
}

// Filter is a Bloom filter of 32-bit words. At 256 KiB it fits in a core's own cache, and a test reads only one cell.
// The low 16 bits of a word pick the cell. The three 5-bit numbers that start at its bits 16, 21 and 27 pick three bits
// of that cell, and the word passes if all three are set.
type Filter [1 << 16]uint32

// Kernel provides the inner loops of hashing and scanning.
type Kernel interface {
	// Digest gives the first two big-endian words of the MD5 of the prefix followed by each piece
	// of text, which is lower-cased if the prefix is empty. The four slices have one length, a multiple of
	// Lanes, and the text's capacity reaches Slack bytes past every piece.
	Digest(prefix *Prefix, text []byte, starts, lengths, first, second []uint32)
	// Sift fills passed, which has room for all, with the places of the words that pass, and returns how many.
	Sift(filter *Filter, words, passed []uint32) int
	// Index is bytes.Index for a needle that is not empty.
	Index(text, needle []byte) int
	// LineEnds fills ends with the places of the first newlines, and returns how many it gave.
	// It gives none only if there are none.
	LineEnds(text []byte, ends []uint32) int
}

var kernel Kernel

// Use sets the kernel, or with nil goes back to plain Go. Nothing else in the package may be running.
func Use(k Kernel) { kernel = k }
