package envelope

import "encoding/binary"

const (
	blockSize = 8
	rounds    = 32
	delta     = 0x9E3779B9
)

// xtea is a key for XTEA on little-endian words; the usual form, as in
// x/crypto, is big-endian. Its methods work in place on whole blocks.
type xtea [4]uint32

func (key xtea) encrypt(data []byte) {
	for ; len(data) >= blockSize; data = data[blockSize:] {
		left, right := binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[4:])
		var sum uint32
		for range rounds {
			left += mix(right) ^ (sum + key[sum&3])
			sum += delta
			right += mix(left) ^ (sum + key[sum>>11&3])
		}
		binary.LittleEndian.PutUint32(data, left)
		binary.LittleEndian.PutUint32(data[4:], right)
	}
}

func (key xtea) decrypt(data []byte) {
	for ; len(data) >= blockSize; data = data[blockSize:] {
		left, right := binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[4:])
		sum := uint32(delta * rounds % (1 << 32))
		for range rounds {
			right -= mix(left) ^ (sum + key[sum>>11&3])
			sum -= delta
			left -= mix(right) ^ (sum + key[sum&3])
		}
		binary.LittleEndian.PutUint32(data, left)
		binary.LittleEndian.PutUint32(data[4:], right)
	}
}

func mix(word uint32) uint32 { return (word<<4 ^ word>>5) + word }
