package serve_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"slices"
	"testing"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/reports"
)

// stitch lays the map's pictures over a frame.
func (s *served) stitch(frame image.Rectangle, query string) *image.RGBA {
	img := image.NewRGBA(frame)
	for y := frame.Min.Y >> 8; y<<8 < frame.Max.Y; y++ {
		for x := frame.Min.X >> 8; x<<8 < frame.Max.X; x++ {
			tile := &image.RGBA{Pix: s.get(fmt.Sprintf("/api/tile?x=%d&y=%d&%s", x, y, query)), Stride: 4 << 8, Rect: image.Rect(0, 0, 1<<8, 1<<8)}
			draw.Draw(img, tile.Bounds().Add(image.Pt(x<<8, y<<8)), tile, image.Point{}, draw.Src)
		}
	}
	return img
}

func pixelsOf(img *image.RGBA, colour color.RGBA) (n int) {
	for p := range slices.Chunk(img.Pix, 4) {
		if (color.RGBA{p[0], p[1], p[2], p[3]}) == colour {
			n++
		}
	}
	return n
}

func (s *served) bake() *reports.Scene {
	_, _, err := bake.Share(s.project(), nil).Run(s.Context(), bake.Request{})
	must(0, err)
	scene, _, err := bake.Scene(s.project(), "")
	must(0, err)
	s.Cleanup(func() { must(0, scene.Bake.Close()) })
	return scene
}

// The window takes in the hut, which lies across two regions and two of the squares that the viewer bakes.
func TestTheMapIsThePictureOfTheWholeBake(t *testing.T) {
	for name, c := range map[string]struct {
		settings string
		catalog  bool
		centre   image.Point // of tile 128,64, at full size
	}{
		"isometric":  {"", true, image.Pt(2048, 3088)},
		"top-down":   {"tile: {projection: top-down}", true, image.Pt(4112, 2064)},
		"no catalog": {"", false, image.Pt(2048, 3088)},
	} {
		t.Run(name, func(t *testing.T) {
			s := newProject(t)
			s.save("propmaster.yaml", c.settings)
			if c.catalog {
				s.deliver()
			}
			scene := s.bake()
			s.start().next(state{})
			size := image.Pt(560, 300)
			for _, level := range []int{0, 2} {
				want := must(scene.Draw(t.Context(), reports.View{Centre: image.Pt(128, 64), Size: size, Zoom: 1 / float64(int(1)<<level), Blocking: level > 0}))
				query := fmt.Sprint("level=", level, map[bool]string{true: "&blocking"}[level > 0])
				got := s.stitch(image.Rectangle{Max: size}.Add(c.centre.Div(1<<level)).Sub(size.Div(2)), query)
				// In the window's top rows, the map also marks blockers whose sprites are out of sight.
				for i := 8 * want.Stride; i < len(want.Pix); i++ {
					if got.Pix[i] != want.Pix[i] {
						t.Fatalf("at level %d, pixel %d,%d is %v, want %v", level, i/4%size.X, i/4/size.X, got.Pix[i&^3:][:4], want.Pix[i&^3:][:4])
					}
				}
			}
		})
	}
}

func TestWhatIsShownCanBeChosen(t *testing.T) {
	s := newProject(t).deliver().start()
	s.next(state{})
	frame := image.Rect(1536, 2816, 2560, 3328)
	for query, want := range map[string][]string{
		"":                        {"hut", "oak", "pine", "poppy"},
		"detail":                  {"blade", "hut", "oak", "pine", "poppy"},
		"hide=woods&hide=flowers": {"hut"},
		"detail&only=turf":        {"blade"},
		"detail&hide=turf":        {"hut", "oak", "pine", "poppy"},
		"only=":                   nil,
	} {
		img := s.stitch(frame, "level=0&"+query)
		got := slices.DeleteFunc(slices.Sorted(maps.Keys(sprites)), func(id string) bool { return pixelsOf(img, sprites[id].colour) == 0 })
		if !slices.Equal(got, want) {
			t.Errorf("%q shows %v, want %v", query, got, want)
		}
	}

	// The hut's plot is the world's own, and shows with the hut hidden.
	if plot := image.Rect(2060, 3060, 2064, 3064); bytes.Equal(s.stitch(plot, "level=0&only=").Pix, s.stitch(plot, "level=0&only=&solid").Pix) {
		t.Error("the building's ground is not marked")
	}

	// From afar statics tint the ground, and the heat map is red where there are none.
	redness := func(query string) (sum int) {
		for p := range slices.Chunk(s.stitch(image.Rect(0, 60, 60, 90), "level=5&"+query).Pix, 4) {
			sum += int(p[0]) - int(p[1])
		}
		return sum
	}
	bare := redness("hide=flowers")
	flowery := redness("")
	filled := redness("heat")
	s.edit(rulesFile, "density: 0.1}", "density: 0}")
	s.next(state{})
	if empty := redness("heat"); bare >= flowery || filled >= 0 || empty <= 0 {
		t.Errorf("the meadow's redness is %d bare, %d with poppies; in the heat map %d filled and %d empty", bare, flowery, filled, empty)
	}
}

