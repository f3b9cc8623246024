package hasher

import (
	"fmt"
	"unicode/utf8"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/query/hashing"
)

// Working shows how one path becomes its RRID.
type Working struct {
	Line int     `json:"line"`
	ID   rrid.ID `json:"id"`
	// Before, Marked and After are the hashed text, split round its mistake if it has one.
	Before string `json:"before"`
	Marked string `json:"marked"`
	After  string `json:"after"`
	// Warning says why this ID is probably not the one wanted.
	Warning string       `json:"warning"`
	Digest  []DigestByte `json:"digest"`
	// Recipe says what becomes of the digest's bytes.
	Recipe   string       `json:"recipe"`
	Source   string       `json:"source"`
	Platform string       `json:"platform"`
	Steps    []resid.Step `json:"steps"`
	Others   []OtherID    `json:"others"`
}

// DigestByte is one byte of the MD5 digest. Role is replaced, kept or unused.
type DigestByte struct {
	Hex  string `json:"hex"`
	Role string `json:"role"`
}

// OtherID is the same path's ID under one game's and platform's rule.
type OtherID struct {
	Label string  `json:"label"`
	ID    rrid.ID `json:"id"`
	Same  bool    `json:"same"`
}

func explain(line HashedLine, scheme *rrid.Scheme) *Working {
	h := hashing.Hash(line.Text, scheme)
	w := &Working{
		Line: line.Line, ID: h.ID, Before: h.Hashed, Source: h.Source, Platform: h.Platform, Steps: h.Steps,
		Others: []OtherID{},
		Recipe: fmt.Sprintf("Keep the first eight bytes, and replace the first of them with %02X.", h.ID.Top()),
	}
	for i, b := range rrid.Digest(h.Hashed) {
		role := "unused"
		if i == 0 {
			role = "replaced"
		} else if i < 8 {
			role = "kept"
		}
		w.Digest = append(w.Digest, DigestByte{fmt.Sprintf("%02X", b), role})
	}
	if h.Mistake != nil {
		at := min(h.Mistake.Offset, len(h.Hashed))
		_, width := utf8.DecodeRuneInString(h.Hashed[at:])
		w.Before = h.Hashed[:at]
		w.Marked = h.Hashed[at : at+width]
		w.After = h.Hashed[at+width:]
		if width == 0 {
			w.Marked = " "
		}
		w.Warning = "Not a Resource ID: " + h.Mistake.Cause + ". It is hashed as it is."
		return w
	}
	if scheme == nil && h.Platform == "" {
		w.Warning = "This path " + hashing.Untagged
	}
	for _, other := range rrid.Schemes() {
		id := other.ID(h.Hashed)
		w.Others = append(w.Others, OtherID{Label: other.String(), ID: id, Same: id == h.ID})
	}
	return w
}
