//go:build consumers

package export

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/disintegration/imaging"
)

// standingSources gives each source its place in the scene.
func standingSources() (sprites []object) {
	for i, s := range sources {
		sprites = append(sprites, object{"id": s.id, "x": foot(i).X, "y": foot(i).Y})
	}
	return sprites
}

func (d drawing) image() image.Image {
	encoded := strings.NewReader(strings.TrimPrefix(d.Picture, "data:image/png;base64,"))
	return must(imaging.Decode(base64.NewDecoder(base64.StdEncoding, encoded)))
}

func drawIn(browser context.Context, t *testing.T, page, module, function string, scene object) drawing {
	t.Helper()
	must(0, chromedp.Do(browser, chromedp.Navigate(page)))
	script := fmt.Sprintf(`import("/tools/%s").then((m) => m.%s(%s))`, module, function, must(json.Marshal(scene)))
	drawn, err := chromedp.Run(browser, chromedp.Evaluate[drawing](script, chromedp.EvalAwaitPromise))
	if err != nil {
		t.Fatal(err)
	}
	return drawn
}

func TestConsumerSparrowAndUnity(t *testing.T) {
	browser := newBrowser(t)
	c := newCatalog(t, sources)
	for _, format := range []string{"sparrow", "unity"} {
		t.Run(format, func(t *testing.T) {
			dir := t.TempDir()
			result, diags, err := Folder{Dir: dir}.Write(t.Context(), c, withNormals, Options{Format: format})
			if result == nil {
				t.Fatal(diags, err)
			}
			var pages []object
			for i := 0; slices.Contains(result.Files, fmt.Sprintf("atlas-%d.png", i)); i++ {
				page := fmt.Sprintf("/out/atlas-%d.png", i)
				data := page + ".meta"
				if format == "sparrow" {
					data = "/out/" + (&atlas{base: "atlas"}).fileOfPage(i, ".xml")
				}
				pages = append(pages, object{"image": page, "data": data})
			}
			scene := object{"format": format, "side": sceneSide, "pages": pages, "sprites": standingSources()}
			matchesSources(t, drawIn(browser, t, serve(t, dir), "borrowed.mjs", "draw", scene).image())
		})
	}
}

const loveGame = `
function love.load()
  local atlas = require("atlas")
  local canvas = love.graphics.newCanvas(%d, %[1]d)
  love.graphics.setCanvas(canvas)
  love.graphics.clear(64 / 255, 64 / 255, 64 / 255)
  for _, at in ipairs({%s}) do
    local s = atlas.sprites[at[1]]
    local page = love.graphics.newImage(atlas.pages[s.page].file)
    local quad = love.graphics.newQuad(s.frame.x, s.frame.y, s.frame.w, s.frame.h, page)
    love.graphics.draw(page, quad, at[2], at[3], 0, 1, 1, s.anchor.x - s.offset.x, s.anchor.y - s.offset.y)
  end
  love.graphics.setCanvas()
  local file = assert(io.open("drawn.png", "wb"))
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()
  local torch = atlas.animations.torch
  print(table.concat(torch.frames, " "), torch.durations[1], torch.loop)
  love.event.quit()
end

function love.errorhandler(message)
  print(message)
  os.exit(1)
end
`

func TestConsumerLove(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, newCatalog(t, sources), Options{Format: "love"})
	places := ""
	for i, s := range sources {
		places += fmt.Sprintf("{%q, %d, %d},", s.id, foot(i).X, foot(i).Y)
	}
	writeFile(t, filepath.Join(dir, "main.lua"), fmt.Sprintf(loveGame, sceneSide, places))
	writeFile(t, filepath.Join(dir, "conf.lua"), "function love.conf(t) t.modules.audio = false end")
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "xvfb-run", "--auto-servernum", "love", ".")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+t.TempDir())
	out, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "torch_0 torch_1 torch_2\t0.125\ttrue") {
		t.Fatalf("%v\n%s", err, out)
	}
	matchesSources(t, openPNG(dir, "drawn.png"))
}
