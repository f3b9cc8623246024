package main

import (
	"context"
	"crypto/md5"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/packice/packice/build/bench/internal/install"
	"github.com/packice/packice/core/workspace"
)

func nativeOpen(ctx context.Context, s settings) ([]row, error) {
	in, err := s.install(1)
	if err != nil {
		return nil, err
	}
	var opening, hashing []float64
	for range s.runs {
		cost, err := measureOpen(ctx, in)
		if err != nil {
			return nil, err
		}
		opening = append(opening, cost.milliseconds)
		hashing = append(hashing, timeMD5(in.TableBytes()))
	}
	return []row{{"Native: open", milliseconds, opening, &baseline{"MD5 of as many bytes as the tables", hashing},
		2.5}}, nil
}

type openCost struct{ milliseconds, heldBytes float64 }

func measureOpen(ctx context.Context, in install.Install) (openCost, error) {
	// A new process has to fault its memory in, so no run may inherit pages from the last.
	debug.FreeOSMemory()
	before := liveHeap()
	start := time.Now()
	w, err := workspace.Open(ctx, workspace.Options{}, workspace.Input{Name: "Runtime", Files: os.DirFS(in.Runtime)})
	if err != nil {
		return openCost{}, err
	}
	defer w.Close()
	elapsed := millisecondsSince(start)
	if w.Glacier.Len() != in.Entries {
		return openCost{}, fmt.Errorf("%s has %d entries and should have %d; delete the cache", in.Runtime,
			w.Glacier.Len(), in.Entries)
	}
	return openCost{elapsed, liveHeap() - before}, nil
}

func liveHeap() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func timeMD5(length int64) float64 {
	// Filled first, so that page faults do not slow the baseline.
	data := make([]byte, length)
	for i := range data {
		data[i] = byte(i)
	}
	start := time.Now()
	md5.Sum(data)
	return millisecondsSince(start)
}
