package exporter

import (
	"image"
	"math"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// The first release left no record in a map, so hand edits of its exports can only be suspected.

// lostWithoutRecord looks for hand edits in layers that the first release wrote. It kept no record, so they cannot be taken as meant.
func (d *dresser) lostWithoutRecord() (lost diag.List) {
	var objects []*tilemap.Object
	for _, l := range d.m.Layers {
		if l.Ours != "" {
			objects = append(objects, l.Objects...)
		}
	}
	if len(objects) == 0 {
		return nil
	}
	scales := map[[2]float64]int{}
	for _, o := range objects {
		scales[scaleOf(o)]++
	}
	usual := scales[usualScale(scales)]
	for _, o := range objects {
		resized := o.Tile != nil && 2*scales[scaleOf(o)] < usual
		if resized || !d.isAsBaked(o) {
			lost.Errorf(o.Pos, "an object in the layer %s was changed, moved or added by hand, and the export would lose that", o.Layer.Name).
				Hintf("move it to the layer %s to keep it, or use --force", tilemap.Pinned)
		}
	}
	if cell, found := d.strayCollision(); found {
		lost.Errorf(d.m.OurLayer(tilemap.CollisionLayer).Pos, "our collision blocks the cell %d,%d with no prop on it: one was deleted, or it was painted, and the export would undo that", cell.X, cell.Y).
			Hintf("use --force, and make the edit again; from that export on, such edits are kept")
	}
	lost.Warnf(d.m.Pos(), "the last export kept no record, so any prop that you deleted since then comes back, and any collision that you changed is gone").
		Hintf("from this export on, such edits are kept")
	return lost
}

// strayCollision returns a cell that our layer of collision blocks, and that no exported or pinned object accounts for.
func (d *dresser) strayCollision() (cell image.Point, found bool) {
	collision := d.m.OurLayer(tilemap.CollisionLayer)
	if collision == nil {
		return cell, false
	}
	covered := map[image.Point]bool{}
	cover := func(tiles image.Rectangle) {
		for i := range tiles.Dx() * tiles.Dy() {
			covered[tiles.Min.Add(image.Pt(i%tiles.Dx(), i/tiles.Dx()))] = true
		}
	}
	for _, l := range d.m.Layers {
		for _, o := range l.Objects {
			corner, exported := o.BakedAt()
			prop := d.Order.Find(o.Name)
			if exported && prop == nil || l.Is(tilemap.Pinned) {
				return cell, false // its footprint then is not known, or it may have been moved since
			} else if exported {
				size := d.Order.Extent(prop)
				cover(image.Rect(0, 0, size.W, size.H).Add(corner.Add(d.origin)))
			}
		}
	}
	for cell, gid := range collision.Cells() {
		if t := d.m.Tile(gid); t != nil && t.CollisionID() == 0 && !covered[d.m.TileOf(cell)] {
			return cell, true
		}
	}
	return cell, false
}

// scaleOf returns how an object's picture is scaled, to two digits. It is zero for a point.
func scaleOf(o *tilemap.Object) (scale [2]float64) {
	if o.Tile == nil || o.Tile.Part.Empty() {
		return scale
	}
	size := tilemap.VecOf(o.Tile.Part.Size())
	return [2]float64{math.Round(100 * o.Size.X / size.X), math.Round(100 * o.Size.Y / size.Y)}
}

func usualScale(counts map[[2]float64]int) (usual [2]float64) {
	most := 0
	for scale, n := range counts {
		if n > most && scale != [2]float64{} {
			most = n
			usual = scale
		}
	}
	return usual
}

func (d *dresser) isAsBaked(o *tilemap.Object) bool {
	corner, exported := o.BakedAt()
	if !exported || o.Flips != 0 || o.Rotation != 0 || o.Hidden || o.Class != "" || len(o.AddedProperties()) > 0 {
		return false
	}
	prop := d.Order.Find(o.Name)
	if shown := d.Order.Find(mapping.PropOf(o)); shown != nil && shown != prop {
		return false // it was renamed, or given another tile
	} else if prop == nil {
		return true // it has left the order, and its footprint with it
	}
	const slack = 0.05
	size := d.Order.Extent(prop)
	at := mapping.Standing(d.m.Grid, o).Sub(tilemap.VecOf(corner.Add(d.origin)))
	return at.X > -slack && at.Y > -slack && at.X < float64(size.W)+slack && at.Y < float64(size.H)+slack
}
