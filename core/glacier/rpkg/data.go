package rpkg

import (
	"bytes"
	"io"
	"math/bits"

	"github.com/pierrec/lz4/v4"

	"github.com/packice/packice/core/fault"
)

const (
	scrambleKey = 0xAB4C72D39CA645DC
	// LZ4 cannot expand a block more than this.
	maxExpansion = 255
)

// OpenRaw returns the entry's bytes as they are stored.
func (r *Reader) OpenRaw(e Entry) *io.SectionReader {
	return io.NewSectionReader(r.source, e.Offset, e.StoredSize())
}

// Open returns the entry's decoded data. Raw data is streamed; an LZ4 block is decoded whole.
func (r *Reader) Open(e Entry) (io.Reader, error) {
	if !e.Compressed() {
		if e.Scrambled {
			return Scramble(r.OpenRaw(e)), nil
		}
		return r.OpenRaw(e), nil
	}
	if err := e.CheckBlock(); err != nil {
		return nil, err
	}
	stored := make([]byte, e.CompressedSize)
	if err := readFull(r.source, stored, e.Offset); err != nil {
		return nil, err
	}
	data, err := e.Decode(stored, nil)
	return bytes.NewReader(data), err
}

// CheckBlock refuses a compressed entry whose sizes alone show that it cannot be
// decoded, so that no memory need be set aside for it.
func (e Entry) CheckBlock() error {
	if int64(e.Size) > maxExpansion*int64(e.CompressedSize) {
		return fault.Damaged(e.Offset, "resource "+e.ID.String(),
			"claims %d bytes, more than its %d compressed bytes can hold", e.Size, e.CompressedSize)
	}
	if e.Size > MaxCompressible || e.CompressedSize >= 1<<30 {
		return fault.New(fault.ErrUnsupported, "Store it uncompressed.",
			"resource %s is too large to decompress (the limit is about 1 GiB)", e.ID)
	}
	return nil
}

// Decode turns the entry's stored bytes into its data. It unscrambles stored in
// place, and decompresses into scratch when that is large enough.
func (e Entry) Decode(stored, scratch []byte) ([]byte, error) {
	if e.Scrambled {
		scramble(stored, 0)
	}
	if !e.Compressed() {
		return stored, nil
	}
	if err := e.CheckBlock(); err != nil || e.Size == 0 {
		return nil, err
	}
	data := resized(scratch, int(e.Size))
	if n, err := lz4.UncompressBlock(stored, data); err != nil || n != len(data) {
		return nil, fault.Damaged(e.Offset, "resource "+e.ID.String(), "does not decompress to its %d bytes", e.Size)
	}
	return data, nil
}

// EncodeRoom is how much scratch [Entry.Encode] needs to compress size bytes.
func EncodeRoom(size uint32) int64 { return int64(lz4.CompressBlockBound(int(size))) }

// Encode returns data as it is to be stored, and sets the entry's Size and
// CompressedSize to match. The result lies in scratch when that is large enough,
// or is data itself. Data of about 1 GiB or more is never compressed, since RPKG
// Tool reads only 30 bits of a block's length.
func (e *Entry) Encode(data, scratch []byte, compress bool) ([]byte, error) {
	e.Size = uint32(len(data))
	e.CompressedSize = 0
	stored := data
	switch {
	case compress && len(data) <= MaxCompressible:
		stored = resized(scratch, lz4.CompressBlockBound(len(data)))
		n, err := lz4.CompressBlock(data, stored, nil)
		if err != nil {
			return nil, err
		}
		stored = stored[:n]
		e.CompressedSize = uint32(n)
	case e.Scrambled:
		stored = resized(scratch, len(data))
		copy(stored, data)
	}
	if e.Scrambled {
		scramble(stored, 0)
	}
	return stored, nil
}

func resized(scratch []byte, n int) []byte {
	if cap(scratch) < n {
		return make([]byte, n)
	}
	return scratch[:n]
}

// Scramble scrambles a resource's bytes as they are read. It is its own inverse.
func Scramble(r io.Reader) io.Reader { return &scrambler{source: r} }

type scrambler struct {
	source io.Reader
	phase  int
}

func (s *scrambler) Read(p []byte) (int, error) {
	n, err := s.source.Read(p)
	scramble(p[:n], s.phase)
	s.phase = (s.phase + n) % 8
	return n, err
}

func scramble(data []byte, phase int) {
	key := bits.RotateLeft64(scrambleKey, -8*phase)
	for ; len(data) >= 8; data = data[8:] {
		le.PutUint64(data, le.Uint64(data)^key)
	}
	for i := range data {
		data[i] ^= byte(key >> (8 * i))
	}
}
