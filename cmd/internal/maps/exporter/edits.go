package exporter

import (
	"image"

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

// editsOf returns what has been done to a static's pin, or else its look. It has a name only if that is not the prop's.
func (p pins) editsOf(s *statics.Static, pin *mapping.HandEdit) (edits mapping.Edits) {
	if pin == nil {
		return lookOf(s)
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
