package pathfind

import (
	"context"
	"maps"
	"slices"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/rpkg"
)

// maxExamples bounds the time and memory of learning. Rules still start from every known path.
const maxExamples = 160_000

// An example is a known path to learn from.
type example struct {
	shape
	kind rpkg.Type
	// weight is the number of targets of this type for each example of it, up to 1. It makes the model favour the types
	// whose paths are still missing.
	weight float32
	// trust is 1 for the game's own paths, and less for the other game's.
	trust float32
}

// examples returns the paths to learn from. The game's own come first, so that they are kept if a table fills up.
func (s *gamePaths) examples(ctx context.Context, known []hashlist.Entry) []example {
	const borrowedTrust = 1.0 / 16
	own := s.sample(ctx, known, s.own, maxExamples)
	borrowed := s.sample(ctx, known, s.borrowed, max(maxExamples/2-len(own), maxExamples/8))
	for i := range borrowed {
		borrowed[i].weight *= borrowedTrust
		borrowed[i].trust = borrowedTrust
	}
	return append(own, borrowed...)
}

// sample picks at most limit of the paths at the given positions. It takes every path of a rare type, and an equal
// number of each common type.
func (s *gamePaths) sample(ctx context.Context, all []hashlist.Entry, positions []uint32, limit int) []example {
	wanted := countTypes(s.targets)
	known := map[rpkg.Type]int{}
	for _, at := range positions {
		known[all[at].Type]++
	}
	quota := fairShare(slices.Sorted(maps.Values(known)), limit)
	examples := make([]example, 0, min(len(positions), limit))
	taken := map[rpkg.Type]int{}
	for i, at := range positions {
		if checkEvery(ctx, i) != nil {
			return nil
		}
		entry := all[at]
		count := known[entry.Type]
		if len(entry.Text) > maxLength || taken[entry.Type] >= quota {
			continue
		}
		path := shapeOf(s.spell(entry))
		// Choose by a hash of the folder and the first word, so that similar paths are kept or dropped together. The
		// model is learned from how such paths differ, and a random sample would separate them.
		if count > quota && hashTexts(0, path.folder(), firstWord(path.fileName()))%uint64(count) >= uint64(quota) &&
			i%64 != 0 {
			continue
		}
		taken[entry.Type]++
		weight := float32(wanted[entry.Type])/float32(min(count, quota)) + float32(wanted[0])/float32(len(positions))
		if entry.Type == 0 {
			weight = float32(len(s.targets)) / float32(len(positions))
		}
		examples = append(examples, example{path, entry.Type, min(weight, 1), 1})
	}
	return examples
}

func countTypes(entries []hashlist.Entry) map[rpkg.Type]int {
	counts := map[rpkg.Type]int{}
	for _, entry := range entries {
		counts[entry.Type]++
	}
	return counts
}

// fairShare returns the largest quota for which the counts, each cut down to that quota, add up to no more than limit.
// The counts must be in ascending order.
func fairShare(counts []int, limit int) int {
	left := limit
	for i, count := range counts {
		if share := left / (len(counts) - i); count > share {
			return max(share, 1)
		}
		left -= count
	}
	return limit
}
