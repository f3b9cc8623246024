// Package rrid is the Runtime Resource ID: the 64-bit number, hashed from a
// Resource ID, by which Glacier's packages name their resources.
package rrid

import (
	"crypto/md5"
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/resid"
)

// ID is a Runtime Resource ID. As text, and so in JSON, it is 16 upper-case hex digits.
type ID uint64

// None stands where there is no resource.
const None ID = 0x00FFFFFFFFFFFFFF

const (
	digits   = 16
	topShift = 56
)

// Digest returns the MD5 of text with A to Z in lower case.
func Digest(text string) [16]byte {
	var room [1536]byte // Keeps the longest known path off the heap.
	lower := append(room[:0], text...)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c + 'a' - 'A'
		}
	}
	return md5.Sum(lower)
}

// Hash returns the first eight bytes of text's [Digest] as a big-endian number,
// with its top byte replaced. To apply a game's rule, use [Scheme.ID].
func Hash(text string, top byte) ID {
	digest := Digest(text)
	digest[0] = top
	return ID(binary.BigEndian.Uint64(digest[:]))
}

// Parse reads an ID in hexadecimal: 16 digits in any case, perhaps after "0x",
// before ".TYPE", and within quotes or spaces. "0x" and 14 digits is a First Light ID
// without its top byte, and is read as PC's; see [Scheme.Parse]. [ParseTyped] reads decimal too.
func Parse(text string) (ID, bool) { return Scheme{Game: FirstLight}.Parse(text) }

// Parse is like the function [Parse], but an ID without its top byte gets this scheme's.
func (s Scheme) Parse(text string) (ID, bool) {
	hex, resourceType, typed := strings.Cut(resid.Clean(text), ".")
	if typed && !isType(resourceType) {
		return 0, false
	}
	prefixed := strings.HasPrefix(hex, "0x") || strings.HasPrefix(hex, "0X")
	if prefixed {
		hex = hex[2:]
	}
	short := prefixed && len(hex) == digits-2
	if len(hex) != digits && !short {
		return 0, false
	}
	number, err := strconv.ParseUint(hex, 16, 64)
	if err != nil {
		return 0, false
	}
	if short {
		number |= uint64(s.Top()) << topShift
	}
	return ID(number), true
}

func isType(text string) bool {
	return text != "" && strings.Trim(resid.Lower(text), "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}

// Top returns the top byte, which tells the game and, in First Light, the platform.
func (id ID) Top() byte { return byte(id >> topShift) }

// String returns 16 upper-case hex digits.
func (id ID) String() string { return string(id.appendHex(make([]byte, 0, digits))) }

// AppendText appends the ID as [ID.String] gives it. It never fails.
func (id ID) AppendText(text []byte) ([]byte, error) { return id.appendHex(text), nil }

// MarshalText returns the ID as [ID.String] gives it. It never fails.
func (id ID) MarshalText() ([]byte, error) { return id.AppendText(make([]byte, 0, digits)) }

// UnmarshalText accepts what [Parse] does.
func (id *ID) UnmarshalText(text []byte) error {
	parsed, ok := Parse(string(text))
	if !ok {
		return fault.New(fault.ErrFormat, "Write it as 16 hex digits, like 0056778EFC29F027.",
			"%.40q is not an RRID", text)
	}
	*id = parsed
	return nil
}

func (id ID) appendHex(text []byte) []byte {
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		text = append(text, "0123456789ABCDEF"[id>>shift&0xF])
	}
	return text
}
