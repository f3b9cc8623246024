// Package crckey works out the CRC-32s that stand for the names of properties and strings. It imports little, so that
// the hasher's module can hold it.
package crckey

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
)

// OfProperty hashes a name as it is written.
func OfProperty(name string) uint32 { return crc32.ChecksumIEEE([]byte(name)) }

// OfString hashes a name in upper case.
func OfString(name string) uint32 { return OfProperty(strings.ToUpper(name)) }

// Text is a key in hexadecimal.
func Text(key uint32) string { return fmt.Sprintf("%08X", key) }

// Typed lists the keys that a typed number may be. It may be in hexadecimal, or in decimal with or without a sign.
// Eight digits with no letter could be either, and so give two keys.
func Typed(text string) (keys []uint32) {
	const hexDigits = 8
	digits, isMarked := strings.CutPrefix(strings.ToLower(text), "0x")
	if key, err := strconv.ParseUint(digits, 16, 32); err == nil && (isMarked || len(digits) == hexDigits) {
		keys = append(keys, uint32(key))
	}
	if key, err := strconv.ParseInt(text, 10, 33); err == nil && key >= -1<<31 && !strings.HasPrefix(text, "0") {
		keys = append(keys, uint32(key))
	}
	return keys
}
