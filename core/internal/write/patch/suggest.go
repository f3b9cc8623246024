package patch

import (
	"fmt"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/words"
)

// suggestPartition picks the one that holds most of what the package replaces
// or deletes. Among equals it picks the one that sees most of what the package
// needs, and then the earliest, which the most levels can see.
func suggestPartition(g *mount.Game, c *contents) (best *mount.Partition, why string) {
	holds := map[*mount.Partition]int{}
	needed := map[rrid.ID]bool{}
	count := func(id rrid.ID) {
		for _, p := range c.homes(id) {
			holds[p]++
		}
	}
	for _, id := range c.Header.Deletions {
		count(id)
	}
	for _, r := range c.Resources {
		count(r.ID)
		for ref := range r.References.All() {
			if _, own := c.place[ref.ID]; !own && r.References.Form().KindOf(ref).Needed() {
				needed[ref.ID] = true
			}
		}
	}
	bestSees := -1
	for _, p := range g.Partitions {
		if best != nil && holds[p] < holds[best] {
			continue
		}
		sees := 0
		for id := range needed {
			if _, found := g.Winner(id, p); found {
				sees++
			}
		}
		if best == nil || holds[p] > holds[best] || sees > bestSees {
			best, bestSees = p, sees
		}
	}
	switch {
	case best == nil:
		return nil, ""
	case holds[best] > 0:
		return best, fmt.Sprintf("%s is suggested: it holds %s that this package replaces or deletes.", best,
			words.Count(holds[best], "resource"))
	case bestSees > 0:
		return best, fmt.Sprintf("%s is suggested: it is the first that sees %d of the %s that this package needs.",
			best, bestSees, words.Count(len(needed), "resource"))
	}
	return best, fmt.Sprintf("%s is suggested: the package replaces and needs nothing in the game, "+
		"and the first partition is the most widely seen.", best)
}

// nextFreeNumber is above every patch of the partition that loads, so that the new one wins, and is no file's.
func nextFreeNumber(g *game.Game, partition string) int {
	name := mount.Name{Partition: partition, Role: mount.Patch, Number: g.FirstMod()}
	if d := g.Glacier.Definition; d != nil && d.Dialect == packagedef.Hitman2016 {
		// That game is said to stop at the first missing number.
		name.Number = 1
	}
	for _, p := range g.Glacier.Packages {
		if p.Name.Partition == partition && p.Name.Role == mount.Patch && p.Status == mount.Loaded {
			name.Number = max(name.Number, p.Name.Number+1)
		}
	}
	for g.Has(name.String()) {
		name.Number++
	}
	return name.Number
}
