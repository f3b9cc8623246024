package main

import (
	"context"
	"errors"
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
	return []row{{"Native: extract", milliseconds, extracting,
		&baseline{"a plain copy of the same files", copying}, 2}}, nil
}

// nativeForce extracts many small resources into a new folder, over the same files, and over files that all differ.
func nativeForce(ctx context.Context, s settings) ([]row, error) {
	root, err := s.temporaryFolder()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(root)
	for version := range 2 {
		folder := filepath.Join(root, strconv.Itoa(version))
		resources := smallResources(int(crowdSize*s.scale), uint64(version))
		if err := errors.Join(os.Mkdir(folder, 0o777),
			writePackage(ctx, filepath.Join(folder, "chunk0.rpkg"), resources, false)); err != nil {
			return nil, err
		}
	}
	var times [3][]float64
	// What replaces files goes last, for the same reason.
	for i, version := range []string{"0", "0", "1"} {
		for run := range s.runs {
			start := time.Now()
			if err := extractAll(ctx, filepath.Join(root, version),
				filepath.Join(root, "out"+strconv.Itoa(run))); err != nil {
				return nil, err
			}
			times[i] = append(times[i], millisecondsSince(start))
		}
	}
	fresh := &baseline{"into a new folder", times[0]}
	return []row{
		{"Native: extract --force, over the same resources", milliseconds, times[1], fresh, 2},
		{"Native: extract --force, over resources that all differ", milliseconds, times[2], fresh, 2},
	}, nil
}
