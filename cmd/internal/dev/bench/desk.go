package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
)

func init() { suites["desk"] = deskSuite }

// deskSteps are timed one after the other, each from its key until its condition holds.
var deskSteps = []struct{ name, key, until string }{
	{"queue", "", `document.querySelector("#cards[aria-busy=false] article")`},
	{"large", "\r", `document.getElementById("stage").dataset.drawn`},
	{"next", "a", `location.hash.includes("00001") && document.getElementById("stage").dataset.drawn`},
	{"stored", "", `document.body.dataset.saving === "false"`},
}

// deskSuite times the review desk in Chromium, with every prop waiting and a server that has just started.
func deskSuite(b *bench, _ []string) error {
	const runs = 3
	fmt.Printf("%8s %8s %8s %8s %8s\n", "props", "queue", "large", "next", "stored")
	for _, props := range []int{1060, 10_000} {
		dir, err := os.MkdirTemp(b.dir, "desk")
		if err != nil {
			return err
		}
		if err := b.madeUpTracker(dir, props); err != nil {
			return err
		}
		times := make([][]time.Duration, len(deskSteps))
		for range runs {
			if err := b.timeDesk(dir, times); err != nil {
				return err
			}
			if _, err := b.propmaster(dir, "review", "undo", "prop_00000"); err != nil {
				return err
			}
		}
		fmt.Printf("%8d", props)
		for _, step := range times {
			slices.Sort(step)
			fmt.Printf(" %7.2fs", step[runs/2].Seconds())
		}
		fmt.Println()
	}
	return nil
}

// timeDesk adds one time to each step's list.
func (b *bench) timeDesk(dir string, times [][]time.Duration) error {
	server := exec.Command(b.binary, "-C", dir, "serve", "--review", "--port", "0")
	said, err := server.StdoutPipe()
	if err := cmp.Or(err, server.Start()); err != nil {
		return err
	}
	defer func() {
		_ = server.Process.Kill() // its last write has been answered
		_ = server.Wait()         // it tells of the kill
	}()
	line, err := bufio.NewReader(said).ReadString('\n')
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	ctx, closeBrowser := chromedp.NewContext(ctx)
	defer closeBrowser()
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(1400, 900)); err != nil {
		return err
	}
	for i, step := range deskSteps {
		action := chromedp.KeyEvent(step.key)
		if i == 0 {
			action = chromedp.Navigate(strings.TrimSpace(strings.TrimPrefix(line, "Open ")))
		}
		start := time.Now()
		if err := errors.Join(chromedp.Do(ctx, action), awaitCondition(ctx, step.until)); err != nil {
			return fmt.Errorf("%s: %w", step.name, err)
		}
		times[i] = append(times[i], time.Since(start))
	}
	return nil
}

// awaitCondition asks from outside, since the page's policy lets no script be made from text inside it.
func awaitCondition(ctx context.Context, condition string) error {
	for {
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		if holds || err != nil {
			return err
		}
		time.Sleep(5 * time.Millisecond)
	}
}
