package workspace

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
	h := Hashed{Input: typed, Hashed: resid.Lower(resid.Clean(typed)), Steps: []resid.Step{}}
	var top byte
	if scheme != nil {
		h.Hashed, top = scheme.Text(h.Hashed), scheme.Top()
	}
	h.ID = rrid.Hash(h.Hashed, top)
	parsed, err := resid.Parse(h.Hashed)
	if syntax := (*resid.SyntaxError)(nil); errors.As(err, &syntax) {
		h.Mistake = &Mistake{Offset: syntax.Offset, Cause: syntax.Cause}
		return h
	}
	h.WellFormed, h.Source, h.Platform, h.Steps = true, parsed.Source, parsed.Platform, parsed.Steps
	return h
}
