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
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/propmaster/propmaster/dress/world"
)

func init() { suites["viewer"] = viewerSuite }

// save is an edit that is made several times. Each n gives another text.
type save struct {
	edit func(n int) edit
	// shows is set if the picture must change.
	shows bool
}

func textEdit(what, file, pattern, format string) func(n int) edit {
	return func(n int) edit {
		return edit{what, file, regexp.MustCompile(pattern), func([]string) string { return fmt.Sprintf(format, n) }}
	}
}

var saves = []save{
	{textEdit("a scatter rule", "assets/rules/bench.yaml", `(?s)^.*$`, "rules:\n  bench_%d: {scatter: poppy, where: {ground: land}, density: 0.05}\n"), true},
	{func(n int) edit { return townRuleEdit("house_clutter", 0.5+0.3*float64(n%2)) }, false},
	{func(int) edit { return markerEdit("harbour") }, false},
	{textEdit("the order", "assets/requests/world-props.md", `\| [\d.]+ m \|`, "| 12.%d m |"), false},
}

// viewerSuite times Felucca in Chromium: from the writing of a file until the page has drawn all of the new map,
// and from a click until the page says why each rule did or did not place something there.
func viewerSuite(b *bench, args []string) error {
	width, height, err := worldSize(args)
	if err != nil {
		return err
	}
	size := fmt.Sprintf("%dx%d", width, height)
	dir := filepath.Join(b.dir, "demo")
	for _, args := range [][]string{{"demo", dir}, {"-C", dir, "world", "generate", "--force", "--size", size}} {
		if _, err := b.propmaster(b.dir, args...); err != nil {
			return err
		}
	}
	fmt.Printf("%s on %d cores, in a window of 1920x1080\n", size, runtime.GOMAXPROCS(0))
	market, err := findCapital(dir)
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
		fmt.Printf("a click, slowest median: %.3f s (target 0.1 s)\n", timer.slowestClick.Seconds())
		fmt.Printf("a save until redrawn, slowest median: %.2f s (target 1 s)\n", timer.slowest.Seconds())
		fmt.Printf("the server took %.2f s of processor time a save, and at most %d MiB\n", (state.UserTime()+state.SystemTime()).Seconds()/float64(timer.count), peakMiB(state))
	}
	return err
}

func findCapital(dir string) (string, error) {
	w, diags := world.Read(os.DirFS(dir), "assets/worlds/main/world.yaml")
	if w == nil {
		return "", diags.Err()
	}
	largest := slices.MaxFunc(w.Settlements, func(a, b world.Settlement) int { return a.Radius - b.Radius })
	return fmt.Sprintf("%d,%d", largest.At.X, largest.At.Y), nil
}

type saveTimer struct {
	dir                   string
	count                 int
	slowest, slowestClick time.Duration
}

func (t *saveTimer) timeViews(page, market string) error {
	const runs = 3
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
		if err := t.timeClicks(ctx, view[0]); err != nil {
			return err
		}
		for _, s := range saves {
			times := make([]time.Duration, runs)
			for i := range times {
				times[i], err = t.timeSave(ctx, s, strings.HasPrefix(view[1], "zoom"))
				if err != nil {
					return fmt.Errorf("saving %s: %w", s.edit(0).what, err)
				}
			}
			slices.Sort(times)
			t.slowest = max(t.slowest, times[runs/2])
			fmt.Printf("%s, saving %s: median %.2f s, slowest %.2f s\n", view[0], s.edit(0).what, times[runs/2].Seconds(), times[runs-1].Seconds())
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
	// watchClick leaves a promise of the milliseconds from the next click until the page has shown the rules, or the creature that was hit.
	watchClick = `{
		let start;
		addEventListener("pointerup", (event) => (start = event.timeStamp), {capture: true, once: true});
		const lists = ["refusals", "creature"].map((id) => document.getElementById(id));
		const shown = (done) => start && lists.some((list) => list.firstChild) && requestAnimationFrame(() => done(performance.now() - start));
		window.explained = new Promise((done, fail) => {
			for (const list of lists) new MutationObserver(() => shown(done)).observe(list, {childList: true});
			setTimeout(() => fail(new Error("the click got no answer")), 30000);
		});
	}`
	sumPicture = `{
		const {width, height} = picture;
		new Uint32Array(picture.getContext("2d").getImageData(0, 0, width, height).data.buffer).reduce((sum, pixel) => (sum * 31 + pixel) >>> 0, 0);
	}`
)

// timeSave checks the picture only if the view is near, since a large world shows only its ground from afar.
func (t *saveTimer) timeSave(ctx context.Context, s save, isNear bool) (time.Duration, error) {
	t.count++
	time.Sleep(500 * time.Millisecond) // as a designer would, so the page has finished counting
	before, sumErr := chromedp.Run(ctx, chromedp.Evaluate[float64](sumPicture))
	if err := errors.Join(sumErr, chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void](watchMap))); err != nil {
		return 0, err
	}
	start := time.Now()
	if err := s.edit(t.count).apply(t.dir); err != nil {
		return 0, err
	}
	end, err := chromedp.Run(ctx, chromedp.Evaluate[int64]("redrawn", chromedp.EvalAwaitPromise))
	after, sumErr := chromedp.Run(ctx, chromedp.Evaluate[float64](sumPicture))
	err = errors.Join(err, sumErr)
	if err == nil && s.shows && isNear && after == before {
		err = errors.New("the picture did not change")
	}
	return time.UnixMilli(end).Sub(start), err
}

// timeClicks clicks on some places in the middle of the map.
func (t *saveTimer) timeClicks(ctx context.Context, view string) error {
	const clicks = 7
	var times []time.Duration
	for i := range clicks {
		time.Sleep(600 * time.Millisecond) // so that it is no double click
		err := chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void](watchClick), chromedp.MouseClickXY(float64(700+60*i), float64(450+25*i)))
		if err != nil {
			return err
		}
		milliseconds, err := chromedp.Run(ctx, chromedp.Evaluate[float64]("explained", chromedp.EvalAwaitPromise))
		if err := errors.Join(err, chromedp.Do(ctx, chromedp.KeyEvent(kb.Escape))); err != nil {
			return err
		}
		times = append(times, time.Duration(milliseconds*float64(time.Millisecond)))
	}
	slices.Sort(times)
	t.slowestClick = max(t.slowestClick, times[clicks/2])
	fmt.Printf("%s, a click: median %.3f s, slowest %.3f s\n", view, times[clicks/2].Seconds(), times[clicks-1].Seconds())
	return nil
}
