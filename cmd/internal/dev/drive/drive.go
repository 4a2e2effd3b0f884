// Package drive runs the walking page in Chromium, with a clock that moves only when it is told to. Tests, the benchmark
// and the manual's pictures use it, so that what they see does not depend on the machine's speed.
package drive

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"slices"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// clock takes the place of the browser's frames. `await drive.step(milliseconds)` runs one, and gives the time that its script took.
// Without a graphics card, drawing takes far longer than the script. So sprites are only drawn when `drive.paints` is set.
const clock = `if (location.hash.includes("driven")) {
	let next = null, now = 1;
	const { port1, port2 } = new MessageChannel(), gl = WebGL2RenderingContext.prototype, sizes = new Map();
	const wrap = (name, around) => { const own = gl[name]; gl[name] = function (...args) { return around(own.bind(this), args); }; };
	window.requestAnimationFrame = (frame) => (next = frame);
	window.drive = {
		paints: location.hash.includes("still"),
		paintsGround: true,
		videoBytes: () => [...sizes.values()].reduce((sum, size) => sum + size, 0),
		step: (milliseconds) => new Promise((done) => {
			port1.onmessage = () => {
				const start = performance.now();
				next((now += milliseconds));
				done(performance.now() - start);
			};
			port2.postMessage(0);
		}),
	};
	let made = null;
	wrap("createTexture", (own) => (made = own()));
	wrap("texStorage2D", (own, args) => (sizes.set(made, 4 * args[3] * args[4]), own(...args)));
	wrap("deleteTexture", (own, args) => (sizes.delete(args[0]), own(...args)));
	wrap("drawArraysInstanced", (own, [mode, first, count, instances]) => own(mode, first, count, drive.paints ? instances : 0));
	wrap("drawArrays", (own, [mode, first, count]) => own(mode, first, drive.paintsGround ? count : 0));
	wrap("clear", (own, args) => drive.paints && own(...args));
}`

// Browser is one tab of Chromium, which draws WebGL in software.
type Browser struct {
	// Context is for chromedp's own calls.
	Context context.Context
	Close   func()
}

// Start starts a browser whose window has a size.
func Start(width, height int, limit time.Duration) (*Browser, error) {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("disable-component-update", true))
	ctx, endTime := context.WithTimeout(context.Background(), limit)
	ctx, endProcess := chromedp.NewExecAllocator(ctx, options...)
	ctx, endTab := chromedp.NewContext(ctx)
	b := &Browser{ctx, func() {
		endTab()
		endProcess()
		endTime()
	}}
	err := chromedp.Do(ctx, chromedp.EmulateViewport(int64(width), int64(height)))
	if err == nil {
		_, err = chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: clock})
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Open opens a walking page at a link such as at=3,4, and waits until it has loaded what it shows.
func (b *Browser) Open(url, link string) error {
	if err := chromedp.Do(b.Context, chromedp.Navigate("about:blank"), chromedp.Navigate(url+"#"+link+"&driven")); err != nil {
		return err
	}
	// The import ends when the page has started.
	said, err := Run[string](b, `return document.getElementById("note").textContent;`)
	if err == nil && said != "" {
		return errors.New("the page says: " + said)
	}
	return err
}

// Run runs the body of an async function in the page. It has the page's `world` and `player`, and all its exports as `page`.
func Run[T any](b *Browser, body string) (T, error) {
	script := fmt.Sprintf(`import("./walk.js").then(async (page) => { const { world, player } = page; %s })`, body)
	return chromedp.Run(b.Context, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// Paint runs one frame, and draws it.
func (b *Browser) Paint() error {
	_, err := Run[bool](b, `drive.paints = true; await drive.step(0); return (drive.paints = false);`)
	return err
}

// Screenshot returns what the window shows.
func (b *Browser) Screenshot() (image.Image, error) {
	data, err := chromedp.Run(b.Context, chromedp.CaptureScreenshot())
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(data))
}
