package compare

import (
	"maps"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/content"
	"github.com/packice/packice/core/internal/game"
)

// Memory keeps whether two copies have the same content, so that no what-if reads a pair again. A nil one keeps nothing.
type Memory struct {
	glacier map[[2]game.Entry]bool
	c4      map[[2]c4Place]bool
}

type c4Place struct{ source, name, kind string }

// NewMemory knows nothing.
func NewMemory() *Memory { return &Memory{map[[2]game.Entry]bool{}, map[[2]c4Place]bool{}} }

// Narrow forgets all but the packages that a newly mounted game has taken over.
func (m *Memory) Narrow(g *game.Game) {
	clear(m.c4)
	open := map[*rpkg.Reader]bool{}
	if g.Glacier != nil {
		for _, p := range g.Glacier.Packages {
			open[p.Reader] = true
		}
	}
	maps.DeleteFunc(m.glacier, func(pair [2]game.Entry, _ bool) bool { return !open[pair[0].Package] || !open[pair[1].Package] })
}

func glacierKey(pair content.Pair) [2]game.Entry {
	return [2]game.Entry{{Package: pair.A.Package.Reader, Index: pair.A.Index}, {Package: pair.B.Package.Reader, Index: pair.B.Index}}
}

func c4Key(pair [2]datadir.Copy) [2]c4Place {
	return [2]c4Place{{pair[0].Source.OnDisk, pair[0].Name, pair[0].Type}, {pair[1].Source.OnDisk, pair[1].Name, pair[1].Type}}
}

// recall finds a pair either way round, since a what-if can turn a loser into the winner.
func recall[Place comparable](known map[[2]Place]bool, pair [2]Place) (same, found bool) {
	same, found = known[pair]
	if !found {
		same, found = known[[2]Place{pair[1], pair[0]}]
	}
	return same, found
}
