//go:build js && wasm

// Package edge joins the method table to the worker's JavaScript. It is the only
// package that imports syscall/js.
package edge

import (
	"context"
	"runtime/debug"
	"syscall/js"
	"time"

	"github.com/packice/packice/core/glacier/bulk"
	"github.com/packice/packice/core/page"
	"github.com/packice/packice/wasm/internal/kernel"
)

// Serve hands call and cancel to the worker, and never returns. The worker makes one call at a time.
func Serve(table page.Table) {
	debug.SetMemoryLimit(memoryLimit)
	if worker().Get("simd").Bool() {
		bulk.Use(kernel.SIMD{})
	}
	table = table.Then(commit)
	cancelCurrent := func() {}
	call := js.FuncOf(func(_ js.Value, args []js.Value) any {
		name, input, reply := args[0].String(), args[1].String(), args[2]
		ctx, cancel := context.WithCancel(context.Background())
		cancelCurrent = cancel
		wrote = false
		// Waiting inside a js.FuncOf would deadlock, so the work gets its own goroutine.
		go func() {
			defer cancel()
			paceCollector()
			reply.Invoke(string(table.Call(&yielding{Context: ctx, last: time.Now()}, name, []byte(input))))
		}()
		return nil
	})
	cancel := js.FuncOf(func(js.Value, []js.Value) any {
		cancelCurrent()
		return nil
	})
	worker().Call("ready", call, cancel)
	select {}
}

func worker() js.Value { return js.Global().Get("packice") }

// yielding lets the worker's event loop run when Err is asked, or a cancel message would never arrive.
type yielding struct {
	context.Context
	last time.Time
}

func (y *yielding) Err() error {
	if time.Since(y.last) > 30*time.Millisecond {
		await("pause")
		paceCollector()
		y.last = time.Now()
	}
	return y.Context.Err()
}

// await calls a worker function that takes a callback, and returns the value that it is called with.
func await(name string, more ...any) js.Value {
	done := make(chan js.Value, 1)
	callback := js.FuncOf(func(_ js.Value, args []js.Value) any {
		done <- args[0]
		return nil
	})
	defer callback.Release()
	worker().Call(name, append([]any{callback}, more...)...)
	return <-done
}
