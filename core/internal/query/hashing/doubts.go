package hashing

import (
	"errors"
	"fmt"

	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/words"
)

// Untagged says why a well-formed path that is hashed as it was typed may have an ID that no game uses.
const Untagged = "has no platform tag, so no game uses its ID. " +
	"Hitman adds a tag such as pc_, and First Light changes the top byte: choose a game."

// Doubts counts the lines whose results are probably not what the user wanted, so that each kind gets one warning.
type Doubts struct {
	// Options are those with which the lines were hashed.
	Options Options
	// ForList also asks for a warning of the lines whose types a hash list could not give.
	ForList bool

	malformed, untagged, doubled, untyped tally
	lookedUp, hinted, missing             tally
	twoKeys                               tally
	hasKeys                               bool
}

// tally counts the lines of one kind, and remembers the first.
type tally struct {
	count int
	// first is that line's number, from 1, and cause says what is wrong with it.
	first int
	cause string
}

func (d *tally) add(line Line, cause string) {
	// A line that is given for two games counts once.
	if line.Scheme != nil && line.Scheme != &likelySchemes[0] {
		return
	}
	d.count++
	if d.count == 1 {
		d.first = line.Number + 1
		d.cause = cause
	}
}

// Add judges one line.
func (d *Doubts) Add(line Line) {
	if line.Key != nil {
		d.hasKeys = true
		if line.Key.Of == "property" {
			d.twoKeys.add(line, "")
		}
		return
	}
	switch line.Lookup {
	case "":
		d.addHashed(line)
	case FoundHint:
		d.hinted.add(line, "")
	case NotFound:
		d.missing.add(line, "")
	}
	if line.Lookup != "" {
		d.lookedUp.add(line, "")
	}
	// An RRID that was not found has its own warning, so its lack of a type needs none.
	if d.ForList && line.Lookup != NotFound && d.Options.TypeOf(line) == 0 {
		d.untyped.add(line, "")
	}
}

func (d *Doubts) addHashed(line Line) {
	id, err := resid.Parse(resid.Lower(string(line.Text)))
	if syntax, failed := errors.AsType[*resid.SyntaxError](err); failed {
		d.malformed.add(line, fmt.Sprintf("at byte %d, %s", syntax.Offset+1, syntax.Cause))
	} else if line.Scheme != nil {
		d.doubled.add(line, "")
	} else if d.Options.Scheme == nil && id.Platform == "" {
		d.untagged.add(line, "")
	}
}

// HasIDs reports whether any line was an RRID, which needs a hash list to be named.
func (d *Doubts) HasIDs() bool { return d.lookedUp.count > 0 }

// HasKeys reports whether any line was the name or the CRC-32 of a property or a string.
func (d *Doubts) HasKeys() bool { return d.hasKeys }

// Warnings has one sentence for each kind of doubt, and is never nil. noun is the word for a line, such as "Line".
func (d *Doubts) Warnings(noun string) []string {
	warnings := []string{}
	say := func(each tally, what string) {
		if each.count > 0 {
			warnings = append(warnings, fmt.Sprintf("%s %d %s%s", noun, each.first, what, each.others()))
		}
	}
	if d.missing.count+d.hinted.count > 0 {
		warnings = append(warnings, d.lookups())
	}
	say(d.malformed, "is hashed as it is, but is not a Resource ID: "+d.malformed.cause+".")
	say(d.untagged, Untagged)
	say(d.doubled, "has no platform tag, so it is given for both First Light and Hitman. Choose a game to get one ID.")
	say(d.twoKeys, "may name a property or a string, so it has a CRC-32 for each.")
	say(d.untyped, "has no known type, so a saved hash list has "+idnames.UnknownType+" (unknown) in its place.")
	return warnings
}

func (d *Doubts) lookups() string {
	found := d.lookedUp.count - d.hinted.count - d.missing.count
	sentence := fmt.Sprintf("Looked up %s: %s found, %s with only a hint, %s not found.",
		words.Count(d.lookedUp.count, "RRID"),
		words.Number(found), words.Number(d.hinted.count), words.Number(d.missing.count))
	if d.Options.Names.List.Len() == 0 {
		sentence += " No hash list is loaded."
	}
	return sentence
}

func (d tally) others() string {
	if d.count == 1 {
		return ""
	}
	return " The same goes for " + words.Number(d.count-1) + " more."
}
