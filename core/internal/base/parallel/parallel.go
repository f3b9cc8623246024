// Package parallel spreads independent work over the cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
)

// Each calls work for 0 to n-1 on every core, and stops at the first error or when ctx ends. progress may be nil, and
// is never called concurrently.
//
// It calls Err on ctx itself, and not on a derived context. In a browser, that call is the worker's only chance to
// receive a cancel message.
func Each(ctx context.Context, n int, progress func(done, total int64), work func(i int) error) error {
	var (
		lock       sync.Mutex
		next, done int
		failure    error
	)
	claim := func(finished bool, err error) (int, bool) {
		lock.Lock()
		defer lock.Unlock()
		if finished && progress != nil {
			done++
			progress(int64(done), int64(n))
		}
		if failure == nil {
			failure = err
		}
		if failure == nil {
			failure = ctx.Err()
		}
		next++
		return next - 1, failure == nil && next <= n
	}
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i, ok := claim(false, nil); ok; {
				i, ok = claim(true, work(i))
			}
		})
	}
	workers.Wait()
	return failure
}
