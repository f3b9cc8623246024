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
	files := fileNumbers{}
	queue := make([]job, len(resources))
	for i, r := range resources {
		e := r.entry()
		queue[i] = job{int32(i), files.of(r), e.Offset, e.StoredSize()}
	}
	inFileOrder(queue)
	var f fetcher
	var d decoder
	for len(queue) > 0 && ctx.Err() == nil {
		count := nextBatch(queue)
		batch := make([]Resource, count)
		for n := range batch {
			batch[n] = resources[queue[n].pair]
		}
		for n, stored := range f.fetch(ctx, batch) {
			if n%64 == 0 && ctx.Err() != nil {
				break
			}
			var err error
			if stored == nil {
				// A joined read failed, perhaps for a neighbour's sake.
				stored, err = batch[n].Head(int(batch[n].entry().Size))
			} else {
				stored, err = d.decode(0, batch[n], stored)
			}
			visit(int(queue[n].pair), stored, err)
		}
		queue = queue[count:]
		if progress != nil {
			progress(int64(len(resources)-len(queue)), int64(len(resources)))
		}
	}
	return ctx.Err()
}
