package main

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

func nativeExtract(ctx context.Context, s settings) ([]row, error) {
	w, err := s.newWorkFolder(ctx, false)
	if err != nil {
		return nil, err
	}
	// Nothing is deleted between runs: ext4 is slow to make files where others just were.
	defer os.RemoveAll(w.root)
	var extracting, copying []float64
	for run := range s.runs {
		start := time.Now()
		if err := extractAll(ctx, w.runtime, filepath.Join(w.root, "extracted"+strconv.Itoa(run))); err != nil {
			return nil, err
		}
		extracting = append(extracting, millisecondsSince(start))
		start = time.Now()
		if err := os.CopyFS(filepath.Join(w.root, "copied"+strconv.Itoa(run)), os.DirFS(w.unpacked)); err != nil {
			return nil, err
		}
		copying = append(copying, millisecondsSince(start))
	}
	return []row{{"Native: extract", milliseconds, extracting, &baseline{"a plain copy of the same files", copying}, 2}}, nil
}
