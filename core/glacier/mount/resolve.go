package mount

import (
	"cmp"
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
)

// State is what becomes of a copy.
type State uint8

// The states.
const (
	// Wins is the copy that the game loads.
	Wins State = iota
	// Overridden loses to a later package or a nearer partition.
	Overridden
	// Deleted is removed by a later patch of its partition.
	Deleted
	// NotLoaded lies in a package that the game does not load.
	NotLoaded
	// Unreachable lies in a partition that the viewpoint cannot see.
	Unreachable
	// Deletes marks a patch in a chain that lists the ID for deletion and has no copy.
	Deletes
)

func (s State) String() string {
	return [...]string{"wins", "overridden", "deleted", "not-loaded", "unreachable", "deletes"}[s]
}

// Winner returns the copy of an ID that a partition loads. With no partition it
// returns the winner of the partition that comes first.
func (g *Game) Winner(id rrid.ID, from *Partition) (Copy, bool) {
	best, bestRank := noCopy, 0
	for c := range g.Copies(id) {
		if g.states[c] != Wins {
			continue
		}
		holder, _ := g.Locate(c)
		rank := holder.order
		if from != nil {
			rank = from.distance(holder.Partition)
		}
		if rank >= 0 && (best == noCopy || rank < bestRank) {
			best, bestRank = c, rank
		}
	}
	return best, best != noCopy
}

// State returns what happens to a copy as seen from a partition. If from is nil, it is seen from the copy's own
// partition.
func (g *Game) State(c Copy, from *Partition) State {
	state := g.states[c]
	if from == nil || state == NotLoaded {
		return state
	}
	holder, _ := g.Locate(c)
	if holder.Partition == from {
		return state
	}
	if !from.Sees(holder.Partition) {
		return Unreachable
	}
	if state == Wins {
		if winner, _ := g.Winner(g.ids[c], from); winner != c {
			return Overridden
		}
	}
	return state
}

// Link says what one package does to a resource: it holds a copy, or deletes it.
type Link struct {
	Package *Package
	// Copy is meaningless when HasCopy is false: the package only deletes the ID.
	Copy    Copy
	HasCopy bool
	State   State
	// Reason says which rule decided, in a sentence or two.
	Reason string
}

// Resolve returns a link for every package that holds or deletes an ID,
// strongest first: nearer partitions before farther, later packages before
// earlier. With no partition, each one that holds the ID answers for itself.
func (g *Game) Resolve(id rrid.ID, from *Partition) []Link {
	chain := g.Chain(id, from)
	for i := range chain {
		chain[i].Reason = reason(chain, i, from)
	}
	return chain
}

// Chain is [Game.Resolve] without the reasons, which take most of its time.
func (g *Game) Chain(id rrid.ID, from *Partition) []Link {
	if !g.Holds(id) && g.deleters[id] == nil {
		return nil
	}
	chain := make([]Link, 0, 8)
	// Copies come last first, and within a package only the last counts.
	for c := range g.Copies(id) {
		if holder, _ := g.Locate(c); len(chain) == 0 || chain[len(chain)-1].Package != holder {
			chain = append(chain, Link{Package: holder, Copy: c, HasCopy: true, State: g.State(c, from)})
		}
	}
	for _, p := range g.deleters[id] {
		if !slices.ContainsFunc(chain, func(l Link) bool { return l.Package == p }) {
			chain = append(chain, Link{Package: p, State: deleterState(p, from)})
		}
	}
	slices.SortFunc(chain, func(a, b Link) int {
		if a.Package.Partition == b.Package.Partition {
			return b.Package.order - a.Package.order
		}
		return cmp.Or(remoteness(a.Package, from)-remoteness(b.Package, from), a.Package.order-b.Package.order)
	})
	return chain
}

func deleterState(p *Package, from *Partition) State {
	switch {
	case p.Status != Loaded:
		return NotLoaded
	case from != nil && !from.Sees(p.Partition):
		return Unreachable
	}
	return Deletes
}

// remoteness ranks a package for sorting a chain. The viewpoint's own partition comes first, then its ancestors, then
// the partitions that it cannot see, and last the packages that are in no partition.
func remoteness(p *Package, from *Partition) int {
	switch {
	case p.Partition == nil:
		return AnyLevel
	case from == nil:
		return 0
	case !from.Sees(p.Partition):
		return AnyLevel - 1
	}
	return from.distance(p.Partition)
}

// Deleters lists the patches, loaded or not, whose deletion list has the ID.
func (g *Game) Deleters(id rrid.ID) []*Package { return g.deleters[id] }
