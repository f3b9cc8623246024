// Package workbook reads and writes .xlsx files as tables of text.
//
// A workbook is a ZIP of XML parts (ECMA-376). Both directions stream the XML, so that a large sheet takes about as
// much memory as it does in CSV. The page has this package in a module of its own, to keep the first download small.
package workbook

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

// The limits leave room for a worksheet with as many rows as Excel allows.
const (
	MaxUnzipped = 1 << 30
	MaxCells    = 16 << 20
)

// These are Excel's limits.
const (
	maxRows    = 1 << 20
	maxColumns = 1 << 14
)

// A workbook spells a character that XML cannot hold as _x000D_, and a true "_x" as _x005F_x.
var (
	needsEscape = regexp.MustCompile(`_x|[\x00-\x08\x0B-\x1F\x{FFFE}\x{FFFF}]`)
	escapes     = regexp.MustCompile(`(_x[0-9A-Fa-f]{4}_)+`)
)

func escape(text string) string {
	// This test is far quicker than the pattern, and most texts pass it.
	isUnusual := func(r rune) bool { return r < ' ' || r >= 0xFFFE }
	if !strings.Contains(text, "_x") && !strings.ContainsFunc(text, isUnusual) {
		return text
	}
	return needsEscape.ReplaceAllStringFunc(text, func(found string) string {
		if found == "_x" {
			return "_x005F_x"
		}
		return fmt.Sprintf("_x%04X_", []rune(found)[0])
	})
}

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, func(found string) string {
		var units []uint16
		for ; found != ""; found = found[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(found[2:6], 16, 16) // The pattern allows only four hexadecimal digits.
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

// columnName returns "A" for 0, and "AA" for 26.
func columnName(column int) string {
	letter := string(rune('A' + column%26))
	if column < 26 {
		return letter
	}
	return columnName(column/26-1) + letter
}

// columnOf returns the column of a reference such as "B12", counted from 0. It is -1 if the reference is not valid.
func columnOf(reference string) int {
	column := 0
	for _, letter := range strings.ToUpper(strings.TrimRight(reference, "0123456789")) {
		column = column*26 + int(letter-'A') + 1
		if letter < 'A' || letter > 'Z' || column > maxColumns {
			return -1
		}
	}
	return column - 1
}
