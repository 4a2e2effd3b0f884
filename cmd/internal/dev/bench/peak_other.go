//go:build !linux

package main

import "os"

// peakMiB is measured on Linux only.
func peakMiB(*os.ProcessState) int64 { return 0 }
