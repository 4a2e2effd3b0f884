// Package parallel is the one loop that shares work among goroutines.
//
// Callers put each result at its index, so what they join afterwards does not depend on the number of cores.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Cores is the number of goroutines that [For] uses.
func Cores() int { return runtime.GOMAXPROCS(0) }

// For calls do for every i below n, on all cores. It starts no further call after an error, or after the context has ended.
func For(ctx context.Context, n int, do func(i int) error) error {
	return With(ctx, make([]struct{}, Cores()), n, func(_ *struct{}, i int) error { return do(i) })
}

// Each is [For] for work that cannot fail and is too short to cancel.
func Each(n int, do func(i int)) {
	_ = For(context.Background(), n, func(i int) error { // no call fails
		do(i)
		return nil
	})
}

// With is [For] with one goroutine for each worker. A worker holds what its goroutine keeps from one call to the next, such as a buffer.
func With[W any](ctx context.Context, workers []W, n int, do func(worker *W, i int) error) error {
	if n == 0 {
		return ctx.Err()
	}
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for w := range min(len(workers), n) {
		group.Go(func() error {
			for ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= n {
					return nil
				}
				if err := do(&workers[w], i); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// Do runs different jobs side by side and waits for them all. It returns the error of the first job in the list that failed.
func Do(jobs ...func() error) error {
	errs := make([]error, len(jobs))
	var group errgroup.Group
	for i, job := range jobs {
		group.Go(func() error {
			errs[i] = job()
			return nil
		})
	}
	_ = group.Wait() // the errors are in errs
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
