package exporter

import (
	"image"

	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// figure is a picture on the screen. One with a greater depth stands nearer the camera.
type figure struct {
	tilemap.Box
	depth float64
}

// screen holds the figures that are drawn above the lower layer of dressing. Tiled sorts nothing across layers, so a prop
// has to be wholly below the map's own trees or wholly above them.
type screen map[image.Point][]*figure

func (s screen) eachCell(b tilemap.Box, visit func(image.Point)) {
	const side, most = 128, 64
	low := b.Min.Mul(1.0 / side).Floor()
	high := b.Max.Mul(1.0 / side).Floor()
	for y := low.Y; y <= min(high.Y, low.Y+most); y++ {
		for x := low.X; x <= min(high.X, low.X+most); x++ {
			visit(image.Pt(x, y))
		}
	}
}

func (s screen) add(f figure) {
	s.eachCell(f.Box, func(cell image.Point) { s[cell] = append(s[cell], &f) })
}

// rises reports whether a prop should be in the upper layer: whether more of it overlaps what stands behind it than what
// stands before it. If so it adds the prop, so call it from back to front.
func (s screen) rises(prop figure) bool {
	balance := 0.0
	seen := map[*figure]bool{}
	s.eachCell(prop.Box, func(cell image.Point) {
		for _, f := range s[cell] {
			if seen[f] {
				continue
			}
			seen[f] = true
			shared := max(min(f.Max.X, prop.Max.X)-max(f.Min.X, prop.Min.X), 0) * max(min(f.Max.Y, prop.Max.Y)-max(f.Min.Y, prop.Min.Y), 0)
			if f.depth > prop.depth {
				shared = -shared
			}
			balance += shared
		}
	})
	if balance > 0 {
		s.add(prop)
	}
	return balance > 0
}

// handPlaced returns the pictures that the designer has stood on the map, among the characters.
func (d *dresser) handPlaced() screen {
	s := screen{}
	art := tilemap.NewArt(d.FS)
	type key struct {
		set *tilemap.Tileset
		id  int
	}
	bodies := map[key]tilemap.Box{}
	add := func(t *tilemap.Tile, box tilemap.Box, depth float64) {
		share, ok := bodies[key{t.Set, t.ID}]
		if !ok {
			share = bodyShare(art, t)
			bodies[key{t.Set, t.ID}] = share
		}
		within := func(v tilemap.Vec) tilemap.Vec {
			return box.Min.Add(tilemap.Vec{X: v.X * (box.Max.X - box.Min.X), Y: v.Y * (box.Max.Y - box.Min.Y)})
		}
		s.add(figure{tilemap.Box{Min: within(share.Min), Max: within(share.Max)}, depth})
	}
	ground := d.target.TopGround()
	over := false
	for _, l := range d.m.Layers {
		if shown := over && l.Ours == "" && !l.Hidden && d.target.Roles[l] != mapping.CollisionLayer && !d.target.IsOver(l); !shown {
			over = over || l == ground
			continue
		}
		for cell, gid := range l.Cells() {
			if t := d.m.Tile(gid); t != nil {
				add(t, d.m.CellBox(l, cell, t, gid), d.m.Screen(tilemap.Centre(d.m.TileIn(l, cell))).Y)
			}
		}
		for _, o := range l.Objects {
			if o.Tile != nil {
				add(o.Tile, d.m.ObjectBox(o), d.m.Screen(mapping.Standing(d.m.Grid, o)).Y)
			}
		}
	}
	return s
}

// bodyShare returns the visible part of a tile, in shares of its size: all of it, if its picture cannot be read.
func bodyShare(art *tilemap.Art, t *tilemap.Tile) tilemap.Box {
	img, err := art.Pixels(t)
	if err != nil || img.Rect.Empty() {
		return tilemap.Box{Max: tilemap.Vec{X: 1, Y: 1}}
	}
	body := tilemap.Body(img).Sub(img.Rect.Min)
	size := tilemap.VecOf(img.Rect.Size())
	share := func(p image.Point) tilemap.Vec {
		return tilemap.Vec{X: float64(p.X) / size.X, Y: float64(p.Y) / size.Y}
	}
	return tilemap.Box{Min: share(body.Min), Max: share(body.Max)}
}
