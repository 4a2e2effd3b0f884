package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/ojrac/opensimplex-go"
)

func init() { suites["bake"] = (*bench).bake }

// The size of Felucca's full world, in tiles.
const fullWidth, fullHeight = 16384, 12288

// worldSize reads the one argument that the suites of the bake take. It is the full size if there is none.
func worldSize(args []string) (width, height int, err error) {
	if len(args) == 0 {
		return fullWidth, fullHeight, nil
	}
	if _, err := fmt.Sscanf(args[0], "%dx%d", &width, &height); err != nil || len(args) > 1 {
		return 0, 0, errors.New("this suite takes only a size, such as 8192x6144")
	}
	return width, height, nil
}

// edit is a change to one of a project's files.
type edit struct {
	what, file string
	// pattern finds the text to replace. Its groups are passed to text.
	pattern *regexp.Regexp
	text    func(groups []string) string
}

func (e edit) apply(dir string) error {
	path := filepath.Join(dir, e.file)
	old, _ := os.ReadFile(path) // an edit may make a new file
	found := e.pattern.FindSubmatchIndex(old)
	if found == nil {
		return fmt.Errorf("%s has no %s", e.file, e.pattern)
	}
	text := e.text(e.pattern.FindStringSubmatch(string(old)))
	return os.WriteFile(path, slices.Concat(old[:found[0]], []byte(text), old[found[1]:]), 0o666)
}

// townRuleEdit gives a rule of Felucca's towns another chance, which takes some of its props away in every town that has them.
func townRuleEdit(rule string, chance float64) edit {
	pattern := regexp.MustCompile(`(?m)^  ` + rule + `:( \{|\n    )(chance: [\d.]+(, |\n    ))?`)
	return edit{"the town rule " + rule, "assets/rules/5-towns.yaml", pattern, func(groups []string) string {
		separator := groups[1]
		if separator == " {" {
			separator = ", "
		}
		return fmt.Sprintf("  %s:%schance: %g%s", rule, groups[1], chance, separator)
	}}
}

// markerEdit moves the first marker of a kind 40 tiles to the west.
func markerEdit(kind string) edit {
	pattern := regexp.MustCompile(`(kind: ` + kind + `,.*? at: \[)(\d+)`)
	return edit{"a " + kind + " marker", "assets/worlds/main/markers.yaml", pattern, func(groups []string) string {
		x, _ := strconv.Atoi(groups[2]) // the pattern takes only digits
		return groups[1] + strconv.Itoa(max(x-40, 0))
	}}
}

// bakeEdits has a town rule that dresses some buildings, one for the squares and one for every house, and then the markers.
var bakeEdits = []edit{
	townRuleEdit("stock", 0.7), townRuleEdit("stalls", 0.7), townRuleEdit("house_clutter", 0.7),
	markerEdit("harbour"), markerEdit("building_site"),
}

// bake dresses Felucca's world from nothing beside the baseline, and again after each of some edits.
func (b *bench) bake(args []string) error {
	width, height, err := worldSize(args)
	if err != nil {
		return err
	}
	size := fmt.Sprintf("%dx%d", width, height)
	dir := filepath.Join(b.dir, "felucca")
	for _, args := range [][]string{{"init", "--sample", "felucca", dir}, {"-C", dir, "world", "generate", "--size", size}} {
		if _, err := b.propmaster(b.dir, args...); err != nil {
			return err
		}
	}
	var wholes, afterEdits []measurement
	var baselines []time.Duration
	for i := 0; i <= len(bakeEdits); i++ {
		if i > 0 {
			m, err := b.bakeAfter(dir, bakeEdits[i-1])
			if err != nil {
				return err
			}
			afterEdits = append(afterEdits, m)
		}
		baselines = append(baselines, noiseForEachTile(width, height))
		m, err := b.propmaster(dir, "bake", "--json", "--fresh")
		if err != nil {
			return err
		}
		wholes = append(wholes, m)
	}
	if err := printWhole(size, wholes, baselines); err != nil {
		return err
	}
	return printEdits(afterEdits, wholes)
}

func (b *bench) bakeAfter(dir string, e edit) (measurement, error) {
	if err := e.apply(dir); err != nil {
		return measurement{}, err
	}
	return b.propmaster(dir, "bake", "--json")
}

// bakeSummary is a part of what `bake --json` prints.
type bakeSummary struct {
	Statics, Sites, Creatures, Violations int
	Digest                                string
}

func summaryOf(m measurement) (s bakeSummary, err error) {
	err = json.Unmarshal(m.stdout, &s)
	return s, err
}

func medianOf[T any](list []T, value func(T) float64) float64 {
	var values []float64
	for _, item := range list {
		values = append(values, value(item))
	}
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}

func wallSeconds(m measurement) float64 { return m.wall.Seconds() }

// oneCoreShare is the share of a run's time that it would have spent on one core, if all cores were busy for the rest.
func oneCoreShare(m measurement) float64 {
	cores := float64(runtime.GOMAXPROCS(0))
	return (cores - m.cpu.Seconds()/m.wall.Seconds()) / (cores - 1)
}

func printWhole(size string, wholes []measurement, baselines []time.Duration) error {
	s, err := summaryOf(wholes[0])
	if err != nil {
		return err
	}
	bake := medianOf(wholes, wallSeconds)
	baseline := medianOf(baselines, time.Duration.Seconds)
	peak := medianOf(wholes, func(m measurement) float64 { return float64(m.peakMiB) })
	fmt.Printf("%s on %d cores: %d statics, %d sites, %d creatures, %d faults\n", size, runtime.GOMAXPROCS(0), s.Statics, s.Sites, s.Creatures, s.Violations)
	fmt.Printf("a whole bake with its audit, median of %d: %.2f s, baseline %.2f s, peak %.0f MiB\n", len(wholes), bake, baseline, peak)
	fmt.Printf("  ratio to the baseline: %.2f (target 2.0)\n", bake/baseline)
	if runtime.GOMAXPROCS(0) > 1 {
		fmt.Printf("  share on one core: %.1f%% (target under 10%%)\n", 100*medianOf(wholes, oneCoreShare))
		fmt.Println("  that is (cores - processor time / wall time) / (cores - 1), so waits for the disk and other programs count too")
	}
	return nil
}

// printEdits compares each bake after an edit with the whole bake that followed it. The first whole bake came before all edits.
func printEdits(afterEdits, wholes []measurement) error {
	whole := medianOf(wholes, wallSeconds)
	wholeCPU := medianOf(wholes, func(m measurement) float64 { return m.cpu.Seconds() })
	fmt.Println("bake after an edit, as a share of a whole bake (target 20%):")
	for i, m := range afterEdits {
		what := bakeEdits[i].what
		before, beforeErr := summaryOf(wholes[i])
		after, err := summaryOf(m)
		switch err := errors.Join(beforeErr, err); {
		case err != nil:
			return err
		case !bytes.Equal(m.stdout, wholes[i+1].stdout):
			return fmt.Errorf("after the edit of %s, the digest or the report differs from that of a bake from nothing", what)
		case after.Digest == before.Digest:
			return fmt.Errorf("the edit of %s changed nothing", what)
		}
		fmt.Printf("  %s: %.2f s, %.0f%% (%.0f%% of the processor time); digest %.12s and report as from nothing\n",
			what, m.wall.Seconds(), 100*m.wall.Seconds()/whole, 100*m.cpu.Seconds()/wholeCPU, after.Digest)
	}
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
