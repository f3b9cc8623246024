package main

import (
	"context"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

var watchedPaths = []string{
	"go.mod", "core", "wasm", "public", "web/package-lock.json", "web/docs", "web/pages", "web/src",
}

// rebuildOnChange polls, which works alike on every system and with editors that save by renaming.
func rebuildOnChange(ctx context.Context, r repo, out string, wanted recipe, built uint64) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(300 * time.Millisecond):
		}
		sources := fingerprintSources(r)
		if sources == built {
			continue
		}
		built = sources
		if err := build(ctx, r, out, wanted); err != nil && ctx.Err() == nil {
			fmt.Fprintf(os.Stderr, "build: %v\nStill serving the last good build.\n", err)
		}
	}
}

// fingerprintSources returns a number that changes when a source file is added, removed or saved.
func fingerprintSources(r repo) uint64 {
	sum := fnv.New64a()
	for _, watched := range watchedPaths {
		// A file that cannot be read counts as absent; the build will say what is wrong.
		_ = filepath.WalkDir(r.path(watched), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && isSource(entry.Name()) {
				if info, err := entry.Info(); err == nil {
					fmt.Fprintln(sum, path, info.Size(), info.ModTime().UnixNano())
				}
			}
			return nil
		})
	}
	return sum.Sum64()
}

// isSource leaves out editors' hidden files, and what the build itself writes, which would set it off again.
func isSource(name string) bool {
	return !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, "_templ.go") && !strings.HasSuffix(name, ".gen.ts")
}
