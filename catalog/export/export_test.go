package export

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// exported is a json export, read back.
type exported struct {
	Pages   []catalog.Page
	Sprites []catalog.Sprite
	dir     string
}

func exportJSON(t *testing.T, sprites []source, o Options, file string) exported {
	e := exported{dir: t.TempDir()}
	o.Format = "json"
	write(t, e.dir, newCatalog(t, sprites), o)
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(e.dir, file))), &e); err != nil {
		t.Fatal(err)
	}
	return e
}

func (e exported) find(id string) (catalog.Sprite, *image.NRGBA) {
	s := e.Sprites[slices.IndexFunc(e.Sprites, func(s catalog.Sprite) bool { return s.ID == id })]
	return s, openPNG(e.dir, e.Pages[s.Page].File)
}

// eachPixel requires a sprite's whole canvas, rebuilt from a page, to agree with another.
func eachPixel(t *testing.T, s catalog.Sprite, page, want *image.NRGBA, agree func(got, want color.NRGBA) bool) {
	t.Helper()
	if image.Pt(s.Source.W, s.Source.H) != want.Rect.Size() {
		t.Fatalf("%s has a canvas of %v, want %v", s.ID, s.Source, want.Rect)
	}
	for i := range s.Source.W * s.Source.H {
		at := image.Pt(i%s.Source.W, i/s.Source.W)
		got := color.NRGBA{}
		if at.In(s.Bounds()) {
			got = page.NRGBAAt(at.X-s.Offset.X+s.Frame.X, at.Y-s.Offset.Y+s.Frame.Y)
		}
		if !agree(got, want.NRGBAAt(at.X, at.Y)) {
			t.Fatalf("%s at %v is %v, from %v", s.ID, at, got, want.NRGBAAt(at.X, at.Y))
		}
	}
}

func looksSame(got, want color.NRGBA) bool { return got == want || got.A == 0 && want.A == 0 }

// looksNearlySame allows for weights that round another way.
func looksNearlySame(got, want color.NRGBA) bool {
	a := color.RGBAModel.Convert(got).(color.RGBA)
	b := color.RGBAModel.Convert(want).(color.RGBA)
	near := func(x, y uint8) bool { return max(x, y)-min(x, y) <= 2 }
	return near(a.R, b.R) && near(a.G, b.G) && near(a.B, b.B) && near(a.A, b.A)
}

func TestOptionsKeepEveryVisiblePixel(t *testing.T) {
	for _, o := range []Options{{}, {Tight: true}, {Bleed: true, Extrude: 2}, {PowerOfTwo: true}, {PowerOfTwo: true, Packing: catalog.Packing{MaxSize: 100}}} {
		e := exportJSON(t, sources, o, "atlas.json")
		for _, want := range sources {
			s, page := e.find(want.id)
			eachPixel(t, s, page, want.canvas, looksSame)
			size := page.Rect.Size()
			if s.Anchor.X != float64(want.anchor.X) || s.Anchor.Y != float64(want.anchor.Y) || max(size.X, size.Y) > 64 {
				t.Errorf("%+v: %s has its anchor at %v, on a page of %v", o, s.ID, s.Anchor, size)
			}
			if o.PowerOfTwo && (size.X&(size.X-1) != 0 || size.Y&(size.Y-1) != 0) {
				t.Errorf("a page of %v", size)
			}
		}
	}
}

func TestExtrusionHasRoomWhateverTheGap(t *testing.T) {
	e := exportJSON(t, sources, Options{Extrude: 3, Packing: catalog.Packing{Padding: new(0)}}, "atlas.json")
	for _, want := range sources {
		s, page := e.find(want.id)
		frame := s.Frame.Rectangle()
		for y := frame.Min.Y - 3; y < frame.Max.Y+3; y++ {
			for x := frame.Min.X - 3; x < frame.Max.X+3; x++ {
				edge := page.At(min(max(x, frame.Min.X), frame.Max.X-1), min(max(y, frame.Min.Y), frame.Max.Y-1))
				if !image.Pt(x, y).In(page.Rect) || page.At(x, y) != edge {
					t.Fatalf("beside %s, %d,%d is not its nearest pixel", s.ID, x, y)
				}
			}
		}
	}
}

func TestPremultiply(t *testing.T) {
	s, page := exportJSON(t, sources, Options{Premultiply: true}, "atlas.json").find("full")
	eachPixel(t, s, page, sources[1].canvas, func(got, want color.NRGBA) bool {
		times := func(c uint8) uint8 { return uint8(float64(c)*float64(want.A)/255 + 0.5) }
		return got == color.NRGBA{times(want.R), times(want.G), times(want.B), want.A}
	})
}

func TestScaledVariantIsTheWholeCanvasResized(t *testing.T) {
	small := append([]source{{"speck", noise(9, image.Pt(200, 160), image.Rect(101, 77, 110, 90)), image.Pt(100, 80)}}, sources...)
	for _, scale := range []float64{0.25, 0.5, 1.5} {
		for filter, nearest := range map[*imaging.ResampleFilter]bool{&imaging.CatmullRom: false, &imaging.NearestNeighbor: true} {
			o := Options{Scales: []float64{1, scale}, Bleed: true, Nearest: nearest, Packing: catalog.Packing{MaxSize: 256}}
			e := exportJSON(t, small, o, fmt.Sprintf("atlas@%gx.json", scale))
			for _, want := range small {
				s, page := e.find(want.id)
				eachPixel(t, s, page, imaging.Resize(want.canvas, s.Source.W, s.Source.H, *filter), looksNearlySame)
				if bytes.Contains(page.Pix, make([]byte, 64)) {
					t.Fatal("the bleed did not outlive the scaling")
				}
			}
			if s, _ := e.find("speck"); s.Anchor.X != 100*scale || s.Source.H != int(160*scale) {
				t.Errorf("at %g the anchor is %v on %v", scale, s.Anchor, s.Source)
			}
		}
	}
}

