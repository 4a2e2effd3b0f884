//go:build consumers

package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// studio is a project in which both Propmaster and the real Tiled are run.
type studio struct {
	*testing.T
	dir string
}

// newStudio has one prop, whose sprite is a dot around its anchor and far from the middle of its canvas.
func newStudio(t *testing.T, dot int) studio {
	s := studio{t, t.TempDir()}
	s.write("assets/requests/props.md", "| Prop | Blocks |\n|---|---|\n| dot | yes |\n")
	s.write("assets/rules/dots.yaml", "rules: {dots: {scatter: dot, density: 0.25}}")
	s.write("assets/batches/art/batch.yaml", "anchor: [20, 30]")
	s.check(savePNG(filepath.Join(s.dir, "assets/batches/art/dot.png"), boxes("70x50", fmt.Sprintf("%d,%d,%d,%[3]d=ff00ffff", 20-dot/2, 30-dot/2, dot))))
	return s
}

func (s studio) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s studio) write(name, text string) {
	s.check(os.MkdirAll(filepath.Dir(filepath.Join(s.dir, name)), 0o777))
	s.check(writeText(filepath.Join(s.dir, name), text))
}

func (s studio) run(program string, args ...string) []byte {
	s.Helper()
	var complaints strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir = s.dir
	cmd.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen")
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		s.Fatalf("%s %q: %v\n%s%s", program, args, err, out, &complaints)
	}
	return out
}

// draw has Tiled draw some layers of a map, hidden or not.
func (s studio) draw(file, scale string, layers ...string) *image.NRGBA {
	args := []string{file, "drawn.png", "--no-smoothing", "--ignore-visibility", "--scale", scale}
	for _, l := range layers {
		args = append(args, "--show-layer", l)
	}
	s.run("tmxrasterizer", args...)
	img, err := imaging.Open(filepath.Join(s.dir, "drawn.png"))
	s.check(err)
	return imaging.Clone(img)
}

// dots has Tiled draw the props, and returns the middle of each.
func (s studio) dots(file, scale string) (middles []image.Point) {
	img := s.draw(file, scale, "Dressing", "Dressing in front", "Pinned")
	isDot := func(p image.Point) bool { return img.NRGBAAt(p.X, p.Y).A > 0 }
	for i := 3; i < len(img.Pix); i += 4 {
		p := image.Pt(i/4%img.Rect.Dx(), i/4/img.Rect.Dx())
		if img.Pix[i] == 0 || isDot(p.Sub(image.Pt(1, 0))) || isDot(p.Sub(image.Pt(0, 1))) {
			continue
		}
		side := 1
		for isDot(p.Add(image.Pt(side, side))) {
			side++
		}
		middles = append(middles, p.Add(image.Pt(side/2, side/2)))
	}
	return middles
}

func (s studio) baked() (tiles []image.Point) {
	var dump struct{ Statics []image.Point }
	s.check(json.Unmarshal(s.run("propmaster", "bake", "dump", "--json"), &dump))
	return dump.Statics
}

const (
	testCells              = 14
	testWidth, testHeight  = 128, 64
	dryBlue, wetBlue, step = 0, 255, 16
)

