package mount

import (
	"strings"

	"github.com/packice/packice/core/glacier/envelope"
	"github.com/packice/packice/core/glacier/packagedef"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
)

// ParseID reads an RRID in hexadecimal or decimal, or hashes a Resource ID as this game and platform do.
func (g *Game) ParseID(typed string) rrid.ID {
	// A mod may make up an ID, such as 1111111111111111, that would otherwise be taken for a decimal number.
	if id, ok := g.Scheme.Parse(typed); ok && g.Holds(id) {
		return id
	}
	if id, ok := g.Scheme.ParseTyped(typed); ok {
		return id
	}
	return g.Scheme.ID(resid.Clean(typed))
}

// Level finds the first partition that lists a level as a root. The level is a
// scene's path, a Resource ID or an RRID. The partition is nil if none lists it.
func (g *Game) Level(typed string) (*Partition, packagedef.Root) {
	id := g.ParseID(typed)
	scene := "[" + strings.ReplaceAll(resid.Lower(resid.Clean(typed)), `\`, "/") + "]"
	for _, p := range g.Partitions {
		for _, root := range p.Roots {
			if strings.HasPrefix(resid.Lower(root.Text), scene) || g.Scheme.ID(root.Text) == id {
				return p, root
			}
		}
	}
	return nil, packagedef.Root{}
}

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
