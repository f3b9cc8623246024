//go:build unix

package main

import (
	"syscall"
	"time"
)

// processorTime is how long this process has run, which other work on the machine hardly changes.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
