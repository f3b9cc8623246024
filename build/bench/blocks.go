package main

import (
	"context"
	"os"
	"os/exec"
	"strconv"
)

// nativeBlocks measures the block encoders' time and quality, through core/internal/bench.
func nativeBlocks(ctx context.Context, s settings) ([]row, error) {
	native := exec.CommandContext(ctx, "go", "run", "./core/internal/bench", "-blocks", "-runs", strconv.Itoa(s.runs))
	native.Stderr = os.Stderr
	printed, err := native.Output()
	if err != nil {
		return nil, err
	}
	return readRows(printed)
}
