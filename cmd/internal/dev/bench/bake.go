package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/ojrac/opensimplex-go"
)

func init() { suites["bake"] = (*bench).bake }

// bake dresses the reference project's world at a quarter of its full area and at all of it, each beside the baseline.
func (b *bench) bake(args []string) error {
	if len(args) > 0 {
		return errors.New("the suite bake takes no arguments")
	}
	fmt.Printf("%d cores; medians of %d runs\n", runtime.GOMAXPROCS(0), bakeRuns)
	for _, size := range [][2]int{{8192, 6144}, {16384, 12288}} {
		if err := b.bakeWorld(size[0], size[1]); err != nil {
			return err
		}
	}
	return nil
}

const bakeRuns = 5

func (b *bench) bakeWorld(width, height int) error {
	size := fmt.Sprintf("%dx%d", width, height)
	dir := filepath.Join(b.dir, size)
	for _, args := range [][]string{{"init", "--sample", "felucca", dir}, {"-C", dir, "world", "generate", "--size", size}} {
		if _, err := b.propmaster(b.dir, args...); err != nil {
			return err
		}
	}
	var baselines, bakes []time.Duration
	var summary struct{ Statics, Sites, Creatures, Violations int }
	var peak int64
	for range bakeRuns {
		baselines = append(baselines, noiseForEachTile(width, height))
		m, err := b.propmaster(dir, "bake", "--json")
		if err != nil {
			return err
		}
		if err := json.Unmarshal(m.stdout, &summary); err != nil {
			return err
		}
		bakes = append(bakes, m.wall)
		peak = max(peak, m.peakMiB)
	}
	slices.Sort(baselines)
	slices.Sort(bakes)
	baseline := baselines[bakeRuns/2].Seconds()
	bake := bakes[bakeRuns/2].Seconds()
	fmt.Printf("%s: %d statics, %d sites, %d creatures, %d faults\n  bake %.2f s, baseline %.2f s, ratio %.2f, peak %d MiB\n",
		size, summary.Statics, summary.Sites, summary.Creatures, summary.Violations, bake, baseline, bake/baseline, peak)
	return nil
}

// noiseForEachTile is the baseline: what a placer pays for one noise value a tile, on every core, before it places anything.
func noiseForEachTile(width, height int) time.Duration {
	const frequency = 1.0 / 24
	noise := opensimplex.New(1)
	cores := runtime.GOMAXPROCS(0)
	start := time.Now()
	var wg sync.WaitGroup
	for core := range cores {
		wg.Go(func() {
			sum := 0.0
			for y := core; y < height; y += cores {
				for x := range width {
					sum += noise.Eval2(float64(x)*frequency, float64(y)*frequency)
				}
			}
			runtime.KeepAlive(sum)
		})
	}
	wg.Wait()
	return time.Since(start)
}
