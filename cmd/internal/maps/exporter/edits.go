package exporter

import (
	"fmt"
	"image"

	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// checkOurLayers refuses to replace a layer of ours in which an object was added, or dragged off the tiles that it was baked on.
func (d *dresser) checkOurLayers() {
	for _, l := range d.m.Layers {
		for _, o := range l.Objects {
			if l.Ours != "" && !d.isAsBaked(o) {
				d.Diags.Errorf(o.Pos, "an object in the layer %s was moved or added by hand, and the export would lose that", l.Name).
					Hintf("move it to the layer %s to keep it, or use --force", tilemap.Pinned)
				return
			}
		}
	}
}

func (d *dresser) isAsBaked(o *tilemap.Object) bool {
	var corner image.Point
	if _, err := fmt.Sscanf(o.Properties.Get(mapping.BakedAt), "%d,%d", &corner.X, &corner.Y); err != nil {
		return false
	}
	prop := d.Order.Find(o.Name)
	if prop == nil {
		return true // it has left the order, and its footprint with it
	}
	const slack = 0.05
	size := d.Order.Extent(prop)
	at := mapping.Standing(d.m.Grid, o).Add(tilemap.VecOf(corner.Add(d.origin)).Mul(-1))
	return at.X > -slack && at.Y > -slack && at.X < float64(size.W)+slack && at.Y < float64(size.H)+slack
}
