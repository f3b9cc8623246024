package hashing

// This file gives the CRC-32 of a line that is neither a path nor an RRID, since no game has an RRID of a bare word.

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

// keyLines gives what a line comes to as a CRC-32, or nothing if it is a path or an RRID.
func (o Options) keyLines(line Line) []Line {
	if o.KeyName == nil || line.Lookup != "" || len(line.Typed) == 0 || line.Typed[0] == '[' {
		return nil
	}
	word := resid.Clean(string(line.Typed))
	var lines []Line
	give := func(key Key, name, lookup string) {
		lines = append(lines,
			Line{Number: line.Number, Typed: line.Typed, Text: []byte(name), Lookup: lookup, Key: &key})
	}
	first, separator, rest := cutCell(word)
	first = resid.Clean(first)
	for _, key := range crckey.Typed(first) {
		name := cmp.Or(o.KeyName(key), givenName(key, rest, separator))
		if name == "" {
			give(Key{Value: key, Word: first}, "", NotFound)
		} else {
			give(Key{Value: key, Word: first}, name, FoundPath)
		}
	}
	// Eight digits may be read in two ways, and the one that has a name is the one that was meant.
	if at := slices.IndexFunc(lines, Line.HasPath); at >= 0 {
		return lines[at : at+1]
	}
	if lines != nil || !IsWord(word) {
		return lines
	}
	ofProperty, ofString := crckey.OfProperty(word), crckey.OfString(word)
	switch {
	case ofProperty == ofString || strings.HasPrefix(word, "m_") || o.KeyName(ofProperty) != "":
		give(Key{Value: ofProperty, Word: word}, word, "")
	case o.KeyName(ofString) != "":
		give(Key{Value: ofString, Word: word}, strings.ToUpper(word), "")
	default:
		give(Key{ofProperty, word, "property"}, word, "")
		give(Key{ofString, word, "string"}, strings.ToUpper(word), "")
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
