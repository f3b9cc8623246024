// Package compare says where mods get in each other's way, and how two packages or installs differ.
package compare

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game"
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
	gradual, err := ListConflicts(ctx, g, nil)
	if err != nil {
		return Conflicts{}, err
	}
	for i, contest := range gradual.Answer.Contests {
		if err := game.StoppedAt(ctx, i); err != nil {
			return Conflicts{}, err
		}
		Explain(g, contest)
	}
	return gradual.finish(ctx, progress)
}

// Explain fills in the reasons of a contest's chain.
func Explain(g *game.Game, c Contest) {
	reasons := glacierReasons
	if g.C4 != nil {
		reasons = c4Reasons
	}
	for i, reason := range reasons(g, c) {
		c.Chain[i].Reason = reason
	}
}

// ListConflicts is the part of [FindConflicts] that reads no file, and needs no [Explain]. memory may be nil.
func ListConflicts(ctx context.Context, g *game.Game, memory *Memory) (*Gradual[Conflicts], error) {
	c := &Conflicts{Mods: []Standing{}, Contests: []Contest{}, Unreadable: []*fault.Error{}}
	find, noun := glacierConflicts, "mod"
	if g.C4 != nil {
		find, noun = c4Conflicts, "source"
	}
	reading, err := find(ctx, g, c, memory)
	if err != nil {
		return nil, err
	}
	merged := g.MergedMods()
	if merged != "" || slices.ContainsFunc(g.Mods(), func(mod game.Mod) bool { return len(mod.Packages) > 1 }) {
		noun = "mod package"
	}
	notes := strings.TrimSpace(merged + " " + g.DisplacedNote())
	notes = strings.TrimSpace(notes + " " + game.SkippedNote(g.Problems))
	c.listLosers()
	conclude := func() {
		c.tally(reading.Unread() == 0)
		c.Summary = strings.TrimSpace(c.summarise(noun, reading.Unread()) + " " + notes)
	}
	conclude()
	return &Gradual[Conflicts]{c, reading, conclude}, nil
}

// linkIndex is a place in a contest's chain.
type linkIndex struct{ contest, link int }

func (c *Conflicts) judge(at linkIndex, l similarity) {
	loser := &c.Contests[at.contest].Chain[at.link]
	switch {
	case l.unreadable != nil:
		loser.Likeness = "unreadable"
		c.Unreadable = append(c.Unreadable, l.unreadable)
	case l.identical():
		loser.Likeness = identical
	default:
		loser.Likeness = "different"
	}
}

const identical = "identical"

func (c Contender) loses() bool {
	return c.State == mount.Overridden.String() || c.State == mount.Deleted.String()
}

func (c *Conflicts) summarise(noun string, unread int) string {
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
	case unread > 0:
		return found + ". " + unreadNote(unread)
	case differing == 0:
		return found + ". The copies are identical, so the order makes no difference."
	}
	return found + ". The copies differ in " + words.Number(differing) + "."
}

func unreadNote(pairs int) string {
	return "Not yet compared: " + words.Count(pairs, "pair") + " of copies."
}
