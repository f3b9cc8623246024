package content

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
)

const (
	// A pair that takes more than maxBatched is streamed by itself.
	maxBatched = 4 << 20
	// A batch ends at either limit. The second keeps tiny resources from delaying a cancel.
	batchBytes = 16 << 20
	batchPairs = 1 << 14
)

// Pair is two resources to compare.
type Pair struct{ A, B Resource }

// Verdicts are the outcome of [Compare], by the index of each pair.
type Verdicts struct {
	// Same is false for a pair that could not be read.
	Same       []bool
	Unreadable map[int]*fault.Error
}

// Compare is [Same] for many pairs. It goes through them in the order that they
// lie in their files, and joins neighbouring reads. It fails only if ctx ends.
// progress may be nil, and counts stored bytes.
func Compare(ctx context.Context, pairs []Pair, progress func(done, total int64)) (Verdicts, error) {
	c := comparer{pairs: pairs, Verdicts: Verdicts{Same: make([]bool, len(pairs)), Unreadable: map[int]*fault.Error{}}}
	queue, total := c.plan()
	for done := int64(0); len(queue) > 0 && ctx.Err() == nil; {
		count, size := nextBatch(queue)
		if queue[0].size > maxBatched {
			c.compareAlone(ctx, queue[0].pair)
		} else {
			c.compareBatch(ctx, queue[:count])
		}
		queue = queue[count:]
		done += size
		if progress != nil {
			progress(done, total)
		}
	}
	return c.Verdicts, ctx.Err()
}

type comparer struct {
	Verdicts
	pairs   []Pair
	fetcher fetcher
	decoded [2][]byte
}

// job is a pair that the tables do not settle, with the place of its first resource.
type job struct {
	pair, file   int
	offset, size int64
}

func (c *comparer) plan() (queue []job, total int64) {
	for i, pair := range c.pairs {
		var known bool
		c.Same[i], known = sameByTables(pair.A, pair.B)
		if !known {
			x, y := pair.A.entry(), pair.B.entry()
			size := x.StoredSize() + y.StoredSize()
			queue = append(queue, job{i, pair.A.Package.Order(), x.Offset, size})
			total += size
		}
	}
	slices.SortFunc(queue, func(a, b job) int { return cmp.Or(a.file-b.file, cmp.Compare(a.offset, b.offset)) })
	// The large pairs go last, so that they do not cut the batches short.
	var large []job
	queue = slices.DeleteFunc(queue, func(j job) bool {
		if j.size > maxBatched {
			large = append(large, j)
		}
		return j.size > maxBatched
	})
	return append(queue, large...), total
}

func nextBatch(queue []job) (count int, size int64) {
	if queue[0].size > maxBatched {
		return 1, queue[0].size
	}
	for count < min(len(queue), batchPairs) && size < batchBytes && queue[count].size <= maxBatched {
		size += queue[count].size
		count++
	}
	return count, size
}

func (c *comparer) compareAlone(ctx context.Context, i int) {
	same, err := Same(ctx, c.pairs[i].A, c.pairs[i].B)
	c.record(i, same, err)
}

func (c *comparer) compareBatch(ctx context.Context, batch []job) {
	resources := make([]Resource, 0, 2*len(batch))
	for _, j := range batch {
		resources = append(resources, c.pairs[j.pair].A, c.pairs[j.pair].B)
	}
	stored := c.fetcher.fetch(ctx, resources)
	for n, j := range batch {
		if n%64 == 0 && ctx.Err() != nil {
			return
		}
		if first, second := stored[2*n], stored[2*n+1]; first == nil || second == nil {
			// A joined read failed, perhaps for a neighbour's sake.
			c.compareAlone(ctx, j.pair)
		} else {
			same, err := c.sameStored(c.pairs[j.pair], first, second)
			c.record(j.pair, same, err)
		}
	}
}

func (c *comparer) sameStored(pair Pair, first, second []byte) (bool, error) {
	if storedAlike(pair.A.entry(), pair.B.entry()) && bytes.Equal(first, second) {
		return true, nil
	}
	first, err := c.decode(0, pair.A, first)
	if err != nil {
		return false, err
	}
	second, err = c.decode(1, pair.B, second)
	return err == nil && bytes.Equal(first, second), err
}

func (c *comparer) decode(side int, r Resource, stored []byte) ([]byte, error) {
	e := r.entry()
	data, err := e.Decode(stored, c.decoded[side])
	if err != nil {
		return nil, r.failure(err)
	}
	if e.Compressed() {
		c.decoded[side] = data
	}
	return data, nil
}

func (c *comparer) record(i int, same bool, err error) {
	c.Same[i] = same
	if err != nil {
		c.Unreadable[i] = fault.In("", err)
	}
}
