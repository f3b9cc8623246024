package game

import (
	"strings"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
)

const noRow = -1

// Choice is a copy of a resource, and the place that it is seen from. It stays
// meaningful when the game is opened again. With a Name alone it is the copy that wins.
type Choice struct {
	// Name is an RRID, a Resource ID or a C4 name.
	Name string `json:"name"`
	// Source is the package, pack or folder that holds the copy, as named on disk.
	Source string `json:"source,omitempty"`
	// Row is the copy's row in the table, counted from 1. While that row still has this name and source, it is used
	// directly. That tells apart two entries with one ID in the same package, and finds a name that is not valid UTF-8.
	Row int `json:"row,omitempty"`
	// Partition says whose winner is meant, where there is no Source and several win.
	Partition string `json:"partition,omitempty"`
	// From is a partition or level. Without it, a copy is seen from its own partition.
	From string `json:"from,omitempty"`
}

// Chosen is a [Choice] as found in one game. Its Source is empty if the resource has no copy.
type Chosen struct {
	Choice
	// Viewpoint is nil without a From.
	Viewpoint *mount.Partition
}

// HasCopy is false for a resource that is only deleted, referred to or listed as a root.
func (c Chosen) HasCopy() bool { return c.Row > 0 }

// Copy is the chosen copy of a Glacier resource.
func (c Chosen) Copy() mount.Copy { return mount.Copy(c.Row - 1) }

// ChoiceOf is the choice of a row, which counts from 0. A Glacier game's rows are its copies.
func (g *Game) ChoiceOf(row int, from string) Choice {
	choice, _ := g.engine().choice(row)
	choice.From = from
	return choice
}

// Find finds what was chosen. Where no copy wins, the strongest stands for the resource.
func (g *Game) Find(choice Choice) (Chosen, error) {
	viewpoint, err := g.Viewpoint(choice.From)
	if err != nil {
		return Chosen{}, err
	}
	found := func(row int) (Chosen, error) { return Chosen{g.ChoiceOf(row, choice.From), viewpoint}, nil }
	listed, exists := g.engine().choice(choice.Row - 1)
	if exists && sameInJSON(listed.Name, choice.Name) && sameInJSON(listed.Source, choice.Source) {
		return found(choice.Row - 1)
	}
	resolution, rows, err := g.engine().resolve(choice.Name, viewpoint)
	if err != nil {
		return Chosen{}, err
	}
	best, bestRank := noRow, 0
	for i, row := range rows {
		if rank := g.rank(choice, resolution.Chain[i], row); rank > bestRank {
			best = row
			bestRank = rank
		}
	}
	switch {
	case best != noRow:
		return found(best)
	case choice.Source != "":
		return Chosen{}, fault.In(choice.Source,
			fault.New(fault.ErrUsage, "Choose a source that holds it.", "it has no copy of %s", choice.Name))
	}
	return Chosen{Choice{Name: resolution.Name, From: choice.From}, viewpoint}, nil
}

// rank scores a link of the chain as an answer to a choice. From best to worst: the source that was named, the winner
// in the partition that was named, any winner, and any copy. 0 means that it is no answer.
func (g *Game) rank(choice Choice, link Link, row int) int {
	held, exists := g.engine().choice(row)
	switch {
	case !exists:
		return 0
	case choice.Source == held.Source:
		return 4
	case choice.Source != "" && !strings.EqualFold(choice.Source, held.Source):
		return 0
	case link.State != mount.Wins.String():
		return 1
	case choice.Partition != held.Partition:
		return 2
	}
	return 3
}

// sameInJSON reports whether received is what actual becomes on its way through JSON, which replaces each byte that is
// not valid UTF-8 with U+FFFD.
func sameInJSON(actual, received string) bool {
	return actual == received || string([]rune(actual)) == received
}
