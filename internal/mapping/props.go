package mapping

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/internal/tilemap"
)

// Prop is one kind of thing that was placed in the map by hand.
type Prop struct {
	// Names are all that it may be called. None need be in the order.
	Names []string
	Tiles []image.Rectangle
}

type placedObject struct {
	*tilemap.Object
	feature Feature
}

// Props returns what was placed in the map by hand, apart from pins.
// The function stampsOf gives the ids of the ordered props that a tile is a part of.
func (r *Reading) Props(stampsOf func(*tilemap.Tile) []string) (props []*Prop) {
	shapes := &reader{Reading: r, Mapping: r.mapping}
	add := func(p *Prop) func(int) {
		return func(i int) { p.Tiles = appendTile(p.Tiles, image.Pt(i%r.Size.X, i/r.Size.X)) }
	}
	for _, placed := range r.handPlaced {
		o := placed.Object
		p := &Prop{Names: spellings(o.Properties.Get("prop"), placed.feature.Kind, o.Name, o.Class, o.Layer.Name)}
		if o.Tile != nil {
			p.Names = slices.Concat(p.Names, namesOf(o.Tile), stampsOf(o.Tile))
		}
		if o.Shape == tilemap.Picture && o.Layer.Sense != tilemap.Markers {
			r.each(r.foot(r.Map.Covered(r.Map.ObjectBox(o))), add(p))
		} else {
			shapes.cover(o, placed.feature, add(p))
		}
		props = append(props, p)
	}
	for _, l := range r.Map.Layers {
		kinds := map[tilemap.GID]*Prop{}
		for cell, gid := range l.Cells() {
			p, known := kinds[gid.Plain()]
			if !known {
				p = r.propOfTile(l, r.Map.Tile(gid), stampsOf)
				kinds[gid.Plain()] = p
				props = append(props, p)
			}
			if p == nil {
				continue
			}
			r.each(tilemap.Square(r.Map.TileIn(l, cell)), add(p))
			if t := r.Map.Tile(gid); shapes.isLarge(t, gid) {
				r.each(r.foot(r.Map.Covered(r.Map.CellBox(l, cell, t, gid))), add(p))
			}
		}
	}
	return slices.DeleteFunc(props, func(p *Prop) bool { return p == nil })
}

// foot returns the tiles that a picture stands on, out of those that it covers. Among squares, the upper rows are its height.
func (r *Reading) foot(covered image.Rectangle) image.Rectangle {
	if !r.Map.Diamonds() {
		covered.Min.Y = max(covered.Min.Y, covered.Max.Y-1)
	}
	return covered
}

// propOfTile returns nil for a tile that is ground, or that is drawn over the characters as a tree's crown is.
func (r *Reading) propOfTile(l *tilemap.Layer, t *tilemap.Tile, stampsOf func(*tilemap.Tile) []string) *Prop {
	role := r.Roles[l]
	if t == nil || role == IgnoredLayer || role.IsMarking() || r.IsOver(l) {
		return nil
	}
	line := r.mapping.rule(l, t, Names(t)[0])
	if line == nil {
		line = &tileRule{}
	}
	if line.terrain == seeThrough || role == GroundLayer && !line.asProp {
		return nil
	}
	return &Prop{Names: slices.Concat(spellings(line.kind, l.Name), namesOf(t), stampsOf(t))}
}

func namesOf(t *tilemap.Tile) []string {
	return spellings(t.Properties.Get("prop"), t.PropID(), t.Class)
}

// spellings returns some names as they are written, and as "Old Oak" becomes old_oak.
func spellings(names ...string) (all []string) {
	for _, name := range names {
		all = append(all, name, tilemap.Slug(name))
	}
	return slices.DeleteFunc(all, func(name string) bool { return name == "" })
}
