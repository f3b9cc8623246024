package rows

import (
	"context"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
)

// rootRows has a row for each root of a definition that is open without its packages.
type rootRows struct {
	game  *mount.Game
	roots []root
}

type root struct {
	text      string
	id        rrid.ID
	partition int
}

// newRootRows also returns the partitions, which stand as the rows' sources.
func newRootRows(g *mount.Game) (rootRows, []game.Source) {
	r := rootRows{game: g}
	var sources []game.Source
	for i, p := range g.Partitions {
		sources = append(sources, game.Source{Name: p.String(), Partition: p})
		for _, listed := range p.Roots {
			r.roots = append(r.roots, root{listed.Text, g.Scheme.ID(listed.Text), i})
		}
	}
	return r, sources
}

func (r rootRows) count() int                  { return len(r.roots) }
func (r rootRows) id(row int) rrid.ID          { return r.roots[row].id }
func (r rootRows) schemes() []rrid.Scheme      { return []rrid.Scheme{r.game.Scheme} }
func (r rootRows) name(row int) (string, bool) { return r.roots[row].text, false }
func (r rootRows) lowerName(row int) string    { return resid.Lower(r.roots[row].text) }
func (rootRows) kind(int) string               { return "root" }
func (rootRows) size(int) int64                { return 0 }
func (r rootRows) source(row int) int          { return r.roots[row].partition }

func (r rootRows) state(row int, from *mount.Partition) mount.State {
	if from != nil && !from.Sees(r.game.Partitions[r.source(row)]) {
		return mount.Unreachable
	}
	return mount.Wins
}

func (r rootRows) containing(_ context.Context, text string, _ int) test {
	return containingByScan(r.lowerName, text)
}

func (r rootRows) numberFolders(_ context.Context, f *folders) []int32 {
	return f.ofEach(r, f.ofResourceID)
}

func (r rootRows) kinds() (map[string]int, []int32) { return numberKinds(r) }
