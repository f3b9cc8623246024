package hasher

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/query/hashing"
)

// Working shows how one path becomes its RRID.
type Working struct {
	Line int     `json:"line"`
	ID   rrid.ID `json:"id"`
	// Leading has the ID to show first, or one for each game if the path has no platform tag.
	Leading []OtherID `json:"leading"`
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
	Label   string  `json:"label"`
	ID      rrid.ID `json:"id"`
	Decimal string  `json:"decimal"`
	Same    bool    `json:"same"`
}

func otherID(label string, id rrid.ID) OtherID {
	return OtherID{Label: label, ID: id, Decimal: strconv.FormatUint(uint64(id), 10)}
}

// leadWith puts each game's ID first. The steps are those of the first game.
func (w *Working) leadWith(lines []hashing.Line) {
	w.Leading = nil
	for _, line := range lines {
		w.Leading = append(w.Leading, otherID(line.Scheme.String(), line.ID))
	}
	w.Recipe += " That gives First Light's ID. Hitman puts pc_ before the last extension, and uses 00."
	w.Others = slices.DeleteFunc(w.Others, func(other OtherID) bool {
		return slices.ContainsFunc(w.Leading, func(lead OtherID) bool { return lead.ID == other.ID })
	})
}

func explain(line hashing.Line, scheme *rrid.Scheme) *Working {
	h := hashing.Hash(string(line.Text), scheme)
	w := &Working{
		Line: line.Number, ID: h.ID, Before: h.Hashed, Source: h.Source, Platform: h.Platform, Steps: h.Steps,
		Leading: []OtherID{otherID("", h.ID)}, Others: []OtherID{},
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
		each := otherID(other.String(), other.ID(h.Hashed))
		each.Same = each.ID == h.ID
		w.Others = append(w.Others, each)
	}
	return w
}
