package hashing

// This file handles a line that is neither a path nor an RRID. A bare word can only be the name of a property or a
// string, and the games know those by their CRC-32.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/internal/base/crckey"
	"github.com/packice/packice/core/internal/base/csvcells"
)

// Key is the CRC-32 of a property's name or of a string's key.
type Key struct {
	Value uint32
	// Word is the name or the number that was typed.
	Word string
	// Of is "property" or "string" for a name that may be either, and is given once as each.
	Of string
}

// keyType stands in the CSV where a resource has its type.
const keyType = "CRC-32"

// IsWord reports whether a text has none of the marks of a path.
func IsWord(text string) bool { return !strings.ContainsAny(text, `[]:/\`) }

// keyLines looks a line up if it is a CRC-32, and hashes it if it is a bare word. It returns nil for a path or an RRID.
func (o Options) keyLines(line Line) []Line {
	if o.KeyName == nil || line.Lookup != "" || len(line.Typed) == 0 || line.Typed[0] == '[' {
		return nil
	}
	word := resid.Clean(string(line.Typed))
	var lines []Line
	emit := func(key Key, name, lookup string) {
		lines = append(lines,
			Line{Number: line.Number, Typed: line.Typed, Text: []byte(name), Lookup: lookup, Key: &key})
	}
	first, separator, rest := cutCell(word)
	first = resid.Clean(first)
	for _, key := range crckey.Typed(first) {
		name := cmp.Or(o.KeyName(key), givenName(key, rest, separator))
		if name == "" {
			emit(Key{Value: key, Word: first}, "", NotFound)
		} else {
			emit(Key{Value: key, Word: first}, name, FoundPath)
		}
	}
	// Eight digits may be read in two ways, and the one that has a name is the one that was meant.
	if at := slices.IndexFunc(lines, Line.HasPath); at >= 0 {
		return lines[at : at+1]
	}
	if lines != nil || !IsWord(word) {
		return lines
	}
	// A property's name is hashed as it is written, and a string's key in capitals. Give both if either may be meant.
	ofProperty, ofString := crckey.OfProperty(word), crckey.OfString(word)
	switch {
	case ofProperty == ofString || strings.HasPrefix(word, "m_") || o.KeyName(ofProperty) != "":
		emit(Key{Value: ofProperty, Word: word}, word, "")
	case o.KeyName(ofString) != "":
		emit(Key{Value: ofString, Word: word}, strings.ToUpper(word), "")
	default:
		emit(Key{ofProperty, word, "property"}, word, "")
		emit(Key{ofString, word, "string"}, strings.ToUpper(word), "")
	}
	return lines
}

// givenName finds a key's name among the cells that follow it, as in a file that was saved here.
func givenName(key uint32, cells string, separator rune) string {
	for cell := range strings.SplitSeq(cells, string(separator)) {
		if name := csvcells.FromText(resid.Clean(cell)); name != "" && crckey.OfProperty(name) == key {
			return name
		}
	}
	return ""
}

// Value is the line's RRID or CRC-32, in hexadecimal.
func (l Line) Value() string {
	if l.Key != nil {
		return crckey.Text(l.Key.Value)
	}
	return l.ID.String()
}
