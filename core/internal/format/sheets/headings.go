package sheets

// This file turns the cells of a CSV file or a worksheet into rows, by their headings.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/csvcells"
)

// keyPattern matches a string's key, such as 00962CB9FEA57C86:1CB77707.
const keyPattern = `[0-9A-Fa-f]{16}:[0-9A-Fa-f]{1,8}`

var (
	anyKey = regexp.MustCompile(`\b` + keyPattern + `\b`)
	// keyCell matches a line in which a key has a cell to itself.
	keyCell = regexp.MustCompile(`(^|[\t,;|])"?` + keyPattern + `"?[\t,;|]`)
)

var (
	errNoHeading = fault.New(fault.ErrFormat,
		`Keep the heading row of the sheet that Packice saved, with "key" and "translation" in it.`,
		`it has no columns headed "key" and "translation"`)
	errTooWide = fault.New(fault.ErrDamaged, howToQuote,
		"it has more cells than there are headings, probably because text that contains the separator is not quoted")
	errBrokenLine = fault.New(fault.ErrDamaged, howToQuote,
		"it seems to continue on the next line, probably because text that contains a line break is not quoted")
	errMisplacedKey = fault.New(fault.ErrDamaged, "Move the row's cells under their headings.",
		`its key is not in the column headed "key"`)
)

// record is the cells of one line of a CSV file, or of one row of a worksheet.
type record struct {
	cells []string
	place string
	// separated is true if the cells come from CSV.
	separated bool
	// converted lists the cells that are in [Table.Converted].
	converted []int
	damage    *fault.Error
}

// headings says where the columns of a table are.
type headings struct {
	// places has the place of each column that Packice reads, by its heading.
	places map[string]int
	// width counts all the columns, with those that the user has added.
	width int
	// spaced is true if a space follows each separator, as in "key, translation". It is then no part of the text.
	spaced bool
}

func isHeadingRow(cells []string) bool {
	has := func(heading string) bool {
		return slices.ContainsFunc(cells, func(cell string) bool { return isHeading(cell, heading) })
	}
	// A row may well translate the words "key" or "translation".
	return has("key") && has("translation") && !hasKey(cells)
}

func isHeading(cell, heading string) bool {
	return strings.EqualFold(strings.Trim(cell, " \t\u00a0\ufeff"), heading)
}

// isKey reports whether a cell holds a key and nothing else.
func isKey(cell string) bool {
	resource, within, _ := strings.Cut(strings.TrimSpace(cell), ":")
	_, isID := rrid.Parse(resource)
	return isID && within != "" && strings.Trim(within, "0123456789ABCDEFabcdef") == ""
}

// hasKey reports whether there is a key anywhere in the cells.
func hasKey(cells []string) bool { return slices.ContainsFunc(cells, anyKey.MatchString) }

// filledWidth counts the cells up to the last that is not blank.
func filledWidth(cells []string) int {
	width := len(cells)
	for width > 0 && strings.TrimSpace(cells[width-1]) == "" {
		width--
	}
	return width
}

func readHeadings(cells []string) (*headings, error) {
	h := &headings{places: map[string]int{}, width: len(cells)}
	h.spaced = !slices.ContainsFunc(cells[1:], func(cell string) bool { return cell != "" && cell[0] != ' ' })
	for at, cell := range cells {
		for _, c := range columns {
			if !isHeading(cell, c.heading) {
				continue
			}
			if _, repeated := h.places[c.heading]; repeated {
				return nil, fault.New(fault.ErrFormat, "Rename the column that Packice should ignore.",
					"two columns are headed %q", c.heading)
			}
			h.places[c.heading] = at
		}
	}
	return h, nil
}

func (h *headings) row(r record) Row {
	row := Row{Place: r.place}
	for _, c := range columns {
		if at, present := h.places[c.heading]; present && at < len(r.cells) {
			cell := r.cells[at]
			if h.spaced {
				cell = strings.TrimPrefix(cell, " ")
			}
			// A workbook may have begun as a CSV, whose apostrophes it then has.
			*c.field(&row) = csvcells.Plain(cell)
		}
	}
	row.Update = Update(strings.ToLower(strings.TrimSpace(string(row.Update))))
	_, hasSource := h.places["source"]
	row.NoSource = !hasSource
	row.Damage = h.damageOf(r, &row)
	return row
}

func (h *headings) damageOf(r record, row *Row) *fault.Error {
	keyed := isKey(row.Key)
	switch {
	case !keyed && !hasKey(r.cells):
		// It is a title or a note, or else it is reported for having a translation and no key.
		return nil
	case r.damage != nil:
		return r.damage
	case !keyed:
		return errMisplacedKey
	case r.separated && filledWidth(r.cells) > h.width:
		return errTooWide
	case r.separated && hasLostLetters(row):
		return errLostLetters
	case isFormulaError(row):
		return fault.New(fault.ErrDamaged, howToKeepText,
			"the spreadsheet took its translation for a formula, and left %q", row.Translation)
	case slices.Contains(r.converted, h.places["translation"]):
		return errConverted
	}
	return nil
}
