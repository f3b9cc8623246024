package mount

import (
	"context"
	"iter"
	"slices"

	"github.com/packice/packice/core/glacier/rrid"
	"github.com/packice/packice/core/internal/base/idindex"
)

const noCopy = ^Copy(0)

// catalog finds every copy of an ID, whatever the loading rules make of them.
// Its arrays are flat and hold no pointers, so the collector never scans them.
type catalog struct {
	sources  []*source
	ids      []rrid.ID
	sourceOf []uint16
	// index maps an ID to its last copy, and earlier maps each copy to the previous one with the same ID. Together they
	// form a linked list of each ID's copies.
	index   idindex.Index
	earlier []Copy
}

func newCatalog(ctx context.Context, sources []*source) (*catalog, error) {
	total := 0
	for _, s := range sources {
		total += s.reader.Len()
	}
	c := &catalog{
		sources: sources, ids: make([]rrid.ID, total), sourceOf: make([]uint16, total), earlier: make([]Copy, total),
	}
	c.index = idindex.New(c.ids)
	at := 0
	for n, s := range sources {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c.add(n, at)
		at += s.reader.Len()
	}
	return c, nil
}

// with returns a new catalog that also has the added sources. Copying the arrays is several times quicker than indexing
// them again.
func (c *catalog) with(added []*source) *catalog {
	count := 0
	for _, s := range added {
		count += s.reader.Len()
	}
	more := &catalog{
		sources:  slices.Concat(c.sources, added),
		ids:      slices.Concat(c.ids, make([]rrid.ID, count)),
		sourceOf: slices.Concat(c.sourceOf, make([]uint16, count)),
		earlier:  slices.Concat(c.earlier, make([]Copy, count)),
	}
	index, fits := c.index.Extended(more.ids)
	if !fits {
		more, _ = newCatalog(context.Background(), more.sources) // it fails only if its context ends
		return more
	}
	more.index = index
	first := len(c.ids)
	for i, s := range added {
		more.add(len(c.sources)+i, first)
		first += s.reader.Len()
	}
	return more
}

// add indexes the entries of one source. It must not be inlined: a browser switches to the optimised version of a
// WebAssembly function only when the function is next called, so one long loop would run unoptimised throughout.
//
//go:noinline
func (c *catalog) add(source, first int) {
	reader := c.sources[source].reader
	for i := range reader.Len() {
		c.ids[first+i] = reader.ID(i)
		c.sourceOf[first+i] = uint16(source)
	}
	for at, end := first, first+reader.Len(); at < end; at++ {
		if at%idindex.Batch == 0 {
			c.index.Warm(c.ids[at:min(at+idindex.Batch, end)])
		}
		c.earlier[at] = Copy(c.index.Put(at))
	}
}

// firstCopies maps each copy to the first copy of its ID. That number can stand for the ID as an index into an array,
// which saves a hash lookup.
func (c *catalog) firstCopies() []Copy {
	first := make([]Copy, len(c.earlier))
	for at, before := range c.earlier {
		first[at] = Copy(at)
		if before != noCopy {
			first[at] = first[before]
		}
	}
	return first
}

// Copies yields every copy of an ID, loaded or not, in no stated order.
func (g *Game) Copies(id rrid.ID) iter.Seq[Copy] {
	return func(yield func(Copy) bool) {
		for at := Copy(g.index.Find(id)); at != noCopy; at = g.earlier[at] {
			if !yield(at) {
				return
			}
		}
	}
}

// Holds reports whether any package has a copy of the ID, loaded or not.
func (g *Game) Holds(id rrid.ID) bool { return g.index.Find(id) >= 0 }

// Resources is the number of IDs that have a copy. [Game.Len] counts the copies.
func (g *Game) Resources() int {
	count := 0
	for _, before := range g.earlier {
		if before == noCopy {
			count++
		}
	}
	return count
}
