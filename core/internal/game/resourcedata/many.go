package resourcedata

import (
	"cmp"
	"context"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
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

// job is a pair that the tables do not settle, with the place of its first resource.
type job struct {
	pair, file   int32
	offset, size int64
}

// fileNumbers numbers packages as they are met. They may be of two games, or of none.
type fileNumbers map[*rpkg.Reader]int32

func (f fileNumbers) of(r Resource) int32 {
	number, met := f[r.Package.Reader]
	if !met {
		number = int32(len(f))
		f[r.Package.Reader] = number
	}
	return number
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

// inFileOrder puts the large jobs last, so that they do not cut the batches short.
func inFileOrder(queue []job) {
	rank := func(j job) int64 { return min(j.size/(maxBatched+1), 1)<<62 | int64(j.file)<<46 | j.offset }
	slices.SortFunc(queue, func(a, b job) int { return cmp.Compare(rank(a), rank(b)) })
}

func nextBatch(queue []job) (count int) {
	for size := int64(0); count < min(len(queue), batchPairs) && size < batchBytes &&
		queue[count].size <= maxBatched; count++ {
		size += queue[count].size
	}
	return max(1, count)
}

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
	batch := c.queue[:nextBatch(c.queue)]
	stored := make([][]byte, 2)
	if batch[0].size <= maxBatched {
		resources := make([]Resource, 0, 2*len(batch))
		for _, j := range batch {
			resources = append(resources, c.pairs[j.pair].A, c.pairs[j.pair].B)
		}
		stored = c.fetcher.fetch(ctx, resources)
	}
	for n, j := range batch {
		same, err := c.same(ctx, c.pairs[j.pair], stored[2*n], stored[2*n+1])
		if (err != nil || n%64 == 0) && ctx.Err() != nil {
			return ctx.Err()
		}
		c.tell(int(j.pair), same, err)
		c.queue = c.queue[1:]
		c.done += j.size
	}
	return nil
}

func (c *Comparison) same(ctx context.Context, pair Pair, first, second []byte) (bool, error) {
	if first == nil || second == nil {
		// It is too large for a batch, or a joined read failed, perhaps for a neighbour's sake.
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

// decoder keeps room for each side of a pair.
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
