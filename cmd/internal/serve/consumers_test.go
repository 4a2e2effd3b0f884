//go:build consumers

package serve_test

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/propmaster/propmaster/dress/statics"
)

// browser is Chromium on a viewer's map.
type browser struct {
	*served
	ctx context.Context
}

func openMap(s *served, link string) *browser {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	s.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	s.Cleanup(cancel)
	b := &browser{s, ctx}
	b.do(chromedp.EmulateViewport(1300, 800))
	b.open(link)
	return b
}

func (b *browser) open(link string) {
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+"/map.html#"+link))
	b.until(drawn)
}

func (b *browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func evaluate[T any](b *browser, script string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatalf("%s: %v", script, err)
	}
	return value
}

// until waits for a condition. It asks from outside, since the page's policy lets no script be made from text inside it.
func (b *browser) until(condition string) {
	b.Helper()
	holds := func() bool {
		held, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		if err != nil && !strings.Contains(err.Error(), "navigated") { // a link that was followed may still be loading
			b.Fatalf("%s: %v", condition, err)
		}
		return held
	}
	for end := time.Now().Add(40 * time.Second); !holds(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(end) {
			b.Fatalf("it never held that %s; the page reads\n%s", condition, evaluate[string](b, "location.href + '\\n' + document.body.innerText"))
		}
	}
}

const drawn = `document.querySelector('#map[aria-busy=false]')?.dataset.drawn`

func reads(id, text string) string {
	return fmt.Sprintf("document.getElementById(%q)?.innerText.includes(%q)", id, text)
}

// showing is a script for the middle of a prop's pixels on a canvas, in the page's coordinates, or null if it has none.
func showing(canvas, prop string) string {
	c := sprites[prop].colour
	return fmt.Sprintf(`((canvas) => {
		const {data, width} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height), corner = canvas.getBoundingClientRect(), found = [];
		for (let i = 0; i < data.length; i += 4) if (data[i] === %d && data[i + 1] === %d && data[i + 2] === %d && data[i + 3] === 255) found.push(i / 4);
		const [first, last] = [found[0], found.at(-1)];
		return found.length ? {X: Math.round(corner.left + (first %% width + last %% width) / 2), Y: Math.round(corner.top + (first + last) / 2 / width)} : null;
	})(document.getElementById(%q))`, c.R, c.G, c.B, canvas)
}

func (b *browser) click(canvas, prop string) {
	b.Helper()
	b.until(showing(canvas, prop))
	at := evaluate[image.Point](b, showing(canvas, prop))
	b.do(chromedp.MouseClickXY(float64(at.X), float64(at.Y)))
}

func (b *browser) press(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b *browser) search(text string) {
	b.do(chromedp.Focus(chromedp.CSS("#search")), chromedp.KeyEvent(text), chromedp.KeyEvent(kb.Enter))
}

// checkNothingRan checks that users' text was not taken for markup, and that nothing came from elsewhere.
func (b *browser) checkNothingRan() {
	b.Helper()
	if strays := evaluate[string](b, `[...document.querySelectorAll("img[src=x]"), ...performance.getEntriesByType("resource").map(({name}) => name).filter((url) => !url.startsWith(location.origin))].join()`); strays != "" {
		b.Errorf("the page has %s", strays)
	}
}

