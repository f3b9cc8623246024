package text

import (
	"github.com/packice/packice/core/internal/base/xtea"
)

// Cipher hides a game's strings. Nothing in a file names it.
type Cipher int

// The ciphers.
const (
	Hitman Cipher = iota
	FirstLight
	// Early is that of 2016's first string tables.
	Early
)

var keys = [...]*xtea.Cipher{
	Hitman:     xtea.New([4]uint32{0x53527737, 0x7506499E, 0xBD39AEE3, 0xA59E7268}),
	FirstLight: xtea.New([4]uint32{0x68AC3361, 0x562B4AA0, 0xB9F2771F, 0x28EB3CE7}),
}

const earlyMask = 0xE2

// open deciphers in place. data may be any number of strings, end to end.
func (c Cipher) open(data []byte) {
	if c != Early {
		keys[c].Decrypt(data)
		return
	}
	// The early cipher only shuffles bits. The even bits of a stored byte are the low half of the result, and the odd
	// bits are the high half.
	for i, b := range data {
		var gathered byte
		for bit := range 4 {
			gathered |= b>>(2*bit)&1<<bit | b>>(2*bit+1)&1<<(bit+4)
		}
		data[i] = gathered ^ earlyMask
	}
}

func (c Cipher) seal(text string) []byte {
	data := []byte(text)
	if c != Early {
		data = append(data, make([]byte, -len(data)&(xtea.BlockSize-1))...)
		keys[c].Encrypt(data)
		return data
	}
	for i, b := range data {
		b ^= earlyMask
		data[i] = 0
		for bit := range 4 {
			data[i] |= b>>bit&1<<(2*bit) | b>>(bit+4)&1<<(2*bit+1)
		}
	}
	return data
}
