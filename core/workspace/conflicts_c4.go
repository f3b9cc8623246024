package workspace

import (
	"context"
	"slices"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/glacier/mount"
)

func (w *Workspace) c4Conflicts(ctx context.Context, c *Conflicts, progress Progress) error {
	position := map[*datadir.Source]int{}
	for i, source := range w.C4.Sources {
		position[source], c.Mods = i, append(c.Mods, Standing{Source: source.Name, Loads: true})
	}
	var pairs [][2]datadir.Copy
	var seats []seat
	for i, winner := range w.C4.Copies {
		if err := stoppedAt(ctx, i); err != nil {
			return err
		}
		if !winner.Wins {
			continue
		}
		// A source that holds one name in two spellings does not compete with itself.
		chain := slices.CompactFunc(w.C4.Chain(winner.Path()), func(a, b datadir.Link) bool { return a.Copy.Source == b.Copy.Source })
		for _, l := range chain {
			c.Mods[position[l.Copy.Source]].resources++
		}
		if c.Mods[position[winner.Source]].inUse++; len(chain) < 2 {
			continue
		}
		contest := Contest{Name: winner.Path(), Winner: &winner.Source.Name, Official: []string{}}
		for n, l := range chain {
			state := mount.Wins
			if n > 0 {
				state, pairs, seats = mount.Overridden, append(pairs, [2]datadir.Copy{l.Copy, winner}), append(seats, seat{len(c.Contests), n})
			}
			contest.Chain = append(contest.Chain, Contender{Link: Link{Source: l.Copy.Source.Name, State: state.String(), Reason: l.Reason}})
		}
		c.Contests = append(c.Contests, contest)
	}
	return likenC4(ctx, w.C4, pairs, progress, func(i int, l likeness) { c.judge(seats[i], l) })
}
