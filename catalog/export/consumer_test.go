//go:build consumers

package export

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"net/http"
	"net/http/httptest"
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

const (
	tools     = "../../.ci/catalog"
	sceneSide = 384
	enginesAt = `<!doctype html><script type="importmap">{"imports": {
		"pixi.js": "/tools/node_modules/pixi.js/dist/pixi.mjs", "phaser": "/tools/node_modules/phaser/dist/phaser.esm.js"}}</script><body>`
)

// foot is where a sprite's anchor stands in the scene.
func foot(i int) image.Point { return image.Pt(60+i%3*120, 60+i/3*120) }

// matchesSources compares an engine's picture with the delivered canvases, each standing on its anchor.
func matchesSources(t *testing.T, drawn image.Image) {
	t.Helper()
	want := image.NewRGBA(image.Rect(0, 0, sceneSide, sceneSide))
	draw.Draw(want, want.Rect, image.NewUniform(color.Gray{0x40}), image.Point{}, draw.Src)
	for i, s := range sources {
		draw.Draw(want, s.canvas.Rect.Add(foot(i).Sub(s.anchor)), s.canvas, image.Point{}, draw.Over)
	}
	got := imaging.Clone(drawn)
	if got.Rect != want.Rect {
		t.Fatalf("the picture is %v", got.Rect)
	}
	const rounding = 2
	for i := range want.Pix {
		if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > rounding {
			x := i / 4 % sceneSide
			y := i / 4 / sceneSide
			t.Fatalf("pixel %d,%d is %v, want %v", x, y, got.At(x, y), want.At(x, y))
		}
	}
}

func newBrowser(t *testing.T) context.Context {
	if _, err := os.Stat(tools + "/node_modules/phaser"); err != nil {
		t.Fatal("run npm ci in .ci/catalog")
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("disable-component-update", true))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func serve(t *testing.T, dir string) string {
	mux := http.NewServeMux()
	mux.Handle("/tools/", http.StripPrefix("/tools", http.FileServer(http.Dir(tools))))
	mux.Handle("/out/", http.StripPrefix("/out", http.FileServer(http.Dir(dir))))
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) {
		page := enginesAt
		if r.URL.Query().Has("phaser4") {
			page = strings.Replace(page, "node_modules/phaser/", "node_modules/phaser4/", 1)
		}
		fmt.Fprint(w, page)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

// drawing is what draw.mjs returns.
type drawing struct {
	Picture string   `json:"picture"`
	Frames  []string `json:"frames"`
	FPS     float64  `json:"fps"`
	Loop    bool     `json:"loop"`
}

func TestConsumerPixiAndPhaser(t *testing.T) {
	browser := newBrowser(t)
	c := newCatalog(t, sources)
	places := []Place{{"here", c.Sprites[:3]}, {"there", c.Sprites[2:]}}
	for _, o := range []struct {
		Options
		// query picks another version of the engine.
		query string
	}{
		{Options: Options{Format: "pixi"}},
		{Options: Options{Format: "pixi", Extrude: 1, Bleed: true, PowerOfTwo: true}},
		{Options: Options{Format: "pixi", Premultiply: true}},
		{Options: Options{Format: "pixi", Texture: "webp", ByPlace: true, Places: places}},
		{Options: Options{Format: "phaser"}},
		{Options: Options{Format: "phaser", Extrude: 1, Bleed: true, PowerOfTwo: true}},
		{Options: Options{Format: "phaser", Texture: "webp", ByPlace: true, Places: places}, query: "?phaser4"},
	} {
		t.Run(o.Format+o.query, func(t *testing.T) {
			dir := t.TempDir()
			if !slices.Contains(write(t, dir, c, o.Options).Files, "atlas-2"+o.pageExtension()) {
				t.Fatal("the export should have several pages")
			}
			scene := object{"url": "/out/atlas", "side": sceneSide, "sprites": standingSources(), "animation": "torch", "premultiplied": o.Premultiply}
			drawn := drawIn(browser, t, serve(t, dir)+"/"+o.query, "draw.mjs", o.Format, scene)
			matchesSources(t, drawn.image())
			if !slices.Equal(drawn.Frames, []string{"torch_0", "torch_1", "torch_2"}) || drawn.FPS != 8 || !drawn.Loop {
				t.Errorf("the animation is %v at %g, looping %t", drawn.Frames, drawn.FPS, drawn.Loop)
			}
		})
	}
}

func TestConsumerTiled(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, newCatalog(t, sources), Options{Format: "tiled"})
	_, ids := readTileset(dir)
	objects := ""
	for i, s := range sources {
		objects += fmt.Sprintf(`<object id="%d" gid="%d" x="%d" y="%d"/>`, i+1, ids[s.id]+1, foot(i).X, foot(i).Y)
	}
	writeFile(t, filepath.Join(dir, "map.tmx"), fmt.Sprintf(`<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="%d" tileheight="%[1]d">
		<tileset firstgid="1" source="atlas.tsx"/><objectgroup id="1">%s</objectgroup></map>`, sceneSide, objects))
	cmd := exec.Command("tmxrasterizer", "map.tmx", "map.png")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	matchesSources(t, imaging.Overlay(imaging.New(sceneSide, sceneSide, color.Gray{0x40}), openPNG(dir, "map.png"), image.Point{}, 1))
}

// godotScript stands in for the editor's importer, which a server build lacks, and prints what each resource holds.
const godotScript = `extends SceneTree
func _init():
	var pages = []
	for n in range(%d):
		pages.append(ImageTexture.new())
		pages[n].take_over_path("res://art/atlas-%%d.png" %% n)
	for id in %s:
		var t = load("res://art/atlas.sprites/%%s.tres" %% id)
		print(id, "|", pages.find(t.atlas), "|", t.region, "|", t.margin.position, "|", t.get_size(), "|", t.get_meta("anchor"))
	var a = load("res://art/atlas.animations/torch.tres")
	print("torch|", a.get_frame_count("default"), "|", a.get_animation_speed("default"), "|", a.get_animation_loop("default"), "|", a.get_frame("default", 2).resource_path)
	quit()
`

func TestConsumerGodot3(t *testing.T) {
	dir := t.TempDir()
	c := newCatalog(t, sources)
	write(t, filepath.Join(dir, "art"), c, Options{Format: "godot3"})
	same := exportJSON(t, sources, Options{}, "atlas.json")
	var ids, want []string
	for _, source := range sources {
		s, _ := same.find(source.id)
		ids = append(ids, s.ID)
		want = append(want, godotLine(s))
	}
	out, err := runGodot(t, dir, fmt.Sprintf(godotScript, len(same.Pages), must(json.Marshal(ids))))
	for _, line := range append(want, "torch|3|8|True|res://art/atlas.sprites/torch_2.tres") {
		if !strings.Contains(out, line+"\n") {
			t.Fatalf("Godot did not print %q (%v):\n%s", line, err, out)
		}
	}
}

func godotLine(s catalog.Sprite) string {
	return fmt.Sprintf("%s|%d|(%d, %d, %d, %d)|(%d, %d)|(%d, %d)|(%g, %g)", s.ID, s.Page, s.Frame.X, s.Frame.Y, s.Frame.W, s.Frame.H,
		s.Offset.X, s.Offset.Y, s.Source.W, s.Source.H, s.Anchor.X, s.Anchor.Y)
}
