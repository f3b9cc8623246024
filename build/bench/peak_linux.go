package main

import (
	"errors"
	"os"
	"runtime/debug"
	"syscall"
)

// forgetOwnPeak must be called before a process is started whose peak is wanted. Linux starts a child's peak at its
// parent's, which earlier subjects have raised above that of any command.
func forgetOwnPeak() error {
	const resetPeak = "5"
	debug.FreeOSMemory()
	return os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0o600)
}

// peakMemory returns the most bytes that a finished process had resident.
func peakMemory(process *os.ProcessState) (float64, error) {
	usage, known := process.SysUsage().(*syscall.Rusage)
	if !known {
		return 0, errors.New("the system did not report the process's memory")
	}
	return float64(usage.Maxrss) * 1024, nil
}
