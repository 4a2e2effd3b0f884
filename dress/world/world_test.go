package world

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	_ "github.com/propmaster/propmaster/internal/seeded"
)

const plainTerrain = `terrain: {image: terrain.png, legend: {grass: "#0f0", sea: {color: "#0000FF", ground: water}}}` + "\n"

var inks = map[rune]color.NRGBA{'g': {0, 255, 0, 255}, 's': {0, 0, 255, 255}, 'r': {250, 0, 0, 255}, '0': {0, 0, 0, 255}, '9': {255, 255, 255, 255}}

// painted returns a PNG with a pixel for each letter, and a row for each word.
func painted(rows string) string {
	lines := strings.Fields(rows)
	img := image.NewNRGBA(image.Rect(0, 0, len(lines[0]), len(lines)))
	for y, line := range lines {
		for x, ink := range line {
			img.SetNRGBA(x, y, inks[ink])
		}
	}
	var data bytes.Buffer
	_ = png.Encode(&data, img)
	return data.String()
}

// folder holds a world.yaml, a terrain of 4x2 pixels, and other names and texts in turn.
func folder(world string, others ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for files := append([]string{"world.yaml", world, "terrain.png", painted("ggss gggs")}, others...); len(files) > 0; files = files[2:] {
		fsys["main/"+files[0]] = &fstest.MapFile{Data: []byte(files[1])}
	}
	return fsys
}

func mustLoad(t interface{ Fatal(...any) }, fsys fstest.MapFS) *World {
	w, diags := Load(fsys, "main/world.yaml")
	if w == nil {
		t.Fatal(diags)
	}
	return w
}

// terrainOf spells each tile as its terrain's first letter.
func terrainOf(w *World) string {
	return sketch(w, func(p image.Point) byte { return w.Terrain.Legend[w.Terrain.At(p.X, p.Y)].Name[0] })
}

func sketch(w *World, letter func(image.Point) byte) string {
	var text []byte
	for y := range w.Bounds.Dy() {
		for x := range w.Bounds.Dx() {
			text = append(text, letter(image.Pt(x, y)))
		}
		text = append(text, ' ')
	}
	return strings.TrimSpace(string(text))
}

func same(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(Feature{}), cmpopts.EquateEmpty(), cmpopts.IgnoreFields(Pin{}, "Pos"), cmpopts.IgnoreFields(Removal{}, "Pos")); diff != "" {
		t.Error(diff)
	}
}

func TestScaleMovesFeaturesButKeepsTheirSizes(t *testing.T) {
	w := mustLoad(t, folder(plainTerrain+`scale: 3
paths: [{kind: road, width: 2, points: [[0, 1], [3, 1]], Surface: stone}]
buildings: [{role: inn, at: [1, 0], size: [2, 1], door: [2, 1]}]
markers: markers.yaml
include: more.yaml
reserved: [{at: [1, 1], solid: no}]`,
		"markers.yaml", "- {kind: ruin, at: [2, 1], facing: west}", "more.yaml", "clearings: [{at: [1, 1], radius: 2}]",
		"overrides.yaml", "pin: [{prop: oak, at: [4, 5], offset: [1, -8]}]\nremove: [{at: [1, 1]}]"))
	same(t, "ggggggssssss", terrainOf(w)[:12])
	same(t, []Path{{Feature{Kind: "road", Keys: map[string]string{"surface": "stone"}}, 2, []image.Point{{0, 3}, {9, 3}}}}, w.Paths)
	same(t, []Building{{Feature: Feature{Kind: "inn"}, Bounds: image.Rect(3, 0, 5, 1), Doors: []image.Point{{4, 1}}}}, w.Buildings)
	same(t, []Spot{{Feature{Kind: "ruin"}, image.Pt(6, 3), 3}}, w.Markers)
	same(t, []Disc{{At: image.Pt(3, 3), Radius: 6}}, w.Clearings)
	same(t, []Reserve{{Bounds: image.Rect(3, 3, 6, 6)}}, w.Reserved)
	same(t, []Pin{{Prop: "oak", At: image.Pt(4, 5), Offset: image.Pt(1, -8)}}, w.Pins)
	same(t, []Removal{{At: image.Pt(1, 1)}}, w.Removals)
	same(t, 5, len(w.Files))
}

