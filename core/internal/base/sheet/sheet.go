// Package sheet writes CSV that a spreadsheet opens as it was meant.
package sheet

import (
	"encoding/csv"
	"io"
	"strings"
)

// NewWriter writes the heading. Its errors wait for the writer's Flush.
func NewWriter(out io.Writer, heading ...string) *csv.Writer {
	table := csv.NewWriter(out)
	table.UseCRLF = true
	// Without a byte order mark Excel does not read UTF-8.
	_ = table.Write(append([]string{"\ufeff" + heading[0]}, heading[1:]...))
	return table
}

// ID keeps a spreadsheet from taking an ID such as 0012345678901E23 for a number.
func ID(id string) string {
	if id == "" {
		return ""
	}
	return "0x" + id
}

// Text keeps a spreadsheet from running a cell as a formula. Where the list
// separator is a semicolon, a cell also begins after each of those.
func Text(cell string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		if start := strings.TrimLeft(part, ` "`); start != "" && strings.ContainsRune("=+-@\t\r\n", rune(start[0])) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
