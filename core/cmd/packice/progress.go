package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/packice/packice/core/workspace"
)

// showProgress keeps a percentage on standard error, if that is a terminal, until erase is called.
func showProgress(label string) (progress workspace.Progress, erase func()) {
	if info, err := os.Stderr.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return nil, func() {}
	}
	shown, width := time.Now(), 0
	progress = func(done, total int64) {
		if total > 0 && time.Since(shown) > 200*time.Millisecond {
			shown = time.Now()
			width, _ = fmt.Fprintf(os.Stderr, "\r%s %3d%%", label, 100*done/total)
		}
	}
	return progress, func() {
		if width > 0 {
			fmt.Fprint(os.Stderr, "\r", strings.Repeat(" ", width), "\r")
		}
	}
}
