package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/packice/packice/core/internal/base/safefile"
)

// hangUp is SIGHUP, which not every system has a name for.
const hangUp = syscall.Signal(1)

// untilSignalled ends on Ctrl+C or a closed terminal, so that work can be tidied away. A second signal ends the program
// at once.
func untilSignalled() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	// Under nohup it is ignored, and must stay so.
	if !signal.Ignored(hangUp) {
		signal.Notify(signals, hangUp)
	}
	go func() {
		<-signals
		cancel()
		// A closing terminal may hang up more than once.
		signal.Ignore(hangUp)
		for next := range signals {
			if next != hangUp {
				break
			}
		}
		fmt.Fprintf(os.Stderr,
			"packice: stopped before it could tidy up. Look beside the output for names that end in %s. You can "+
				"delete those that begin with packice. Those that begin with replaced hold your own files, which "+
				"--force was replacing.\n",
			safefile.Unfinished)
		os.Exit(2)
	}()
	return ctx, cancel
}