// writeTestMap writes a map in which a tile's red and green tell its cell, and its blue whether it is water.
func (s studio) writeTestMap(attrs string, diamonds bool, first image.Point) {
	sheet := image.NewNRGBA(image.Rect(0, 0, testCells*testWidth, testCells*testHeight))
	wet := func(x, y int) bool { return (x+2*y)%7 == 0 }
	for y := range sheet.Rect.Dy() {
		for x := range sheet.Rect.Dx() {
			dx := max(2*(x%testWidth)+1-testWidth, testWidth-2*(x%testWidth)-1)
			dy := max(2*(y%testHeight)+1-testHeight, testHeight-2*(y%testHeight)-1)
			if c := (color.NRGBA{uint8(x / testWidth * step), uint8(y / testHeight * step), dryBlue, 255}); !diamonds || dx+2*dy <= testWidth {
				if wet(x/testWidth, y/testHeight) {
					c.B = wetBlue
				}
				sheet.SetNRGBA(x, y, c)
			}
		}
	}
	s.check(savePNG(filepath.Join(s.dir, "maps/sheet.png"), sheet))
	var tiles string
	var gids []string
	for id := range testCells * testCells {
		tiles += fmt.Sprintf(`<tile id="%d" type="%s"/>`, id, map[bool]string{true: "water", false: "grass"}[wet(id%testCells, id/testCells)])
		gids = append(gids, fmt.Sprint(id+1))
	}
	data := strings.Join(gids, ",")
	if strings.Contains(attrs, "infinite") {
		data = fmt.Sprintf(`<chunk x="%d" y="%d" width="%d" height="%[3]d">%s</chunk>`, first.X, first.Y, testCells, data)
	}
	s.write("maps/a.tmx", fmt.Sprintf(`<map version="1.8" %s width="%d" height="%[2]d" tilewidth="%d" tileheight="%d">
 <tileset firstgid="1" name="sheet" tilewidth="%[3]d" tileheight="%d"><image source="sheet.png" width="%d" height="%d"/>%s</tileset>
 <layer id="1" name="Ground" width="%[2]d" height="%[2]d"><data encoding="csv">%[8]s</data></layer>
</map>`, attrs, testCells, testWidth, testHeight, sheet.Rect.Dx(), sheet.Rect.Dy(), tiles, data))
}

// matchesBake requires that Tiled draws a dot and its collision on the cell of each static, and on no other.
func (s studio) matchesBake(file, live string, first image.Point) {
	s.Helper()
	m, err := tiled.Read(tilemap.From(os.DirFS(s.dir)), live)
	s.check(err)
	want := map[image.Point]bool{}
	for _, tile := range s.baked() {
		want[m.CellOf(tile.Add(m.Bounds().Min)).Sub(first)] = true
	}
	ground := s.draw(file, "1", "Ground")
	collision := s.draw(file, "1", "Dressing collision")
	dots := s.dots(file, "1")
	if len(dots) != len(want) || len(want) < 5 {
		s.Fatalf("Tiled drew %d props of %d", len(dots), len(want))
	}
	for _, p := range dots {
		under := ground.NRGBAAt(p.X, p.Y)
		cell := image.Pt(int(under.R)/step, int(under.G)/step)
		if !want[cell] || under.B != dryBlue || under.A == 0 || collision.NRGBAAt(p.X, p.Y).A == 0 {
			s.Errorf("the prop at pixel %v is on the cell %v, of colour %v, with collision %v", p, cell, under, collision.NRGBAAt(p.X, p.Y))
		}
		delete(want, cell)
	}
}

func TestConsumerTiledDrawsPropsWhereTheBakePutThem(t *testing.T) {
	for name, attrs := range map[string]string{
		"orthogonal":       `orientation="orthogonal"`,
		"isometric":        `orientation="isometric"`,
		"staggered y odd":  `orientation="staggered" staggeraxis="y" staggerindex="odd"`,
		"staggered y even": `orientation="staggered" staggeraxis="y" staggerindex="even"`,
		"staggered x odd":  `orientation="staggered" staggeraxis="x" staggerindex="odd"`,
		"staggered x even": `orientation="staggered" staggeraxis="x" staggerindex="even"`,
	} {
		for file, first := range map[string]image.Point{"maps/a.tmx": {}, "maps/a.tmj": {-16, -32}} {
			attrs := attrs
			if file != "maps/a.tmx" {
				attrs += ` infinite="1"`
			}
			if name == "isometric" { // tmxrasterizer 1.8 draws nothing of such a map unless it starts at 0,0
				first = image.Point{}
			}
			t.Run(name+" "+filepath.Ext(file), func(t *testing.T) {
				t.Parallel()
				s := newStudio(t, 4)
				s.writeTestMap(attrs, name != "orthogonal", first)
				if file != "maps/a.tmx" {
					s.run("tiled", "--export-map", "json", "maps/a.tmx", file)
				}
				s.run("propmaster", "world", "import", file)
				s.run("propmaster", "build")
				s.run("propmaster", "bake", "export", "--out", "copies/b"+filepath.Ext(file))
				s.matchesBake("copies/b"+filepath.Ext(file), file, first)
			})
		}
	}
}

