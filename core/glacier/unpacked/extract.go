package unpacked

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/packice/packice/core/fault"
	"github.com/packice/packice/core/glacier/rpkg"
	"github.com/packice/packice/core/internal/base/parallel"
	"github.com/packice/packice/core/internal/base/sidefile"
)

// Reading over a gap this wide costs a browser less than a second read.
const maxGap = 256 << 10

// Output receives the files of an [Extraction].
type Output struct {
	// Add writes one file. Its name is a slash-separated path.
	Add func(name string, data io.Reader) error
	// Concurrent lets Add be called from every core. Otherwise files come one at a time, always in the same order.
	Concurrent bool
}

// Write extracts the resources. One that cannot be decoded is left out with a
// warning. progress may be nil, and counts decoded bytes.
func (x *Extraction) Write(
	ctx context.Context, out Output, progress func(done, total int64),
) (warnings []string, err error) {
	w := extractor{Extraction: x, out: out, meter: meter{ctx: ctx, report: progress}}
	runs, sizes := w.planRuns()
	warnings = slices.Clone(x.warnings)
	x.Written = 0
	err = parallel.InOrder(ctx, sizes, func(i int, room []byte) error {
		if err := runs[i].decode(room); err != nil || !out.Concurrent {
			return err
		}
		return w.addRun(&runs[i])
	}, func(i int) (err error) {
		if !out.Concurrent {
			err = w.addRun(&runs[i])
		}
		x.Written += len(runs[i].items) - len(runs[i].warnings)
		warnings = append(warnings, runs[i].warnings...)
		runs[i] = run{}
		return err
	})
	if err != nil {
		return warnings, err
	}
	return warnings, w.addPackageMetas()
}

type extractor struct {
	*Extraction
	out   Output
	meter meter
}

// run is a group of resources that are next to each other in a package, and so can be fetched with one read. If alone
// is set, it is a single resource that is streamed, or that cannot be decoded.
type run struct {
	items      []item
	start, end int64
	alone      bool

	decoded []decoded
	// warnings has one for each resource that was left out.
	warnings []string
}

type decoded struct {
	data []byte
	err  error
}

// planRuns divides the items into runs. sizes has the memory that each run needs, for both its stored bytes and what
// they decompress to.
func (w *extractor) planRuns() (runs []run, sizes []int64) {
	first := 0
	expanded := int64(0)
	for i, it := range w.items {
		e := it.entry()
		w.meter.total += int64(e.Size)
		next := run{start: e.Offset, end: e.Offset + e.StoredSize(), alone: e.Size > maxBuffered}
		if e.Compressed() {
			next.alone = e.CheckBlock() != nil
		}
		if n := len(runs); n == 0 || sizes[n-1] >= 2*jobBytes || !runs[n-1].canTake(it, next) {
			runs = append(runs, next)
			sizes = append(sizes, 0)
			first = i
			expanded = 0
		}
		r := &runs[len(runs)-1]
		r.items = w.items[first : i+1]
		r.end = next.end
		if e.Compressed() {
			expanded += int64(e.Size)
		}
		if !r.alone {
			sizes[len(sizes)-1] = r.end - r.start + expanded
		}
	}
	return runs, sizes
}

// canTake reports whether an item can join the run. Entries that overlap in the package cannot share a run, because
// their bytes are unscrambled in place.
func (r *run) canTake(it item, next run) bool {
	return !r.alone && !next.alone && it.from == r.items[0].from && len(r.items) < jobResources &&
		next.start >= r.end && next.start-r.end <= maxGap
}

func (r *run) decode(room []byte) error {
	if r.alone {
		return nil
	}
	from := r.items[0].from
	stored := room[:r.end-r.start]
	scratch := room[r.end-r.start:]
	if err := readStored(from.Package, r.start, stored); err != nil {
		return fault.In(from.File, err)
	}
	r.decoded = make([]decoded, len(r.items))
	for i, it := range r.items {
		e := it.entry()
		r.decoded[i].data, r.decoded[i].err = e.Decode(stored[e.Offset-r.start:][:e.StoredSize()], scratch)
		if e.Compressed() {
			scratch = scratch[e.Size:]
		}
	}
	return nil
}

func (w *extractor) addRun(r *run) error {
	for i, it := range r.items {
		e := it.entry()
		data, err := w.open(r, i, e)
		if err != nil {
			r.warnings = append(r.warnings, fmt.Sprintf("%s is left out. %v", e.ID, fault.In(it.from.File, err)))
		} else if err := w.addResource(it, e, data); err != nil {
			return err
		}
		if err != nil || !r.alone {
			w.meter.advance(int64(e.Size))
		}
	}
	return nil
}

func (w *extractor) open(r *run, i int, e rpkg.Entry) (io.Reader, error) {
	if !r.alone {
		return bytes.NewReader(r.decoded[i].data), r.decoded[i].err
	}
	from := r.items[i].from
	data, err := from.Package.Open(e)
	return w.meter.watch(data, int64(e.Size), func(err error) error { return fault.In(from.File, err) }), err
}

func (w *extractor) addResource(it item, e rpkg.Entry, data io.Reader) error {
	name := it.name
	if err := w.out.Add(name, data); err != nil {
		return err
	}
	switch w.options.SideFiles {
	case "meta":
		return w.out.Add(name+sidefile.Meta, bytes.NewReader(appendMeta(nil, e, it.from.Package.Layout)))
	case "json":
		text, err := formatMetaJSON(e, w.options.Path(e.ID))
		if err != nil {
			return err
		}
		return w.out.Add(name+sidefile.JSON, bytes.NewReader(text))
	}
	return nil
}

func (w *extractor) addPackageMetas() error {
	for i, folder := range w.Folders {
		if w.whole[i] && w.options.SideFiles != "none" {
			if err := w.out.Add(folder+"/"+folder+sidefile.Meta,
				bytes.NewReader(formatPackageMeta(w.selections[i].Package))); err != nil {
				return err
			}
		}
	}
	return nil
}
