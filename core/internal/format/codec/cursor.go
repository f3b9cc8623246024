package codec

import "encoding/binary"

// Cursor reads little-endian fields one after another. Past the end it gives zeros, and Short is true.
type Cursor struct {
	Data  []byte
	At    int
	Short bool
}

// Left is how many bytes are unread.
func (c *Cursor) Left() int { return len(c.Data) - c.At }

// Take gives the next n bytes, or nil if there are fewer.
func (c *Cursor) Take(n int) []byte {
	if n < 0 || c.At < 0 || n > c.Left() {
		c.Short = true
		c.At = len(c.Data)
		return nil
	}
	c.At += n
	return c.Data[c.At-n : c.At]
}

// U8 reads a byte.
func (c *Cursor) U8() int {
	if b := c.Take(1); b != nil {
		return int(b[0])
	}
	return 0
}

// U16 reads two bytes.
func (c *Cursor) U16() int {
	if b := c.Take(2); b != nil {
		return int(binary.LittleEndian.Uint16(b))
	}
	return 0
}

// U32 reads four bytes.
func (c *Cursor) U32() int {
	if b := c.Take(4); b != nil {
		return int(binary.LittleEndian.Uint32(b))
	}
	return 0
}

// Count reads a number of things, and gives 0 if there is no room for so many of this size.
func (c *Cursor) Count(size int) int {
	n := c.U32()
	if n > c.Left()/size {
		c.Take(-1)
		return 0
	}
	return n
}

// Seek goes to an offset from the start.
func (c *Cursor) Seek(at int) *Cursor {
	c.At = 0
	c.Take(at)
	return c
}

// Put appends fixed-size values, little-endian, for writers.
func Put(data []byte, values ...any) []byte {
	for _, value := range values {
		var err error
		data, err = binary.Append(data, binary.LittleEndian, value)
		if err != nil {
			panic(err) // a type with no fixed size is a mistake in the caller
		}
	}
	return data
}
