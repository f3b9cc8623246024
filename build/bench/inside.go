package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// nativeInside compares the peak memory of `diff --inside` on a translated game, and of `translate` making that
// translation, with that of saving the game's text as CSV.
func nativeInside(ctx context.Context, s settings) ([]row, error) {
	folder, err := os.MkdirTemp("", "packice-inside-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	command, err := prepareCommand(ctx, folder, "-translated", folder)
	if err != nil {
		return nil, err
	}
	measure := func(status int, args ...string) (float64, error) {
		if err := forgetOwnPeak(); err != nil {
			return 0, err
		}
		var complaint strings.Builder
		run := exec.CommandContext(ctx, command, args...)
		run.Dir, run.Stderr = folder, &complaint
		if err := run.Run(); run.ProcessState.ExitCode() != status {
			return 0, errors.Join(err, fmt.Errorf("packice %v did not exit with %d: %s", args, status, &complaint))
		}
		return peakMemory(run.ProcessState)
	}
	var comparing, translating, saving []float64
	for range s.runs {
		compared, diffErr := measure(1, "diff", "Old", "New", "--inside", "--json")
		saved, textErr := measure(0, "text", "Old", "-o", "saved.csv", "--force")
		fillErr := fillSheet(filepath.Join(folder, "saved.csv"), filepath.Join(folder, "filled.csv"))
		translated, translateErr := measure(0, "translate", "Old", "filled.csv", "-o", "built", "--force")
		if err := errors.Join(diffErr, textErr, fillErr, translateErr); err != nil {
			return nil, err
		}
		comparing, translating = append(comparing, compared), append(translating, translated)
		saving = append(saving, saved)
	}
	asCSV := &baseline{"saving the text as CSV", saving}
	return []row{
		{"Native: diff --inside of all text, translated, memory", byteCount, comparing, asCSV, 1},
		{"Native: translate, with all text translated, memory", byteCount, translating, asCSV, 1},
	}, nil
}

// prepareCommand builds the command in a folder and returns its path. It also has core/internal/bench write inputs.
func prepareCommand(ctx context.Context, folder string, inputArgs ...string) (string, error) {
	command := filepath.Join(folder, "packice")
	for _, args := range [][]string{
		{"build", "-o", command, "./core/cmd/packice"},
		append([]string{"run", "./core/internal/bench"}, inputArgs...),
	} {
		if printed, err := exec.CommandContext(ctx, "go", args...).CombinedOutput(); err != nil {
			return "", fmt.Errorf("go %s: %w: %s", args[0], err, printed)
		}
	}
	return command, nil
}
