//go:build consumers

package exporter_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/dev/drive"
	"github.com/propmaster/propmaster/cmd/internal/serve"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/reports"
)

var window = image.Pt(800, 600)

// walker is Chromium on the page of an export.
type walker struct {
	*exported
	browser *drive.Browser
	page    string
}

func newWalker(t *testing.T, files map[string][]byte) *walker {
	e := export(t, files)
	browser := must(drive.Start(window.X, window.Y, 5*time.Minute))
	t.Cleanup(browser.Close)
	return &walker{e, browser, e.url + "/world/"}
}

func (w *walker) open(link string, args ...any) {
	w.Helper()
	if err := w.browser.Open(w.page, fmt.Sprintf(link, args...)); err != nil {
		w.Fatal(err)
	}
}

func run[T any](w *walker, body string) T {
	w.Helper()
	value, err := drive.Run[T](w.browser, body)
	if err != nil {
		w.Fatalf("%s: %v", body, err)
	}
	return value
}

type place struct{ X, Y float64 }

func (a place) from(b place) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// wait lets some seconds pass, and returns where the player is.
func (w *walker) wait(seconds float64) place {
	return run[place](w, fmt.Sprintf(`for (let i = 0; i < %g; i++) await drive.step(50); return { X: player.x, Y: player.y };`, seconds*20))
}

// hold holds some keys down for a time.
func (w *walker) hold(seconds float64, keys ...string) place {
	send := func(kind input.DispatchKeyEventType) {
		for _, code := range keys {
			must(chromedp.Call(w.browser.Context, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: strings.TrimPrefix(code, "Key")}))
		}
	}
	send("keyDown")
	defer send("keyUp")
	return w.wait(seconds)
}

// touch holds a finger 60 pixels below the middle of the window, and some pixels to its right.
func (w *walker) touch(seconds, x float64) place {
	finger := &input.TouchPoint{X: float64(window.X)/2 + x, Y: float64(window.Y)/2 + 60}
	must(chromedp.Call(w.browser.Context, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{finger}}))
	at := w.wait(seconds)
	must(chromedp.Call(w.browser.Context, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}}))
	return at
}

func (w *walker) text(id string) string {
	return run[string](w, fmt.Sprintf(`return document.getElementById(%q).textContent;`, id))
}

// cloak counts the pixels of the player's cloak that can be seen.
func (w *walker) cloak() (count int) {
	must(0, w.browser.Paint())
	eachPixel(must(w.browser.Screenshot()), func(_ image.Point, c color.NRGBA) {
		if c == (color.NRGBA{0xff, 0x5a, 0x1f, 0xff}) {
			count++
		}
	})
	return count
}

func eachPixel(img image.Image, visit func(image.Point, color.NRGBA)) {
	for i := range window.X * window.Y {
		at := image.Pt(i%window.X, i/window.X)
		visit(at, color.NRGBAModel.Convert(img.At(at.X, at.Y)).(color.NRGBA))
	}
}

// differ reports whether two colours are further apart than rounding explains. One step of detail's light is more than that.
func differ(a color.NRGBA, other color.Color) bool {
	b := color.NRGBAModel.Convert(other).(color.NRGBA)
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)) > 3
}

func (e *exported) render(at image.Point) image.Image {
	return must(e.Draw(e.Context(), reports.View{Centre: at, Size: window, Time: new(12 * time.Hour)}))
}

// matchesRender compares a still of the page with bake render. A share of the pixels may differ.
func (w *walker) matchesRender(at image.Point, share float64) {
	w.Helper()
	w.open("at=%d,%d&time=12:00&still", at.X, at.Y)
	still := must(w.browser.Screenshot())
	different := 0
	eachPixel(w.render(at), func(pixel image.Point, want color.NRGBA) {
		if want.A == 255 && differ(want, still.At(pixel.X, pixel.Y)) { // the picture is clear outside the world
			different++
		}
	})
	w.Logf("at %v, %d pixels differ", at, different)
	if float64(different) > share*float64(window.X*window.Y) {
		w.Errorf("at %v, %d pixels of the page differ from bake render", at, different)
	}
}

// unscaled leaves out the one rule that scales sprites, since a browser and a picture smooth their edges differently.
func unscaled(files map[string][]byte) map[string][]byte {
	const rules = "assets/rules/rules.yaml"
	files[rules] = regexp.MustCompile(`, vary: \{scale[^}]*\}`).ReplaceAll(files[rules], nil)
	return files
}

const rarely = 0.0001

func TestConsumerWalkMatchesBakeRender(t *testing.T) {
	w := newWalker(t, unscaled(newFiles()))
	// These are the village with the bridge, a hut on four regions, fields, a hut on two files, and the world's corner.
	for _, at := range []image.Point{{43, 30}, {64, 64}, {80, 14}, {512, 42}, {2, 3}} {
		w.matchesRender(at, rarely)
	}
	files := newFiles()
	files["propmaster.yaml"] = []byte("tile: {size: [48, 48], projection: top-down}")
	w.exported = export(t, files)
	w.page = w.url + "/world/"
	w.matchesRender(image.Pt(43, 30), rarely)
	w.matchesRender(image.Pt(64, 64), 10*rarely)
}

