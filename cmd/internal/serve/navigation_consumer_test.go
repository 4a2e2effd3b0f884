//go:build consumers

package serve_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const onTheHen = "at=104,104&zoom=1&time=12:00&hide=wells"

func TestConsumerViewerWorksByKeyboard(t *testing.T) {
	b := openMap(newProject(t).deliver().start(), onTheHen)
	const stopsBefore = `[...document.querySelectorAll("a, button, input, select, [tabindex]")].filter((e) => e.offsetParent).indexOf(document.getElementById("map"))`
	if stops := evaluate[int](b, stopsBefore); stops < 0 || stops > 20 {
		t.Errorf("%d tab stops come before the map", stops)
	}
	b.until(showing("life", "hen"))
	b.do(chromedp.Focus(chromedp.CSS("#map")), chromedp.KeyEvent("j"))
	b.until(reads("creature", "out 06:00 to 20:00") + `&& location.hash.includes("creature=")`)
	b.open(strings.TrimPrefix(evaluate[string](b, "location.hash"), "#"))
	b.until(reads("creature", "out 06:00 to 20:00"))

	b.open("at=50.5,50.5&zoom=1&only=")
	b.do(chromedp.Focus(chromedp.CSS("#map")), chromedp.KeyEvent(kb.Enter))
	b.until(reads("standing", "Tile 50,50"))
	b.key("map", "keydown", "ArrowRight", true)
	b.until(reads("standing", "Tile 51,50"))

	b.open("at=102,101&zoom=1&show=")
	b.edit(rulesFile, "place: well", "place: oak")
	b.until(drawn + "&&" + showing("picture", "oak"))
	b.key("before", "keydown", "Enter", false)
	b.until(showing("picture", "well"))
	b.key("before", "keyup", "Enter", false)
	b.until(showing("picture", "oak"))
}

// key sends half of a key press, which chromedp's own action cannot.
func (b *browser) key(id, kind, key string, shift bool) {
	evaluate[bool](b, fmt.Sprintf(`document.getElementById(%q).dispatchEvent(new KeyboardEvent(%q, {key: %q, shiftKey: %t, bubbles: true}))`, id, kind, key, shift))
}

func TestConsumerViewerJumpsAndComesBack(t *testing.T) {
	s := newProject(t).deliver()
	s.save(orderFile, strings.Replace(order, "blocks\noak,,1x1,8 m,yes", "blocks,tags\noak,,1x1,8 m,yes,forest", 1))
	b := openMap(s.start(), "at=50,50&zoom=1")
	b.search("(100, 101)")
	b.until(reads("standing", "Tile 100,101") + "&&" + reads("standing", "the spring at 100,100 (rule wells) keeps it bare"))
	b.search("forest oaks")
	b.until(reads("standing", "oak") + `&& location.hash.includes("rule=woods")`)
	evaluate[bool](b, "history.back(), true")
	b.until(reads("standing", "Tile 100,101"))
	evaluate[bool](b, "history.back(), true")
	b.until(`location.hash.includes("at=50,50") && document.getElementById("inspector").hidden`)

	// The first click opens the inspector over the pointer.
	b.do(chromedp.MouseClickXY(1200, 400))
	b.until(`!document.getElementById("inspector").hidden`)
	b.do(chromedp.MouseClickXY(1200, 400, chromedp.ClickCount(2)))
	b.until(reads("scale", "200%"))

	b.open("at=100,110&zoom=2")
	b.until(reads("town", markup+" (village)"))
	b.checkNothingRan()
}

func TestConsumerViewerOutlivesItsServer(t *testing.T) {
	s := newProject(t).deliver().start()
	b := openMap(s, onTheHen+"&show=")
	s.stop()
	b.until(reads("status", "Not connected"))
	b.do(chromedp.KeyEvent("c"))
	s.start()
	b.until(showing("life", "hen"))

	s.stop()
	b.search("hut")
	b.until(reads("tour-text", "Looking for hut") + "&&" + reads("status", "Not connected"))
	s.start()
	b.until(reads("standing", "Tile 126,62"))

	// What a search has found follows a save.
	b.edit(rulesFile, "place: hut", "place: well")
	b.until(reads("tour-text", "hut stands nowhere"))
}

func TestConsumerViewerSelectsWhatHidesACreature(t *testing.T) {
	s := newProject(t).deliver()
	s.save(worldFile, strings.Replace(world, "at: [126, 62]", "at: [105, 105]", 1))
	s.save(rulesFile, strings.Replace(rules, "{do: peck, for: 2..3}, {do: scratch, for: 2..3}, ", "", 1))
	b := openMap(s.start(), onTheHen+"&hide=huts")
	b.until(showing("life", "hen"))
	at := evaluate[image.Point](b, showing("life", "hen"))
	b.press("#rule-list input[name=huts]")
	b.until(drawn + "&&" + showing("picture", "hut") + "&& !" + showing("life", "hen") + `&& performance.getEntriesByType("resource").some(({name}) => name.includes("prop=hut&solid"))`)
	b.do(chromedp.MouseClickXY(float64(at.X), float64(at.Y)))
	b.until(reads("standing", "hut") + "&& !" + reads("creature", "out"))
}