// Tiled renumbers tilesets and respells every line when it saves, and may be asked for the other format.
func TestConsumerTiledSavesKeepPins(t *testing.T) {
	s := newStudio(t, 4)
	s.writeTestMap(`orientation="isometric"`, true, image.Point{})
	s.run("propmaster", "world", "import", "maps/a.tmx")
	s.run("propmaster", "build")
	s.run("propmaster", "bake", "export", "--in-place")
	before := s.baked()
	text, err := os.ReadFile(filepath.Join(s.dir, "maps/a.tmx"))
	s.check(err)
	pinned, err := dragged(string(text), fmt.Sprintf("%d,%d", before[0].X, before[0].Y), "Pinned", 0, 0)
	s.check(err)
	s.write("maps/a.tmx", pinned)
	for _, file := range []string{"maps/a.tmx", "maps/a.tmj"} {
		s.run("tiled", "--export-map", map[bool]string{true: "tmx", false: "json"}[file == "maps/a.tmx"], "maps/a.tmx", file)
		s.run("propmaster", "world", "import", file, "--force")
		s.run("propmaster", "bake", "--seed", "9")
		s.run("propmaster", "bake", "export", "--in-place")
		s.run("propmaster", "bake", "audit")
		s.matchesBake(file, file, image.Point{})
		if dump := string(s.run("propmaster", "bake", "dump")); !strings.Contains(dump, fmt.Sprintf("\n%d,%d,dot,(pinned),", before[0].X, before[0].Y)) {
			t.Errorf("%s lost the pin at %v:\n%s", file, before[0], dump)
		}
	}
}

func TestConsumerTiledDrawsRealMapsDressed(t *testing.T) {
	corpus := os.Getenv("PROPMASTER_CORPUS")
	if corpus == "" {
		t.Skip("PROPMASTER_CORPUS is not set")
	}
	for _, c := range []struct {
		file, scale, ground string
		dot                 int
		taken               []string
	}{
		{"flare-frontier-plains/tiled/frontier/frontier_plains.tmx", "0.25", "background", 8, []string{"collision"}},
		{"tiled-outside/examples/orthogonal-outside.tmx", "1", "Ground", 2, []string{"Fringe"}},
		{"tiled-iso-grass-water/examples/isometric_grass_and_water.tmx", "1", "Tile Layer 1", 4, nil},
		{"tiled-staggered-infinite/examples/isometric_staggered_grass_and_water.tmx", "1", "Tile Layer 1", 4, nil},
	} {
		t.Run(filepath.Base(c.file), func(t *testing.T) {
			s := newStudio(t, c.dot)
			s.run("propmaster", "world", "import", filepath.Join(corpus, "worlds", c.file))
			s.run("propmaster", "build")
			s.run("propmaster", "bake", "export", "--out", "b.tmx")
			dots := s.dots("b.tmx", c.scale)
			ground := s.draw("b.tmx", c.scale, c.ground)
			if baked := len(s.baked()); len(dots) != baked || baked < 20 {
				t.Errorf("Tiled drew %d props of %d", len(dots), baked)
			}
			for _, p := range dots {
				// In all of these, water is the only ground with more blue than either red or green, but for thin outlines.
				patch := imaging.Crop(ground, image.Rect(p.X-3, p.Y-3, p.X+4, p.Y+4))
				if under := imaging.Resize(patch, 1, 1, imaging.Box).NRGBAAt(0, 0); under.A == 0 || under.B > max(under.R, under.G) {
					t.Errorf("the prop at pixel %v stands on %v", p, under)
				}
			}
			for _, layer := range c.taken {
				taken := s.draw("b.tmx", c.scale, layer)
				for _, p := range dots {
					if taken.NRGBAAt(p.X, p.Y).A > 0 {
						t.Errorf("the prop at pixel %v is on the layer %s", p, layer)
					}
				}
			}
		})
	}
}

