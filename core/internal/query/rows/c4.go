package rows

import (
	"context"
	"strings"

	"github.com/packice/packice/core/c4/datadir"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/game"
)

// c4Rows has a row for each copy.
type c4Rows struct {
	copies []datadir.Copy
	order  map[*datadir.Source]int
}

func newC4Rows(dir *datadir.Dir) c4Rows {
	c := c4Rows{copies: dir.Copies, order: map[*datadir.Source]int{}}
	for i, source := range dir.Sources {
		c.order[source] = i
	}
	return c
}

func (c c4Rows) count() int                  { return len(c.copies) }
func (c4Rows) id(int) rrid.ID                { return 0 }
func (c4Rows) schemes() []rrid.Scheme        { return nil }
func (c c4Rows) name(row int) (string, bool) { return c.copies[row].Path(), false }
func (c c4Rows) lowerName(row int) string    { return resid.Lower(c.copies[row].Path()) }
func (c c4Rows) kind(row int) string         { return strings.ToLower(c.copies[row].Type) }
func (c c4Rows) size(row int) int64          { return c.copies[row].Size }
func (c c4Rows) source(row int) int          { return c.order[c.copies[row].Source] }

func (c c4Rows) state(row int, _ *mount.Partition) mount.State { return game.C4State(c.copies[row]) }

func (c c4Rows) containing(_ context.Context, text string, _ int) test {
	return containingByScan(c.lowerName, text)
}

func (c c4Rows) numberFolders(_ context.Context, f *folders) []int32 { return f.ofEach(c, f.of) }

func (c c4Rows) kinds() (map[string]int, []int32) { return numberKinds(c) }
