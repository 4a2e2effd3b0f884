// Package versus is for benchmarks that compare our own code with what it replaces.
package versus

import (
	"math"
	"testing"
	"time"
)

// Run calls the two functions in turn, and reports how many times faster ours is.
// It compares the best time of each, so that other work on the machine has little effect on the ratio.
func Run(b *testing.B, ours, replaced func()) {
	bestOurs := time.Duration(math.MaxInt64)
	bestReplaced := bestOurs
	for b.Loop() {
		bestOurs = min(bestOurs, timeOf(ours))
		bestReplaced = min(bestReplaced, timeOf(replaced))
	}
	b.ReportMetric(float64(bestOurs), "ns/op")
	b.ReportMetric(float64(bestReplaced)/float64(bestOurs), "times-faster")
}

func timeOf(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}
