package labels

import (
	"cmp"
	"hash/crc32"
	"strconv"
	"strings"
)

// PropertyKey is the key of the property with a name, which is hashed as it is written.
func PropertyKey(name string) uint32 { return crc32.ChecksumIEEE([]byte(name)) }

// TypedKeys lists the keys that a typed number may be. It may be in hexadecimal, or in decimal with or without a sign.
// Eight digits with no letter could be either, and so give two keys.
func TypedKeys(text string) (keys []uint32) {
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

// Name is a key's name in the list or among the common ones, or "".
func (l Labels) Name(key uint32) string { return cmp.Or(l[key], Common(key)) }

// Matching adds to a set the keys whose names, in the list or among the common ones, pass a test.
func (l Labels) Matching(keys map[uint32]bool, passes func(name string) bool) {
	for _, list := range []Labels{l, commonLabels()} {
		for key, name := range list {
			if passes(name) {
				keys[key] = true
			}
		}
	}
}
