package mods

// This file lists the contested resources package by package, as the conflicts verb prints them.

import (
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/query/similarity"
	"github.com/packice/packice/core/words"
)

// Conflicts says how mods, or C4's sources, get in each other's way.
type Conflicts struct {
	Summary string `json:"summary"`
	// Mods is in load order. For C4 it holds every source.
	Mods []Standing `json:"mods"`
	// Contests is sorted by name, then by partition.
	Contests []Contest `json:"conflicts"`
	// Unreadable says why some copies could not be compared. They count as different.
	Unreadable []*fault.Error `json:"unreadable"`
}

// Contest is a resource that two or more mods supply, as one partition sees it.
type Contest struct {
	// Name is the RRID, or the C4 name with its extension.
	Name      string `json:"name"`
	Path      string `json:"path,omitempty"`
	Type      string `json:"type"`
	Partition string `json:"partition,omitempty"`
	// Winner is nil when a mod deletes the resource and no copy is left.
	Winner *string  `json:"winner"`
	Losers []string `json:"losers"`
	// Identical is true when it makes no difference which mod wins.
	Identical bool `json:"identical"`
	// Chain has the mods, strongest first.
	Chain []Contender `json:"chain"`
	// Official names the game's own packages that have a copy too.
	Official []string `json:"official"`
}

// Contender is one mod's part in a [Contest].
type Contender struct {
	game.Link
	// Likeness is "identical", "different" or "unreadable", against the winner. It is empty unless two copies compete.
	Likeness string `json:"likeness,omitempty"`

	// mod is its place in [Conflicts.Mods].
	mod int
}

// FindConflicts finds what two or more mods supply, and compares their copies.
// Mods contest when one's partition sees the other's. progress may be nil.
func FindConflicts(ctx context.Context, g *game.Game, progress game.Progress) (Conflicts, error) {
	c := &Conflicts{Mods: []Standing{}, Contests: []Contest{}, Unreadable: []*fault.Error{}}
	list, noun := c.listPackages, "mod"
	if g.C4 != nil {
		list, noun = c.listC4Sources, "source"
	}
	j := &judge{g: g, mods: eachFileAlone(g)}
	if err := j.index(ctx); err != nil {
		return Conflicts{}, err
	}
	if err := list(ctx, j); err != nil {
		return Conflicts{}, err
	}
	merged := g.MergedMods()
	if merged != "" || slices.ContainsFunc(g.Mods(), func(mod game.Mod) bool { return len(mod.Packages) > 1 }) {
		noun = "mod package"
	}
	c.listLosers()
	conclude := func(context.Context, int) error {
		c.tally()
		c.Summary = sentences(c.summarise(noun), merged, g.DisplacedNote(), game.SkippedNote(g.Problems))
		return nil
	}
	return similarity.NewGradual(c, conclude, j.startComparing(nil)).Finish(ctx, progress)
}

// compareWithWinner asks for a comparison, whose result goes to the contender that was added last.
func (c *Conflicts) compareWithWinner(j *judge, loser, winner *touch) {
	contest := len(c.Contests) - 1
	link := len(c.Contests[contest].Chain) - 1
	j.compare(loser, winner, func(l similarity.Result) { c.record(&c.Contests[contest].Chain[link], l) })
}

func (c *Conflicts) record(loser *Contender, l similarity.Result) {
	switch {
	case l.Unreadable != nil:
		loser.Likeness = "unreadable"
		c.Unreadable = append(c.Unreadable, l.Unreadable)
	case l.Identical():
		loser.Likeness = identical
	default:
		loser.Likeness = "different"
	}
}

const identical = "identical"

func (c Contender) loses() bool {
	return c.State == mount.Overridden.String() || c.State == mount.Deleted.String()
}

func (c *Conflicts) summarise(noun string) string {
	var total, differing int
	counted := ""
	for i, contest := range c.Contests {
		if i == 0 || contest.Name != c.Contests[i-1].Name {
			total++
		}
		if !contest.Identical && contest.Name != counted {
			differing++
			counted = contest.Name
		}
	}
	idle := 0
	for _, mod := range c.Mods {
		if !mod.Loads {
			idle++
		}
	}
	among := words.Count(len(c.Mods), noun)
	if idle > 0 {
		among += " (" + words.Number(idle) + " not loaded)"
	}
	found := words.Count(total, "contested resource") + " among " + among
	switch {
	case len(c.Mods) == 0:
		return "There are no " + noun + "s here."
	case total == 0:
		return "No conflicts among " + among + "."
	case differing == 0:
		return found + ". The copies are identical, so the order makes no difference."
	}
	return found + ". The copies differ in " + words.Number(differing) + "."
}
