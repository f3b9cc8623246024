package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/packice/packice/core/internal/game"
)

// Quicker work shows no bar.
const redrawEvery = 200 * time.Millisecond

// showProgress keeps a bar on standard error, if that is a terminal, until erase is called.
func showProgress(label string) (progress game.Progress, erase func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil, func() {}
	}
	var bar *progressbar.ProgressBar
	shown := time.Now()
	// A bar that cannot be drawn is no reason to stop, so its errors are dropped.
	progress = func(done, total int64) {
		if done >= total || time.Since(shown) < redrawEvery {
			return
		}
		shown = time.Now()
		if bar == nil || bar.GetMax64() != total {
			bar = progressbar.NewOptions64(total,
				progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(label),
				progressbar.OptionSetWidth(30))
		}
		_ = bar.Set64(done)
	}
	return progress, func() {
		if bar != nil {
			_ = bar.Clear()
		}
	}
}

func withProgress(label string, work func(game.Progress) error) error {
	progress, erase := showProgress(label)
	defer erase()
	return work(progress)
}
