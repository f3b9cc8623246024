// Package xtea is XTEA as Glacier uses it: 32 rounds, little-endian words, and each block alone.
package xtea

import "encoding/binary"

// BlockSize divides the length of all that is enciphered.
const BlockSize = 8

const rounds, delta = 32, 0x9E3779B9

var le = binary.LittleEndian

// Cipher holds the key of each half round.
type Cipher [rounds][2]uint32

// New works the rounds' keys out.
func New(key [4]uint32) *Cipher {
	var c Cipher
	sum := uint32(0)
	for i := range c {
		c[i][0] = sum + key[sum&3]
		sum += delta
		c[i][1] = sum + key[sum>>11&3]
	}
	return &c
}

// Encrypt works in place.
func (c *Cipher) Encrypt(data []byte) {
	for ; len(data) >= BlockSize; data = data[BlockSize:] {
		a, b := le.Uint32(data), le.Uint32(data[4:])
		for _, keys := range c {
			a += (b<<4 ^ b>>5 + b) ^ keys[0]
			b += (a<<4 ^ a>>5 + a) ^ keys[1]
		}
		le.PutUint32(data, a)
		le.PutUint32(data[4:], b)
	}
}

// Decrypt works in place.
func (c *Cipher) Decrypt(data []byte) {
	const width = 4 * BlockSize
	for ; len(data) >= width; data = data[width:] {
		c.decryptFour((*[width]byte)(data))
	}
	var rest [width]byte
	if n := copy(rest[:], data) &^ (BlockSize - 1); n > 0 {
		c.decryptFour(&rest)
		copy(data, rest[:n])
	}
}

// decryptFour decrypts four blocks side by side. Each step of a block must wait for the one before it, so the processor
// can do four independent blocks in little more time than one.
func (c *Cipher) decryptFour(blocks *[4 * BlockSize]byte) {
	a0, b0 := le.Uint32(blocks[0:]), le.Uint32(blocks[4:])
	a1, b1 := le.Uint32(blocks[8:]), le.Uint32(blocks[12:])
	a2, b2 := le.Uint32(blocks[16:]), le.Uint32(blocks[20:])
	a3, b3 := le.Uint32(blocks[24:]), le.Uint32(blocks[28:])
	for i := rounds - 1; i >= 0; i-- {
		key := c[i][1]
		b0 -= (a0<<4 ^ a0>>5 + a0) ^ key
		b1 -= (a1<<4 ^ a1>>5 + a1) ^ key
		b2 -= (a2<<4 ^ a2>>5 + a2) ^ key
		b3 -= (a3<<4 ^ a3>>5 + a3) ^ key
		key = c[i][0]
		a0 -= (b0<<4 ^ b0>>5 + b0) ^ key
		a1 -= (b1<<4 ^ b1>>5 + b1) ^ key
		a2 -= (b2<<4 ^ b2>>5 + b2) ^ key
		a3 -= (b3<<4 ^ b3>>5 + b3) ^ key
	}
	le.PutUint64(blocks[0:], uint64(b0)<<32|uint64(a0))
	le.PutUint64(blocks[8:], uint64(b1)<<32|uint64(a1))
	le.PutUint64(blocks[16:], uint64(b2)<<32|uint64(a2))
	le.PutUint64(blocks[24:], uint64(b3)<<32|uint64(a3))
}
