package main

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/packice/packice/core/filetree"
	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/core/glacier/hashlist/listfile"
	"github.com/packice/packice/core/glacier/pathfind"
	"github.com/packice/packice/core/glacier/rrid"
)

// nativeFind needs real lists, because made-up paths would only measure their generator.
// It runs once, as it takes two minutes and its counts vary little.
func nativeFind(ctx context.Context, _ settings) ([]row, error) {
	folder := os.Getenv("PACKICE_REAL_FILES")
	if folder == "" {
		return nil, nil
	}
	early, late, err := newPaths(ctx, folder)
	if err != nil {
		return nil, err
	}
	recovered, err := recoveredPercent(ctx, folder, nil)
	if err != nil {
		return nil, err
	}
	other, err := listTask(ctx, folder, "first-light.txt.gz")
	if err != nil {
		return nil, err
	}
	withBoth, err := recoveredPercent(ctx, folder, other.Known)
	if err != nil {
		return nil, err
	}
	return []row{
		{"Native: First Light's new paths in 20 s", pathsFound, []float64{early}, nil, 10_000},
		{"Native: First Light's new paths in 60 s", pathsFound, []float64{late}, nil, 20_000},
		{"Native: Hitman's hidden paths back in 30 s", percentFound, []float64{recovered}, nil, 75},
		{"Native: the same, with First Light's list too", percentFound, []float64{withBoth}, nil, 75},
	}, nil
}

func newPaths(ctx context.Context, folder string) (early, late float64, err error) {
	start := time.Now()
	task, err := listTask(ctx, folder, "first-light.txt.gz")
	if err != nil {
		return 0, 0, err
	}
	finder, err := pathfind.New(ctx, task)
	if err != nil {
		return 0, 0, err
	}
	first, _ := finder.Step(ctx, 20*time.Second-time.Since(start))
	rest, _ := finder.Step(ctx, 60*time.Second-time.Since(start))
	return float64(len(first)), float64(len(first) + len(rest)), ctx.Err()
}

func recoveredPercent(ctx context.Context, folder string, more []hashlist.Entry) (float64, error) {
	start := time.Now()
	task, err := listTask(ctx, folder, "hitman.txt.gz")
	if err != nil {
		return 0, err
	}
	hidden := hideTenth(&task)
	task.Known = append(task.Known, more...)
	finder, err := pathfind.New(ctx, task)
	if err != nil {
		return 0, err
	}
	finds, _ := finder.Step(ctx, 30*time.Second-time.Since(start))
	recovered := 0
	for _, find := range finds {
		if hidden[find.ID] {
			recovered++
		}
	}
	return 100 * float64(recovered) / float64(len(hidden)), ctx.Err()
}

func hideTenth(task *pathfind.Task) map[rrid.ID]bool {
	rand.New(rand.NewPCG(10, 10)).Shuffle(len(task.Known), func(i, j int) {
		task.Known[i], task.Known[j] = task.Known[j], task.Known[i]
	})
	hidden := map[rrid.ID]bool{}
	tenth := len(task.Known) / 10
	for _, entry := range task.Known[:tenth] {
		hidden[entry.ID] = true
		task.Targets = append(task.Targets, hashlist.Entry{ID: entry.ID, Type: entry.Type})
	}
	task.Known = task.Known[tenth:]
	return hidden
}

func listTask(ctx context.Context, folder, name string) (pathfind.Task, error) {
	file, size, err := filetree.OpenAt(os.DirFS(filepath.Join(folder, "names")), name)
	if err != nil {
		return pathfind.Task{}, err
	}
	defer file.Close()
	list, err := listfile.Read(ctx, file, size)
	if err != nil {
		return pathfind.Task{}, err
	}
	return pathfind.FromList(ctx, list)
}
