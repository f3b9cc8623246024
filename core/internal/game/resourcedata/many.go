package resourcedata

import (
	"context"

	"github.com/packice/packice/core/fault"
)

// Pair is two resources to compare.
type Pair struct{ A, B Resource }

// Verdict is told how a pair compares, by its index. One that could not be read is not the same.
type Verdict func(pair int, same bool, unreadable *fault.Error)

// Comparison is [Same] for many pairs, a batch at a time.
// It goes through them in the order that they lie in their files, and joins neighbouring reads.
type Comparison struct {
	decoder
	pairs   []Pair
	verdict Verdict
	queue   []job
	sorted  bool
	fetcher fetcher
	// byDigest has the pairs that involve a package which can only be read forward. The digester reads those.
	byDigest []int
	digester digester
	// done and total count stored bytes.
	done, total int64
}

// NewComparison gives at once the verdicts that need no reading.
func NewComparison(pairs []Pair, verdict Verdict) *Comparison {
	c := &Comparison{pairs: pairs, verdict: verdict, queue: make([]job, 0, len(pairs))}
	files := fileNumbers{}
	for i, pair := range pairs {
		if same, known := sameByTables(pair.A, pair.B); known {
			verdict(i, same, nil)
			continue
		}
		if pair.A.Package.ForwardOnly || pair.B.Package.ForwardOnly {
			c.byDigest = append(c.byDigest, i)
			c.total += c.digester.add(pair.A) + c.digester.add(pair.B)
			continue
		}
		x, y := pair.A.entry(), pair.B.entry()
		size := x.StoredSize() + y.StoredSize()
		c.queue = append(c.queue, job{int32(i), files.of(pair.A), x.Offset, size})
		c.total += size
	}
	return c
}

// Unread counts the pairs that have had no verdict.
func (c *Comparison) Unread() int { return len(c.queue) + len(c.byDigest) }

// Bytes is how much has been read, and how much there is in all.
func (c *Comparison) Bytes() (done, total int64) { return c.done, c.total }

// Step compares the next batch. If ctx ends, a later step goes on from where it stopped.
func (c *Comparison) Step(ctx context.Context) error {
	step := c.compareBatch
	if len(c.queue) == 0 {
		step = c.digestBatch
	}
	err := step(ctx)
	if c.Unread() == 0 {
		*c = Comparison{done: c.done, total: c.total}
	}
	return err
}

func (c *Comparison) digestBatch(ctx context.Context) error {
	done, err := c.digester.step(ctx)
	c.done += done
	if len(c.digester.queue) > 0 {
		return err
	}
	for _, i := range c.byDigest {
		same, err := c.digester.same(c.pairs[i])
		c.tell(i, same, err)
	}
	c.byDigest = nil
	return nil
}

func (c *Comparison) tell(pair int, same bool, err error) {
	var unreadable *fault.Error
	if err != nil {
		unreadable = fault.In("", err)
	}
	c.verdict(pair, same, unreadable)
}

func (c *Comparison) compareBatch(ctx context.Context) error {
	if !c.sorted {
		inFileOrder(c.queue)
		c.sorted = true
	}
	batch := c.queue[:nextBatch(c.queue, bytesOfPairs)]
	stored := make([][]byte, 2)
	if batch[0].size <= maxBatched {
		resources := make([]Resource, 0, 2*len(batch))
		for _, j := range batch {
			resources = append(resources, c.pairs[j.index].A, c.pairs[j.index].B)
		}
		stored = c.fetcher.fetch(ctx, resources)
	}
	for n, j := range batch {
		same, err := c.same(ctx, c.pairs[j.index], stored[2*n], stored[2*n+1])
		if (err != nil || n%64 == 0) && ctx.Err() != nil {
			return ctx.Err()
		}
		c.tell(int(j.index), same, err)
		c.queue = c.queue[1:]
		c.done += j.size
	}
	return nil
}

func (c *Comparison) same(ctx context.Context, pair Pair, first, second []byte) (bool, error) {
	if first == nil || second == nil {
		// The pair is too large for a batch, or the read that it shared failed, perhaps in another resource's bytes.
		return Same(ctx, pair.A, pair.B)
	}
	if storedAlike(pair.A.entry(), pair.B.entry()) && equal(first, second) {
		return true, nil
	}
	first, err := c.decode(0, pair.A, first)
	if err != nil {
		return false, err
	}
	second, err = c.decode(1, pair.B, second)
	return err == nil && equal(first, second), err
}

// decoder reuses one buffer for each side of a pair.
type decoder struct{ decoded [2][]byte }

func (d *decoder) decode(side int, r Resource, stored []byte) ([]byte, error) {
	e := r.entry()
	data, err := e.Decode(stored, d.decoded[side])
	if err != nil {
		return nil, r.failure(err)
	}
	if e.Compressed() {
		d.decoded[side] = data
	}
	return data, nil
}
