package main

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"

	"github.com/packice/packice/build/internal/server"
)

// contentsRows times the viewers, through core/internal/bench and web/bench/contents.ts.
func contentsRows(ctx context.Context, s settings) ([]row, error) {
	folder, err := os.MkdirTemp("", "packice-contents-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	native := exec.CommandContext(ctx, "go", "run", "./core/internal/bench", "-runs", strconv.Itoa(s.runs), folder)
	native.Stderr = os.Stderr
	printed, err := native.Output()
	if err != nil {
		return nil, err
	}
	rows, err := readRows(printed)
	if err != nil {
		return nil, err
	}
	if err := compileWasm(ctx, "./wasm/bench/md5", folder); err != nil {
		return rows, err
	}
	pages := http.NewServeMux()
	pages.Handle("/", server.New(os.DirFS(s.site), "/"))
	pages.Handle("/bench/", http.StripPrefix("/bench/", http.FileServer(http.Dir(folder))))
	inPage, err := s.drive(ctx, "contents", pages)
	for _, r := range inPage {
		// A browser cannot run a native baseline, so it only names the row.
		if at := slices.IndexFunc(rows,
			func(native row) bool { return r.Baseline != nil && native.Work == r.Baseline.Name }); at >= 0 {
			*r.Baseline = baseline{"the native run", rows[at].Samples}
		}
	}
	return append(rows, inPage...), err
}
