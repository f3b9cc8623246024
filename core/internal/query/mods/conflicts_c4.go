package mods

import (
	"context"
	"slices"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/internal/game"
)

func (c *Conflicts) listC4Sources(ctx context.Context, j *judge) error {
	for _, p := range j.mods {
		c.Mods = append(c.Mods, Standing{
			Source: p.Name, Loads: true, resources: len(p.Resources), inUse: len(p.Resources),
		})
	}
	for i, shared := range j.shared {
		if err := game.StoppedAt(ctx, i); err != nil {
			return err
		}
		touches := shared.contests[0].touches
		winner := touches[len(touches)-1]
		c.Contests = append(c.Contests, Contest{
			Name: shared.key.String(), Type: winner.kind, Winner: &winner.c4.Source.Name, Official: []string{},
		})
		contest := &c.Contests[len(c.Contests)-1]
		links := slices.CompactFunc(j.g.C4.Chain(contest.Name),
			func(a, b datadir.Link) bool { return a.Copy.Source == b.Copy.Source })
		for n, link := range links {
			t := touches[len(touches)-1-n]
			contest.Chain = append(contest.Chain, Contender{Link: game.C4LinkOf(link), mod: t.mod.place})
			if t != winner {
				c.Mods[t.mod.place].inUse--
				c.compareWithWinner(j, t, winner)
			}
		}
	}
	return nil
}
