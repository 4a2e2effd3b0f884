// Package firstgc lets the heap reach 32 MiB, not 4, before garbage is first collected, which most small commands
// never do. From then on the collector keeps its usual pace.
//
// It is a package so that it takes effect before the libraries fill their tables, which alone would start a collection.
package firstgc

import (
	"os"
	"runtime"
	"runtime/debug"
)

func init() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(800)
		runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}
