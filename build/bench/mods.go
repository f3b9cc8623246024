package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
)

// nativeMods times applying and judging framework mods, through core/internal/bench.
func nativeMods(ctx context.Context, s settings) ([]row, error) {
	in, err := s.install(1)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "packice-mods")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	native := exec.CommandContext(ctx, "go", "run", "./core/internal/bench", "-runs", strconv.Itoa(s.runs),
		"-mods", in.Runtime, "-scale", fmt.Sprint(s.scale), folder)
	native.Stderr = os.Stderr
	printed, err := native.Output()
	if err != nil {
		return nil, err
	}
	return readRows(printed)
}
