package hashing

import (
	"errors"
	"fmt"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/words"
)

// Untagged says why a well-formed path that is hashed as it was typed may have an ID that no game uses.
const Untagged = "has no platform tag, so no game uses its ID. Hitman adds a tag such as pc_, and First Light changes the top byte: choose a game."

// Doubts gathers the paths, among many, whose IDs are probably not the ones wanted.
type Doubts struct {
	// AsTyped is true when no game's rule was applied.
	AsTyped bool

	malformed, untagged doubt
}

type doubt struct {
	count int
	// first is a place, from 1, and cause is that of its mistake.
	first int
	cause string
}

func (d *doubt) add(place int, cause string) {
	d.count++
	if d.count == 1 {
		d.first = place
		d.cause = cause
	}
}

// Add judges the text that was hashed at a place, which counts from 1.
func (d *Doubts) Add(place int, hashed string) {
	id, err := resid.Parse(hashed)
	if syntax, failed := errors.AsType[*resid.SyntaxError](err); failed {
		d.malformed.add(place, fmt.Sprintf("at byte %d, %s", syntax.Offset+1, syntax.Cause))
	} else if d.AsTyped && id.Platform == "" {
		d.untagged.add(place, "")
	}
}

// AddLine is [Doubts.Add] for a line, unless that is an RRID.
func (d *Doubts) AddLine(line Line) {
	if line.Lookup == "" {
		d.Add(line.Number+1, string(line.Text))
	}
}

// Warnings says them in a sentence of each kind. noun is what a place counts, such as "Line". It is never nil.
func (d *Doubts) Warnings(noun string) []string {
	warnings := []string{}
	if m := d.malformed; m.count > 0 {
		warnings = append(warnings, fmt.Sprintf("%s %d is hashed as it is, but is not a Resource ID: %s.%s", noun, m.first, m.cause, m.others()))
	}
	if u := d.untagged; u.count > 0 {
		warnings = append(warnings, fmt.Sprintf("%s %d %s%s", noun, u.first, Untagged, u.others()))
	}
	return warnings
}

func (d doubt) others() string {
	if d.count == 1 {
		return ""
	}
	return " The same goes for " + words.Number(d.count-1) + " more."
}
