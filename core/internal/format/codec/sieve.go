package codec

import (
	"iter"
	"unicode/utf16"

	"github.com/packice/packice/core/internal/base/phrase"
	"github.com/packice/packice/core/internal/format/typetable"
)

// Sought is what a search inside resources looks for.
type Sought struct {
	*phrase.Phrase
	// Typed is the phrase as it was typed.
	Typed string
	// Keys are the CRC-32s that count as a match: those of known names that contain the phrase, and the phrase itself
	// if it is a number.
	Keys map[uint32]bool
	// Types is the user's type table, or nil.
	Types *typetable.Table
}

// Sieve searches one family of resources for one thing.
type Sieve interface {
	// Passes reports whether a resource may have a hit. It looks only at the bytes, which is far quicker than reading
	// the resource. It may pass one that has no hits, but it never rejects one that has some.
	Passes(r Resource, data []byte) bool
	// Hits lists the places that have what is sought.
	Hits(c Contents) iter.Seq[Hit]
}

// Hit is a place inside a resource that a search found.
type Hit struct {
	// Where names the place, and Text is all that is there.
	Where, Text string
	// Node and Field count from 1 in the outline. Field is 0 for the node itself.
	Node, Field int
	// Start and End are the place in a text that has no outline. They count UTF-16 units, as a browser does.
	Start, End int
	// Defines is true if what is sought is the ID of the entity that is here.
	Defines bool
}

// HitAt is the hit in a field of a node. Both count from 0.
func (o *Outline) HitAt(node, field int, f Field) Hit {
	where := o.Nodes[node].Label
	if f.Name != "" {
		where += " › " + f.Name
	}
	return Hit{Where: where, Text: f.Text, Node: node + 1, Field: field + 1}
}

// Units is the length of a text in UTF-16.
func Units(text string) (count int) {
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}
