// Package hashing turns typed paths into RRIDs, one at a time or by the million.
package hashing

import (
	"errors"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// Hashed is a path, its RRID, and the path's parts.
type Hashed struct {
	Input string `json:"input"`
	// Hashed is the text that went into MD5.
	Hashed     string  `json:"hashed"`
	ID         rrid.ID `json:"id"`
	WellFormed bool    `json:"wellFormed"`
	Source     string  `json:"source"`
	Platform   string  `json:"platform"`
	// Steps run from the inside out.
	Steps []resid.Step `json:"steps"`
	// Mistake is set when the path is not well formed. It is hashed all the same.
	Mistake *Mistake `json:"mistake,omitempty"`
}

// Mistake is where a path stops being a Resource ID.
type Mistake struct {
	// Offset counts bytes of the hashed text.
	Offset int    `json:"offset"`
	Cause  string `json:"cause"`
}

// Hash hashes a path by a game's rule or, with a nil scheme, as it was typed.
func Hash(typed string, scheme *rrid.Scheme) Hashed {
	text := resid.Clean(typed)
	var top byte
	if scheme != nil {
		text = scheme.Text(text)
		top = scheme.Top()
	}
	return explain(typed, text, rrid.Hash(text, top))
}

// ParseID reads a typed RRID as a game does or, with a nil scheme, by itself.
func ParseID(typed string, scheme *rrid.Scheme) (rrid.ID, bool) {
	if scheme == nil {
		return rrid.ParseTyped(typed)
	}
	return scheme.ParseTyped(typed)
}

func explain(typed, text string, id rrid.ID) Hashed {
	h := Hashed{Input: typed, Hashed: resid.Lower(text), ID: id, Steps: []resid.Step{}}
	parsed, err := resid.Parse(h.Hashed)
	if syntax, failed := errors.AsType[*resid.SyntaxError](err); failed {
		h.Mistake = &Mistake{Offset: syntax.Offset, Cause: syntax.Cause}
		return h
	}
	h.WellFormed = true
	h.Source = parsed.Source
	h.Platform = parsed.Platform
	h.Steps = parsed.Steps
	return h
}
