package check

import (
	"context"

	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/internal/game/resourcedata"
)

// These limit what one check may read. In a browser the number of reads matters as much as their size.
const (
	maxComparisons   = 500
	maxComparedBytes = 32 << 20
)

// comparer compares resources' content within a budget.
type comparer struct {
	comparisons int
	bytes       int64
	// skipped counts the resources that it could not decide.
	skipped int
}

// differsFromAll reports whether a copy is known to differ from each of the others. Their sizes settle most cases
// without a read.
func (c *comparer) differsFromAll(ctx context.Context, game *mount.Game, own mount.Copy, others []mount.Copy) bool {
	size := game.Entry(own).Size
	for _, other := range others {
		if game.Entry(other).Size != size {
			continue
		}
		if c.comparisons == maxComparisons || c.bytes+2*int64(size) > maxComparedBytes {
			c.skipped++
			return false
		}
		c.comparisons++
		c.bytes += 2 * int64(size)
		same, err := resourcedata.Same(ctx, resourcedata.Of(game, own), resourcedata.Of(game, other))
		if err != nil {
			c.skipped++
		}
		if same || err != nil {
			return false
		}
	}
	return true
}
