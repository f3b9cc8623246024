package main

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/packice/packice/build/internal/server"
)

// searchRows times a search inside a whole game, through core/internal/bench and web/bench/search.ts.
func searchRows(ctx context.Context, s settings) ([]row, error) {
	folder, err := os.MkdirTemp("", "packice-search-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	native := exec.CommandContext(ctx,
		"go", "run", "./core/internal/bench", "-search", "-runs", strconv.Itoa(s.runs), folder)
	native.Stderr = os.Stderr
	printed, err := native.Output()
	if err != nil {
		return nil, err
	}
	rows, err := readRows(printed)
	if err != nil || s.browser == "" {
		return rows, err
	}
	if err := compileWasm(ctx, "./wasm/bench/decode", folder); err != nil {
		return rows, err
	}
	pages := http.NewServeMux()
	pages.Handle("/", server.New(os.DirFS(s.site), "/"))
	pages.Handle("/bench/", http.StripPrefix("/bench/", http.FileServer(http.Dir(folder))))
	inputs := map[string]any{"install": map[string]string{"runtime": filepath.Join(folder, "Runtime")}}
	inPage, err := s.driveOn(ctx, "search", pages, inputs)
	return append(rows, inPage...), err
}