func TestQuestionsAgreeWithTheBake(t *testing.T) {
	s := newProject(t).deliver()
	bake := s.bake().Bake
	s.start().next(state{})

	want := map[string]int{"hens": bake.Creatures}
	for st, err := range bake.In(bake.Bounds()) {
		want[bake.Rules[must(st, err).Rule].Name]++
	}
	if got := ask[map[string]int](s, "/api/counts?level=4&x=-400&y=-10&w=1000&h=500"); !maps.Equal(got, want) || len(got) != 5 {
		t.Errorf("the whole world has %v, want %v", got, want)
	}

	type hit struct {
		X, Y int
		Rule string
	}
	type found struct {
		Hits []hit
		All  bool
	}
	for query, want := range map[string][]hit{"prop=well": {{100, 100, "wells"}}, "rule=huts": {{126, 62, "huts"}}, "prop=hen": {{104, 104, "hens"}}, "prop=spare": nil} {
		if got := ask[found](s, "/api/find?x=250&y=10&"+query); !got.All || !slices.Equal(got.Hits, want) {
			t.Errorf("%s is found at %+v, want %v", query, got, want)
		}
	}
	for _, prop := range []string{"poppy", "blade"} {
		if got := ask[found](s, "/api/find?x=250&y=10&prop="+prop).Hits; len(got) < 10 || got[0].X < 120 || got[0].X > 131 || got[0].Y > 40 {
			t.Errorf("the nearest %s is not at the meadow's edge: %v", prop, got)
		}
	}

	// The well stands at pixel 0,3216. Its top covers the ground of other tiles.
	type picked struct {
		Prop, Rule string
		Tiles      [4]int
	}
	for query, want := range map[string]picked{
		"level=0&x=0&y=3160": {"well", "wells", [4]int{100, 100, 1, 1}}, "level=2&x=0&y=791": {"well", "wells", [4]int{100, 100, 1, 1}},
		"level=0&x=0&y=3150": {}, "level=0&x=0&y=3160&hide=wells": {},
	} {
		if got := ask[picked](s, "/api/pick?"+query); got != want {
			t.Errorf("%s picks %+v, want %+v", query, got, want)
		}
	}
}

func TestALiveMapShowsItsOwnTilesAndWhatTheyMean(t *testing.T) {
	own := color.RGBA{10, 200, 30, 255}
	other := color.RGBA{200, 90, 10, 255}
	s := newProject(t)
	s.save("propmaster.yaml", "tile: {size: [16, 16], projection: top-down}")
	s.save(rulesFile, "rules: {none: {scatter: poppy, density: 0}}")
	s.save(worldFile, "tiled: {map: m.tmx, mapping: mapping.yaml}")
	s.save("assets/worlds/main/mapping.yaml", "tiles:\n  - {tileset: t, ids: 0, terrain: grass}\n")
	s.save("assets/worlds/main/t.png", encode(image.Pt(32, 16), own, other))
	s.save("assets/worlds/main/m.tmx", `<map width="2" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png" width="32" height="16"/></tileset>
 <layer name="Ground"><data encoding="csv">1,2</data></layer>
 <layer name="Collision"><data encoding="csv">2,0</data></layer></map>`)
	first := s.start().next(state{})
	frame := image.Rect(0, 0, 32, 16)
	if img := s.stitch(frame, "level=0"); pixelsOf(img, own) != 256 || pixelsOf(img, other) != 256 {
		t.Errorf("the map has %d and %d pixels of its two tiles", pixelsOf(img, own), pixelsOf(img, other))
	}
	img := s.stitch(frame, "level=0&meaning")
	solid := img.RGBAAt(8, 8)
	unnamed := img.RGBAAt(17, 1)
	if solid != (color.RGBA{255, 150, 40, 255}) || unnamed.B < 140 {
		t.Errorf("collision shows as %v, and a tile with no terrain as %v", solid, unnamed)
	}

	// The bake does not look at the picture of the lowest layer, but the viewer must.
	s.save("assets/worlds/main/t.png", encode(image.Pt(32, 16), other, other))
	s.next(first)
	if n := pixelsOf(s.stitch(frame, "level=0"), other); n != 512 {
		t.Errorf("after the tileset was repainted, %d pixels have its colour", n)
	}
}
