package main

import (
	"errors"
	"os"
	"syscall"
)

// peakMemory returns the most bytes that a finished process had resident.
func peakMemory(process *os.ProcessState) (float64, error) {
	usage, known := process.SysUsage().(*syscall.Rusage)
	if !known {
		return 0, errors.New("the system did not report the process's memory")
	}
	return float64(usage.Maxrss) * 1024, nil
}
