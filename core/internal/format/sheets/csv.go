package sheets

import (
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/internal/base/csvcells"
	"github.com/packice/packice/core/internal/base/savedtext"
)

// writeCSV writes UTF-8, with nothing in it that a spreadsheet would run or convert.
func writeCSV(out io.Writer, rows []Row) error {
	cells := cellsOf(rows)
	table := csvcells.NewWriter(out, cells[0]...)
	// With this, line breaks within a cell are written as they are.
	table.UseCRLF = false
	for _, row := range cells[1:] {
		for i, cell := range row {
			// Reading makes a line feed of a carriage return, and would then leave the apostrophe that guards it.
			if strings.Contains(cell, "\r") {
				cell = string(savedtext.WithoutBareCR([]byte(cell)))
			}
			row[i] = csvcells.Literal(cell)
		}
		_ = table.Write(row) // an error waits for Flush
	}
	table.Flush()
	return table.Error()
}

// separatorOf finds the character that turns one of the lines into headings.
func separatorOf(text string) (string, bool) {
	const longest = 2 << 10
	for line := range strings.Lines(text) {
		if len(line) > longest {
			continue
		}
		if lower := strings.ToLower(line); !strings.Contains(lower, "translation") || !strings.Contains(lower, "key") {
			continue
		}
		tried := map[rune]bool{' ': true, '"': true, '\r': true, '\n': true}
		for _, separator := range line {
			if unicode.IsLetter(separator) || tried[separator] {
				continue
			}
			tried[separator] = true
			if cells, _, _ := cutRecord(line, string(separator)); isHeadingRow(cells) {
				return string(separator), true
			}
		}
	}
	return "", false
}

func readCSV(text string) (Sheet, error) {
	separator, found := separatorOf(text)
	if !found {
		return Sheet{}, errNoHeading
	}
	// A row takes a line of at least this many bytes, so a file of blank lines reserves little.
	const shortestRow = len("0000000000000000:0,\n")
	table := tableReader{rows: make([]Row, 0, min(strings.Count(text, "\n"), len(text)/shortestRow))}
	for line := 1; text != ""; {
		cells, rest, damage := cutRecord(text, separator)
		if err := table.add(record{cells: cells, place: onLine(line), damage: damage, separated: true}); err != nil {
			return Sheet{}, err
		}
		line += strings.Count(text[:len(text)-len(rest)], "\n")
		text = rest
	}
	if table.headings == nil {
		return Sheet{}, errNoHeading
	}
	return Sheet{Rows: table.rows}, nil
}

const howToQuote = `Put the whole cell between quotation marks, and double each " inside it. ` +
	"A spreadsheet does this when it saves as CSV."

var (
	errUnclosedQuote  = fault.New(fault.ErrDamaged, howToQuote, "it opens a quotation mark that is never closed")
	errTextAfterQuote = fault.New(fault.ErrDamaged, howToQuote, "a cell goes on after its closing quotation mark")
)

// cutRecord splits the first record off the text. If its quotation marks are wrong, the record ends with the line that
// has the mistake, so that the rows after it are still read.
//
// encoding/csv cannot do this. Its strict mode refuses a quotation mark inside an unquoted cell, which is harmless, and
// its lazy mode accepts an unclosed one, which is not.
func cutRecord(text, separator string) (cells []string, rest string, damage *fault.Error) {
	// line is what is left of the current line, and text begins at the same place.
	line, rest := cutLine(text)
	for {
		cell, _, more := strings.Cut(line, separator)
		size := len(cell)
		if damage == nil && strings.HasPrefix(strings.TrimLeft(cell, " "), `"`) {
			var unquoted string
			var quotedSize int
			unquoted, quotedSize, damage = cutQuoted(text, separator)
			if damage == nil {
				cell, size = unquoted, quotedSize
				more = strings.HasPrefix(text[size:], separator)
			}
		}
		cells = append(cells, cell)
		if more {
			size += len(separator)
		}
		text = text[size:]
		if size <= len(line) {
			line = line[size:]
		} else {
			line, rest = cutLine(text)
		}
		if !more {
			return cells, rest, damage
		}
	}
}

func cutLine(text string) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	return strings.TrimSuffix(line, "\r"), rest
}

// laterRow finds a row that an unclosed quotation mark has drawn into the cell before it.
var laterRow = regexp.MustCompile(`\n.*\b` + keyPattern + `\b`)

// cutQuoted reads the quoted cell that the text begins with. size includes any spaces around the quotation marks.
func cutQuoted(text, separator string) (cell string, size int, damage *fault.Error) {
	start := strings.IndexByte(text, '"') + 1
	end := start
	for {
		next := strings.IndexByte(text[end:], '"')
		if next < 0 {
			return "", 0, errUnclosedQuote
		}
		end += next
		if !strings.HasPrefix(text[end:], `""`) {
			break
		}
		end += 2
	}
	cell = text[start:end]
	after := strings.TrimLeft(text[end+1:], " ")
	ends := after == "" || after[0] == '\r' || after[0] == '\n' || strings.HasPrefix(after, separator)
	switch {
	case strings.Contains(cell, "\n") && (!ends || laterRow.MatchString(cell)):
		return "", 0, errUnclosedQuote
	case !ends:
		return "", 0, errTextAfterQuote
	}
	return strings.ReplaceAll(strings.ReplaceAll(cell, `""`, `"`), "\r\n", "\n"), len(text) - len(after), nil
}
