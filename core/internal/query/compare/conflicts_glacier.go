package compare

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

func glacierConflicts(ctx context.Context, g *game.Game, c *Conflicts, memory *Memory) (reading, error) {
	// disputed lists, for each ID that may be contested, the partitions where a mod supplies it.
	disputed := map[rrid.ID][]*mount.Partition{}
	credits := creditsOf(g.Mods())
	position := make([]int, len(g.Glacier.Packages))
	for _, p := range g.Glacier.Packages {
		if g.IsMod(p) {
			standing, err := surveyMod(ctx, g, p, disputed)
			if err != nil {
				return nil, err
			}
			standing.credit = credits[strings.ToLower(p.OnDisk)]
			standing.Mod = standing.credit.mod
			position[p.Order()] = len(c.Mods)
			c.Mods = append(c.Mods, standing)
		}
	}
	var pairs []resourcedata.Pair
	var losers []linkIndex
	for _, id := range slices.Sorted(maps.Keys(disputed)) {
		for _, from := range disputed[id] {
			// Each time, since one ID in thousands of partitions is slow by itself.
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			contest, rivals := contestOf(g, id, from, g.Glacier.Chain(id, from))
			if len(rivals) < 2 {
				continue
			}
			for n, rival := range rivals {
				contest.Chain[n].mod = position[rival.Package.Order()]
				if rival.HasCopy && n > 0 && rivals[0].State == mount.Wins {
					pairs = append(pairs, resourcedata.Pair{
						A: resourcedata.Of(g.Glacier, rival.Copy), B: resourcedata.Of(g.Glacier, rivals[0].Copy),
					})
					losers = append(losers, linkIndex{len(c.Contests), n})
				}
			}
			c.Contests = append(c.Contests, contest)
		}
	}
	return compareGlacierCopies(pairs, memory, func(i int, l similarity) { c.judge(losers[i], l) }), nil
}

func surveyMod(
	ctx context.Context, g *game.Game, p *mount.Package, disputed map[rrid.ID][]*mount.Partition,
) (Standing, error) {
	s := Standing{Source: p.File, Loads: p.Status == mount.Loaded, whyNotLoaded: p.WhyNotLoaded()}
	if p.Partition != nil {
		s.Partition = p.Partition.String()
	}
	if !s.Loads {
		return s, nil
	}
	for i := range p.Len() {
		if err := game.StoppedAt(ctx, i); err != nil {
			return s, err
		}
		id := p.ID(i)
		if last, _ := lastCopyIn(g.Glacier, p, id); last != p.Copy(i) {
			continue
		}
		state := g.Glacier.State(p.Copy(i), nil)
		s.resources++
		if state == mount.Wins {
			s.inUse++
		}
		if (state != mount.Wins || otherModHolds(g, p, id)) && !slices.Contains(disputed[id], p.Partition) {
			disputed[id] = append(disputed[id], p.Partition)
		}
	}
	s.deletes = slices.ContainsFunc(p.Deletions, func(id rrid.ID) bool { return staysDeleted(g.Glacier, p, id) })
	return s, nil
}

// lastCopyIn finds the entry that counts, of those that one package has for an ID.
func lastCopyIn(g *mount.Game, p *mount.Package, id rrid.ID) (last mount.Copy, found bool) {
	for c := range g.Copies(id) {
		if holder, _ := g.Locate(c); holder == p {
			last = max(last, c)
			found = true
		}
	}
	return last, found
}

func otherModHolds(g *game.Game, p *mount.Package, id rrid.ID) bool {
	for c := range g.Glacier.Copies(id) {
		if holder, _ := g.Glacier.Locate(c); holder != p && g.IsMod(holder) {
			return true
		}
	}
	return false
}

// staysDeleted reports whether p's deletion of an ID removes a copy that nothing puts back.
func staysDeleted(g *mount.Game, p *mount.Package, id rrid.ID) (removes bool) {
	for c := range g.Copies(id) {
		holder, _ := g.Locate(c)
		if holder.Partition != p.Partition {
			continue
		}
		state := g.State(c, nil)
		if state == mount.Wins {
			return false
		}
		removes = removes || state == mount.Deleted && holder.Order() < p.Order()
	}
	return removes
}

// contestOf is a resource's chain with the official packages folded away. It returns the links that it kept.
func contestOf(g *game.Game, id rrid.ID, from *mount.Partition, chain []mount.Link) (Contest, []mount.Link) {
	contest := Contest{Name: id.String(), Path: g.Names.Path(id), Partition: from.String(), Official: []string{}}
	contest.Chain = make([]Contender, 0, len(chain))
	rivals := make([]mount.Link, 0, len(chain))
	for i, l := range chain {
		if l.HasCopy && contest.Type == "" {
			p, index := g.Glacier.Locate(l.Copy)
			contest.Type = p.Type(index).String()
		}
		if l.State == mount.Wins {
			contest.Winner = &l.Package.File
		}
		switch {
		case l.State == mount.NotLoaded, l.State == mount.Unreachable:
		case !g.IsMod(l.Package):
			if l.HasCopy {
				contest.Official = append(contest.Official, l.Package.File)
			}
		case l.HasCopy || deletesAMod(g, l.Package, chain[i+1:]):
			rivals = append(rivals, l)
			contest.Chain = append(contest.Chain, Contender{Link: game.LinkOf(l)})
		}
	}
	return contest, rivals
}

func deletesAMod(g *game.Game, deleter *mount.Package, weaker []mount.Link) bool {
	return slices.ContainsFunc(weaker, func(l mount.Link) bool {
		return l.State == mount.Deleted && l.Package.Partition == deleter.Partition && g.IsMod(l.Package)
	})
}

func glacierReasons(g *game.Game, c Contest) (reasons []string) {
	id, _ := rrid.Parse(c.Name)
	from := g.PartitionCalled(c.Partition)
	_, rivals := contestOf(g, id, from, g.Glacier.Resolve(id, from))
	for _, rival := range rivals {
		reasons = append(reasons, rival.Reason)
	}
	return reasons
}
