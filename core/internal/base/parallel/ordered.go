package parallel

import (
	"context"
	"runtime"
	"sync"
)

const (
	leastRing = 16 << 20
	// mostSpare limits how much larger the ring is than the largest job. The extra room lets other jobs run beside it.
	mostSpare = 64 << 20
)

// InOrder runs prepare for the jobs in parallel, and finish for one job at a time, in order.
//
// Job i is lent a buffer of sizes[i] bytes, not zeroed, until its finish returns. All the buffers are cut from one ring
// of memory. That limits how far prepare can run ahead, and makes no garbage. Like [Each], it calls ctx.Err directly.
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
