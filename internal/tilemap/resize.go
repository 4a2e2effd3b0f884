package tilemap

import (
	"image"
	"maps"
	"slices"
)

// followResize finds how far the map's content has moved, if the map has been resized since the export. Without that,
// growing a map to the west would look like dragging every prop by hand. Each thing that was written votes for the shifts that fit it.
func (c *comparer) followResize() {
	if c.m.Infinite || c.m.Size == c.record.Size || c.record.Size == (image.Point{}) {
		return
	}
	votes := map[image.Point]int{}
	c.voteByObjects(votes)
	c.voteByStamps(votes)
	for _, shift := range slices.SortedFunc(maps.Keys(votes), ByRow) {
		if votes[shift] > votes[c.shift] {
			c.shift = shift
		}
	}
	for i := range c.Removed {
		c.Removed[i].Tile = c.Removed[i].Tile.Add(c.shift)
	}
}

func (c *comparer) voteByObjects(votes map[image.Point]int) {
	written := map[Baked]Vec{}
	for _, w := range c.record.Objects {
		written[w.Baked] = w.At
	}
	for _, l := range c.m.Layers {
		for _, o := range l.Objects {
			tile, _ := o.BakedAt()
			if was, ok := written[Baked{o.Name, tile}]; ok && l.Ours != "" {
				votes[c.m.Ground(c.m.project(o.At)).Sub(c.m.Ground(c.m.project(was))).Round()]++
			}
		}
	}
}

func (c *comparer) voteByStamps(votes map[image.Point]int) {
	const samples = 64
	stamps := c.record.Stamps
	for i := 0; i < len(stamps); i += len(stamps)/samples + 1 {
		if len(stamps[i].Cells) == 0 {
			continue
		}
		w := stamps[i].Cells[0]
		for cell, gid := range c.layerOf(w).Cells() {
			if w.is(c.m, gid) {
				votes[cell.Sub(w.Cell)]++
			}
		}
	}
}