// differing counts the pixels of two pictures that differ by more than rounding can explain.
func (s studio) differing(ours, theirs string) (count int) {
	s.Helper()
	const rounding = 2
	open := func(name string) *image.NRGBA {
		img, err := imaging.Open(filepath.Join(s.dir, name))
		s.check(err)
		return imaging.Clone(img)
	}
	a := open(ours)
	b := open(theirs)
	if a.Rect != b.Rect {
		s.Fatalf("our picture is %v, and Tiled's is %v", a.Rect, b.Rect)
	}
	for i := 0; i < len(a.Pix); i += 4 {
		for k := i; k < i+4; k++ {
			if max(a.Pix[k], b.Pix[k])-min(a.Pix[k], b.Pix[k]) > rounding {
				count++
				break
			}
		}
	}
	return count
}

func TestConsumerTiledDrawsAMapAsWeDo(t *testing.T) {
	s := newStudio(t, 4)
	tiles := imaging.New(64, 32, color.NRGBA{})
	for i := range 64 * 32 {
		tiles.SetNRGBA(i%64, i/64, color.NRGBA{uint8(i % 64 * 4), uint8(i / 64 * 8), 90, []uint8{255, 255, 120, 255}[i%64/16]})
	}
	s.check(imaging.Save(tiles, filepath.Join(s.dir, "t.png")))
	s.write("a.tmx", `<map version="1.8" orientation="orthogonal" renderorder="left-up" width="4" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="8" columns="4"><image source="t.png" width="64" height="32"/><tile id="0" type="grass"/></tileset>
 <tileset firstgid="9" name="tall" tilewidth="16" tileheight="32" tilecount="4" columns="4"><tileoffset x="3" y="-2"/><image source="t.png" width="64" height="32"/></tileset>
 <layer name="Ground" width="4" height="3"><data encoding="csv">1,1,1,1,1,1,1,1,1,1,1,1</data></layer>
 <imagelayer name="Glow" opacity="0.5"><image source="t.png" width="64" height="32"/></imagelayer>
 <layer name="Flips" width="4" height="3"><data encoding="csv">2147483650,1073741826,536870914,3758096386,3,0,0,0,0,0,0,0</data></layer>
 <group name="Things" offsetx="4" offsety="2" tintcolor="#ff8080">
  <layer name="Tall" width="4" height="3"><data encoding="csv">0,0,0,0,0,9,10,0,536870921,10,0,0</data></layer>
 </group>
 <layer name="Hidden" visible="0" width="4" height="3"><data encoding="csv">4,4,4,4,4,4,4,4,4,4,4,4</data></layer>
 <objectgroup name="Objects"><object id="1" gid="2147483652" x="40" y="44" width="16" height="16"/><object id="2" gid="6" x="44" y="40" width="16" height="16"/></objectgroup>
</map>`)
	s.write("assets/rules/all.yaml", "rules: {none: {scatter: dot, density: 0}}")
	s.run("propmaster", "world", "import", "a.tmx")
	s.run("propmaster", "bake")
	s.run("propmaster", "bake", "render", "--out", "ours.png")
	s.run("tmxrasterizer", "a.tmx", "theirs.png")
	if n := s.differing("ours.png", "theirs.png"); n > 0 {
		t.Errorf("%d pixels differ", n)
	}
}

func TestConsumerTiledDrawsARealMapsOwnTilesAsWeDo(t *testing.T) {
	corpus := os.Getenv("PROPMASTER_CORPUS")
	if corpus == "" {
		t.Skip("PROPMASTER_CORPUS is not set")
	}
	s := studio{T: t, dir: t.TempDir()}
	s.run("propmaster", "world", "import", filepath.Join(corpus, "worlds/mana-world/maps/018-1.tmx"), "--props")
	s.write("assets/rules/all.yaml", `rules:
  wood: {scatter: woodland_x3, where: {terrain: grass}, density: 0.2}
  reeds: {scatter: woodland_x2_6, where: {near: {terrain: shore}}, density: 0.3}
  lilies: {scatter: woodland_ground_117, where: {terrain: water}, density: 0.02}`)
	s.run("propmaster", "build")
	s.run("propmaster", "bake", "export", "--tiles", "--out", "b.tmx")
	s.run("propmaster", "bake", "render", "--zoom", "1", "--hide-layer", "Objects", "--out", "ours.png")
	s.run("tmxrasterizer", "--hide-layer", "Objects", "b.tmx", "theirs.png")
	if n := s.differing("ours.png", "theirs.png"); n > 0 {
		t.Errorf("%d pixels differ", n)
	}
}
