package mount

import (
	"context"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// References are those of a copy.
func (g *Game) References(c Copy) rpkg.References {
	p, i := g.Locate(c)
	return p.References(i)
}

// UsedBy lists the winning copies that refer to an ID, as seen from a partition or, with nil, in any.
//
// It scans the tables. That is quick enough for one ID at a time, and an index
// of six million references would cost every opening a second and 30 MB.
func (g *Game) UsedBy(ctx context.Context, id rrid.ID, from *Partition) ([]Copy, error) {
	var users []Copy
	for _, p := range g.Packages {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if p.Status != Loaded || from != nil && !from.Sees(p.Partition) {
			continue
		}
		for i := range p.Len() {
			if _, refers := p.References(i).Find(id); refers && g.State(p.Copy(i), from) == Wins {
				users = append(users, p.Copy(i))
			}
		}
	}
	return users, nil
}

// Needs is a resource with everything that it refers to, directly or indirectly.
type Needs struct {
	// Copies are the winners, nearest first. The first is the resource itself.
	Copies []Copy
	// Unresolved are the IDs that are referred to and do not load.
	Unresolved []rrid.ID
}

// Needs follows references of every kind through winning copies, as seen from a
// partition or, with nil, from the resource's own. It is empty if the resource does not load.
func (g *Game) Needs(ctx context.Context, id rrid.ID, from *Partition) (Needs, error) {
	start, loads := g.Winner(id, from)
	if !loads {
		return Needs{}, nil
	}
	return g.NeedsOf(ctx, start, from)
}

// NeedsOf is [Game.Needs] starting from one copy, which need not win.
func (g *Game) NeedsOf(ctx context.Context, start Copy, from *Partition) (Needs, error) {
	if from == nil {
		holder, _ := g.Locate(start)
		from = holder.Partition
	}
	needs := Needs{Copies: []Copy{start}}
	unresolved := map[rrid.ID]bool{rrid.None: true}
	seen := make([]bool, g.Len())
	for c := range g.Copies(g.ID(start)) {
		seen[c] = true
	}
	for at := 0; at < len(needs.Copies); at++ {
		if at%4096 == 0 && ctx.Err() != nil {
			return Needs{}, ctx.Err()
		}
		for ref := range g.References(needs.Copies[at]).All() {
			if c, found := g.Winner(ref.ID, from); found && !seen[c] {
				seen[c] = true
				needs.Copies = append(needs.Copies, c)
			} else if !found && !unresolved[ref.ID] {
				unresolved[ref.ID] = true
				needs.Unresolved = append(needs.Unresolved, ref.ID)
			}
		}
	}
	return needs, nil
}
