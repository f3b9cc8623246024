// Package rpkg reads and writes Glacier resource packages (.rpkg).
//
// A [Reader] holds a package's tables as they lie in the file and decodes an
// [Entry] when asked, so a package costs little more memory than its tables.
// Resource data is read only when it is opened.
package rpkg

import (
	"encoding/binary"
	"strings"

	"github.com/packice/packice/core/glacier/rrid"
)

// Layout is the shape of a package's table records. No field names it.
type Layout string

// The layouts.
const (
	// Classic is the layout of every released Hitman game.
	Classic Layout = "classic"
	// FirstLight drops the states size from each metadata record.
	FirstLight Layout = "first-light"
	// Alpha is the layout of 2015 builds, which store everything raw.
	Alpha Layout = "alpha"
)

// Header is what a package says about itself.
type Header struct {
	// Version is 1 or 2.
	Version int
	Layout  Layout
	// Patch is true when the package has a deletion list, even an empty one.
	Patch     bool
	Deletions []rrid.ID
	// Chunk, Addon and PatchNumber are stored by version 2 only, the numbers modulo 256.
	Chunk       uint8
	Addon       bool
	PatchNumber uint8
}

// Entry describes one resource of a package.
type Entry struct {
	ID   rrid.ID
	Type Type
	// Size is the length of the decoded data.
	Size uint32
	// Offset is where the stored bytes begin in the package.
	Offset int64
	// CompressedSize is the length of the LZ4 block, or 0 when the data is stored raw.
	CompressedSize uint32
	Scrambled      bool
	// SystemMemory and VideoMemory are what the engine reserves, or [NoMemory].
	SystemMemory, VideoMemory uint32
	References                References
}

// NoMemory in a memory size means that the engine reserves none.
const NoMemory = 0xFFFFFFFF

// Compressed reports whether the data is stored as an LZ4 block.
func (e Entry) Compressed() bool { return e.CompressedSize != 0 }

// StoredSize is the number of bytes that the resource takes in its package.
func (e Entry) StoredSize() int64 {
	if e.Compressed() {
		return int64(e.CompressedSize)
	}
	return int64(e.Size)
}

// SizeWord packs CompressedSize and Scrambled as the offset table stores them.
func (e Entry) SizeWord() uint32 {
	if e.Scrambled {
		return e.CompressedSize | scrambledBit
	}
	return e.CompressedSize
}

// SetSizeWord is the inverse of [Entry.SizeWord].
func (e *Entry) SetSizeWord(word uint32) {
	e.CompressedSize = word &^ scrambledBit
	e.Scrambled = word&scrambledBit != 0
}

// Type is a resource's type: up to four characters, the first in the top byte.
type Type uint32

// TypeOf returns the type with this name, cut to four bytes.
func TypeOf(name string) Type {
	var chars [4]byte
	copy(chars[:], name)
	return Type(binary.BigEndian.Uint32(chars[:]))
}

// String drops the NUL that pads a three-letter type such as Hitman 2's "wem".
func (t Type) String() string {
	return strings.Trim(string(binary.BigEndian.AppendUint32(nil, uint32(t))), "\x00")
}

const (
	signatureV1  = "GKPR"
	signatureV2  = "2KPR"
	alphaMark    = "\x00\x00\x00\x00\x00\x00\x00\x00\xff\xff\xff\xff\xff\xff\xff\xff"
	scrambledBit = 1 << 31

	// Limits, far above Hitman 3's largest package: 300,000 entries in 25 MB of tables.
	maxEntries    = 1 << 23
	maxTableBytes = 1 << 29
)

// MaxCompressible is the size above which a resource is stored raw, and so can be streamed.
const MaxCompressible = 1<<30 - 1<<23

var le = binary.LittleEndian

// Sniff reports whether a file that begins with these bytes is a package.
func Sniff(head []byte) bool {
	return len(head) >= 4 && (string(head[:4]) == signatureV1 || string(head[:4]) == signatureV2)
}

func (l Layout) offsetEntrySize() int {
	if l == Alpha {
		return 16
	}
	return 20
}

func (l Layout) recordSize() int {
	if l == FirstLight {
		return 20
	}
	return 24
}
