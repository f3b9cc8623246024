// Package resourcedata compares Glacier resources by what they decode to, however
// they are compressed or scrambled, and reads as little as it can.
package resourcedata

import (
	"context"
	"errors"
	"io"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/mount"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/glacier/rrid"
)

// chunkSize is large because in a browser each read is slow whatever its size.
const chunkSize = 1 << 20

// Resource is one entry of a package.
type Resource struct {
	Package *mount.Package
	Index   int
}

// Of is the resource behind a copy.
func Of(g *mount.Game, c mount.Copy) Resource {
	p, i := g.Locate(c)
	return Resource{p, i}
}

func (r Resource) entry() rpkg.Entry { return r.Package.Entry(r.Index) }

// Same reports whether two resources, of one game or two, decode to the same
// bytes. Types and references are not compared. It holds a megabyte of each at
// a time, or the whole of an LZ4 block that has to be decoded.
func Same(ctx context.Context, a, b Resource) (bool, error) {
	if same, known := sameByTables(a, b); known {
		return same, nil
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	x, y := a.entry(), b.entry()
	if storedAlike(x, y) {
		same, err := sameStreams(ctx, stream{a, a.Package.OpenRaw(x)}, stream{b, b.Package.OpenRaw(y)}, x.StoredSize())
		// Only LZ4 has two ways to store the same data.
		if same || err != nil || !x.Compressed() {
			return same, err
		}
	}
	first, err := a.Package.Open(x)
	if err != nil {
		return false, a.failure(err)
	}
	second, err := b.Package.Open(y)
	if err != nil {
		return false, b.failure(err)
	}
	return sameStreams(ctx, stream{a, first}, stream{b, second}, int64(x.Size))
}

func sameByTables(a, b Resource) (same, known bool) {
	size := a.Package.Size(a.Index)
	if size != b.Package.Size(b.Index) {
		return false, true
	}
	same = size == 0 || a.Package.Reader == b.Package.Reader && a.Index == b.Index
	return same, same
}

// storedAlike reports whether two entries have the same compressed size and scrambling, so that equal stored bytes mean
// equal data.
func storedAlike(x, y rpkg.Entry) bool { return x.SizeWord() == y.SizeWord() }

type stream struct {
	Resource
	io.Reader
}

func sameStreams(ctx context.Context, a, b stream, size int64) (bool, error) {
	first, second := make([]byte, min(size, chunkSize)), make([]byte, min(size, chunkSize))
	for ; size > 0; size -= chunkSize {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		n := min(size, chunkSize)
		if _, err := io.ReadFull(a, first[:n]); err != nil {
			return false, a.failure(err)
		}
		if _, err := io.ReadFull(b, second[:n]); err != nil {
			return false, b.failure(err)
		}
		if !equal(first[:n], second[:n]) {
			return false, nil
		}
	}
	return true, nil
}

func (r Resource) failure(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		e := r.entry()
		err = fault.Damaged(e.Offset, "resource "+e.ID.String(), "runs past the end of the file")
	}
	return fault.In(r.Package.OnDisk, err)
}

// LastIn finds the entry that counts, of those that one package has for an ID.
func LastIn(g *mount.Game, p *mount.Package, id rrid.ID) (last mount.Copy, found bool) {
	for c := range g.Copies(id) {
		if holder, _ := g.Locate(c); holder == p {
			last = max(last, c)
			found = true
		}
	}
	return last, found
}
