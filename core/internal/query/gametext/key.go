package gametext

import (
	"strconv"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/format/labels"
)

// Key names a string in a game. It is spelled <RRID>:<key>, which no spreadsheet takes for a number.
type Key struct {
	ID     rrid.ID
	Number uint32
	// Named is true if Number is the CRC-32 of a name, as in a LOCR, and false if it is the line's position.
	Named bool
}

// Within is the part after the colon.
func (k Key) Within() string {
	if k.Named {
		return labels.KeyText(k.Number)
	}
	return strconv.Itoa(int(k.Number))
}

func (k Key) String() string { return k.ID.String() + ":" + k.Within() }

// ParseKey reads a key in either letter case.
func ParseKey(text string) (Key, bool) {
	resource, within, _ := strings.Cut(strings.TrimSpace(text), ":")
	id, isID := rrid.Parse(resource)
	named := len(within) == 8
	base := 10
	if named {
		base = 16
	}
	number, err := strconv.ParseUint(within, base, 32)
	return Key{id, uint32(number), named}, isID && err == nil
}

// MarshalText is [Key.String].
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText is [ParseKey].
func (k *Key) UnmarshalText(text []byte) error {
	var valid bool
	*k, valid = ParseKey(string(text))
	if !valid {
		return fault.New(fault.ErrFormat, "Write it as 00962CB9FEA57C86:1CB77707.", "%q is not a string's key", text)
	}
	return nil
}
