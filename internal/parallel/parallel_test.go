package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEveryIndexIsVisitedOnce(t *testing.T) {
	for _, n := range []int{0, 1, 3, 1000} {
		visits := make([]int, n)
		calls := make([]int, 7)
		err := With(t.Context(), calls, n, func(count *int, i int) error {
			*count++
			visits[i]++
			return nil
		})
		total := 0
		for _, count := range calls {
			total += count
		}
		if err != nil || total != n || slices.ContainsFunc(visits, func(v int) bool { return v != 1 }) {
			t.Errorf("%d items: %d calls, visits %v, error %v", n, total, visits, err)
		}
	}
}

func TestAnErrorOrACancellationStopsTheLoop(t *testing.T) {
	failure := errors.New("failure")
	last := 0
	err := With(t.Context(), make([]int, 1), 10, func(_ *int, i int) error {
		last = i
		if i == 3 {
			return failure
		}
		return nil
	})
	if !errors.Is(err, failure) || last != 3 {
		t.Errorf("stopped at %d with %v", last, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := For(ctx, 10, func(int) error { return failure }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled loop gave %v", err)
	}
}

func TestDoReturnsTheErrorOfTheFirstJobInTheList(t *testing.T) {
	first := errors.New("first")
	secondDone := make(chan struct{})
	err := Do(
		func() error {
			<-secondDone
			return first
		},
		func() error {
			defer close(secondDone)
			return errors.New("second")
		},
	)
	if !errors.Is(err, first) {
		t.Errorf("got %v", err)
	}
}
