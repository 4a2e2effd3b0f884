//go:build consumers

package export

import (
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/catalog"
)

// ninePatch has a colour for each of its nine parts, and a clear margin that a trim would take off.
func ninePatch(size image.Point) *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: size})
	xs := []int{2, 6, size.X - 8, size.X - 1}
	ys := []int{3, 7, size.Y - 5, size.Y - 1}
	for i := range 9 {
		c := color.NRGBA{uint8(i % 3 * 120), uint8(i / 3 * 120), 200, 255}
		draw.Draw(img, image.Rect(xs[i%3], ys[i/3], xs[i%3+1], ys[i/3+1]), image.NewUniform(c), image.Point{}, draw.Src)
	}
	return img
}

func playingCatalog(t *testing.T) *catalog.Catalog {
	return mergeSources(t, `anchor: top-left
borders: {plaque: [6, 7, 8, 5]}
slices: {plaque: {name: text, bounds: [4, 5, 6, 7]}}
animations: {wink: {frames: 3, durations: [400, 60, 90], loop: no}}`,
		source{id: "plaque", canvas: ninePatch(image.Pt(24, 20))},
		source{id: "wink", canvas: noise(1, image.Pt(30, 10), image.Rect(0, 0, 30, 10))})
}

// played is what play.mjs returns.
type played struct {
	Picture string   `json:"picture"`
	Shown   []string `json:"shown"`
}

func TestConsumerPixiAndPhaserPlayAndStretch(t *testing.T) {
	browser := newBrowser(t)
	c := playingCatalog(t)
	for _, format := range []string{"pixi", "phaser"} {
		t.Run(format, func(t *testing.T) {
			dir := t.TempDir()
			write(t, dir, c, Options{Format: format})
			must(0, chromedp.Do(browser, chromedp.Navigate(serve(t, dir))))
			script := fmt.Sprintf(`import("/tools/play.mjs").then((m) => m.%s({width: 90, height: 50, step: 10}))`, format)
			got, err := chromedp.Run(browser, chromedp.Evaluate[played](script, chromedp.EvalAwaitPromise))
			if err != nil {
				t.Fatal(err)
			}
			for i, steps := range []int{40, 6, 9} {
				id := fmt.Sprint("wink_", i)
				shown := len(slices.DeleteFunc(slices.Clone(got.Shown), func(s string) bool { return s != id }))
				if shown < steps-1 || shown > steps+1 {
					t.Errorf("%s was shown for %d steps of 10 ms, want %d", id, shown, steps)
				}
			}
			encoded := strings.NewReader(strings.TrimPrefix(got.Picture, "data:image/png;base64,"))
			drawn := imaging.Clone(must(imaging.Decode(base64.NewDecoder(base64.StdEncoding, encoded))))
			want := imaging.Overlay(imaging.New(90, 50, color.Black), ninePatch(image.Pt(90, 50)), image.Point{}, 1)
			for i := range 90 * 50 {
				x := i % 90
				y := i / 90
				if drawn.At(x, y) != want.At(x, y) {
					t.Fatalf("the stretched patch has %v at %d,%d, want %v", drawn.At(x, y), x, y, want.At(x, y))
				}
			}
		})
	}
}

const godotGuidesScript = `extends SceneTree
func _init():
	var page = ImageTexture.new()
	page.take_over_path("res://atlas-0.png")
	var box = load("res://atlas.patches/plaque.tres")
	var sprite = load("res://atlas.sprites/plaque.tres")
	print(box.margin_left, "|", box.margin_top, "|", box.margin_right, "|", box.margin_bottom, "|", box.region_rect.size)
	print(sprite.get_meta("borders").right, "|", sprite.get_meta("slices")[0].name, "|", load("res://atlas.animations/wink.tres").get_meta("durations"))
	quit()
`

func TestConsumerGodot3Guides(t *testing.T) {
	dir := t.TempDir()
	if result, diags, err := (Folder{Dir: dir}).Write(t.Context(), playingCatalog(t), catalog.Spec{}, Options{Format: "godot3"}); result == nil {
		t.Fatal(diags, err)
	}
	out, err := runGodot(t, dir, godotGuidesScript)
	if want := "6|7|8|5|(24, 20)\n8|text|[400, 60, 90]\n"; !strings.Contains(out, want) {
		t.Fatalf("Godot did not print %q (%v):\n%s", want, err, out)
	}
}

func runGodot(t *testing.T, dir, script string) (string, error) {
	writeFile(t, filepath.Join(dir, "project.godot"), "config_version=4\n")
	writeFile(t, filepath.Join(dir, "probe.gd"), script)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "godot3-server", "--path", dir, "-s", "probe.gd")
	cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+t.TempDir())
	out, err := cmd.CombinedOutput()
	return string(out), err
}
