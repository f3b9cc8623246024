package pathfind

import (
	"context"
	"maps"
	"slices"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/resid"
	"github.com/packice/packice/core/glacier/rpkg"
)

// maxExamples bounds the time and memory of learning. Rules still start from every known path.
const maxExamples = 160_000

// An example is a known path to learn from.
type example struct {
	shape
	kind rpkg.Type
	// weight is the number of targets of the type for each example of it.
	weight float32
}

// sample takes all paths of the rare types, and an equal share of each common one.
func sample(ctx context.Context, task Task, limit int) []example {
	known, wanted := countTypes(task.Known), countTypes(task.Targets)
	quota := fairShare(slices.Sorted(maps.Values(known)), limit)
	examples := make([]example, 0, min(len(task.Known), limit))
	taken := map[rpkg.Type]int{}
	for i, entry := range task.Known {
		if checkEvery(ctx, i) != nil {
			return nil
		}
		count := known[entry.Type]
		if len(entry.Text) > maxLength || taken[entry.Type] >= quota {
			continue
		}
		s := shapeOf(resid.Lower(entry.Text))
		// Relatives are kept together, because rules are learned from how they differ.
		if count > quota && mix(0, s.folder(), firstWord(s.fileName()))%uint64(count) >= uint64(quota) && i%64 != 0 {
			continue
		}
		taken[entry.Type]++
		weight := float32(wanted[entry.Type])/float32(min(count, quota)) + float32(wanted[0])/float32(len(task.Known))
		if entry.Type == 0 {
			weight = float32(len(task.Targets)) / float32(len(task.Known))
		}
		examples = append(examples, example{s, entry.Type, min(weight, 1)})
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

// fairShare is the most that each may take, of counts in rising order, for the sum to stay within the limit.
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
