//go:build consumers

package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

//go:embed testdata/godot_probe.gd
var godotProbe string

// The river and the house of the world that Godot is given.
var (
	godotRiver = image.Rect(20, 0, 23, 1000)
	godotHouse = image.Rect(4, 20, 8, 23)
)

const godotRules = `rules:
  oaks:
    scatter: [oak, log]
    density: 0.03
    vary: {flip: true, scale: 0.8..1.3, tint: ["#ffffff", "#ff8000"]}
    data: {wood: 3, big: 123456789012345, says: ["é \"ü\" \\ ☃ 🌳\n[node name=\"x\"]", {ok: true, half: 0.5}]}
  small: {scatter: [torch, moss, boulder, chest], density: 0.05}
  pens: {at: pen, place: $pen, vary: {tint: "#00ff00"}, priority: 1}
  bridges: {along: road, spot: ford, place: plank}
vignettes:
  pen: {parts: [{yard: fence, size: [6, 5]}]}
`

// dumped is a row of `bake dump --json`.
type dumped struct {
	X, Y, W, H                                 int
	ID, Prop, Rule, Group, Blocks, Edges, Tint string
	OffsetX                                    float64 `json:"offset_x"`
	OffsetY                                    float64 `json:"offset_y"`
	Deck, Flip                                 bool
	Scale                                      float64
	Data                                       map[string]any
}

func (d *dumped) bounds() image.Rectangle { return image.Rect(d.X, d.Y, d.X+d.W, d.Y+d.H) }

// probed is what the probe saw in Godot.
type probed struct {
	Statics map[string]probedStatic
	// Solid and Decks have the tiles whose middles are in a body or an area.
	// Fenced has the pairs of free tiles between which a moving body is stopped.
	Solid, Decks [][2]int
	Fenced       [][4]int
	// Walk is where a body came to rest after it walked east, in tiles.
	Walk [2]float64
	// Loaded has the regions at each stop of the camera.
	Loaded [][]string
}

type probedStatic struct {
	Prop, Rule, Group, Kind, Layer, Tint string
	// Place is the node's, and Anchors has the place of the anchor of each of its sprites.
	Place, Scale [2]float64
	Anchors      [][2]float64
	Playing      bool
	Data         map[string]any
}

type godotStudio struct {
	studio
	size      image.Point
	isometric bool
	statics   []dumped
}

func newGodotStudio(t *testing.T, size image.Point, projection string) *godotStudio {
	s := &godotStudio{studio: studio{t, t.TempDir()}, size: size, isometric: projection == "isometric"}
	s.write("propmaster.yaml", "tile: {size: [64, 32], projection: "+projection+"}\ngodot: {scenes: {chest: res://chest.tscn}}")
	s.write("assets/requests/props.csv", `Prop,Footprint,Height,Blocks,On,Frames
oak,1x1,1 m,yes,land,
log,2x1,1 m,yes,land,
chest,1x1,1 m,no,land,
torch,1x1,1 m,no,land,2
boulder,1x1,1 m,no,land,2
moss,1x1,0.05 m,no,land,
"fence_{x,y}",1x1,1 m,edge,land,
plank,1x1,0.1 m,no,deck,
`)
	s.write("assets/rules/all.yaml", godotRules)
	s.write("assets/worlds/main/world.yaml", `terrain: {image: terrain.png, legend: {grass: "#000", river: {color: "#00f", ground: water}}}
paths: [{kind: road, points: [[10, 2], [30, 2]]}]
markers: [{kind: pen, at: [12, 12]}]
buildings: [{role: house, at: [4, 20], size: [4, 3]}]`)
	s.write("assets/worlds/main/overrides.yaml", "pin: [{prop: well, at: [28, 5]}]\nremove: [{at: [25, 5]}, {at: [26, 5]}, {at: [27, 5]}]")
	s.write("assets/requests/more.csv", "Prop,Blocks\nwell,yes\n")
	terrain := boxes(fmt.Sprintf("%dx%d", size.X, size.Y), fmt.Sprintf("0,0,%d,%d=000000ff", size.X, size.Y), fmt.Sprintf("20,0,3,%d=0000ffff", size.Y))
	s.check(savePNG(filepath.Join(s.dir, "assets/worlds/main/terrain.png"), terrain))
	s.write("assets/batches/art/batch.yaml", "anchor: [20, 30]\nanimations: {boulder: {frames: 2, stack: 3}}")
	for i, name := range strings.Fields("oak log well torch_0 torch_1 boulder_0 boulder_1 moss fence_x fence_y plank") {
		s.check(savePNG(filepath.Join(s.dir, "assets/batches/art", name+".png"), boxes("70x50", fmt.Sprintf("%d,5,30,30=ff00ffff", i+1))))
	}
	s.write("game/project.godot", "config_version=4\n[display]\nwindow/size/width=400\nwindow/size/height=300\n")
	s.write("game/chest.tscn", "[gd_scene format=2]\n\n[node name=\"Chest\" type=\"RayCast2D\"]\n")
	s.write("game/probe.gd", godotProbe)
	s.run("propmaster", "catalog", "merge", "assets/batches/art")
	s.run("propmaster", "bake")
	s.run("propmaster", "bake", "export", "--format", "godot3", "--out", "game/levels/vale")
	var dump struct{ Statics []dumped }
	s.check(json.Unmarshal(s.run("propmaster", "bake", "dump", "--json"), &dump))
	s.statics = dump.Statics
	return s
}