func TestConsumerWalkStopsCrossesAndHides(t *testing.T) {
	w := newWalker(t, newFiles())
	// In the isometric view, south is down and to the left. East is to the right by 2 and down by 1.
	var fence statics.Static
	for _, s := range w.staticsIn(image.Rect(60, 2, 140, 24)) {
		_, _, edges := w.collision(question{X: int(s.X), Y: int(s.Y)})
		if s.Edges == 1 && edges == 1 && fence.W == 0 {
			fence = s
		}
	}
	w.open("at=%d,%d", fence.X, fence.Y)
	if at := w.touch(1, -120); at.Y < float64(fence.Y)+0.7 || at.Y >= float64(fence.Y)+1 {
		t.Errorf("the fence is south of %d,%d, and the player walked to %v", fence.X, fence.Y, at)
	}

	w.open("at=47,30")
	if at := w.touch(1.5, 120); at.X < 50 || at.X > 54 || !strings.Contains(w.text("where"), "deck") {
		t.Errorf("on the bridge the player is at %v, and the page says %q", at, w.text("where"))
	}
	if at := w.touch(2, 120); at.X < 57 {
		t.Errorf("the player crossed the bridge only to %v", at)
	}
	w.open("at=47,40")
	if at := w.touch(3, 120); at.X < 49.7 || at.X >= 50 {
		t.Errorf("beside the bridge the player walked to %v, and the river starts at 50", at)
	}

	// The oak stands on 20,12. The right arrow leads north-east, from its left to behind it and out again.
	w.open("at=18.9,12.7")
	before := w.cloak()
	w.hold(0.35, "ArrowRight")
	behind := w.cloak()
	w.hold(0.4, "KeyD")
	after := w.cloak()
	w.open("at=21.2,13.2")
	if inFront := w.cloak(); before < 100 || behind > 0 || after != before || inFront != before {
		t.Errorf("the cloak has %d pixels, %d behind the oak, %d after it, and %d in front of it", before, behind, after, inFront)
	}
	if at := w.hold(0.2, "ArrowUp"); at.X < 21 && at.Y < 13 {
		t.Errorf("the player walked into the oak, to %v", at)
	}
	w.hold(0.1, "KeyE")
	if at := w.hold(1, "ArrowUp"); at.X > 20 || at.Y > 12 {
		t.Errorf("the oak was gathered, and the player walked only to %v", at)
	}
}

// creature returns where a creature of a rule is shown, and where its routine has it.
func (w *walker) creature(rule string) (shown, due place) {
	both := run[[2]place](w, fmt.Sprintf(`const { ground, creature } = page.sprites.find(({ creature }) => creature?.rule.name === %q);
		const [{ x, y }] = creature.routine.steps;
		return [{ X: ground.x, Y: ground.y }, { X: x / 256, Y: y / 256 }];`, rule))
	return both[0], both[1]
}

func TestConsumerWalkAmongCreatures(t *testing.T) {
	w := newWalker(t, newFiles())
	w.open("at=7,53")
	w.wait(0.1)
	if hen, due := w.creature("hens"); hen != due {
		t.Errorf("from afar the hen is at %v, and its routine says %v", hen, due)
	}
	w.hold(1.2, "ArrowRight")
	if hen, due := w.creature("hens"); hen.from(due) < 1 {
		t.Errorf("the hen did not scatter: it is at %v, and its routine says %v", hen, due)
	}
	w.hold(1.5, "ArrowLeft")
	w.wait(5)
	if hen, due := w.creature("hens"); hen != due {
		t.Errorf("the hen did not go back: it is at %v, and its routine says %v", hen, due)
	}

	// The leash is 6 tiles. The cat is in view from both places.
	w.open("at=37,77")
	w.wait(0.1)
	w.creature("cats") // this fails if it is not in view
	if w.text("act") != "" {
		t.Errorf("beyond the leash the button says %q", w.text("act"))
	}
	w.open("at=33,73")
	w.wait(0.1)
	if w.text("act") != "Pet <i>Soot</i>" {
		t.Errorf("within the leash the button says %q", w.text("act"))
	}
	must(0, chromedp.Do(w.browser.Context, chromedp.Click(chromedp.CSS("#act"))))
	player := w.wait(4)
	if cat, _ := w.creature("cats"); cat.from(player) > 1 || w.text("bubbles") != "♥" {
		t.Errorf("the cat is at %v, the player at %v, and the bubble says %q", cat, player, w.text("bubbles"))
	}
	w.wait(6)
	if cat, due := w.creature("cats"); cat != due {
		t.Errorf("the cat did not go back: it is at %v, and its routine says %v", cat, due)
	}

	w.open("at=10,90")
	said := ""
	for range 20 {
		w.wait(2)
		said += w.text("bubbles")
	}
	if !strings.Contains(said, "Rain by <b>evening</b>.") || !strings.Contains(said, "Olé.") || !strings.Contains(w.text("places"), "<b>Ford</b>") {
		t.Errorf("people said %q, and the places are %q", said, w.text("places"))
	}
}

