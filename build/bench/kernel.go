package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/packice/packice/core/glacier/hashlist"
	"github.com/packice/packice/wasm/simd"
)

// kernelRows times the SIMD kernel in a browser, through wasm/bench and web/bench/kernel.ts.
func kernelRows(ctx context.Context, s settings) ([]row, error) {
	if s.browser == "" {
		return nil, nil
	}
	in, err := s.install(1)
	if err != nil {
		return nil, err
	}
	paths, err := benchPaths(ctx, in.List)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "packice-kernel-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if err := compileWasm(ctx, "./wasm/bench", folder); err != nil {
		return nil, err
	}
	borrowed := map[string]string{
		"/wasm_exec.js": filepath.Join(folder, "wasm_exec.js"),
		"/md5.js":       "web/node_modules/hash-wasm/dist/md5.umd.min.js",
		"/bench.wasm":   filepath.Join(folder, "bench.wasm"),
		"/list.txt":     in.List,
	}
	trampoline, err := bundle(api.BuildOptions{
		EntryPoints: []string{"web/src/worker/kernel.ts"}, Format: api.FormatIIFE, GlobalName: "trampoline",
	})
	if err != nil {
		return nil, err
	}
	made := map[string][]byte{
		"/trampoline.js": trampoline, "/": []byte("<!doctype html>"), "/simd.wasm": simd.Module(), "/paths.txt": paths,
	}
	return s.drive(ctx, "kernel", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if data, ok := made[r.URL.Path]; ok {
			_, _ = w.Write(data)
		} else {
			http.ServeFile(w, r, borrowed[r.URL.Path])
		}
	}))
}

// benchPaths is Hitman's real paths when the real files are at hand, and made-up ones otherwise.
func benchPaths(ctx context.Context, madeUpList string) ([]byte, error) {
	const most = 200_000
	text, err := os.ReadFile(madeUpList)
	if folder := os.Getenv("PACKICE_REAL_FILES"); folder != "" {
		text, err = gunzip(filepath.Join(folder, "names", "hitman.txt.gz"))
	} else {
		fmt.Fprintln(os.Stderr, "PACKICE_REAL_FILES is not set, so the kernel is timed on made-up paths.")
	}
	if err != nil {
		return nil, err
	}
	list, err := hashlist.Parse(ctx, text, nil)
	var paths []byte
	for i := range min(list.Len(), most) {
		if list.At(i).Verified() {
			paths = append(append(paths, list.Folded(i)...), '\n')
		}
	}
	return paths, err
}

func gunzip(path string) ([]byte, error) {
	packed, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
