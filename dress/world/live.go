package world

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/livemap"
	"github.com/propmaster/propmaster/internal/mapping"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/requests"
)

// LiveMap is the map of a level editor that a world is read from, each time that it is loaded.
type LiveMap struct {
	// File names the map, and Mapping its mapping file, if it has one.
	File, Mapping string
	// Origin is the map's own tile that is the world's 0,0.
	Origin image.Point
	// Format is the key that names the map in world.yaml, such as "tiled".
	Format string
	// Level says which of the file's levels it is, in a format that has such.
	Level string

	holder
	project     string
	pos         diag.Pos
	originGiven bool
}

// holder keeps what the map was taken to mean, for [mapping.Of].
type holder = mapping.Holder

// TiledMap is a live map of the Tiled editor.
type TiledMap = LiveMap

// Live returns the map that the world is read from, of any format, or nil.
func (w *World) Live() *LiveMap { return cmp.Or(w.live, w.Tiled) }

func (r *reader) liveKey(format tilemap.Format, n *yaml.Node) {
	t := &LiveMap{Format: format.Name(), pos: n.Pos}
	n.Read(yaml.Keys{
		"map": func(n *yaml.Node) {
			t.File = r.file(n)
			t.pos = n.Pos
		},
		"mapping": func(n *yaml.Node) { t.Mapping = r.file(n) },
		"level":   func(n *yaml.Node) { t.Level = n.Text() },
		"project": func(n *yaml.Node) { t.project = r.path(n) },
		"origin": func(n *yaml.Node) {
			t.Origin = pair(n, -1<<28, 1<<28)
			t.originGiven = true
		},
	})
	if !n.Require("map") {
		return
	}
	r.world.live = t
	if format == (tiled.Format{}) {
		r.world.Tiled = t
	}
}

// readLive gives the world its map's terrain, and adds the map's features to those of the world's own files.
func (r *reader) readLive(pixels bool, diags *diag.List) {
	w := r.world
	t := w.live
	meaning := &mapping.Mapping{}
	if t.Mapping != "" {
		meaning = mapping.Read(r.fsys, t.Mapping, diags)
	}
	m, err := livemap.Named(t.Format).Read(tilemap.From(r.fsys), tilemap.Address{File: t.File, Level: t.Level, Project: t.project})
	if faults, ok := errors.AsType[diag.List](err); ok {
		*diags = append(*diags, faults...)
	} else if err != nil {
		diags.Errorf(t.pos, "cannot read %s: %s", t.File, diag.Cause(err))
	}
	if diags.HasErrors() {
		return
	}
	var origin *image.Point
	if t.originGiven {
		origin = &t.Origin
	}
	var art *tilemap.Art
	if pixels {
		art = tilemap.NewArt(r.fsys)
	}
	reading := meaning.Apply(m, art, origin, diags)
	if diags.HasErrors() {
		return
	}
	t.Origin = reading.Origin
	if pixels {
		t.holder = mapping.Hold(reading)
		w.Files = append(w.Files, m.Pictures()...)
	}
	w.Files = append(w.Files, m.Files[1:]...)
	w.Terrain = &Layer{Name: "terrain", Levels: defaultLevels, scale: 1, pos: t.pos, size: reading.Size, pix: reading.Terrain}
	for _, class := range reading.Legend {
		w.Terrain.Legend = append(w.Terrain.Legend, Class{class.Name, class.Color, requests.Ground(class.Ground)})
	}
	w.addMarkings(reading, diags)
	w.mapProps = r.findMapProps(reading)
	for _, f := range reading.Features {
		w.addFeature(f)
	}
	r.reading = reading
	w.addHandEdits(reading)
}

func (w *World) addFeature(from mapping.Feature) {
	f := Feature{Kind: from.Kind, Keys: from.Keys, pos: from.Pos}
	for key := range f.Keys {
		// These are the game's own properties, which must not hide what rules mean by the same words.
		if key != "role" && key != "quarter" && slices.Contains(reservedNames, key) || w.Layers[key] != nil {
			delete(f.Keys, key)
		}
	}
	switch from.As {
	case mapping.AsPath:
		w.Paths = append(w.Paths, Path{f, from.Width, from.Points})
	case mapping.AsMarker:
		w.Markers = append(w.Markers, Spot{f, from.At, from.Side})
	case mapping.AsKeepClear:
		w.KeepClear = append(w.KeepClear, Spot{f, from.At, from.Side})
	case mapping.AsSettlement:
		w.Settlements = append(w.Settlements, Settlement{Feature: f, Disc: Disc{f.Keys["name"], from.At, from.Width / 2}})
	case mapping.AsBuilding:
		b := Building{Feature: f, Bounds: from.Bounds}
		r := from.Bounds
		delete(f.Keys, "role")
		if from.Side >= 0 {
			middle := r.Min.Add(r.Size().Div(2))
			b.Doors = []image.Point{[]image.Point{{middle.X, r.Max.Y}, {r.Max.X, middle.Y}, {middle.X, r.Min.Y - 1}, {r.Min.X - 1, middle.Y}}[from.Side]}
		}
		w.Buildings = append(w.Buildings, b)
	}
}

// addMarks turns runs of taken tiles into reserves, and clearings of any shape into the discs that cover them.
// Call it after the world's own files are read: what they reserve stays bare, even on the map's collision.
func (w *World) addMarks(r *mapping.Reading) {
	const held = mapping.Taken | mapping.Solid
	for _, own := range w.Reserved {
		r.Take(own.Bounds)
	}
	for y := range r.Size.Y {
		row := r.Marks[y*r.Size.X:][:r.Size.X]
		start := 0
		for x, mark := range row {
			if mark&mapping.Clearing != 0 {
				w.Clearings = append(w.Clearings, Disc{At: image.Pt(x, y)})
			}
			if x+1 < len(row) && row[x+1]&held == mark&held {
				continue
			}
			run := image.Rect(start, y, x+1, y+1)
			if mark&held != 0 {
				w.Reserved = append(w.Reserved, Reserve{run, mark&mapping.Solid != 0})
			}
			if mark&held == mapping.Solid {
				w.Collision = append(w.Collision, run)
			}
			start = x + 1
		}
	}
}

func (w *World) addHandEdits(r *mapping.Reading) {
	for _, p := range r.Pins {
		if p.Corner {
			w.Pins = append(w.Pins, Pin{Prop: p.Prop, At: p.At.Round(), Pos: p.Pos, Data: p.Data})
			continue
		}
		sixteenths := p.At.Mul(16).Round()
		at := image.Pt(sixteenths.X>>4, sixteenths.Y>>4)
		w.Pins = append(w.Pins, Pin{Prop: p.Prop, At: at, Offset: sixteenths.Sub(at.Mul(16)).Sub(image.Pt(8, 8)), Centred: true, Pos: p.Pos, Data: p.Data})
	}
	for _, p := range r.Removals {
		w.Removals = append(w.Removals, Removal{p.Prop, p.At.Floor(), p.Pos})
	}
}
