// Package envelope opens and seals Glacier's encrypted text files,
// packagedefinition.txt and thumbs.dat.
//
// A file is 16 header bytes that tell the key, the CRC-32 of the text, and then
// the text, padded with NULs to a multiple of 8 bytes, under XTEA.
package envelope

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/savedtext"
	"github.com/packice/packice/core/internal/base/xtea"
)

const (
	headerSize = 16
	textOffset = headerSize + crc32.Size
	// shortestHeader is how many bytes must match a header for a file to count as encrypted but cut short, rather than
	// as plain text.
	shortestHeader = 4
)

// Contents is what a file holds.
type Contents struct {
	// Text is exactly what was sealed, in whatever encoding it was saved.
	Text []byte
	Key  Key
	// ChecksumOK is true for plain text, which has no checksum.
	ChecksumOK bool
}

// Open decrypts a file with the key that its header tells. Without a known
// header the file is plain, and Text is data itself. A wrong checksum still
// gives the text; a file cut within a block is an error.
func Open(data []byte) (Contents, error) {
	header := string(data[:min(len(data), headerSize)])
	for _, c := range ciphers {
		if len(header) >= shortestHeader && header == c.header[:len(header)] {
			return c.open(data)
		}
	}
	return Contents{Text: data, Key: Plain, ChecksumOK: true}, nil
}

func (c cipher) open(data []byte) (Contents, error) {
	if len(data) < textOffset {
		return Contents{}, fault.Damaged(int64(len(data)), "the header", "is cut short")
	}
	if extra := (len(data) - textOffset) % xtea.BlockSize; extra != 0 {
		return Contents{}, fault.Damaged(int64(len(data)-extra), "the encrypted text",
			"ends in the middle of a block, so the file was cut short or saved by a text editor")
	}
	padded := bytes.Clone(data[textOffset:])
	c.words.Decrypt(padded)
	length, ok := lengthWithChecksum(padded, binary.LittleEndian.Uint32(data[headerSize:]))
	if !ok {
		length = likelyLength(padded)
	}
	return Contents{Text: padded[:length], Key: c.key, ChecksumOK: ok}, nil
}

// lengthWithChecksum finds where the text ends and the padding starts. The length is not stored, and the text may end
// in NULs of its own, as UTF-16 does. So it tries each length from the last byte that is not NUL onwards, and takes the
// one that gives the stored checksum.
func lengthWithChecksum(padded []byte, want uint32) (length int, ok bool) {
	end := len(bytes.TrimRight(padded, "\x00"))
	sum := crc32.ChecksumIEEE(padded[:end])
	for ; ; end++ {
		if sum == want {
			length = end
			ok = true
		}
		if end == len(padded) {
			return length, ok
		}
		sum = crc32.Update(sum, crc32.IEEETable, padded[end:end+1])
	}
}

// likelyLength guesses where the padding starts when the checksum is no help.
func likelyLength(padded []byte) int {
	length := max(len(bytes.TrimRight(padded, "\x00")), len(padded)-(xtea.BlockSize-1))
	if savedtext.IsUTF16(padded) {
		length += length % 2
	}
	return length
}

// Seal encrypts text; for [Plain] it returns text itself. It panics unless the
// key is one of this package's constants, as those from [ParseKey] and [Open] are.
func Seal(text []byte, key Key) []byte {
	if key == Plain {
		return text
	}
	c, known := key.cipher()
	if !known {
		panic("envelope: unknown key " + string(key))
	}
	blocks := (len(text) + xtea.BlockSize - 1) / xtea.BlockSize
	data := make([]byte, textOffset+blocks*xtea.BlockSize)
	copy(data, c.header)
	binary.LittleEndian.PutUint32(data[headerSize:], crc32.ChecksumIEEE(text))
	copy(data[textOffset:], text)
	c.words.Encrypt(data[textOffset:])
	return data
}