func TestConsumerViewerFollowsAnEditedRule(t *testing.T) {
	b := openMap(newProject(t).deliver().start(), "at=102,101&zoom=1&show=")
	b.click("picture", "well")
	b.until(reads("standing", "Tile 100,100") + "&&" + reads("standing", markup))
	b.until(reads("source", "wells: {at: spring, place: well, bare: 3}") + "&&" + reads("source", rulesFile+":11:3"))
	b.until(reads("refusals", "Not for this tile") + "&& !" + showing("picture", "oak"))

	b.edit(rulesFile, "place: well", "place: oak")
	b.until(drawn + "&&" + showing("picture", "oak") + "&& !" + showing("picture", "well"))
	b.until(reads("source", "place: oak") + "&&" + reads("standing", "oak"))

	// The map from before the save is there while the button is held.
	at := evaluate[image.Point](b, `(({x, y}) => ({X: Math.round(x) + 9, Y: Math.round(y) + 9}))(document.getElementById("before").getBoundingClientRect())`)
	b.do(chromedp.MouseEvent("mousePressed", float64(at.X), float64(at.Y), chromedp.ButtonLeft))
	b.until(showing("picture", "well") + "&&" + reads("source", "place: well"))
	b.do(chromedp.MouseEvent("mouseReleased", float64(at.X), float64(at.Y), chromedp.ButtonLeft))
	b.until(showing("picture", "oak"))

	b.edit(rulesFile, "place: oak", `place: "`+markup+`"`)
	b.until(reads("problems", rulesFile+":11:") + "&&" + reads("problems", `wells: {at: spring, place: "`+markup))
	b.until(drawn + "&&" + showing("picture", "oak"))
	b.checkNothingRan()

	b.edit(rulesFile, `"`+markup+`", bare: 3`, "pine, bare: 3")
	b.until(`document.getElementById("problems").hidden &&` + showing("picture", "pine"))
	b.edit(rulesFile, "density: 0.1}", "density: 0.3}")
	b.until(`/flowers\s+\+\d+/.test(document.getElementById("rule-list").innerText)`)
}

func TestConsumerViewerFindsTogglesAndLinks(t *testing.T) {
	s := newProject(t).deliver()
	s.save("propmaster.yaml", "tile: {projection: top-down}")
	s.save("assets/worlds/caves/world.yaml", `terrain: {image: terrain.png, legend: {forest: "#306030"}}`)
	s.save("assets/worlds/caves/terrain.png", encode(image.Pt(20, 20), forest, forest))
	b := openMap(s.start(), "")
	for _, sought := range [][3]string{{"hut", "Tile 126,62", "hut"}, {"spare", "", "spare stands nowhere"}, {"<img", "Tile 100,110", markup}, {"7, 9", "Tile 7,9", ""}, {"spring", "Tile 100,100", "spring"}} {
		b.search(sought[0])
		b.until(reads("standing", sought[1]) + "&&" + reads("tour-text", sought[2]))
	}
	b.checkNothingRan()
	b.do(chromedp.KeyEvent("1"))
	b.until(drawn + "&&" + showing("picture", "well") + "&&" + showing("picture", "poppy") + "&&" + showing("picture", "blade"))
	b.press(`#rule-list input[name=flowers]`)
	b.press(`[data-layer=detail]`)
	without := drawn + "&&" + showing("picture", "well") + "&& !" + showing("picture", "poppy") + "&& !" + showing("picture", "blade")
	b.until(without + `&& location.hash.includes("hide=flowers") && location.hash.includes("show=")`)

	// The link brings back the same picture, and so does coming back from another page.
	const picture = `document.getElementById("picture").toDataURL()`
	link := strings.TrimPrefix(evaluate[string](b, "location.hash"), "#")
	b.open(link)
	b.until(without + "&&" + reads("standing", "Tile 100,100") + "&&" + reads("hiding", "1 rule hidden"))
	linked := evaluate[string](b, picture)
	b.press(`nav a[href="gallery.html"]`)
	b.until(reads("count", "8 of 8"))
	b.press(`nav a[href="map.html"]`)
	b.until(without)
	if evaluate[string](b, picture) != linked {
		t.Error("the view was lost on the way to the gallery and back")
	}
	b.press(`nav a[href="gallery.html"]`)
	b.press(`[data-id=hut] a`)
	// The large view replaces its links as its data comes, so the link is found and clicked in one step.
	b.until(`document.getElementById("find")`)
	evaluate[bool](b, `document.getElementById("find").click(), true`)
	b.until(reads("standing", "Tile 126,62"))

	b.do(chromedp.SendKeys(chromedp.CSS("#world"), "caves"))
	b.until(drawn + "&&" + reads("scale", "20×20") + "&&" + showing("picture", "oak") + `&& location.hash.includes("world=caves")`)
}

