package workspace

import (
	"context"
	"maps"
	"slices"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/content"
)

func (w *Workspace) glacierConflicts(ctx context.Context, c *Conflicts, progress Progress) error {
	// disputed lists, for each ID that may be contested, the partitions where a mod supplies it.
	disputed := map[rrid.ID][]*mount.Partition{}
	for _, p := range w.Glacier.Packages {
		if w.IsMod(p) {
			standing, err := w.surveyMod(ctx, p, disputed)
			if err != nil {
				return err
			}
			c.Mods = append(c.Mods, standing)
		}
	}
	var pairs []content.Pair
	var seats []seat
	for _, id := range slices.Sorted(maps.Keys(disputed)) {
		for _, from := range disputed[id] {
			// Each time, since one ID in thousands of partitions is slow by itself.
			if err := ctx.Err(); err != nil {
				return err
			}
			contest, rivals := w.contest(id, from)
			if len(rivals) < 2 {
				continue
			}
			for n, rival := range rivals {
				if rival.HasCopy && n > 0 && rivals[0].State == mount.Wins {
					pairs = append(pairs, content.Pair{A: content.Of(w.Glacier, rival.Copy), B: content.Of(w.Glacier, rivals[0].Copy)})
					seats = append(seats, seat{len(c.Contests), n})
				}
			}
			c.Contests = append(c.Contests, contest)
		}
	}
	return likenGlacier(ctx, pairs, progress, func(i int, l likeness) { c.judge(seats[i], l) })
}

func (w *Workspace) surveyMod(ctx context.Context, p *mount.Package, disputed map[rrid.ID][]*mount.Partition) (Standing, error) {
	g := w.Glacier
	s := Standing{Source: p.File, Loads: p.Status == mount.Loaded, whyNotLoaded: p.WhyNotLoaded()}
	if p.Partition != nil {
		s.Partition = p.Partition.String()
	}
	if !s.Loads {
		return s, nil
	}
	for i := range p.Len() {
		if err := stoppedAt(ctx, i); err != nil {
			return s, err
		}
		id := p.ID(i)
		if last, _ := lastCopyIn(g, p, id); last != p.Copy(i) {
			continue
		}
		state := g.State(p.Copy(i), nil)
		if s.resources++; state == mount.Wins {
			s.inUse++
		}
		if (state != mount.Wins || w.otherModHolds(p, id)) && !slices.Contains(disputed[id], p.Partition) {
			disputed[id] = append(disputed[id], p.Partition)
		}
	}
	s.deletes = slices.ContainsFunc(p.Deletions, func(id rrid.ID) bool { return staysDeleted(g, p, id) })
	return s, nil
}

// lastCopyIn finds the entry that counts, of those that one package has for an ID.
func lastCopyIn(g *mount.Game, p *mount.Package, id rrid.ID) (last mount.Copy, found bool) {
	for c := range g.Copies(id) {
		if holder, _ := g.Locate(c); holder == p {
			last, found = max(last, c), true
		}
	}
	return last, found
}

func (w *Workspace) otherModHolds(p *mount.Package, id rrid.ID) bool {
	for c := range w.Glacier.Copies(id) {
		if holder, _ := w.Glacier.Locate(c); holder != p && w.IsMod(holder) {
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

// contest is a resource's chain with the official packages folded away. It returns the links that it kept.
func (w *Workspace) contest(id rrid.ID, from *mount.Partition) (Contest, []mount.Link) {
	contest := Contest{Name: id.String(), Path: w.Path(id), Partition: from.String(), Official: []string{}}
	var rivals []mount.Link
	chain := w.Glacier.Resolve(id, from)
	for i, l := range chain {
		if l.State == mount.Wins {
			contest.Winner = &l.Package.File
		}
		switch {
		case l.State == mount.NotLoaded, l.State == mount.Unreachable:
		case !w.IsMod(l.Package):
			if l.HasCopy {
				contest.Official = append(contest.Official, l.Package.File)
			}
		case l.HasCopy || w.deletesAMod(l.Package, chain[i+1:]):
			rivals = append(rivals, l)
			link := Link{Source: l.Package.File, Partition: l.Package.Partition.String(), State: l.State.String(), Reason: l.Reason}
			contest.Chain = append(contest.Chain, Contender{Link: link})
		}
	}
	return contest, rivals
}

func (w *Workspace) deletesAMod(deleter *mount.Package, weaker []mount.Link) bool {
	return slices.ContainsFunc(weaker, func(l mount.Link) bool {
		return l.State == mount.Deleted && l.Package.Partition == deleter.Partition && w.IsMod(l.Package)
	})
}
