package mount

import (
	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/glacier/rrid"
)

// detectScheme works out the game and the platform. The IDs' top byte tells Hitman from First Light. Hitman's platform
// is the one whose tag makes the most of the definition's roots hash to IDs that are in the packages.
func (g *Game) detectScheme() rrid.Scheme {
	schemes := rrid.Schemes()
	top := g.commonestTop()
	best, bestHits := schemes[0], -1
	for _, scheme := range schemes {
		if scheme.Top() != top {
			continue
		}
		hits, tried := g.rootsPresent(scheme)
		if hits > bestHits {
			best, bestHits = scheme, hits
		}
		if 2*hits >= tried {
			break
		}
	}
	return best
}

func (g *Game) commonestTop() byte {
	var votes [256]int
	for _, p := range g.Packages {
		if p.Len() > 0 {
			votes[p.ID(0).Top()] += p.Len()
		} else if len(p.Deletions) > 0 {
			votes[p.Deletions[0].Top()]++
		}
	}
	top := 0
	if g.Definition != nil && g.Definition.Key == envelope.FirstLight {
		top = 1
	}
	for candidate, count := range votes {
		if count > votes[top] {
			top = candidate
		}
	}
	return byte(top)
}

// rootsPresent samples the first roots of each partition that has packages.
func (g *Game) rootsPresent(scheme rrid.Scheme) (hits, tried int) {
	const sample = 8
	for _, p := range g.Partitions {
		if len(p.Packages) == 0 {
			continue
		}
		for _, root := range p.Roots[:min(len(p.Roots), sample)] {
			tried++
			if g.Holds(scheme.ID(root.Text)) {
				hits++
			}
		}
	}
	return hits, tried
}
