package resourcedata

import (
	"context"
	"io"
)

// Head decodes the first n bytes of a resource. An LZ4 block is decoded whole, and all of it is given.
func (r Resource) Head(n int) ([]byte, error) {
	e := r.entry()
	if !e.Compressed() {
		e.Size = min(e.Size, uint32(n))
	} else if err := e.CheckBlock(); err != nil {
		return nil, r.failure(err)
	}
	stored := make([]byte, e.StoredSize())
	_, err := io.ReadFull(r.Package.OpenRaw(e), stored)
	if err == nil {
		stored, err = e.Decode(stored, nil)
	}
	if err != nil {
		return nil, r.failure(err)
	}
	return stored, nil
}

// Each decodes many resources in the order that they lie in their files, and joins neighbouring reads.
// data is valid until visit returns. It fails only if ctx ends. progress may be nil, and counts resources.
func Each(
	ctx context.Context, resources []Resource, progress func(done, total int64),
	visit func(i int, data []byte, err error),
) error {
	reading := NewReading(resources)
	for reading.Left() > 0 && reading.Step(ctx, visit) == nil {
		if progress != nil {
			progress(int64(len(resources)-reading.Left()), int64(len(resources)))
		}
	}
	return ctx.Err()
}

// Reading is [Each], a batch at a time.
type Reading struct {
	resources []Resource
	queue     []job
	fetcher   fetcher
	decoder   decoder
}

// NewReading reads nothing yet.
func NewReading(resources []Resource) *Reading {
	files := fileNumbers{}
	queue := make([]job, len(resources))
	for i, r := range resources {
		e := r.entry()
		queue[i] = job{int32(i), files.of(r), e.Offset, e.StoredSize()}
	}
	inFileOrder(queue)
	return &Reading{resources: resources, queue: queue}
}

// Left counts the resources that have not been visited.
func (r *Reading) Left() int { return len(r.queue) }

// Step visits the next batch, of which there must be one. If ctx ends, a later step goes on from where it stopped.
func (r *Reading) Step(ctx context.Context, visit func(i int, data []byte, err error)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	batch := make([]Resource, nextBatch(r.queue, bytesOfSingles))
	for n := range batch {
		batch[n] = r.resources[r.queue[n].index]
	}
	for n, stored := range r.fetcher.fetch(ctx, batch) {
		if n%64 == 0 && ctx.Err() != nil {
			break
		}
		var err error
		if stored == nil {
			// The read that it shared failed, perhaps in another resource's bytes.
			stored, err = batch[n].Head(int(batch[n].entry().Size))
		} else {
			stored, err = r.decoder.decode(0, batch[n], stored)
		}
		visit(int(r.queue[0].index), stored, err)
		r.queue = r.queue[1:]
	}
	return ctx.Err()
}