func TestReadNeedsNoImages(t *testing.T) {
	fsys := folder(plainTerrain + "markers: [{kind: ruin, at: [900, 1]}]")
	delete(fsys, "main/terrain.png")
	if w, diags := Read(fsys, "main/world.yaml"); w == nil || len(w.Markers) != 1 || w.Terrain.Legend[1].Ground != "water" || !w.Bounds.Empty() {
		t.Errorf("%+v, %v", w, diags)
	}
}

func TestNumbersBlendBetweenPixels(t *testing.T) {
	w := mustLoad(t, folder(plainTerrain+"scale: 2\nlayers: {danger: {image: danger.png, scale: 2}}", "danger.png", painted("09")))
	var got []int
	for x := range 8 {
		got = append(got, (w.Layers["danger"].Number(x, 0)*8+32767)/65535)
	}
	same(t, []int{0, 0, 1, 3, 5, 7, 8, 8}, got)
}

// Fill and Classes are the bake's short cuts, and must agree with At.
func TestShortCutsAgreeWithLookUps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.StringMatching("(g{12}|[gs]{12})"), 1, 8).Draw(t, "rows")
		settings := fmt.Sprintf("scale: %d, jitter: %d, image", rapid.IntRange(1, 20).Draw(t, "scale"), rapid.SampledFrom([]int{0, 0, 0, 0, 0, 0, 1, 9}).Draw(t, "jitter"))
		w := mustLoad(t, folder(strings.Replace(plainTerrain, "image", settings, 1), "terrain.png", painted(strings.Join(rows, " "))))
		x := rapid.IntRange(0, w.Bounds.Dx()-1).Draw(t, "x")
		y := rapid.IntRange(0, w.Bounds.Dy()-1).Draw(t, "y")
		r := image.Rect(x, y, x+rapid.IntRange(1, 70).Draw(t, "w"), y+rapid.IntRange(1, 70).Draw(t, "h")).Intersect(w.Bounds)
		filled := make([]uint8, 80*r.Dy())
		classes := w.Terrain.Classes(r)
		w.Terrain.Fill(r, filled, 80)
		for i := range r.Dx() * r.Dy() {
			if at := w.Terrain.At(x+i%r.Dx(), y+i/r.Dx()); filled[i/r.Dx()*80+i%r.Dx()] != at || classes>>at&1 == 0 {
				t.Fatalf("tile %d of %v is %d, in the classes %b", i, r, at, classes)
			}
		}
	})
}

func TestAPathCanBeWalked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := Path{Points: []image.Point{{}, {rapid.IntRange(-40, 40).Draw(t, "x"), rapid.IntRange(-40, 40).Draw(t, "y")}}}
		last := image.Pt(1, 0)
		p.Walk(0, func(tile image.Point) {
			if step := tile.Sub(last); step.X*step.X+step.Y*step.Y != 1 {
				t.Fatalf("it goes from %v to %v", last, tile)
			}
			last = tile
		})
		if last != p.Points[1] {
			t.Fatalf("it ends at %v", last)
		}
	})
}