// probe runs Godot, and fails if that reports any error.
func (s *godotStudio) probe(task map[string]any) (seen probed) {
	task["size"] = []int{s.size.X, s.size.Y}
	task["isometric"] = s.isometric
	text, err := json.Marshal(task)
	s.check(err)
	s.write("game/task.json", string(text))
	ctx, cancel := context.WithTimeout(s.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "godot3-server", "--path", filepath.Join(s.dir, "game"), "-s", "probe.gd")
	cmd.Env = append(os.Environ(), "XDG_DATA_HOME="+s.TempDir(), "LC_ALL=en_US.UTF-8", "LANG=en_US.UTF-8")
	out, err := cmd.CombinedOutput()
	running, _, finished := strings.Cut(string(out), "probe finished")
	if !finished || strings.Contains(running, "ERROR") {
		s.Fatalf("Godot failed (%v):\n%s", err, out)
	}
	text, err = os.ReadFile(filepath.Join(s.dir, "game", "seen.json"))
	s.check(err)
	s.check(json.Unmarshal(text, &seen))
	return seen
}

func (s *godotStudio) pixelOf(d *dumped) [2]float64 {
	x := float64(d.X) + float64(d.W)/2 + d.OffsetX
	y := float64(d.Y) + float64(d.H)/2 + d.OffsetY
	if s.isometric {
		return [2]float64{(x - y) * 32, (x + y) * 16}
	}
	return [2]float64{x * 64, y * 32}
}

func isNear(a, b [2]float64) bool { return math.Hypot(a[0]-b[0], a[1]-b[1]) < 0.01 }

func (s *godotStudio) checkStatic(d *dumped, got probedStatic) {
	at := s.pixelOf(d)
	want := probedStatic{Prop: d.Prop, Rule: d.Rule, Group: d.Group, Kind: "Sprite", Layer: "Standing", Tint: d.Tint, Data: map[string]any{}}
	scale := [2]float64{d.Scale, d.Scale}
	anchors := [][2]float64{at}
	switch d.Prop {
	case "torch":
		want.Kind = "AnimatedSprite"
		want.Playing = true
	case "boulder":
		want.Kind = "Node2D"
		anchors = append(anchors, [2]float64{at[0], at[1] - 3})
	case "chest":
		want.Kind = "RayCast2D"
		anchors = nil
	case "moss", "plank":
		want.Layer = "Flat"
	}
	if d.Flip {
		scale[0] = -scale[0]
	}
	if d.Data != nil {
		want.Data = d.Data
	}
	if !isNear(got.Place, at) || !isNear(got.Scale, scale) || !slices.EqualFunc(got.Anchors, anchors, isNear) {
		s.Fatalf("%+v should be at %v, and Godot has %+v", *d, at, got)
	}
	want.Place = got.Place
	want.Scale = got.Scale
	want.Anchors = got.Anchors
	if !reflect.DeepEqual(got, want) {
		s.Fatalf("Godot has %+v, and should have %+v", got, want)
	}
}

