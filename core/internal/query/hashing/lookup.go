package hashing

import (
	"cmp"
	"encoding/csv"
	"strings"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/csvcells"
	"github.com/packice/packice/core/internal/game/idnames"
)

// What looking up an RRID can give.
const (
	FoundPath = "path"
	FoundHint = "hint"
	NotFound  = "unknown"
)

// separators divide the cells of a row. A spreadsheet saves commas or semicolons, and copies tabs.
const separators = ",;\t"

// ParseEntry reads a line that begins with an RRID: the ID alone, a hash list's "ID.TYPE,text", an "ID,text" pair,
// or a row of the hasher's CSV. The type and the text are empty where the line gives none.
func ParseEntry(line string, scheme *rrid.Scheme) (hashlist.Entry, bool) {
	// A spreadsheet puts quotes around a whole line of a hash list that it holds in one cell.
	if unquoted := resid.Clean(line); !strings.Contains(unquoted, `"`) {
		line = unquoted
	}
	first, separator, rest := cutCell(line)
	number, kind, hasDot := strings.Cut(resid.Clean(first), ".")
	// A stored find may have a dot and no type.
	if kind != "" {
		number += "." + kind
	}
	id, isID := ParseID(number, scheme)
	if !isID {
		return hashlist.Entry{}, false
	}
	text := strings.TrimRight(rest, separators+" ")
	if !hasDot {
		if rowType, rowText, isRow := parseRow(rest, separator); isRow {
			kind, text = rowType, rowText
		}
	}
	entry := hashlist.Entry{ID: id, Text: strings.TrimPrefix(strings.TrimSpace(text), hashlist.HintMark)}
	if len(kind) <= longestType {
		entry.Type = idnames.KnownType(rpkg.TypeOf(strings.ToUpper(kind)))
	}
	return entry, true
}

const longestType = 4

func cutCell(line string) (first string, separator rune, rest string) {
	at := strings.IndexAny(line, separators)
	if at < 0 {
		return line, 0, ""
	}
	return line[:at], rune(line[at]), line[at+1:]
}

// parseRow reads the cells that follow the ID in a row of the CSV: a type, a path and perhaps a hint.
func parseRow(rest string, separator rune) (kind, text string, isRow bool) {
	cells := strings.Split(rest, string(separator))
	if strings.Contains(rest, `"`) {
		reader := csv.NewReader(strings.NewReader(rest))
		reader.Comma = separator
		reader.LazyQuotes = true
		cells, _ = reader.Read() // a line that is not CSV has no cells
	}
	if len(cells) < 2 || len(strings.TrimSpace(cells[0])) > longestType {
		return "", "", false
	}
	text = strings.TrimSpace(cells[1])
	if len(cells) > 2 {
		text = cmp.Or(text, strings.TrimSpace(cells[2]))
	}
	return strings.TrimSpace(cells[0]), csvcells.FromText(text), true
}

// IsRemark reports whether a line only describes a list: it is a hash list's comment or the CSV's heading.
// An empty row of a spreadsheet counts too.
func IsRemark(line string) bool {
	first, separator, _ := cutCell(line)
	return strings.HasPrefix(resid.Clean(line), "#") ||
		separator != 0 && strings.EqualFold(resid.Clean(first), csvHeading[0]) ||
		strings.Trim(line, separators+"\" \r") == ""
}

// lookUp turns a line that begins with an RRID into what is known of that ID, and leaves any other line as it is.
// A path is preferred to a hint. Of two hints the line's own is kept, since the user may have written it.
func (o Options) lookUp(line *Line) {
	given, isID := ParseEntry(string(line.Typed), o.Scheme)
	if !isID {
		return
	}
	path, hint := o.Names.PathOrHint(given.ID)
	if given.Verified() {
		path = given.Text
	}
	text := cmp.Or(path, given.Text, hint)
	line.ID = given.ID
	line.Text = []byte(text)
	line.givenType = given.Type
	switch {
	case path != "":
		line.Lookup = FoundPath
	case text != "":
		line.Lookup = FoundHint
	default:
		line.Lookup = NotFound
	}
}

// TypeOf returns a line's resource type: the one that the line gave, else the hash list's, else the one that the
// path's extension implies. It is 0 if none of them tells.
func (o Options) TypeOf(line Line) rpkg.Type {
	kind := line.givenType
	if kind == 0 && o.Names != nil {
		kind = o.Names.ListedType(line.ID)
	}
	if kind == 0 && line.HasPath() {
		kind = idnames.TypeOfPath(string(line.Text))
	}
	return kind
}
