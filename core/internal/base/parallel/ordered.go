package parallel

import (
	"context"
	"runtime"
	"sync"
)

const (
	leastRing = 16 << 20
	// Beside the largest job there is room for another like it, up to this size.
	mostSpare = 64 << 20
)

// InOrder calls prepare for each job on every core, and then finish for one job
// at a time, in order. Job i has sizes[i] bytes of room, not zeroed, until its
// finish returns. All room is cut from one ring, which bounds the bytes in flight
// and leaves the collector nothing to do. Like [Each], it asks ctx itself.
func InOrder(
	ctx context.Context, sizes []int64, prepare func(i int, room []byte) error, finish func(i int) error,
) error {
	cores := runtime.GOMAXPROCS(0)
	ring := newRing(sizes, cores)
	var running sync.WaitGroup
	defer running.Wait()
	var pending []chan error
	for i := range sizes {
		if err := ctx.Err(); err != nil {
			return err
		}
		for next := i + len(pending); next < len(sizes) && len(pending) < 4*cores; next++ {
			room, fits := ring.take(sizes[next])
			if !fits {
				break
			}
			prepared := make(chan error, 1)
			pending = append(pending, prepared)
			running.Go(func() { prepared <- prepare(next, room) })
		}
		if err := <-pending[0]; err != nil {
			return err
		}
		if err := finish(i); err != nil {
			return err
		}
		pending = pending[1:]
		ring.taken = ring.taken[1:]
	}
	return ctx.Err()
}

// ring hands out memory that is given back in the same order.
type ring struct {
	memory []byte
	taken  []span
}

type span struct{ start, end int64 }

func newRing(sizes []int64, cores int) *ring {
	var total, largest int64
	for _, size := range sizes {
		total += size + 1
		largest = max(largest, size+1)
	}
	wanted := max(leastRing, largest+min(largest*int64(cores), mostSpare))
	return &ring{memory: make([]byte, min(total, wanted))}
}

func (r *ring) take(size int64) (room []byte, fits bool) {
	// No span is empty, so that a full ring differs from an unused one.
	length := max(size, 1)
	start, limit := int64(0), int64(len(r.memory))
	if len(r.taken) > 0 {
		oldest := r.taken[0].start
		start = r.taken[len(r.taken)-1].end
		switch {
		case start <= oldest:
			limit = oldest
		case start+length > limit:
			start, limit = 0, oldest
		}
	}
	if start+length > limit {
		return nil, false
	}
	r.taken = append(r.taken, span{start, start + length})
	return r.memory[start : start+size : start+size], true
}
