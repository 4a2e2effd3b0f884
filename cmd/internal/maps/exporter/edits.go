package exporter

import (
	"image"
	"math"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// pins ties the statics of a bake to the objects of the world's map that pin them.
type pins struct {
	*Job
	// reading is nil if the world has no live map.
	reading *mapping.Reading
	finder  mapping.PinFinder
}

func (j *Job) pins() pins {
	if j.World.Live() == nil {
		return pins{Job: j}
	}
	reading := mapping.Of(j.World.Live())
	return pins{j, reading, reading.FindPins()}
}

// of returns a static's pin, or nil. Ask only once for each static.
func (p pins) of(s *statics.Static) *mapping.HandEdit {
	if p.Bake.Rules[s.Rule].Name != tilemap.PinnedRule {
		return nil
	}
	return p.finder.Take(s.Bounds().Min, standing(s), func(name string) bool {
		prop := p.Order.Find(name) // the name of a family or a sprite gives nil
		return prop == nil || prop.ID == p.Bake.Props[s.Prop].ID
	})
}

// shownAt returns the place in the world where a static's sprite has its anchor. Resizing an object can move that off its tiles.
func (p pins) shownAt(s *statics.Static, pin *mapping.HandEdit) tilemap.Vec {
	if pin == nil || !pin.Corner {
		return standing(s)
	}
	return mapping.Standing(p.reading.Map.Grid, pin.Object).Sub(tilemap.VecOf(p.reading.Origin))
}

// editsOf returns what has been done to a static's pin. It has a name only if that is not the prop's.
func (p pins) editsOf(s *statics.Static, pin *mapping.HandEdit) (edits mapping.Edits) {
	if pin == nil {
		return edits
	}
	edits = p.reading.EditsOf(pin.Object)
	if edits.Name == p.Bake.Props[s.Prop].ID || edits.Name == pin.Prop {
		edits.Name = ""
	}
	return edits
}

// painted returns the collision that was painted by hand into our layer, by the world's tile. An erased tile is nil.
func (j *Job) painted() map[image.Point]*tilemap.Tile {
	tiles := map[image.Point]*tilemap.Tile{}
	if live := j.World.Live(); live != nil {
		m := mapping.Of(live).Map
		for cell, gid := range m.Hand.Painted {
			tiles[m.TileOf(cell).Sub(live.Origin)] = m.Tile(gid)
		}
	}
	return tiles
}

// checkHandWork refuses to replace our layers if that would lose a hand edit, unless the export is forced.
func (d *dresser) checkHandWork() {
	lost := d.m.Hand.Lost
	if !d.m.Hand.Recorded {
		lost = d.lostWithoutRecord()
	}
	for _, fault := range lost {
		if d.Force {
			fault.Severity = diag.Warning
			fault.Hint = ""
		}
		d.Diags = append(d.Diags, fault)
	}
}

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
	lost.Warnf(d.m.Pos(), "the last export kept no record, so any prop that you deleted since then comes back, and any collision that you painted is gone").
		Hintf("from this export on, such edits are kept")
	return lost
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
