package resourcedata

import (
	"cmp"
	"context"
	"crypto/sha256"
	"io"
	"slices"
)

// digester compares resources by their digests, so that it can go through each package once from start to end. That is
// needed for a package inside a compressed archive, which can only be read forward: two packages may hold the same
// resources in different orders, so they cannot be read side by side.
type digester struct {
	decoder
	fetcher   fetcher
	resources []Resource
	// places has each resource's index in resources and digests.
	places  map[Resource]int
	digests []digest
	queue   []job
	files   fileNumbers
	sorted  bool
}

// digest is that of a resource's decoded bytes, or why they could not be read.
type digest struct {
	sum [sha256.Size]byte
	err error
}

// add returns how many more stored bytes there are to read.
func (d *digester) add(r Resource) int64 {
	if _, known := d.places[r]; known {
		return 0
	}
	if d.places == nil {
		d.places, d.files = map[Resource]int{}, fileNumbers{}
	}
	e := r.entry()
	d.places[r] = len(d.resources)
	d.queue = append(d.queue, job{int32(len(d.resources)), d.files.of(r), e.Offset, e.StoredSize()})
	d.resources = append(d.resources, r)
	d.digests = append(d.digests, digest{})
	return e.StoredSize()
}

// step digests the next batch, and returns how many stored bytes it got through.
func (d *digester) step(ctx context.Context) (done int64, err error) {
	if !d.sorted {
		slices.SortFunc(d.queue, func(a, b job) int {
			return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.offset, b.offset))
		})
		d.sorted = true
	}
	batch := d.queue[:nextBatch(d.queue, bytesOfSingles)]
	stored := make([][]byte, 1)
	if batch[0].size <= maxBatched {
		resources := make([]Resource, len(batch))
		for n, j := range batch {
			resources[n] = d.resources[j.index]
		}
		stored = d.fetcher.fetch(ctx, resources)
	}
	for n, j := range batch {
		result := d.digest(ctx, d.resources[j.index], stored[n])
		if (result.err != nil || n%64 == 0) && ctx.Err() != nil {
			return done, ctx.Err()
		}
		d.digests[j.index] = result
		d.queue = d.queue[1:]
		done += j.size
	}
	return done, nil
}

// digest reads the resource itself if stored is nil.
func (d *digester) digest(ctx context.Context, r Resource, stored []byte) digest {
	if stored != nil {
		data, err := d.decode(0, r, stored)
		return digest{sha256.Sum256(data), err}
	}
	if err := ctx.Err(); err != nil {
		return digest{err: err}
	}
	data, err := r.Package.Open(r.entry())
	size := int64(r.entry().Size)
	sum := sha256.New()
	for chunk := make([]byte, min(size, chunkSize)); size > 0 && err == nil; size -= chunkSize {
		var n int
		n, err = io.ReadFull(data, chunk[:min(size, chunkSize)])
		sum.Write(chunk[:n])
		if ctx.Err() != nil {
			return digest{err: ctx.Err()}
		}
	}
	if err != nil {
		return digest{err: r.failure(err)}
	}
	return digest{sum: [sha256.Size]byte(sum.Sum(nil))}
}

// same needs both resources to have been digested.
func (d *digester) same(pair Pair) (bool, error) {
	a, b := d.digests[d.places[pair.A]], d.digests[d.places[pair.B]]
	err := cmp.Or(a.err, b.err)
	return err == nil && a.sum == b.sum, err
}
