//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

func peakBytes(process *os.ProcessState) int64 {
	peak := int64(process.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10 // the others count kilobytes
}
