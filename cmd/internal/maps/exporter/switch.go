package exporter

import (
	"image"
	"maps"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// A map can be exported as objects one time and as tiles the next. Each way takes out what the other has written.

// setCells writes our tiles into the designer's layers, in place of those of the last export.
func (d *dresser) setCells(cells map[*tilemap.Layer]map[image.Point]tilemap.GID) {
	for _, l := range d.m.Layers {
		if len(cells[l]) > 0 || d.m.Hand.Stamped[l] {
			d.stamper.SetCells(l, cells[l])
		}
	}
}

// dropObjectLayers takes out what an export as objects has added, but for what holds a hand edit.
func (d *dresser) dropObjectLayers() {
	kept := map[string]*tilemap.NewLayer{}
	for _, o := range d.m.Hand.Edited {
		if kept[o.Layer.Ours] == nil {
			kept[o.Layer.Ours] = &tilemap.NewLayer{Ours: o.Layer.Ours}
		}
		kept[o.Layer.Ours].Objects = append(kept[o.Layer.Ours].Objects, tilemap.NewObject{Keep: o})
	}
	if cells := d.keepPainted(); len(cells) > 0 {
		kept[tilemap.CollisionLayer] = &tilemap.NewLayer{Ours: tilemap.CollisionLayer, Cells: cells}
	}
	var stay []string
	for _, l := range d.m.Layers {
		isHandLayer := l.Is(tilemap.Pinned) || l.Is(tilemap.Removed)
		switch {
		case kept[l.Ours] != nil && l == d.m.OurLayer(l.Ours):
			d.edit.Put(*kept[l.Ours], nil)
			stay = append(stay, l.Name)
		case isHandLayer && len(l.Objects) > 0:
			stay = append(stay, l.Name)
		case l.Ours != "" || isHandLayer:
			d.stamper.Remove(l)
		}
	}
	if len(stay) > 0 {
		d.Diags.Warnf(diag.Pos{File: d.out}, "these layers stay, since tiles cannot hold the hand edits in them: %s", diag.Some(stay))
		return
	}
	for _, set := range d.m.Tilesets {
		if set.Ours && !d.isUsedByDesigner(set) {
			d.stamper.RemoveTileset(set)
		}
	}
}

// keepPainted returns the cells that were painted into our layer of collision, and notes them in the record.
func (d *dresser) keepPainted() map[image.Point]tilemap.GID {
	cells := map[image.Point]tilemap.GID{}
	for _, cell := range slices.SortedFunc(maps.Keys(d.m.Hand.Painted), tilemap.ByRow) {
		gid := d.m.Hand.Painted[cell]
		if t := d.m.Tile(gid); t != nil {
			cells[cell] = gid
			d.record.Painted = append(d.record.Painted, cell)
			d.record.Collision = append(d.record.Collision, tilemap.CellOfTile(cell, t, gid.Flips()))
		}
	}
	return cells
}

func (d *dresser) isUsedByDesigner(set *tilemap.Tileset) bool {
	for _, l := range d.m.Layers {
		if l.Ours != "" {
			continue
		}
		for _, gid := range l.Cells() {
			if t := d.m.Tile(gid); t != nil && t.Set == set {
				return true
			}
		}
		if slices.ContainsFunc(l.Objects, func(o *tilemap.Object) bool { return o.Tile != nil && o.Tile.Set == set }) {
			return true
		}
	}
	return false
}