func (s *godotStudio) checkStatics(seen probed, removed string) {
	props := map[string]bool{}
	for _, d := range s.statics {
		props[d.Prop] = true
		if got, there := seen.Statics[d.ID]; there == (d.ID == removed) {
			s.Fatalf("whether Godot has %s is %v", d.ID, there)
		} else if there {
			s.checkStatic(&d, got)
		}
	}
	if len(props) != 10 || len(seen.Statics) > len(s.statics) {
		s.Fatalf("the world has the props %v, and Godot has %d of its %d statics", props, len(seen.Statics), len(s.statics))
	}
}

func eachTile(r image.Rectangle, visit func(tile image.Point)) {
	for i := range r.Dx() * r.Dy() {
		visit(r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())))
	}
}

// checkCollision compares every tile and every side with the dump.
func (s *godotStudio) checkCollision(seen probed, removed string) {
	var want probed
	solid := map[image.Point]bool{}
	decks := map[image.Point]bool{}
	edges := map[image.Point]string{}
	for _, d := range s.statics {
		eachTile(d.bounds(), func(tile image.Point) {
			solid[tile] = solid[tile] || d.Blocks == "yes" && d.ID != removed
			decks[tile] = decks[tile] || d.Deck
			edges[tile] += d.Edges
		})
	}
	isSolid := func(tile image.Point) bool {
		return solid[tile] || tile.In(godotHouse) || tile.In(godotRiver) && !decks[tile]
	}
	world := image.Rectangle{Max: s.size}
	eachTile(world, func(tile image.Point) {
		if decks[tile] {
			want.Decks = append(want.Decks, [2]int{tile.X, tile.Y})
		}
		if isSolid(tile) {
			want.Solid = append(want.Solid, [2]int{tile.X, tile.Y})
			return
		}
		for i, next := range []image.Point{tile.Add(image.Pt(1, 0)), tile.Add(image.Pt(0, 1))} {
			fenced := strings.Contains(edges[tile], "es"[i:][:1]) || strings.Contains(edges[next], "wn"[i:][:1])
			if fenced && next.In(world) && !isSolid(next) {
				want.Fenced = append(want.Fenced, [4]int{tile.X, tile.Y, next.X, next.Y})
			}
		}
	})
	if len(want.Decks) < 3 || len(want.Fenced) < 10 {
		s.Fatalf("the world has too few decks or fences to test: %v, %v", want.Decks, want.Fenced)
	}
	if !slices.Equal(seen.Solid, want.Solid) || !slices.Equal(seen.Decks, want.Decks) || !slices.Equal(seen.Fenced, want.Fenced) {
		s.Fatalf("Godot has\n%v\n%v\n%v\nand should have\n%v\n%v\n%v", seen.Solid, seen.Decks, seen.Fenced, want.Solid, want.Decks, want.Fenced)
	}
	// The body walked from 25,5 towards the well on 28,5.
	if x := seen.Walk[0]; x < 27.5 || x >= 28 {
		s.Errorf("the body came to rest at %v", seen.Walk)
	}
}

func TestConsumerGodot3LoadsASmallWorld(t *testing.T) {
	for _, projection := range []string{"isometric", "top-down"} {
		t.Run(projection, func(t *testing.T) {
			s := newGodotStudio(t, image.Pt(70, 30), projection)
			seen := s.probe(map[string]any{})
			s.checkStatics(seen, "")
			s.checkCollision(seen, "")
		})
	}
}

func TestConsumerGodot3LoadsRegionsAroundTheCamera(t *testing.T) {
	for _, projection := range []string{"isometric", "top-down"} {
		t.Run(projection, func(t *testing.T) {
			s := newGodotStudio(t, image.Pt(260, 66), projection)
			felled := s.statics[slices.IndexFunc(s.statics, func(d dumped) bool { return d.Prop == "oak" })].ID
			seen := s.probe(map[string]any{"removed": felled, "stops": [][2]int{{20, 20}, {128, 62}, {225, 20}, {-500, 20}}})
			const want = "[[0_0] [1_0 1_1 2_0 2_1] [3_0] []]"
			if got := fmt.Sprint(seen.Loaded); got != want {
				t.Errorf("the camera's stops had the regions %s, and should have %s", got, want)
			}
			s.checkStatics(seen, felled)
			s.checkCollision(seen, felled)
		})
	}
}
