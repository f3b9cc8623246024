// Package csvcells writes CSV that a spreadsheet opens as it was meant.
package csvcells

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"
	"sync"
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

// Text keeps a spreadsheet from running a cell as a formula.
func Text(cell string) string {
	return eachStart(cell, func(part string) string {
		if isFormula(part) {
			return "'" + part
		}
		return part
	})
}

// Literal is [Text] that also keeps "007" and "1/2" from becoming a number or a date. [Plain] undoes it.
func Literal(cell string) string {
	if isValue(cell) && !isFormula(cell) {
		return "'" + cell
	}
	return Text(cell)
}

// Plain takes off only the apostrophes that [Literal] would add, so "'Tis" keeps its own.
func Plain(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	if isValue(cell) {
		return cell[1:]
	}
	return FromText(cell)
}

// FromText takes off the apostrophes that [Text] adds.
func FromText(cell string) string {
	return eachStart(cell, func(part string) string {
		if isFormula(part) {
			return strings.TrimPrefix(part, "'")
		}
		return part
	})
}

// eachStart applies change to each part of a cell that a spreadsheet could take for the start of a cell. On a system
// whose list separator is a semicolon, Excel starts a new cell after each semicolon. It also misses the quotes around a
// line break, and starts a new row there.
func eachStart(cell string, change func(part string) string) string {
	var out strings.Builder
	for {
		end := strings.IndexAny(cell, ";\n") + 1
		if end == 0 {
			return out.String() + change(cell)
		}
		out.WriteString(change(cell[:end]))
		cell = cell[end:]
	}
}

// isFormula reports whether a spreadsheet would run the text. It ignores leading apostrophes, so that text which
// already has one gets another, and taking one off always restores the original.
func isFormula(part string) bool {
	start := strings.TrimLeft(strings.TrimLeft(part, "'"), ` "`)
	return start != "" && start != "\r\n" && strings.ContainsRune("=+-@\t\r", rune(start[0]))
}

// valuePattern is a number, a date, a time, an amount or a truth value, as a spreadsheet in English reads them.
const valuePattern = `^'*(?i:true|false|(?:[ .,:/%$€£()+-]|` + month + `)*\d(?:[\d .,:/%$€£()+e-]|[ap]m|` +
	month + `)*)$`

// The pattern is compiled on first use, which keeps package regexp out of the hasher's small module.
var (
	value        *regexp.Regexp
	compileValue sync.Once
)

const month = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}`

func isValue(cell string) bool {
	const longest = 40
	compileValue.Do(func() { value = regexp.MustCompile(valuePattern) })
	return len(strings.TrimLeft(cell, "'")) <= longest && value.MatchString(cell)
}
