package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
)

func init() { suites["viewer"] = viewerSuite }

// save is an edit to one of the demo's files. Each n gives another text.
type save struct {
	what, file string
	pattern    *regexp.Regexp
	text       func(n int) string
	shows      bool
}

var saves = []save{
	{"a rule", "assets/rules/bench.yaml", regexp.MustCompile(`(?s)^.*$`), func(n int) string {
		return fmt.Sprintf("rules:\n  bench_%d: {scatter: poppy, where: {ground: land}, density: 0.05}\n", n)
	}, true},
	{"the order", "assets/requests/world-props.md", regexp.MustCompile(`\| [\d.]+ m \|`), func(n int) string { return fmt.Sprintf("| 12.%d m |", n) }, false},
	{"the world", "assets/worlds/main/world.yaml", regexp.MustCompile(`(?m)^seed: \d+`), func(n int) string { return fmt.Sprintf("seed: %d", n+1) }, true},
}

// viewerSuite times, in the demo and in Chromium, from the writing of a file until the page has drawn all of the new map.
func viewerSuite(b *bench, _ []string) error {
	dir := filepath.Join(b.dir, "demo")
	if _, err := b.propmaster(b.dir, "demo", dir); err != nil {
		return err
	}
	market, err := findPlace(dir, "capital")
	if err != nil {
		return err
	}
	server := exec.Command(b.binary, "-C", dir, "serve", "--port", "0")
	said, err := server.StdoutPipe()
	err = cmp.Or(err, server.Start())
	if err != nil {
		return err
	}
	line, err := bufio.NewReader(said).ReadString('\n')
	timer := &saveTimer{dir: dir}
	if err == nil {
		err = timer.timeViews(strings.TrimSpace(strings.TrimPrefix(line, "Open "))+"map.html#", market)
	}
	_ = server.Process.Kill() // it writes nothing, and may have ended already
	_ = server.Wait()         // it tells of the kill
	if err == nil {
		state := server.ProcessState
		fmt.Printf("the slowest median is %.2f of the target of 1s\n", timer.slowest.Seconds())
		fmt.Printf("the server took %.2f s of processor time a save, and at most %d MiB\n", (state.UserTime()+state.SystemTime()).Seconds()/float64(timer.count), peakMiB(state))
	}
	return err
}

func findPlace(dir, name string) (string, error) {
	p, err := project.Open(dir)
	if err != nil {
		return "", err
	}
	scene, _, err := bake.Scene(p, "")
	if err != nil {
		return "", err
	}
	defer scene.Bake.Close()
	at, err := scene.Find(name)
	return fmt.Sprintf("%d,%d", at.X, at.Y), err
}

type saveTimer struct {
	dir     string
	count   int
	slowest time.Duration
}

func (t *saveTimer) timeViews(page, market string) error {
	const runs = 5
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	for _, view := range [][2]string{
		{"the capital at full size", "zoom=1&at=" + market}, {"the capital at 1/8", "zoom=0.125&at=" + market}, {"the whole world", "world=main"},
	} {
		err := chromedp.Do(ctx, chromedp.EmulateViewport(1920, 1080), chromedp.Navigate("about:blank"), chromedp.Navigate(page+view[1]),
			chromedp.WaitReady(chromedp.CSS(`#map[aria-busy=false][data-drawn]:not([data-drawn=""])`)))
		if err != nil {
			return err
		}
		for _, s := range saves {
			times := make([]time.Duration, runs)
			for i := range times {
				times[i], err = t.timeSave(ctx, s)
				if err != nil {
					return fmt.Errorf("saving %s: %w", s.what, err)
				}
			}
			slices.Sort(times)
			t.slowest = max(t.slowest, times[runs/2])
			fmt.Printf("%s, saving %s: median %.2f s, slowest %.2f s\n", view[0], s.what, times[runs/2].Seconds(), times[runs-1].Seconds())
		}
	}
	return nil
}

const (
	// watchMap leaves a promise of the time at which the page has next drawn a new version whole.
	watchMap = `{
		const map = document.getElementById("map"), old = map.dataset.drawn;
		window.redrawn = new Promise((done) => new MutationObserver(() => map.dataset.drawn !== old && done(Date.now())).observe(map, {attributes: true}));
	}`
	sumPicture = `{
		const {width, height} = picture;
		new Uint32Array(picture.getContext("2d").getImageData(0, 0, width, height).data.buffer).reduce((sum, pixel) => (sum * 31 + pixel) >>> 0, 0);
	}`
)

func (t *saveTimer) timeSave(ctx context.Context, s save) (time.Duration, error) {
	t.count++
	path := filepath.Join(t.dir, s.file)
	old, _ := os.ReadFile(path) // the rule's file is new at first
	at := s.pattern.FindIndex(old)
	if at == nil {
		return 0, fmt.Errorf("%s has no %s", s.file, s.pattern)
	}
	time.Sleep(500 * time.Millisecond) // as a designer would, so the page has finished counting
	before, sumErr := chromedp.Run(ctx, chromedp.Evaluate[float64](sumPicture))
	if err := errors.Join(sumErr, chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void](watchMap))); err != nil {
		return 0, err
	}
	start := time.Now()
	if err := os.WriteFile(path, slices.Concat(old[:at[0]], []byte(s.text(t.count)), old[at[1]:]), 0o666); err != nil {
		return 0, err
	}
	end, err := chromedp.Run(ctx, chromedp.Evaluate[int64]("redrawn", chromedp.EvalAwaitPromise))
	after, sumErr := chromedp.Run(ctx, chromedp.Evaluate[float64](sumPicture))
	err = errors.Join(err, sumErr)
	if err == nil && s.shows && after == before {
		err = errors.New("the picture did not change")
	}
	return time.UnixMilli(end).Sub(start), err
}