func TestFaultsAndLimits(t *testing.T) {
	huge := []byte(painted("g"))
	binary.BigEndian.PutUint32(huge[16:], 16385)
	var legend strings.Builder
	for i := range 256 {
		fmt.Fprintf(&legend, `t%d: "#%06x", `, i, i)
	}
	laughs := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 6 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	for want, fsys := range map[string]fstest.MapFS{
		`"terrain" is missing`:                                    folder("seed: 1"),
		"format version 2 is newer":                               folder(plainTerrain + "version: 2"),
		"overrides.yaml:1:10: error: format version 2":            folder(plainTerrain, "overrides.yaml", "version: 2"),
		"the colour #fa0000 at pixel 1,1 (2 in all)":              folder(plainTerrain, "terrain.png", painted("ggg grr")),
		"must be grey":                                            folder(plainTerrain + "layers: {danger: {image: terrain.png}}"),
		"the layer realm covers 1x1 tiles of a world of 4x2":      folder(plainTerrain+"layers: {realm: {image: one.png}}", "one.png", painted("0")),
		"cannot read main/gone.png":                               folder(plainTerrain + "layers: {a: {image: gone.png}}"),
		`"near" has a meaning of its own`:                         folder(plainTerrain + "layers: {near: {image: terrain.png}}"),
		"b has the same colour as a":                              folder(`terrain: {image: terrain.png, legend: {a: "#fff", b: "#ffffff"}}`),
		"must be quoted":                                          folder("terrain:\n  image: terrain.png\n  legend:\n    a: #ffffff"),
		`2:22: error: unknown key "widht"; did you mean "width"?`: folder(plainTerrain + "paths: [{kind: road, widht: 2, points: [[0, 0], [1, 1]]}]"),
		"at least two points":                                     folder(plainTerrain + "paths: [{kind: road, points: [[0, 0]]}]"),
		"[1, 1] is not a free tile beside":                        folder(plainTerrain + "buildings: [{role: inn, at: [0, 0], size: [1, 1], door: [1, 1]}]"),
		"the ruin at [4, 0] is outside the world":                 folder(plainTerrain + "markers: [{kind: ruin, at: [4, 0]}]"),
		`expected a whole number, not "2.9"`:                      folder(plainTerrain + "seed: 2.9"),
		"not both":                                                folder(plainTerrain + "tiled: {map: a.tmx}"),
		"a Tiled map cannot be scaled":                            folder("tiled: {map: a.tmx}\nscale: 2"),
		"69632x4096 tiles, over the limit of 65,536 a side":       folder(plainTerrain+"scale: 4096", "terrain.png", painted(strings.Repeat("g", 17))),
		"over the limit of 16,384 px a side":                      folder(plainTerrain, "terrain.png", string(huge)),
		"limit of 255 names":                                      folder("terrain: {image: terrain.png, legend: {" + legend.String() + "}}"),
		"64 levels":                                               folder("declares: " + strings.Repeat("[", 70) + strings.Repeat("]", 70)),
		"1,000,000":                                               folder(laughs),
		"64 MiB":                                                  folder(strings.Repeat(" ", 64<<20+1)),
	} {
		if w, diags := Load(fsys, "main/world.yaml"); w != nil || !strings.Contains(diags.Error(), want) {
			t.Errorf("want %q, got %v", want, diags)
		}
	}
	largest := mustLoad(t, folder(plainTerrain+"scale: 4096", "terrain.png", painted(strings.Repeat("g", 15)+"s")))
	same(t, []int{65536, 1}, []int{largest.Bounds.Dx(), int(largest.Terrain.At(65535, 0))})
}

// usable looks up every corner of whatever world loads.
func usable(t *testing.T, fsys fstest.MapFS) {
	w, diags := Load(fsys, "main/world.yaml")
	if w == nil != diags.HasErrors() {
		t.Fatalf("the world is %v, with %v", w, diags)
	} else if w == nil {
		return
	}
	for _, p := range []image.Point{{}, {-1, -1}, w.Bounds.Max, w.Bounds.Max.Sub(image.Pt(1, 1))} {
		_ = w.Terrain.Legend[w.Terrain.At(p.X, p.Y)]
		for _, l := range w.Layers {
			l.Classes(w.Bounds)
			l.At(p.X, p.Y)
			l.Number(p.X, p.Y)
		}
	}
}

func FuzzWorldFile(f *testing.F) {
	f.Add(plainTerrain + "scale: 2\nlayers: {danger: {image: grey.png, scale: 4, levels: 3}}\ndeclares: {marker: [a]}\nreserved: [{at: [0, 0], size: [1, 2]}]")
	f.Add(plainTerrain + "buildings: [{role: inn, at: [1, 0], size: [2, 1], door: [2, 1], windows: [[0, 0]]}]\npaths: [{kind: a, points: [[0, 0], [9, 9]]}]")
	f.Add(plainTerrain + "settlements: [{kind: town, at: [1, 1], radius: 3, squares: [{at: [1, 1], radius: 1}], quarters: [{name: a, at: [0, 0], radius: 1}]}]")
	f.Add("tiled: {map: a.tmx, origin: [-1, 0]}\ninclude: [world.yaml]\nkeep_clear: [{kind: npc, at: [1, 1], facing: e}]")
	grey := painted("09 90")
	f.Fuzz(func(t *testing.T, text string) {
		if !strings.Contains(text, "origin") || len(text) < 200 { // a far origin makes a large world, which is only slow
			usable(t, folder(text, "grey.png", grey, "a.tmx", tmx(ground("1122 1122"))))
		}
	})
}
