package rrid

import (
	"math"
	"strconv"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
)

// ParseTyped reads an ID that a person typed or pasted. It accepts what [Parse] does, and also the decimal form
// that the game's repository and GlacierKit use. Sixteen digits with no letter could be either. They are read as
// hexadecimal if they begin with 0, because every game's IDs do and a decimal number never does.
//
// For a file's name, or for text that [ID.String] wrote, use [Parse]: a number there is not an ID in decimal.
func ParseTyped(text string) (ID, bool) { return Scheme{Game: FirstLight}.ParseTyped(text) }

// ParseTyped is like the function [ParseTyped], but a hexadecimal ID without its top byte gets this scheme's.
func (s Scheme) ParseTyped(text string) (ID, bool) {
	number, resourceType, hasType := strings.Cut(resid.Clean(text), ".")
	if id, ok := parseDecimal(number); ok && (!hasType || isType(resourceType)) {
		return id, true
	}
	return s.Parse(text)
}

// parseDecimal refuses a number of up to 32 bits, which is far more likely to be a count or the key of a string.
// It also refuses one whose hexadecimal form would not begin with 0.
func parseDecimal(text string) (ID, bool) {
	const bits = 4 * (digits - 1)
	if text == "" || text[0] < '1' || text[0] > '9' {
		return 0, false
	}
	number, err := strconv.ParseUint(text, 10, bits)
	return ID(number), err == nil && number > math.MaxUint32
}
