package similarity

import (
	"maps"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/game"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// Memory keeps whether two copies have the same content, so that no what-if reads a pair again.
type Memory struct {
	glacier known[game.Entry]
	c4      known[c4Place]
}

type c4Place struct{ source, name, kind string }

// NewMemory returns an empty memory.
func NewMemory() *Memory { return &Memory{newKnown[game.Entry](), newKnown[c4Place]()} }

// Narrow forgets the comparisons that involve a package which is not in g, and all those of C4 files.
func (m *Memory) Narrow(g *game.Game) {
	m.c4 = newKnown[c4Place]()
	open := map[*rpkg.Reader]bool{}
	if g.Glacier != nil {
		for _, p := range g.Glacier.Packages {
			open[p.Reader] = true
		}
	}
	gone := func(a, b game.Entry) bool { return !open[a.Package] || !open[b.Package] }
	maps.DeleteFunc(m.glacier.pairs, func(pair [2]game.Entry, _ bool) bool { return gone(pair[0], pair[1]) })
	maps.DeleteFunc(m.glacier.twins, gone)
}

func glacierKey(pair resourcedata.Pair) [2]game.Entry {
	return [2]game.Entry{
		{Package: pair.A.Package.Reader, Index: pair.A.Index}, {Package: pair.B.Package.Reader, Index: pair.B.Index},
	}
}

func c4Key(pair [2]datadir.Copy) [2]c4Place {
	return [2]c4Place{
		{pair[0].Source.OnDisk, pair[0].Name, pair[0].Type}, {pair[1].Source.OnDisk, pair[1].Name, pair[1].Type},
	}
}

type known[Place comparable] struct {
	pairs map[[2]Place]bool
	// twins maps a losing copy to the first winner that it was found to equal. Two losers that equal one winner are
	// then known to equal each other, without being read.
	twins map[Place]Place
}

func newKnown[Place comparable]() known[Place] {
	return known[Place]{map[[2]Place]bool{}, map[Place]Place{}}
}

func (k known[Place]) keep(pair [2]Place, same bool) {
	k.pairs[pair] = same
	if _, has := k.twins[pair[0]]; same && !has {
		k.twins[pair[0]] = pair[1]
	}
}

// recall also finds a pair the other way round, or by way of twins, as when a what-if turns a loser into the winner.
func (k known[Place]) recall(pair [2]Place) (same, found bool) {
	same, found = k.pairs[pair]
	if found || len(k.pairs) == 0 {
		return same, found
	}
	for _, a := range k.alike(pair[0]) {
		for _, b := range k.alike(pair[1]) {
			for _, key := range [][2]Place{{a, b}, {b, a}} {
				same, found = k.pairs[key]
				if found || a == b {
					return same || a == b, true
				}
			}
		}
	}
	return false, false
}

func (k known[Place]) alike(p Place) []Place {
	if twin, has := k.twins[p]; has {
		return []Place{p, twin}
	}
	return []Place{p}
}
