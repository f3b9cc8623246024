package mount

import (
	"iter"

	"github.com/packice/packice/core/glacier/rrid"
)

// Repeats yields the ID of each entry of a package that repeats an earlier one there.
func (g *Game) Repeats(p *Package) iter.Seq[rrid.ID] {
	return func(yield func(rrid.ID) bool) {
		for i, before := range g.earlier[p.first:p.Copy(p.Len())] {
			if before != noCopy && before >= p.first && !yield(p.ID(i)) {
				return
			}
		}
	}
}
