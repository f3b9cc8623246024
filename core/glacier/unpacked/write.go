package unpacked

import (
	"bytes"
	"context"
	"io"

	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/parallel"
)

const (
	// Small resources share a job until it has this many bytes or resources.
	jobBytes     = 2 << 20
	jobResources = 1024
	// A larger resource is streamed, unless it has to be compressed or decompressed.
	maxBuffered = 1 << 20
)

// Write builds the package. The same resources always give the same bytes, on any
// number of cores. The header goes last, so that after an error out holds no
// package. progress may be nil, and counts the bytes taken from the resources.
func (p *Package) Write(ctx context.Context, out io.WriterAt, progress func(done, total int64)) error {
	b := builder{
		resources: make([]Resource, len(p.Resources)), stored: make([][]byte, len(p.Resources)),
		meter: meter{ctx: ctx, report: progress},
	}
	entries := make([]rpkg.Entry, len(p.Resources))
	for i, r := range p.Resources {
		if p.Header.Layout == rpkg.Alpha {
			r = r.plain()
		}
		if r.Stored == nil {
			r.Compress = r.Compress && r.Size <= rpkg.MaxCompressible
			r.CompressedSize = 0
		}
		b.resources[i] = r
		entries[i] = r.Entry
		b.meter.total += r.StoredSize()
	}
	var err error
	b.writer, err = rpkg.NewWriter(out, p.Header, entries)
	if err != nil {
		return err
	}
	bounds, sizes := b.plan()
	err = parallel.InOrder(ctx, sizes,
		func(job int, room []byte) error { return b.prepare(bounds[job], bounds[job+1], room) },
		func(job int) error { return b.add(bounds[job], bounds[job+1]) })
	if err != nil {
		return err
	}
	return b.writer.Close()
}

type builder struct {
	resources []Resource
	// stored holds each resource's bytes as they will lie in the package, while its job lasts.
	stored [][]byte
	writer *rpkg.Writer
	meter  meter
}

func (r *Resource) encoded() bool  { return r.Stored == nil && r.Compress }
func (r *Resource) streamed() bool { return !r.encoded() && r.StoredSize() > maxBuffered }

// plan divides the resources into jobs. Job i runs from bounds[i] to bounds[i+1], and needs sizes[i] bytes of memory:
// the stored form of all its resources, plus the input of the largest one that has to be compressed.
func (b *builder) plan() (bounds []int, sizes []int64) {
	var kept, input int64
	bounds = []int{0}
	for i := range b.resources {
		switch r := &b.resources[i]; {
		case r.encoded():
			kept += rpkg.EncodeRoom(r.Size)
			input = max(input, int64(r.Size))
		case !r.streamed():
			kept += r.StoredSize()
		}
		if kept >= jobBytes || i+1-bounds[len(bounds)-1] == jobResources || i+1 == len(b.resources) {
			bounds = append(bounds, i+1)
			sizes = append(sizes, kept+input)
			kept = 0
			input = 0
		}
	}
	return bounds, sizes
}

func (b *builder) prepare(from, to int, room []byte) (err error) {
	for i := from; i < to; i++ {
		r := &b.resources[i]
		switch {
		case r.streamed():
		case r.Stored != nil:
			// It is read when its turn comes, because a package in a ZIP can only be read forwards.
			b.stored[i] = room[:r.StoredSize()]
		default:
			b.stored[i], err = r.encode(room)
		}
		if err != nil {
			return r.failure(err)
		}
		room = room[len(b.stored[i]):]
	}
	return nil
}

// readNeighbours copies a stored resource, and those that directly follow it in its package, with one read. That works
// because prepare gave them adjacent buffers. It returns the index of the first resource that it did not copy.
func (b *builder) readNeighbours(first, limit int) (next int, err error) {
	source := b.resources[first].Stored
	start := b.resources[first].Offset
	length := int64(0)
	for next = first; next < limit; next++ {
		r := &b.resources[next]
		if r.Stored != source || r.Offset != start+length || r.streamed() {
			break
		}
		length += r.StoredSize()
	}
	return next, readStored(source, start, b.stored[first][:length])
}

// encode leaves the stored bytes at the start of room.
func (r *Resource) encode(room []byte) ([]byte, error) {
	data := room[:r.Size]
	if r.Compress {
		data = room[rpkg.EncodeRoom(r.Size):][:r.Size]
	}
	in, err := r.Open()
	if err != nil {
		return nil, err
	}
	defer in.Close()
	if err := readExactly(in, data); err != nil {
		return nil, err
	}
	return r.Encode(data, room, r.Compress)
}

func (b *builder) add(from, to int) (err error) {
	unread := from
	for i := from; i < to; i++ {
		r := &b.resources[i]
		if r.streamed() {
			if err := b.stream(r); err != nil {
				return err
			}
			continue
		}
		if r.Stored != nil && i >= unread {
			unread, err = b.readNeighbours(i, to)
			if err != nil {
				return r.failure(err)
			}
		}
		if err := b.writer.Add(r.Entry, bytes.NewReader(b.stored[i])); err != nil {
			return err
		}
		if r.encoded() {
			b.meter.advance(int64(r.Size))
		} else {
			b.meter.advance(r.StoredSize())
		}
	}
	return nil
}

func (b *builder) stream(r *Resource) error {
	var data io.Reader
	if r.Stored != nil {
		data = r.Stored.OpenRaw(r.Entry)
	} else {
		in, err := r.Open()
		if err != nil {
			return r.failure(err)
		}
		defer in.Close()
		data = in
		if r.Scrambled {
			data = rpkg.Scramble(in)
		}
	}
	return b.writer.Add(r.Entry, b.meter.watch(data, r.StoredSize(), r.failure))
}