func TestConsumerViewerMovesCreatures(t *testing.T) {
	s := newProject(t).deliver()
	bake := s.bake().Bake
	var hen statics.Creature
	for c, err := range bake.CreaturesIn(bake.Bounds()) {
		hen = must(c, err)
	}
	b := openMap(s.start(), "at=104,104&zoom=1&time=12:00&hide=wells")

	// The page's port of the routine agrees with the library, at any time.
	var clocks []int64
	var want []statics.Pose
	for clock := int64(0); clock < int64(bake.Day); clock += 7919 {
		clocks = append(clocks, clock)
		want = append(want, hen.At(clock))
	}
	got := evaluate[[]statics.Pose](b, fmt.Sprintf(`import("./web/client/routine.js").then(({poseAt}) => %s.map((clock) => poseAt(%s, clock)))`, must(json.Marshal(clocks)), must(json.Marshal(hen.Routine))))
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("at %d the page has %+v, want %+v", clocks[i], got[i], want[i])
		}
	}

	// It stands where the library says, and is still while the clock is.
	b.until(showing("life", "hen"))
	noon := hen.At(int64(bake.Day / 2))
	at := evaluate[image.Point](b, showing("life", "hen"))
	centre := evaluate[image.Point](b, `(({x, y, width, height}) => ({X: Math.round(x + width / 2), Y: Math.round(y + height / 2)}))(life.getBoundingClientRect())`)
	x := noon.X - 104*statics.Unit
	y := noon.Y - 104*statics.Unit
	if foot := centre.Add(image.Pt((x-y)*32/statics.Unit, (x+y)*16/statics.Unit)); !at.Add(image.Pt(0, sprites["hen"].h/2)).Sub(foot).In(image.Rect(-2, -2, 3, 3)) {
		t.Errorf("the hen's middle is at %v, and its foot should be at %v", at, foot)
	}
	b.click("life", "hen")
	b.until(reads("creature", markup) + "&&" + reads("creature", "out 06:00 to 20:00") + "&&" + reads("source", "ambient: hen"))
	b.checkNothingRan()
	b.press("#close")

	b.press("#pause")
	b.until(fmt.Sprintf(`((at) => at && Math.hypot(at.X - %d, at.Y - %d) > 10)(%s) && !%s`, at.X, at.Y, showing("life", "hen"), reads("time-text", "12:00")))
	b.do(chromedp.KeyEvent("c"))
	b.until("!" + showing("life", "hen"))
	b.do(chromedp.KeyEvent("c"))
	b.until(showing("life", "hen"))
	b.do(chromedp.SendKeys(chromedp.CSS("#time"), kb.End))
	b.until(reads("time-text", "23:59") + `&& location.hash.includes("time=23:59:00") && !` + showing("life", "hen"))

	// A hut in front hides it, and one behind does not.
	for step, seen := range map[int]string{1: "!", -5: ""} {
		b.save(worldFile, strings.Replace(world, "at: [126, 62]", fmt.Sprintf("at: [%d, %d]", 104+step, 104+step), 1))
		b.save(rulesFile, strings.Replace(rules, "{do: peck, for: 2..3}, {do: scratch, for: 2..3}, ", "", 1))
		b.open("at=104,104&zoom=1&time=12:00&hide=wells")
		b.until(showing("picture", "hut") + fmt.Sprintf(`&& performance.getEntriesByType("resource").some(({name}) => name.includes("prop=hen")) && %s%s`, seen, showing("life", "hen")))
		b.press("#rule-list input[name=huts]")
		b.until(showing("life", "hen"))
	}
}
