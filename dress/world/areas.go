package world

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// Area is tiles that rules can ask about by name. It changes nothing else. Several areas may have one name.
type Area struct {
	Name string
	// Tiles may overlap each other, and reach off the map.
	Tiles []image.Rectangle
}

func (r featureReader) area(n *yaml.Node) (a Area) {
	var disc Disc
	var size image.Point
	var corners []image.Point
	keys := r.discKeys(&disc)
	keys["size"] = func(n *yaml.Node) { size = pair(n, 1, maxSide).Mul(r.scale) }
	keys["points"] = appendEach(&corners, r.point)
	n.Read(keys)
	n.Require("name")
	a.Name = disc.Name
	has := func(key string) bool { return n.Get(key) != nil }
	switch {
	case has("points") && !has("at") && !has("size") && !has("radius"):
		if len(corners) < 3 {
			n.Get("points").Errorf("a polygon needs at least three points")
			return a
		}
		a.Tiles = polygonRows(corners)
	case has("points") || !has("at") || has("size") == has("radius"):
		n.Errorf("an area needs one shape").Hintf("give at and radius, or at and size, or points")
	case has("size"):
		a.Tiles = []image.Rectangle{{disc.At, disc.At.Add(size)}}
	default:
		a.Tiles = discRows(disc)
	}
	return a
}

func discRows(d Disc) (rows []image.Rectangle) {
	for dy := -d.Radius; dy <= d.Radius; dy++ {
		half := int(math.Sqrt(float64(d.Radius*(d.Radius+1) - dy*dy))) // a square root is exact on every processor
		rows = append(rows, image.Rect(-half, dy, half+1, dy+1).Add(d.At))
	}
	return rows
}

// polygonRows returns the tiles inside a polygon by the even-odd rule, and those that its sides run through.
func polygonRows(corners []image.Point) (rows []image.Rectangle) {
	crossings := map[int][]int{}
	top := maxSide
	bottom := 0
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		if from.Y > to.Y {
			from, to = to, from
		}
		top = min(top, from.Y)
		bottom = max(bottom, to.Y)
		rows = append(rows, image.Rect(from.X, from.Y, from.X+1, from.Y+1), image.Rect(to.X, to.Y, to.X+1, to.Y+1))
		if from.Y == to.Y {
			rows = append(rows, image.Rect(min(from.X, to.X), from.Y, max(from.X, to.X)+1, from.Y+1))
		}
		for y := max(from.Y, 0); y < min(to.Y, maxSide); y++ {
			crossings[y] = append(crossings[y], from.X+(to.X-from.X)*(y-from.Y)/(to.Y-from.Y))
		}
	}
	for y := max(top, 0); y < min(bottom, maxSide); y++ {
		slices.Sort(crossings[y])
		for ends := range slices.Chunk(crossings[y], 2) {
			rows = append(rows, image.Rect(ends[0], y, ends[1]+1, y+1))
		}
	}
	return rows
}

// addMarkings adds the areas and the number layers of a live map.
func (w *World) addMarkings(r *mapping.Reading, diags *diag.List) {
	for _, a := range r.Areas {
		w.Areas = append(w.Areas, Area{a.Name, a.Tiles})
	}
	taken := slices.Clone(reservedNames)
	for name := range w.Layers {
		taken = append(taken, requests.Fold(name))
	}
	for _, n := range r.Numbers {
		if slices.Contains(taken, strings.ToLower(n.Name)) {
			diags.Errorf(n.Pos, "the number layer %q has the name of a condition, or of a layer in world.yaml", n.Name).Hintf("give it another name")
			continue
		}
		w.Layers[n.Name] = &Layer{Name: n.Name, Levels: defaultLevels, scale: 1, pos: n.Pos, size: r.Size, pix: n.Values}
	}
}