func TestCompanionMapsShareTheLayout(t *testing.T) {
	// left and right have the same pixels, but only one has a map, and the map is trimmed otherwise.
	normal := source{"left_normal", noise(7, image.Pt(50, 40), image.Rect(0, 0, 50, 40)), image.Pt(0, 0)}
	e := exportJSON(t, append([]source{normal}, sources...), Options{}, "atlas.json")
	if len(e.Sprites) != len(sources) {
		t.Errorf("%d sprites: the map is listed as one", len(e.Sprites))
	}
	for id, want := range map[string]color.NRGBA{"left": normal.canvas.NRGBAAt(1, 2), "right": {128, 128, 255, 255}} {
		s, page := e.find(id)
		maps := openPNG(e.dir, fmt.Sprintf("atlas-%d_normal.png", s.Page))
		if got := maps.NRGBAAt(s.Frame.X, s.Frame.Y); got != want || maps.Rect != page.Rect {
			t.Errorf("the map of %s starts with %v, want %v", id, got, want)
		}
	}
}

func TestFormatsStateOffsetsTheirOwnWay(t *testing.T) {
	c := newCatalog(t, sources)
	for _, want := range [][3]string{
		{"libgdx", "atlas.atlas", "  offsets: 27,5,48,44\n  origin: 7,-2\n"},
		{"libgdx", "atlas.atlas", "  index: 2\n  fps: 8\n  loop: 1\n"},
		{"godot", "atlas.sprites/right.tres", ", 20, 30)\nmargin = Rect2(27, 9, 28, 14)\nmetadata/anchor = Vector2(7, 46)\n"},
		{"godot", "atlas.sprites/blank.tres", ", 1, 1)\nmargin = Rect2(0, 0, 8, 8)\n"},
		{"godot", "atlas.sprites/trees/old oak.tres", `[ext_resource type="Texture2D" path="../../atlas-`},
		{"godot", "atlas.animations/torch.tres", `{"duration": 1.0, "texture": ExtResource("3")}],`},
		{"pixi", "atlas.json", `"related_multi_packs": [`},
	} {
		dir := t.TempDir()
		write(t, dir, c, Options{Format: want[0]})
		if text := string(must(os.ReadFile(filepath.Join(dir, want[1])))); !strings.Contains(text, want[2]) {
			t.Errorf("%s lacks %q:\n%s", want[1], want[2], text)
		}
		if second, _ := os.ReadFile(filepath.Join(dir, "atlas-1.json")); bytes.Contains(second, []byte("related")) {
			t.Error("pages that list each other deadlock Pixi's loader")
		}
	}
}

func readTileset(dir string) (set *tilemap.Tileset, ids map[string]int) {
	set = must(tiled.ReadTileset(tilemap.From(os.DirFS(dir)), "atlas.tsx"))
	ids = map[string]int{}
	for _, t := range set.Tiles {
		ids[t.Properties["id"]] = t.ID
	}
	return set, ids
}

func TestTilesKeepTheirNumbers(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, newCatalog(t, sources[1:]), Options{Format: "tiled"})
	_, before := readTileset(dir)
	result := write(t, dir, newCatalog(t, append(sources[:1:1], sources[2:]...)), Options{Format: "tiled"})
	set, after := readTileset(dir)
	for id, n := range after {
		if old, known := before[id]; known && n != old || !known && n != len(before) {
			t.Errorf("%s is tile %d, after %v", id, n, before)
		}
	}
	if !slices.Equal(result.Deleted, []string{"atlas.tiles/full.png"}) {
		t.Errorf("%+v", result)
	}
	torch := set.Tiles[after["torch"]]
	if len(torch.Frames) != 3 || torch.Frames[1] != (tilemap.Frame{Tile: after["torch_1"], Millis: 125}) {
		t.Errorf("%+v", torch.Frames)
	}
}

func TestCheckPassesWithGitsLineEndingsAndPointers(t *testing.T) {
	dir := t.TempDir()
	c := newCatalog(t, sources)
	o := Options{Format: "phaser"}
	for _, name := range append(write(t, dir, c, o).Files, manifestFile("atlas")) {
		data := must(os.ReadFile(filepath.Join(dir, name)))
		text := strings.ReplaceAll(string(data), "\n", "\r\n")
		if strings.HasSuffix(name, ".png") {
			text = fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", sha256.Sum256(data), len(data))
		}
		writeFile(t, filepath.Join(dir, name), text)
	}
	if _, diags, err := (Folder{Dir: dir}).Check(c, withNormals, o); diags != nil || err != nil {
		t.Error(diags, err)
	}
}

func TestManifestCannotNameFilesElsewhere(t *testing.T) {
	dir := t.TempDir()
	c := newCatalog(t, sources)
	for text, want := range map[string]string{`{"format": 1, "files": {"atlas/../../x": ""}}`: "damaged", `{"format": 2}`: "newer"} {
		writeFile(t, filepath.Join(dir, manifestFile("atlas")), text)
		if _, _, err := (Folder{Dir: dir}).Write(t.Context(), c, withNormals, Options{Format: "json"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
