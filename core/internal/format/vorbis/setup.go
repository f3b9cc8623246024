package vorbis

import (
	"math/bits"

	"github.com/packice/packice/core/internal/format/codec"
)

const bookIDBits = 10

// setup is a stream's third header, which says how its audio packets are coded.
type setup struct {
	// books has the place of each of its codebooks in the table.
	books []int
	// rest is all that follows the codebooks, in the standard form.
	rest bitWriter
	// isLong says of each mode whether it uses the long block size.
	isLong []bool
}

// readSetup needs no codebooks, so a sound can be checked without them.
func readSetup(packet []byte, channels int) (*setup, error) {
	in, s := &bitReader{data: packet}, &setup{}
	for range in.read(8) + 1 {
		id := in.read(bookIDBits)
		if id >= bookCount {
			return nil, codec.Unreadable("its Vorbis setup is damaged or of another kind: it names codebook %d, "+
				"and there are %d", id, bookCount)
		}
		s.books = append(s.books, id)
	}
	c := setupCopier{in: in, out: &s.rest, omitted: s.rest.write}
	s.isLong = c.copyAll(len(s.books), channels)
	if c.isInvalid || in.left() < 0 || in.left() >= 8 {
		return nil, codec.Unreadable("its Vorbis setup is damaged")
	}
	return s, nil
}

func (s *setup) header(table []book) []byte {
	var out bitWriter
	out.writeSpan([]byte("\x05vorbis"), 0, 7*8)
	out.write(len(s.books)-1, 8)
	for _, id := range s.books {
		out.writeSpan(table[id].data, 0, table[id].bits)
	}
	out.writeSpan(s.rest.data, 0, s.rest.at)
	return out.data
}

// setupCopier walks the fields that follow the codebooks, as section 4.2.4 of the Vorbis I specification lists them.
// No field has a length of its own, so each must be read to find the next.
type setupCopier struct {
	in  *bitReader
	out *bitWriter
	// omitted is called for each field that Wwise leaves out because it has only one possible value.
	omitted   func(value, width int)
	isInvalid bool
}

func (c *setupCopier) field(width int) int {
	value := c.in.read(width)
	c.out.write(value, width)
	return value
}

// index copies a field that must be less than limit.
func (c *setupCopier) index(width, limit int) {
	if c.field(width) >= limit {
		c.isInvalid = true
	}
}

// list copies a count and then so many items.
func (c *setupCopier) list(item func()) int {
	count := c.field(6) + 1
	for range count {
		item()
	}
	return count
}

func (c *setupCopier) copyAll(books, channels int) (isLong []bool) {
	c.omitted(0, 6+16) // one time-domain transform, of type 0
	floors := c.list(func() { c.floor(books) })
	residues := c.list(func() { c.residue(books) })
	mappings := c.list(func() { c.mapping(channels, floors, residues) })
	c.list(func() {
		isLong = append(isLong, c.field(1) == 1)
		c.omitted(0, 16) // the window type
		c.omitted(0, 16) // the transform type
		c.index(8, mappings)
	})
	c.omitted(1, 1) // the framing bit
	return isLong
}

func (c *setupCopier) floor(books int) {
	c.omitted(1, 16) // the type
	classOf, classes := make([]int, c.field(5)), 0
	for partition := range classOf {
		classOf[partition] = c.field(4)
		classes = max(classes, classOf[partition]+1)
	}
	dimensions := make([]int, classes)
	for class := range dimensions {
		dimensions[class] = c.field(3) + 1
		subclassBits := c.field(2)
		if subclassBits > 0 {
			c.index(8, books)
		}
		for range 1 << subclassBits {
			c.index(8, books+1) // These count from 1, and 0 is no book.
		}
	}
	c.field(2) // the multiplier
	rangeBits := c.field(4)
	for _, class := range classOf {
		for range dimensions[class] {
			c.field(rangeBits)
		}
	}
}

func (c *setupCopier) residue(books int) {
	c.index(2, 3)    // the type
	c.omitted(0, 14) // its upper bits
	for range 3 {
		c.field(24) // the beginning, the end and the size of a partition
	}
	classifications := c.field(6) + 1
	c.index(8, books)
	// Each bit that is set in a classification's cascade stands for a pass with a book of its own.
	passes := 0
	for range classifications {
		passes += bits.OnesCount(uint(c.field(3)))
		if c.field(1) == 1 {
			passes += bits.OnesCount(uint(c.field(5)))
		}
	}
	for range passes {
		c.index(8, books)
	}
}

func (c *setupCopier) mapping(channels, floors, residues int) {
	c.omitted(0, 16) // the type
	submaps := 1
	if c.field(1) == 1 {
		submaps = c.field(4) + 1
	}
	if c.field(1) == 1 {
		// Each step of coupling names two channels.
		for range 2 * (c.field(8) + 1) {
			c.index(bits.Len(uint(channels-1)), channels)
		}
	}
	c.index(2, 1) // reserved
	if submaps > 1 {
		for range channels {
			c.index(4, submaps)
		}
	}
	for range submaps {
		c.field(8) // unused
		c.index(8, floors)
		c.index(8, residues)
	}
}
