package world

import (
	"image"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// featureReader reads the lists into a world, at the world's scale.
type featureReader struct {
	world *World
	scale int
}

func (r featureReader) lists() yaml.Keys {
	w := r.world
	return yaml.Keys{
		"paths":       appendEach(&w.Paths, r.path),
		"settlements": appendEach(&w.Settlements, r.settlement),
		"buildings":   appendEach(&w.Buildings, r.building),
		"keep_clear":  appendEach(&w.KeepClear, r.spot),
		"markers":     appendEach(&w.Markers, r.spot),
		"clearings":   appendEach(&w.Clearings, r.disc),
		"areas":       appendEach(&w.Areas, r.area),
		"reserved":    appendEach(&w.Reserved, r.reserve),
	}
}

func appendEach[T any](list *[]T, read func(*yaml.Node) T) func(*yaml.Node) {
	return func(n *yaml.Node) {
		for _, item := range n.Items() {
			*list = append(*list, read(item))
		}
	}
}

// readFeature reads a feature's own keys, and keeps the others for rules to ask about.
func readFeature(n *yaml.Node, kindKey string, own yaml.Keys) Feature {
	f := Feature{pos: n.Pos}
	own[kindKey] = func(n *yaml.Node) { f.Kind = n.Text() }
	for _, e := range n.Entries() {
		if read := own[e.Name]; read != nil {
			read(e.Value)
			continue
		}
		if f.Keys == nil {
			f.Keys = map[string]string{}
		}
		if meant := misspelt(e.Name, own); meant != "" && n.Get(meant) == nil {
			e.Key.Errorf("unknown key %q", e.Name).Hintf("did you mean %q?", meant)
		} else {
			f.Keys[requests.Fold(e.Name)] = e.Value.Text()
		}
	}
	n.Require(kindKey)
	return f
}

// misspelt returns the own key that a free key is too like to be meant, such as "widht".
func misspelt(name string, own yaml.Keys) string {
	const shortest = 4 // below this, unrelated words are one letter apart
	if len(name) < shortest {
		return ""
	}
	return diag.Nearest(name, slices.Collect(maps.Keys(own)))
}

func pair(n *yaml.Node, lo, hi int) image.Point {
	items := n.Items()
	if len(items) != 2 {
		n.Errorf("expected two whole numbers, such as [12, 30]")
		return image.Pt(max(lo, 0), max(lo, 0))
	}
	return image.Pt(items[0].IntIn(lo, hi), items[1].IntIn(lo, hi))
}

func tile(n *yaml.Node) image.Point { return pair(n, -maxSide, 2*maxSide) }

func (r featureReader) point(n *yaml.Node) image.Point { return tile(n).Mul(r.scale) }

func (r featureReader) path(n *yaml.Node) Path {
	p := Path{Width: 1}
	p.Feature = readFeature(n, "kind", yaml.Keys{
		"width":  func(n *yaml.Node) { p.Width = n.IntIn(1, 64) },
		"points": appendEach(&p.Points, r.point),
	})
	if n.Require("points") && len(p.Points) < 2 {
		n.Get("points").Errorf("a path needs at least two points")
	}
	return p
}

func (r featureReader) discKeys(d *Disc) yaml.Keys {
	return yaml.Keys{
		"name":   func(n *yaml.Node) { d.Name = n.Text() },
		"at":     func(n *yaml.Node) { d.At = r.point(n) },
		"radius": func(n *yaml.Node) { d.Radius = n.IntIn(0, maxSide/r.scale) * r.scale },
	}
}

func (r featureReader) disc(n *yaml.Node) (d Disc) {
	n.Read(r.discKeys(&d))
	n.Require("at", "radius")
	return d
}

func (r featureReader) settlement(n *yaml.Node) (s Settlement) {
	keys := r.discKeys(&s.Disc)
	delete(keys, "name") // rules can ask for it, like any other key
	keys["squares"] = appendEach(&s.Squares, r.disc)
	keys["quarters"] = appendEach(&s.Quarters, func(n *yaml.Node) Disc {
		defer n.Require("name")
		return r.disc(n)
	})
	s.Feature = readFeature(n, "kind", keys)
	s.Name = s.Keys["name"]
	n.Require("at", "radius")
	return s
}

func (r featureReader) spot(n *yaml.Node) (s Spot) {
	s.Feature = readFeature(n, "kind", yaml.Keys{
		"at": func(n *yaml.Node) { s.At = r.point(n) },
		"facing": func(n *yaml.Node) {
			s.Facing = n.OneOf("facing", "s", "e", "n", "w", "south", "east", "north", "west") % 4
		},
	})
	n.Require("at")
	return s
}

func (r featureReader) building(n *yaml.Node) (b Building) {
	var at, size image.Point
	later := func(*yaml.Node) {} // doors and windows are checked against the walls
	b.Feature = readFeature(n, "role", yaml.Keys{
		"at":   func(n *yaml.Node) { at = tile(n) },
		"size": func(n *yaml.Node) { size = pair(n, 1, 1024) },
		"door": later, "windows": later,
	})
	if !n.Require("at", "size") {
		return b
	}
	walls := image.Rectangle{at, at.Add(size)}
	shift := at.Mul(r.scale - 1)
	b.Bounds = walls.Add(shift)
	opening := func(n *yaml.Node) image.Point {
		p := tile(n)
		if !besideWall(p, walls) {
			n.Errorf("[%d, %d] is not a free tile beside the building's wall", p.X, p.Y).
				Hintf("the building covers [%d, %d] to [%d, %d]", at.X, at.Y, walls.Max.X-1, walls.Max.Y-1)
		}
		return p.Add(shift)
	}
	if door := n.Get("door"); door != nil {
		b.Doors = []image.Point{opening(door)}
	}
	if windows := n.Get("windows"); windows != nil {
		appendEach(&b.Windows, opening)(windows)
	}
	return b
}

func besideWall(p image.Point, walls image.Rectangle) bool {
	inColumns := p.X >= walls.Min.X && p.X < walls.Max.X
	inRows := p.Y >= walls.Min.Y && p.Y < walls.Max.Y
	return inColumns != inRows && p.In(walls.Inset(-1))
}

// checkBounds refuses what lies off the map, where no rule could ever dress it. Paths and discs may run over the edge.
func (w *World) checkBounds(diags *diag.List) {
	size := w.Terrain.size.Mul(w.Terrain.scale)
	if max(size.X, size.Y) > maxSide {
		diags.Errorf(w.Terrain.pos, "the world is %dx%d tiles, over the limit of 65,536 a side", size.X, size.Y)
		return
	}
	w.Bounds = image.Rectangle{Max: size}
	for _, l := range w.Layers {
		if covers := l.size.Mul(l.scale); covers.X <= size.X-l.scale || covers.Y <= size.Y-l.scale {
			diags.Errorf(l.pos, "the layer %s covers %dx%d tiles of a world of %dx%d", l.Name, covers.X, covers.Y, size.X, size.Y).
				Hintf("set its scale to the tiles that one pixel stands for")
		}
	}
	check := func(f Feature, r image.Rectangle) {
		if !r.In(w.Bounds) {
			diags.Errorf(f.pos, "the %s at [%d, %d] is outside the world of %dx%d tiles", f.Kind, r.Min.X, r.Min.Y, size.X, size.Y)
		}
	}
	for _, s := range slices.Concat(w.Markers, w.KeepClear) {
		check(s.Feature, Disc{At: s.At}.Bounds())
	}
	for _, s := range w.Settlements {
		check(s.Feature, Disc{At: s.At}.Bounds())
	}
	for _, b := range w.Buildings {
		check(b.Feature, b.Bounds)
	}
}