func TestConsumerWalkFollowsARulesReaction(t *testing.T) {
	files := newFiles()
	const rules = "assets/rules/rules.yaml"
	before, after, found := strings.Cut(string(files[rules]), "ambient: hen,")
	if !found {
		t.Fatal("the world has no hens")
	}
	files[rules] = []byte(before + "ambient: hen, looks: {reacts: flee}," + after)
	// Looks alone would make the hen a person, who takes no notice.
	w := newWalker(t, files)
	w.open("at=7,53")
	w.hold(1.2, "ArrowRight")
	if hen, due := w.creature("hens"); hen.from(due) < 1 {
		t.Errorf("the hen did not flee: it is at %v, and its routine says %v", hen, due)
	}
}

// The page under serve needs no stored bake, and follows the rules when it is loaded again.
func TestConsumerWalkUnderServe(t *testing.T) {
	w := newWalker(t, unscaled(newFiles()))
	must(0, os.Rename(w.project.Abs("build"), w.project.Abs("away")))
	server := httptest.NewServer(must(serve.Viewer(w.project, bake.Request{})))
	defer server.Close()
	w.page = server.URL + "/walk/"
	w.matchesRender(image.Pt(43, 30), rarely)
	w.matchesRender(image.Pt(512, 42), rarely)

	rules := w.project.Abs("assets/rules/more.yaml")
	must(0, os.WriteFile(rules, []byte("rules: {rocks: {scatter: crag, density: 0.1}}"), 0o666))
	w.open("at=20,50&still")
	if run[int](w, `return page.sprites.filter((sprite) => sprite.static?.rule === "rocks").length;`) == 0 {
		t.Error("a saved rule is not shown")
	}
	must(0, os.WriteFile(rules, []byte("rules: {rocks: {scatter: crab, density: 0.1}}"), 0o666))
	if w.browser.Open(w.page, "at=20,50") == nil {
		t.Fatal("the page opens although a rule has an error")
	}
	if note := must(chromedp.Run(w.browser.Context, chromedp.Evaluate[string](`document.getElementById("note").textContent`))); !strings.Contains(note, "more.yaml:1") {
		t.Errorf("the page says %q", note)
	}
}

// The manual's examples run as they stand. An engine has no ground, so only the props are compared.
func TestConsumerWebExamplesOfTheManual(t *testing.T) {
	w := newWalker(t, newFiles())
	w.mux.Handle("/engines/", http.StripPrefix("/engines/", http.FileServer(http.Dir(repository+"/.ci/catalog/node_modules"))))
	manual := string(must(os.ReadFile(repository + "/docs/guides/web.md")))
	examples := regexp.MustCompile("(?ms)^```js\r?\n(.*?)^```").FindAllStringSubmatch(manual, -1)
	want := w.render(image.Pt(40, 30))
	solid := map[color.NRGBA]bool{}
	for _, prop := range []string{"oak", "hut", "plank_x", "crag"} {
		solid[pictures["assets/batches/all/"+prop][len(pictures["assets/batches/all/"+prop])/2].colour] = true
	}
	for i, engine := range []struct{ name, file, example string }{
		{"pixi.js", "pixi.js/dist/pixi.mjs", examples[0][1]},
		{"phaser", "phaser/dist/phaser.esm.js", examples[1][1]},
		{"phaser", "phaser4/dist/phaser.esm.js", examples[1][1]},
	} {
		w.mux.HandleFunc(fmt.Sprint("/example", i), func(reply http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(reply, `<!doctype html><script type="importmap">{"imports": {%q: "/engines/%s"}}</script>
				<script>addEventListener("error", ({ message }) => (document.title = message))</script>
				<body style="margin: 0; overflow: hidden"><script type="module">%s</script>`, engine.name, engine.file, engine.example)
		})
		must(0, chromedp.Do(w.browser.Context, chromedp.Navigate(fmt.Sprint(w.url, "/example", i))))
		wrong := 1
		all := 0
		for end := time.Now().Add(time.Minute); wrong > all/50 && time.Now().Before(end); {
			got := must(w.browser.Screenshot())
			wrong = 0
			all = 0
			eachPixel(want, func(at image.Point, c color.NRGBA) {
				drawn := color.NRGBAModel.Convert(got.At(at.X, at.Y)).(color.NRGBA)
				if solid[c] || solid[drawn] {
					all++
				}
				if (solid[c] || solid[drawn]) && c != drawn {
					wrong++
				}
			})
		}
		if fault := must(chromedp.Run(w.browser.Context, chromedp.Title())); wrong > all/50 || all < 20000 || fault != "" {
			t.Errorf("with %s, %d of the props' %d pixels are wrong. %s", engine.file, wrong, all, fault)
		}
	}

	got := w.inNode(nil, `const world = await open(), camera = await around(world, 41, 33);`+examples[2][1]+
		`return [Math.round(player.x * 10), sprites.filter(({ walker }) => walker).length, world.find(tree.id).prop.id];`)
	w.same("the last example", got, 406, 1, "stump")
}
