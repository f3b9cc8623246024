package parallel_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/packice/packice/core/internal/base/parallel"
)

func TestEachDoesEveryItemOnceAndCountsThem(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		calls := make([]int, n)
		var reported int64
		err := parallel.Each(t.Context(), n, func(done, total int64) {
			reported++
			if done != reported || total != int64(n) {
				t.Errorf("report %d is %d of %d", reported, done, total)
			}
		}, func(i int) error { calls[i]++; return nil })
		if err != nil || reported != int64(n) || !slices.Equal(calls, slices.Repeat([]int{1}, n)) {
			t.Errorf("%d items: error %v, %d reports, calls %v", n, err, reported, calls)
		}
	}
}

func TestEachStopsEarly(t *testing.T) {
	broken := errors.New("broken")
	for want, stop := range map[error]func(context.CancelFunc) error{
		broken:           func(context.CancelFunc) error { return broken },
		context.Canceled: func(cancel context.CancelFunc) error { cancel(); return nil },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		var calls atomic.Int64
		err := parallel.Each(ctx, 10_000, nil, func(int) error { calls.Add(1); return stop(cancel) })
		cancel()
		if !errors.Is(err, want) || calls.Load() > int64(runtime.GOMAXPROCS(0)) {
			t.Errorf("got %v after %d calls; want %v after at most one for each core", err, calls.Load(), want)
		}
	}
}

func TestEachStartsNothingOnceCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := parallel.Each(ctx, 5, nil, func(int) error { t.Error("work was started"); return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}
