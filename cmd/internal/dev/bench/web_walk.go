package main

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/propmaster/propmaster/cmd/internal/dev/drive"
)

const mebibyte = 1 << 20

// circleScript carries the player round a circle at walking speed, through whatever stands there. One round takes 600 frames.
const circleScript = `
	drive.paintsGround = false;
	const radius = 35 / (2 * Math.PI), result = { Times: [], Statics: 0, Sprites: 0, Video: 0 };
	for (let i = 0; i < 600; i++) {
		const turn = (2 * Math.PI * i) / 600;
		Object.assign(player, { x: %d + radius * Math.cos(turn), y: %d + radius * Math.sin(turn) });
		result.Times.push(await drive.step(1000 / 60));
		if (i %% 30 > 0) continue;
		result.Statics = Math.max(result.Statics, page.sprites.filter((sprite) => sprite.static).length);
		result.Sprites = Math.max(result.Sprites, page.sprites.length);
		result.Video = Math.max(result.Video, drive.videoBytes());
	}
	await world.load(world.cameraOn(player, innerWidth, innerHeight));
	return result;`

// round is what one circle took. The counts are the highest that were seen.
type round struct {
	Times            []float64
	Statics, Sprites int
	Video            float64
}

func walkRound(b *drive.Browser, at image.Point) (round, error) {
	return drive.Run[round](b, fmt.Sprintf(circleScript, at.X, at.Y))
}

// threadSeconds returns the processor time that the page's thread has used.
func threadSeconds(b *drive.Browser) (float64, error) {
	result, err := chromedp.Call(b.Context, performance.GetMetrics, cdp.Empty{})
	for _, metric := range result.Metrics {
		if metric.Name == "ThreadTime" {
			return metric.Value, nil
		}
	}
	return 0, errors.Join(err, errors.New("the browser gives no thread time"))
}

// walkPlace prints the figures of a second round. The first lets the browser compile the script.
func walkPlace(b *drive.Browser, url string, at image.Point, label string) error {
	if err := b.Open(url, fmt.Sprintf("at=%d,%d", at.X, at.Y)); err != nil {
		return err
	}
	_, enableErr := chromedp.Call(b.Context, performance.Enable, performance.EnableParams{})
	_, firstErr := walkRound(b, at)
	before, beforeErr := threadSeconds(b)
	r, roundErr := walkRound(b, at)
	after, afterErr := threadSeconds(b)
	if err := errors.Join(enableErr, firstErr, beforeErr, roundErr, afterErr); err != nil {
		return err
	}
	slices.Sort(r.Times)
	frames := len(r.Times)
	fmt.Printf("%s %8d %8d %14.1f %11.1f %7.1f %10.0f\n", label, r.Statics, r.Sprites, r.Times[frames/2], r.Times[frames*99/100], 1000*(after-before)/float64(frames), r.Video/mebibyte)
	return nil
}

// lineScript carries the player for some minutes at walking speed, in a line towards the middle of the world and beyond it.
const lineScript = `
	const turn = Math.atan2(world.area.bottom / 2 - player.y, world.area.right / 2 - player.x);
	for (let i = 0; i < %d * 600; i++) {
		player.x += 0.35 * Math.cos(turn);
		player.y += 0.35 * Math.sin(turn);
		await drive.step(100);
		if (i %% 20 === 0) await world.load(world.cameraOn(player, innerWidth, innerHeight));
	}
	await page.goTo({ x: %d, y: %d });
	return true;`

// walkFar compares the memory at one place before and after ten minutes' walk over new ground.
func walkFar(b *drive.Browser, url string, at image.Point) error {
	if err := b.Open(url, fmt.Sprintf("at=%d,%d", at.X, at.Y)); err != nil {
		return err
	}
	fmt.Println("\nMemory in the full world's capital, after a walk in a line and a jump back. The clock is driven, in frames of 100 ms.")
	_, err := walkRound(b, at)
	for _, minutes := range []int{1, 10} {
		_, lineErr := drive.Run[bool](b, fmt.Sprintf(lineScript, minutes, at.X, at.Y))
		_, roundErr := walkRound(b, at)
		_, collectErr := chromedp.Call(b.Context, heapprofiler.CollectGarbage, cdp.Empty{})
		heap, heapErr := chromedp.Call(b.Context, runtime.GetHeapUsage, cdp.Empty{})
		video, videoErr := drive.Run[float64](b, `return drive.videoBytes();`)
		if err := errors.Join(err, lineErr, roundErr, collectErr, heapErr, videoErr); err != nil {
			return err
		}
		fmt.Printf("  after a walk of %2d min: script heap %.1f MiB, buffers %.1f MiB, video %.1f MiB\n", minutes, heap.UsedSize/mebibyte, heap.BackingStorageSize/mebibyte, video/mebibyte)
	}
	return nil
}
