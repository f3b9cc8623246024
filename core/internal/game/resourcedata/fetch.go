package resourcedata

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"slices"

	"github.com/packice/packice/core/glacier/rpkg"
)

// maxRun is the most that one read takes. A run is a stretch of a file that covers several neighbouring resources.
const maxRun = 4 << 20

// maxGap is the widest gap between two resources that costs less to read over than a second read would.
// A read takes a browser a hundred times as long as it takes the command.
func maxGap() int64 {
	if runtime.GOOS == "js" {
		return 256 << 10
	}
	return 16 << 10
}

// fetcher reads many resources' stored bytes in few reads, and reuses its memory.
type fetcher struct {
	// kept holds the bytes that are handed out. run is scratch space for a read that is mostly gaps.
	run, kept []byte
	// headSize, unless it is 0, asks for only enough of each resource to decode that many bytes.
	headSize int64
}

// wanted is how many of a resource's stored bytes are read.
func (f *fetcher) wanted(e rpkg.Entry) int64 {
	if f.headSize > 0 {
		return storedHeadSize(e, f.headSize)
	}
	return e.StoredSize()
}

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
		byFile[r.Package.Reader] = append(byFile[r.Package.Reader], span{n, e.Offset, e.Offset + f.wanted(e)})
		total += int(f.wanted(e))
	}
	f.kept = slices.Grow(f.kept[:0], 2*total+1)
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
	for count < len(spans) && spans[count].start-end <= maxGap() && spans[count].end-spans[0].start <= maxRun {
		end = max(end, spans[count].end)
		count++
	}
	return count, end
}

func (f *fetcher) readRun(file *rpkg.Reader, spans []span, end int64, stored [][]byte) {
	start := spans[0].start
	length := int(end - start)
	var run []byte
	inPlace := isDense(spans, end)
	if inPlace {
		run = f.keep(length)
	} else {
		f.run = slices.Grow(f.run[:0], length)
		run = f.run[:length]
	}
	if _, err := io.ReadFull(file.OpenRaw(rpkg.Entry{Offset: start, Size: uint32(length)}), run); err != nil {
		return
	}
	for _, s := range spans {
		stored[s.n] = run[s.start-start : s.end-start]
		if !inPlace {
			stored[s.n] = append(f.keep(len(stored[s.n]))[:0], stored[s.n]...)
		}
	}
}

// isDense reports whether spans can be handed out as slices of their run, without copying. They must fill at least half
// of it, since kept has room for twice their total size. They must not overlap, since decoding changes bytes in place.
func isDense(spans []span, end int64) bool {
	var filled, reached int64
	for _, s := range spans {
		if s.start < reached {
			return false
		}
		filled += s.end - s.start
		reached = s.end
	}
	return 2*filled >= end-spans[0].start
}

func (f *fetcher) keep(length int) []byte {
	at := len(f.kept)
	f.kept = f.kept[:at+length]
	return f.kept[at:]
}
