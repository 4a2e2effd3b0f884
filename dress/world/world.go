// Package world reads the map that a bake dresses: its terrain, its layers, and the features on it.
package world

import (
	"image"

	"github.com/propmaster/propmaster/internal/diag"
)

// Diagnostics are remarks about users' files, each with its place.
type Diagnostics = diag.List

// World is a map in tiles. x runs east and y south.
type World struct {
	// Name is the name of the world's folder.
	Name string
	Seed int64
	// Bounds is empty in a world that was read without its pixels.
	Bounds  image.Rectangle
	Terrain *Layer
	Layers  map[string]*Layer

	Paths       []Path
	Settlements []Settlement
	Buildings   []Building
	KeepClear   []Spot
	Markers     []Spot
	Clearings   []Disc
	Areas       []Area
	Reserved    []Reserve
	// Collision has the Bounds of each solid Reserve that is only a live map's collision, with nothing on it. Some props may stand there.
	Collision []image.Rectangle

	Pins     []Pin
	Removals []Removal

	// Tiled is set in a world whose terrain is a Tiled map. [World.Live] gives the map of any format.
	Tiled *TiledMap

	// Declares lists, by key, names that rules may use although the world has none of them.
	Declares map[string][]string
	// Files names every file that the world is made of.
	Files []string

	live *LiveMap
	// props are those that the world's own files name. mapProps finds those of its live map, if it has one.
	props    []OwnProp
	mapProps func() []OwnProp
	// tiles is the size of a world that was read without its pixels, or zero if its image does not tell.
	tiles image.Point
}

// Feature is what rules can ask of a path, settlement, building, marker or kept-clear spot.
type Feature struct {
	// Kind is a building's role, and the kind of anything else.
	Kind string
	// Keys are the feature's other keys, such as style or ore, by folded name.
	Keys map[string]string

	pos diag.Pos
}

// Path is a line of some width through points.
type Path struct {
	Feature
	Width  int
	Points []image.Point
}

// Disc is the tiles within a radius of a tile.
type Disc struct {
	// Name is a settlement's or a quarter's.
	Name   string
	At     image.Point
	Radius int
}

// Contains reports whether a tile is in the disc. A radius of 1 takes in the diagonals.
func (d Disc) Contains(p image.Point) bool {
	v := p.Sub(d.At)
	return v.X*v.X+v.Y*v.Y <= d.Radius*(d.Radius+1)
}

// Bounds returns the square around the disc.
func (d Disc) Bounds() image.Rectangle {
	return image.Rect(d.At.X-d.Radius, d.At.Y-d.Radius, d.At.X+d.Radius+1, d.At.Y+d.Radius+1)
}

// Settlement is a town or village.
type Settlement struct {
	Feature
	Disc
	Squares, Quarters []Disc
}

// Building is ground that nobody walks through.
type Building struct {
	Feature
	Bounds image.Rectangle
	// Doors has the free tile in front of the door, if there is one, and Windows those in front of the windows.
	Doors, Windows []image.Point
}

// Spot is a marker or a kept-clear spot.
type Spot struct {
	Feature
	At image.Point
	// Facing is 0 for south, 1 for east, 2 for north and 3 for west.
	Facing int
}
