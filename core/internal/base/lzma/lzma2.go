package lzma

import (
	"encoding/binary"
	"errors"
	"io"
)

// NewReader2 decodes size bytes of LZMA2. header is the one byte that a 7z keeps as the coder's properties.
// It allocates the smaller of size and the dictionary that header states.
func NewReader2(source io.Reader, header []byte, size uint64) (io.Reader, error) {
	const largestDictionary = 40
	if len(header) != 1 || header[0] > largestDictionary {
		return nil, ErrDamaged
	}
	c := &chunks{reader: newReader(source, uint64(2|header[0]&1)<<(header[0]/2+11), size)}
	c.fill = c.decodeChunk
	return c, nil
}

// A chunk's first byte says what it is. From compressedChunk up, each value also resets what those below it do.
const (
	endOfChunks          = 0x00
	storedAfterEmptying  = 0x01
	storedChunk          = 0x02
	compressedChunk      = 0x80
	resetsState          = 0xA0
	bringsProperties     = 0xC0
	emptiesTheDictionary = 0xE0
)

// chunks is LZMA2, which is a series of chunks that are each either stored or compressed with LZMA.
type chunks struct {
	*reader
	started, hasProperties bool
	// compressed and chunkLeft describe the current chunk.
	compressed bool
	chunkLeft  int
}

func (c *chunks) decodeChunk(limit int) error {
	if c.chunkLeft == 0 {
		// This may move the window's end, so the caller must work out a new limit.
		return c.startChunk()
	}
	start := c.end
	limit = min(limit, start+c.chunkLeft)
	if !c.compressed {
		c.end, c.chunkLeft = limit, c.chunkLeft-(limit-start)
		return c.readFull(c.window[start:limit])
	}
	if err := c.decode(limit, c.inputEnd); err != nil {
		return err
	}
	c.chunkLeft -= c.end - start
	if c.coder.at > c.inputEnd || c.chunkLeft == 0 && (c.uncopied > 0 || c.coder.at != c.inputEnd) {
		return ErrDamaged
	}
	return nil
}

func (c *chunks) startChunk() error {
	var head [3]byte
	if err := c.readFull(head[:]); err != nil {
		return err
	}
	kind := head[0]
	if kind == storedAfterEmptying || kind >= emptiesTheDictionary {
		c.end, c.handed, c.wrapped = 0, 0, false
		c.window[len(c.window)-1] = 0
		c.started, c.hasProperties = true, false
	}
	if !c.started || kind == endOfChunks || kind > storedChunk && kind < compressedChunk {
		return ErrDamaged
	}
	c.chunkLeft = int(binary.BigEndian.Uint16(head[1:])) + 1
	c.compressed = kind >= compressedChunk
	if !c.compressed {
		return nil
	}
	c.chunkLeft += int(kind&0x1F) << 16
	return c.startCompressed(kind)
}

func (c *chunks) startCompressed(kind byte) error {
	head := make([]byte, 2, 3)
	if kind >= bringsProperties {
		head = head[:3]
	}
	if err := c.readFull(head); err != nil {
		return err
	}
	p := c.properties
	if kind >= bringsProperties {
		p, c.hasProperties = parseProperties(head[2])
	}
	if !c.hasProperties || p.previousByteBits+p.literalPositionBits > 4 {
		return ErrDamaged
	}
	if kind >= resetsState {
		c.reset(p)
	}
	c.inputEnd = uint32(binary.BigEndian.Uint16(head)) + 1
	if err := c.readFull(c.input[:c.inputEnd]); err != nil {
		return err
	}
	coder, valid := startRange(&c.input)
	c.coder = coder
	if !valid {
		return ErrDamaged
	}
	return nil
}

func (c *chunks) readFull(p []byte) error {
	_, err := io.ReadFull(c.source, p)
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
