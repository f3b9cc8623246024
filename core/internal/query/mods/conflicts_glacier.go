package mods

import (
	"context"
	"slices"
	"strings"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

func (c *Conflicts) listPackages(ctx context.Context, j *judge) error {
	credits := creditsOf(j.g.Mods())
	places := map[*mount.Package]int{}
	for _, p := range j.mods {
		standing, err := surveyPackage(ctx, j.g, p.packages[0])
		if err != nil {
			return err
		}
		standing.credit = credits[strings.ToLower(p.packages[0].OnDisk)]
		standing.Mod = standing.credit.mod
		places[p.packages[0]] = p.place
		c.Mods = append(c.Mods, standing)
	}
	for _, shared := range j.shared {
		for _, inChunk := range shared.contests {
			// Each time, since one ID in thousands of partitions is slow by itself.
			if err := ctx.Err(); err != nil {
				return err
			}
			if inChunk.lastCopy() != nil {
				c.addChain(j, shared.key.id, inChunk.lastCopy().copy.Package.Partition, places)
			}
		}
	}
	return nil
}

// addChain adds a resource as one partition sees it, if two mods compete for it there.
func (c *Conflicts) addChain(j *judge, id rrid.ID, from *mount.Partition, places map[*mount.Package]int) {
	contest, rivals := contestOf(j.g, id, from, j.g.Glacier.Resolve(id, from))
	if len(rivals) < 2 {
		return
	}
	c.Contests = append(c.Contests, contest)
	chain := &c.Contests[len(c.Contests)-1].Chain
	copyOf := func(l mount.Link) *touch { return &touch{copy: resourcedata.Of(j.g.Glacier, l.Copy)} }
	for n, rival := range rivals {
		*chain = append(*chain, Contender{Link: game.LinkOf(rival), mod: places[rival.Package]})
		if rival.HasCopy && n > 0 && rivals[0].State == mount.Wins {
			c.compareWithWinner(j, copyOf(rival), copyOf(rivals[0]))
		}
	}
}

func surveyPackage(ctx context.Context, g *game.Game, p *mount.Package) (Standing, error) {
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
		if last, _ := resourcedata.LastIn(g.Glacier, p, id); last != p.Copy(i) {
			continue
		}
		state := g.Glacier.State(p.Copy(i), nil)
		s.resources++
		if state == mount.Wins {
			s.inUse++
		}
	}
	s.deletes = slices.ContainsFunc(p.Deletions, func(id rrid.ID) bool { return staysDeleted(g.Glacier, p, id) })
	return s, nil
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
		}
	}
	return contest, rivals
}

func deletesAMod(g *game.Game, deleter *mount.Package, weaker []mount.Link) bool {
	return slices.ContainsFunc(weaker, func(l mount.Link) bool {
		return l.State == mount.Deleted && l.Package.Partition == deleter.Partition && g.IsMod(l.Package)
	})
}
