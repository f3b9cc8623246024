package content

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/packice/packice/core/glacier/rpkg"
)

const (
	// Reading over a gap this wide costs a browser less than a second read.
	maxGap = 256 << 10
	maxRun = 4 << 20
)

// fetcher reads many resources' stored bytes in few reads, and reuses its memory.
type fetcher struct{ run, kept []byte }

// span is where the nth resource of a fetch lies.
type span struct {
	n          int
	start, end int64
}

// fetch gives each resource its own copy of its bytes, valid until the next
// call, or nil if they could not be read.
func (f *fetcher) fetch(ctx context.Context, resources []Resource) [][]byte {
	byFile := map[*rpkg.Reader][]span{}
	total := 0
	for n, r := range resources {
		e := r.entry()
		byFile[r.Package.Reader] = append(byFile[r.Package.Reader], span{n, e.Offset, e.Offset + e.StoredSize()})
		total += int(e.StoredSize())
	}
	f.kept = slices.Grow(f.kept[:0], total)
	stored := make([][]byte, len(resources))
	for file, spans := range byFile {
		slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
		for len(spans) > 0 && ctx.Err() == nil {
			count, end := nextRun(spans)
			f.readRun(file, spans[:count], end, stored)
			spans = spans[count:]
		}
	}
	return stored
}

func nextRun(spans []span) (count int, end int64) {
	count = 1
	end = spans[0].end
	for count < len(spans) && spans[count].start-end <= maxGap && spans[count].end-spans[0].start <= maxRun {
		end = max(end, spans[count].end)
		count++
	}
	return count, end
}

func (f *fetcher) readRun(file *rpkg.Reader, spans []span, end int64, stored [][]byte) {
	start := spans[0].start
	f.run = slices.Grow(f.run[:0], int(end-start))[:end-start]
	if _, err := io.ReadFull(file.OpenRaw(rpkg.Entry{Offset: start, Size: uint32(end - start)}), f.run); err != nil {
		return
	}
	for _, s := range spans {
		at := len(f.kept)
		f.kept = append(f.kept, f.run[s.start-start:s.end-start]...)
		stored[s.n] = f.kept[at:]
	}
}
