//go:build !linux

package main

import (
	"errors"
	"os"
)

func forgetOwnPeak() error { return nil }

func peakMemory(*os.ProcessState) (float64, error) {
	return 0, errors.New("a process's peak memory is measured only on Linux")
}
