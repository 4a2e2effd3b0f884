package world

import (
	"image"

	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// OverridesFile holds a world's hand edits. It lies beside world.yaml, and need not exist.
const OverridesFile = "overrides.yaml"

// Reserve is ground on which the bake places nothing, because the map has something there already.
type Reserve struct {
	Bounds image.Rectangle
	// Solid is set if nobody can walk there.
	Solid bool
}

// Pin is a prop that stands where it was put by hand, before any rule has its turn.
type Pin struct {
	Prop string
	// At is the footprint's lowest corner, and Offset shifts the sprite by -8 to 7 sixteenths of a tile.
	At, Offset image.Point
	// Centred makes them tell where the sprite stands instead: Offset from the middle of the tile At, whatever the footprint.
	Centred bool
	Pos     diag.Pos
	// Data is the user's own keys and values as a JSON object, or "".
	Data string
}

// Removal takes away whatever the rules place on a tile, or only one Prop if that is set. Nothing takes its place.
type Removal struct {
	Prop string
	At   image.Point
	Pos  diag.Pos
}

func (r featureReader) reserve(n *yaml.Node) Reserve {
	at := image.Point{}
	size := image.Pt(1, 1)
	solid := true
	prop := ""
	n.Read(yaml.Keys{
		"prop":  func(n *yaml.Node) { prop = n.Text() },
		"at":    func(n *yaml.Node) { at = tile(n) },
		"size":  func(n *yaml.Node) { size = pair(n, 1, maxSide) },
		"solid": func(n *yaml.Node) { solid = n.Bool() },
	})
	n.Require("at")
	tiles := image.Rectangle{at.Mul(r.scale), at.Add(size).Mul(r.scale)}
	if prop != "" {
		r.world.props = append(r.world.props, OwnProp{[]string{prop}, []image.Rectangle{tiles}})
	}
	return Reserve{tiles, solid}
}

// readOverrides adds the pins and removals. Their tiles are those of the bake, whatever the world's scale.
func (w *World) readOverrides(root *yaml.Node) {
	if root == nil || !root.CheckVersion(formatVersion) {
		return
	}
	root.Read(yaml.Keys{
		"version": func(*yaml.Node) {},
		"pin":     appendEach(&w.Pins, readPin),
		"remove":  appendEach(&w.Removals, readRemoval),
	})
}

func readPin(n *yaml.Node) Pin {
	p := Pin{Pos: n.Pos}
	n.Read(yaml.Keys{
		"prop":   func(n *yaml.Node) { p.Prop = n.Text() },
		"at":     func(n *yaml.Node) { p.At = tile(n) },
		"offset": func(n *yaml.Node) { p.Offset = pair(n, -8, 7) },
		"data":   func(n *yaml.Node) { p.Data = n.JSON() },
	})
	n.Require("prop", "at")
	return p
}

func readRemoval(n *yaml.Node) Removal {
	r := Removal{Pos: n.Pos}
	n.Read(yaml.Keys{
		"prop": func(n *yaml.Node) { r.Prop = n.Text() },
		"at":   func(n *yaml.Node) { r.At = tile(n) },
	})
	n.Require("at")
	return r
}
