package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pierrec/lz4/v4"

	"github.com/packice/packice/core/glacier/unpacked"
)

func nativePack(ctx context.Context, s settings) ([]row, error) {
	w, err := s.newWorkFolder(ctx, true)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(w.root)
	var packing, compressing []float64
	for range s.runs {
		elapsed, err := timePack(ctx, w.unpacked, filepath.Join(w.root, "chunk0.rpkg"))
		if err != nil {
			return nil, err
		}
		packing = append(packing, elapsed)
		compressing = append(compressing, timeLZ4(w.resources))
	}
	return []row{{"Native: pack", milliseconds, packing, &baseline{"LZ4 alone, in memory, on every core", compressing},
		1.3}}, nil
}

func timePack(ctx context.Context, folder, path string) (float64, error) {
	start := time.Now()
	p, err := unpacked.Read(ctx, os.DirFS(folder))
	if err == nil {
		err = buildFile(ctx, p, path)
	}
	elapsed := millisecondsSince(start)
	return elapsed, errors.Join(err, os.Remove(path))
}

func timeLZ4(resources [][]byte) float64 {
	largest := 0
	for _, data := range resources {
		largest = max(largest, len(data))
	}
	blocks := make([][]byte, runtime.GOMAXPROCS(0))
	for i := range blocks {
		blocks[i] = make([]byte, lz4.CompressBlockBound(largest))
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	start := time.Now()
	for _, block := range blocks {
		workers.Go(func() {
			for i := int(next.Add(1)); i <= len(resources); i = int(next.Add(1)) {
				// It fails only for want of room.
				_, _ = lz4.CompressBlock(resources[i-1], block, nil)
			}
		})
	}
	workers.Wait()
	return millisecondsSince(start)
}
