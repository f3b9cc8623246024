package findpaths

import (
	"cmp"
	"fmt"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/idnames"
	"github.com/packice/packice/core/internal/query/hashing"
	"github.com/packice/packice/core/words"
)

// MaxIDList is the longest file of RRIDs to look for.
const MaxIDList = 64 << 20

// Chosen are the IDs that the user asked for, in place of all the unnamed ones.
type Chosen struct {
	// Targets are the IDs that have no path yet.
	Targets []hashlist.Entry
	// Known are the others, with their paths.
	Known []hashlist.Entry
}

// Choose reads one RRID from each line, in any form that the hasher looks up. It takes their types, hints and paths
// from the lines, the list and the open Glacier game. The list and the game may be nil.
func Choose(lines []string, list *hashlist.List, g *game.Game) (Chosen, error) {
	names := idnames.Names{List: list}
	var scheme *rrid.Scheme
	if g != nil {
		names, scheme = g.Names, &g.Glacier.Scheme
	}
	var chosen Chosen
	seen := map[rrid.ID]bool{}
	for _, line := range lines {
		if hashing.IsRemark(line) {
			continue
		}
		entry, isID := hashing.ParseEntry(line, scheme)
		if !isID {
			return Chosen{}, fault.New(fault.ErrUsage, "Give one RRID a line, such as 0056778EFC29F027.GFXI.",
				"%.40q is not an RRID", line)
		}
		if seen[entry.ID] {
			continue
		}
		seen[entry.ID] = true
		entry.Type = cmp.Or(typeInGame(g, entry.ID), entry.Type, names.ListedType(entry.ID))
		path, hint := names.PathOrHint(entry.ID)
		isKnown := path != "" || entry.Verified()
		entry.Text = cmp.Or(path, entry.Text, hint)
		if isKnown {
			chosen.Known = append(chosen.Known, idnames.WithType(entry))
		} else {
			chosen.Targets = append(chosen.Targets, entry)
		}
	}
	if len(seen) == 0 {
		return Chosen{}, fault.New(fault.ErrUsage, "Give one RRID a line.", "no RRID was given to look for")
	}
	return chosen, nil
}

// typeInGame is the type of any copy of a resource, whether or not that loads, or 0.
func typeInGame(g *game.Game, id rrid.ID) rpkg.Type {
	if g == nil {
		return 0
	}
	for c := range g.Glacier.Copies(id) {
		return g.Glacier.Entry(c).Type
	}
	return 0
}

// KnownNotes says which IDs need no search, and gives the first few of their paths. It is never nil.
func (c Chosen) KnownNotes() []string {
	const mostListed = 10
	notes := []string{}
	for _, known := range c.Known[:min(len(c.Known), mostListed)] {
		notes = append(notes, fmt.Sprintf("%s is already known: %s", known.ID, known.Text))
	}
	if rest := len(c.Known) - mostListed; rest > 0 {
		notes = append(notes, "The same goes for "+words.Number(rest)+" more. The hasher gives all of their paths.")
	}
	return notes
}

// GiveTypes gives a type to each find that has none, as a hash list needs.
// It returns a note on each find whose path does not tell its type.
func GiveTypes(finds []hashlist.Entry) (notes []string) {
	for i, find := range finds {
		finds[i] = idnames.WithType(find)
		if idnames.KnownType(finds[i].Type) == 0 {
			notes = append(notes, fmt.Sprintf("The type of %s is not known, so its line has %s in place of one.",
				find.ID, idnames.UnknownType))
		}
	}
	return notes
}
