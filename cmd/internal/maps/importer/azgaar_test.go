package importer

import (
	"encoding/json"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

type object = map[string]any

// island is an export in the older style, with square cells of 10 units: ~ is sea, o a lake, ^ a peak, f forest and d desert.
func island(t testing.TB) []byte {
	rows := strings.Fields(`~~~~~~~~~ ~ffffddd~ ~ffffddd~ ~ffoffff~ ~fffff^^~ ~fffff^^~ ~~~~~~~~~`)
	w := len(rows[0])
	var cells, vertices []object
	for i := range (w + 1) * (len(rows) + 1) {
		vertices = append(vertices, object{"p": []int{i % (w + 1) * 10, i / (w + 1) * 10}})
	}
	for i, c := range strings.Join(rows, "") {
		x := i % w
		y := i / w
		v := y*(w+1) + x
		cells = append(cells, object{
			"v": []int{v, v + 1, v + w + 2, v + w + 1}, "p": []int{x*10 + 5, y*10 + 5}, "fl": 150, "g": y / 4, "state": 1 + x/5*2,
			"h": map[rune]int{'~': 5, 'o': 15, '^': 95, 'f': 22, 'd': 22}[c], "f": map[bool]int{false: 1, true: 2}[c == 'o'], "biome": map[rune]int{'f': 1, '^': 1, 'd': 2}[c],
		})
	}
	data, err := json.Marshal(object{
		"info": object{"width": w * 10, "height": len(rows) * 10, "seed": "77"}, "grid": object{"cells": []object{{"temp": 25}, {"temp": 1}}},
		"biomesData": object{"name": []string{"Marine", "Taiga", "Glass Waste"}},
		"pack": object{
			"cells": cells, "vertices": vertices, "features": []any{0, object{"type": "ocean"}, object{"type": "lake"}},
			"states": []object{{"name": "Neutrals"}, {"name": "Ångria", "type": "Generic"}, {"name": "Gone", "removed": true}, {"name": "Horde", "type": "Nomadic"}},
			"burgs": []any{
				0, object{"name": "St. Mary: #1", "x": 22, "y": 22, "cell": 2*w + 2, "population": 4}, object{"name": "Lost", "x": 45, "y": 45, "removed": true},
				object{"name": "Eastby", "x": 68, "y": 22, "cell": 2*w + 6, "population": 0.5, "port": 0},
			},
			"routes":  []object{{"i": 9, "group": "roads", "points": [][]int{{25, 25, 2*w + 2}, {45, 20, 2*w + 4}, {65, 25, 2*w + 6}}}, {"group": "searoutes", "points": [][]int{{1, 1}, {80, 1}}}},
			"rivers":  []object{{"i": 5, "discharge": 150, "cells": []int{3*w + 4, 2*w + 4, w + 4, 4, -1}}},
			"markers": []object{{"type": "ruins", "x": 25, "y": 50}, {"type": "Moon Gate", "x": 45, "y": 52}, {"type": "party", "x": 30, "y": 45}},
			"zones":   []object{{"type": "Invasion", "cells": []int{4*w + 1, 4*w + 2, 5*w + 1, 5*w + 2, 5*w + 2}}},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func importIsland(t *testing.T, mapping string) (*world.World, fstest.MapFS, diag.List) {
	t.Helper()
	fsys := fstest.MapFS{"mine.yaml": {Data: []byte(mapping)}}
	o := AzgaarOptions{File: "isle.json", Data: island(t), Scale: 8}
	if mapping != "" {
		o.Mapping = "mine.yaml"
	}
	var diags diag.List
	files, err := FromAzgaar(t.Context(), fsys, o, &diags)
	return loaded(t, files, err), folderOf(files), diags
}

func folderOf(files []File) fstest.MapFS {
	fsys := fstest.MapFS{}
	for _, f := range files {
		fsys[f.Name] = &fstest.MapFile{Data: f.Data}
	}
	return fsys
}

func loaded(t *testing.T, files []File, err error) *world.World {
	t.Helper()
	w, faults := world.Load(folderOf(files), "world.yaml")
	if err != nil || w == nil {
		t.Fatal(err, faults)
	}
	return w
}

func nameAt(l *world.Layer, x, y int) string { return l.Legend[l.At(x*8, y*8)].Name }

func TestAzgaarsMapKeepsItsShape(t *testing.T) {
	w, fsys, diags := importIsland(t, "")
	got := []string{
		nameAt(w.Terrain, 2, 2), nameAt(w.Terrain, 35, 35), nameAt(w.Layers["state"], 20, 45), nameAt(w.Layers["realm"], 70, 30),
		nameAt(w.Layers["climate"], 30, 15), nameAt(w.Layers["climate"], 30, 55),
	}
	if want := []string{"sea", "lake", "ångria", "wilds", "south", "north"}; !slices.Equal(got, want) || w.Seed != 77 || w.Bounds.Max != image.Pt(720, 560) {
		t.Errorf("got %q, seed %d, %v", got, w.Seed, w.Bounds)
	}
	invaded := w.Layers["danger"].Number(18*8, 52*8)
	calm := w.Layers["danger"].Number(38*8, 14*8)
	if invaded < calm+15000 {
		t.Errorf("danger is %d in the invasion, and %d far from it", invaded, calm)
	}
	var towns, markers []string
	for _, s := range w.Settlements {
		towns = append(towns, s.Kind+" "+s.Name)
	}
	for _, m := range w.Markers {
		if m.Kind != "farmstead" && m.Kind != "harbour" {
			markers = append(markers, m.Kind+strings.Repeat("+style", len(m.Keys)))
		}
	}
	if !slices.Equal(towns, []string{"village St. Mary: #1", "hamlet Eastby"}) || !slices.Equal(markers, []string{"ruin+style", "moon_gate"}) || len(w.Buildings) < 8 {
		t.Errorf("%q, %q, %d buildings", towns, markers, len(w.Buildings))
	}
	if !slices.Contains(w.Declares["marker"], "lighthouse") || !slices.Contains(w.Declares["settlement"], "capital") {
		t.Errorf("it declares %q", w.Declares)
	}
	if text := diags.Error(); !strings.Contains(text, "are grassland: Glass Waste") || !strings.Contains(text, "keep their own names: moon_gate") {
		t.Error(text)
	}
	if text := string(fsys[MappingFile].Data); !strings.HasSuffix(text, "  horde: wilds\n") {
		t.Error(text)
	}
	forded := false
	rock := 0
	for _, p := range w.Paths {
		for i := range len(p.Points) - 1 {
			p.Walk(i, func(at image.Point) {
				forded = forded || p.Kind == "highway" && w.Terrain.Legend[w.Terrain.At(at.X, at.Y)].Name == "river"
			})
		}
	}
	for i := range 400 {
		if w.Terrain.Legend[w.Terrain.At((60+i%20)*8, (40+i/20)*8)].Ground == requests.OnRock {
			rock++
		}
	}
	if !forded || rock < 20 {
		t.Errorf("the highway crosses the river: %v; %d of 400 places among the peaks are rock", forded, rock)
	}
}

func TestAMappingIsLaidOverTheDefault(t *testing.T) {
	w, fsys, diags := importIsland(t, "biomes: {Glass Waste: ash_lands}\nstates: {Horde: isles}\nmarkers: {Moon Gate: {kind: shrine, virtue: valor, moon: new}}\nroutes: {roads: ignore}")
	i := slices.IndexFunc(w.Markers, func(m world.Spot) bool { return m.Kind == "shrine" })
	if len(diags) > 0 || i < 0 || w.Markers[i].Keys["virtue"] != "valor" || w.Markers[i].Keys["moon"] != "new" || fsys[MappingFile] != nil {
		t.Errorf("%v, %+v", diags, w.Markers)
	}
	if nameAt(w.Layers["realm"], 70, 30) != "isles" || nameAt(w.Terrain, 57, 16) != "ash_lands" || slices.ContainsFunc(w.Paths, func(p world.Path) bool { return p.Kind == "highway" }) {
		t.Errorf("%s, %s", nameAt(w.Layers["realm"], 70, 30), nameAt(w.Terrain, 57, 16))
	}
}

const tinyAzgaar = `{"info":{"width":30,"height":30},"pack":{"cells":[{"v":[0,1,2,3],"p":[15,15],"h":30}],"vertices":[{"p":[2,2]},{"p":[28,2]},{"p":[28,28]},{"p":[2,28]}],
"burgs":[0,{"x":15,"y":15,"capital":1,"port":1}],"rivers":[{"cells":[0,-1]}],"routes":[{"points":[[5,5,0],[25,25]]}],"markers":[{"type":"mines","x":9,"y":9}],"zones":[{"cells":[0]}]}}`

func TestAMineOnAPlainGetsItsRock(t *testing.T) {
	var diags diag.List
	text := strings.Replace(tinyAzgaar, `"x":9,"y":9`, `"x":24,"y":10`, 1)
	files, err := FromAzgaar(t.Context(), nil, AzgaarOptions{File: "a.json", Data: []byte(text), Scale: 30}, &diags)
	w := loaded(t, files, err)
	i := slices.IndexFunc(w.Markers, func(m world.Spot) bool { return m.Kind == "abandoned_mine" })
	if i < 0 || w.Terrain.Legend[w.Terrain.At(w.Markers[i].At.X, w.Markers[i].At.Y-12)].Ground != requests.OnRock {
		t.Errorf("%v, %v", w.Markers, diags)
	}
}

func TestDamagedExportsAreRefused(t *testing.T) {
	for want, text := range map[string]string{
		"cell 0 has the vertex 9":           strings.Replace(tinyAzgaar, "[0,1,2,3]", "[0,1,9]", 1),
		"the map has no land":               strings.Replace(tinyAzgaar, `"h":30`, `"h":3`, 1),
		"the map's size is 0x30":            strings.Replace(tinyAzgaar, `"width":30,`, "", 1),
		"is string":                         strings.Replace(tinyAzgaar, `"h":30`, `"h":"high"`, 1),
		"unexpected end of JSON":            tinyAzgaar[:100],
		"each side must be from 256 to 32,": strings.Replace(tinyAzgaar, `"width":30`, `"width":60000`, 1),
	} {
		var diags diag.List
		if files, err := FromAzgaar(t.Context(), nil, AzgaarOptions{File: "a.json", Data: []byte(text)}, &diags); files != nil || err != nil || !strings.Contains(diags.Error(), want) {
			t.Errorf("want %q, got %v, %v", want, diags, err)
		}
	}
}

// Whatever export is taken gives a world that loads.
func FuzzAzgaar(f *testing.F) {
	f.Add(tinyAzgaar)
	f.Fuzz(func(t *testing.T, text string) {
		var diags diag.List
		o := AzgaarOptions{File: "a.json", Data: []byte(text)}
		if c := newCharter(nil, o, &diags); c == nil || c.chart.Size.X*c.chart.Size.Y > 400*400 {
			return
		}
		files, err := FromAzgaar(t.Context(), nil, o, &diags)
		loaded(t, files, err)
	})
}
