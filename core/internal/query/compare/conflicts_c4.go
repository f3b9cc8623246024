package compare

import (
	"context"
	"slices"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/internal/game"
)

func c4Conflicts(ctx context.Context, g *game.Game, c *Conflicts, memory *Memory) (reading, error) {
	position := map[*datadir.Source]int{}
	for i, source := range g.C4.Sources {
		position[source] = i
		c.Mods = append(c.Mods, Standing{Source: source.Name, Loads: true})
	}
	var pairs [][2]datadir.Copy
	var losers []linkIndex
	for i, winner := range g.C4.Copies {
		if err := game.StoppedAt(ctx, i); err != nil {
			return nil, err
		}
		if !winner.Wins {
			continue
		}
		c.Mods[position[winner.Source]].inUse++
		// A resource's copies lie together, from the winner down.
		chain := g.C4.Copies[i : i+1 : i+1]
		for _, loser := range g.C4.Copies[i+1:] {
			if loser.Wins {
				break
			}
			// A source that holds one name in two spellings does not compete with itself.
			if loser.Source != chain[len(chain)-1].Source {
				chain = append(chain, loser)
			}
		}
		for _, held := range chain {
			c.Mods[position[held.Source]].resources++
		}
		if len(chain) < 2 {
			continue
		}
		contest := Contest{Name: winner.Path(), Type: winner.Type, Winner: &winner.Source.Name, Official: []string{}}
		for n, held := range chain {
			if n > 0 {
				pairs = append(pairs, [2]datadir.Copy{held, winner})
				losers = append(losers, linkIndex{len(c.Contests), n})
			}
			contest.Chain = append(contest.Chain, Contender{
				Link: game.C4LinkOf(datadir.Link{Copy: held}), mod: position[held.Source],
			})
		}
		c.Contests = append(c.Contests, contest)
	}
	return compareC4Copies(g.C4, pairs, memory, func(i int, l similarity) { c.judge(losers[i], l) }), nil
}

func c4Reasons(g *game.Game, c Contest) (reasons []string) {
	for _, l := range slices.CompactFunc(g.C4.Chain(c.Name),
		func(a, b datadir.Link) bool { return a.Copy.Source == b.Copy.Source }) {
		reasons = append(reasons, l.Reason)
	}
	return reasons
}
