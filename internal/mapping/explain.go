package mapping

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// Cause is a tile of a layer, or an object, or some Other reason for what a place on the map is taken to be.
type Cause struct {
	Layer  *tilemap.Layer
	Tile   *tilemap.Tile
	Object *tilemap.Object
	Other  string
	// Line is the mapping's line that gives it its meaning, if one does.
	Line diag.Pos
}

func (c Cause) String() string {
	switch o := c.Object; {
	case o != nil:
		called := ""
		if name := cmp.Or(o.Name, o.Class); name != "" {
			called = fmt.Sprintf(" %q", name)
		}
		return fmt.Sprintf("the object%s in the layer %q (%s:%d)", called, c.Layer.Path, o.Pos.File, o.Pos.Line)
	case c.Tile != nil:
		return fmt.Sprintf("tile %d of %q in the layer %q", c.Tile.ID, c.Tile.Set.Name, c.Layer.Path)
	}
	return c.Other
}

// Story says why a tile of the world is what it is.
type Story struct {
	// Ground gave it its terrain. It is nil where nothing did.
	Ground *Cause
	// Taken are what the map has there, and Solid what blocks the way, both from the bottom up.
	Taken, Solid []Cause
}

// watch notes what happens to one tile while a map is read.
type watch struct {
	index int
	Story
}

func (w *watch) note(b *brush) {
	if b.paints {
		w.Ground = &b.Cause
	}
	if b.marks&Taken != 0 && !slices.Contains(w.Taken, b.Cause) {
		w.Taken = append(w.Taken, b.Cause)
	}
	if b.marks&Solid != 0 && !slices.Contains(w.Solid, b.Cause) {
		w.Solid = append(w.Solid, b.Cause)
	}
}

// Explain reads the map again, and watches one tile of the world.
func (r *Reading) Explain(at image.Point) Story {
	if !at.In(image.Rectangle{Max: r.Size}) {
		return Story{}
	}
	again := &reader{
		Reading: &Reading{Map: r.Map, Art: r.Art, Origin: r.Origin, Size: r.Size},
		Mapping: r.mapping,
		diags:   new(diag.List), // the first reading has reported them
		watch:   &watch{index: at.Y*r.Size.X + at.X},
	}
	again.readMap()
	return again.watch.Story
}

// Holders names what keeps props off the tile. It is empty if nothing does.
func (s Story) Holders() string {
	var names []string
	for _, c := range s.Taken {
		names = append(names, c.String())
	}
	for _, c := range s.Solid {
		if !slices.Contains(s.Taken, c) {
			names = append(names, "the collision of "+c.String())
		}
	}
	return strings.Join(names, ", and ")
}

// Source names the tile or the object that gives the terrain, and its line in the mapping. It is empty if there is none.
func (s Story) Source() string {
	switch {
	case s.Ground == nil:
		return ""
	case s.Ground.Line.File == "":
		return s.Ground.String() + ", with no line in the mapping"
	}
	return fmt.Sprintf("%s, by %s:%d", s.Ground, s.Ground.Line.File, s.Ground.Line.Line)
}
