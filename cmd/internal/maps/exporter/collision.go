package exporter

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// A collision tile's id has a bit for each blocked side, and one for a deck. The id with none of them is a blocked tile.
const (
	deckBit        = 1 << len(compass)
	collisionTiles = tilemap.CollisionTiles
)

// collisionLayer returns what the statics block, with what was painted there by hand, and notes it in the record.
func (d *dresser) collisionLayer(list []statics.Static) (tilemap.NewLayer, error) {
	set, err := d.collisionTileset()
	first := d.edit.Tileset(set)
	l := tilemap.NewLayer{Name: "Dressing collision", Ours: tilemap.CollisionLayer, Hidden: true, Cells: map[image.Point]tilemap.GID{}}
	tiles := map[image.Point]*tilemap.Tile{}
	for tile, id := range collisionOf(list) {
		tiles[tile] = set.Tiles[int(id)]
	}
	painted := d.painted()
	for _, tile := range slices.SortedFunc(maps.Keys(painted), tilemap.ByRow) {
		if !tile.In(d.Area) && !d.own || painted[tile] == nil && tiles[tile] == nil { // an erased cell goes with its prop
			continue
		}
		delete(tiles, tile)
		cell := d.m.CellOf(tile.Add(d.origin))
		d.record.Painted = append(d.record.Painted, cell)
		if gid := d.m.Hand.Painted[cell]; gid != 0 {
			l.Cells[cell] = gid
			d.record.Collision = append(d.record.Collision, tilemap.CellOfTile(cell, painted[tile], gid.Flips()))
		} else if painted[tile] != nil {
			tiles[tile] = set.Tiles[painted[tile].CollisionID()]
		}
	}
	for _, tile := range slices.SortedFunc(maps.Keys(tiles), tilemap.ByRow) {
		if cell := d.m.CellOf(tile.Add(d.origin)); d.m.Infinite || cell.In(image.Rectangle{Max: d.m.Size}) {
			l.Cells[cell] = first + tilemap.GID(tiles[tile].ID)
			d.record.Collision = append(d.record.Collision, tilemap.CellOfTile(cell, tiles[tile], 0))
		}
	}
	return l, err
}

// collisionTileset returns our tiles for collision, and stages their files if the format has such.
func (d *dresser) collisionTileset() (*tilemap.Tileset, error) {
	set := &tilemap.Tileset{Name: "propmaster-collision", Ours: true, Count: collisionTiles, Tiles: map[int]*tilemap.Tile{}}
	tiles := make([]tilemap.Properties, collisionTiles)
	for id := range tiles {
		tiles[id] = tilemap.Properties{}
		if id == 0 {
			tiles[id]["blocks"] = "yes"
		} else if id%deckBit != 0 {
			tiles[id]["edges"] = sides(uint8(id % deckBit))
		}
		if id >= deckBit {
			tiles[id]["deck"] = "yes"
		}
		set.Tiles[id] = &tilemap.Tile{Set: set, ID: id, Properties: tiles[id]}
	}
	if !d.edit.Can().TilesetFiles {
		return set, nil
	}
	// Maps with other tiles can share the folder.
	set.Name += fmt.Sprintf("-%s-%dx%d", d.m.Orientation, d.m.Cell.X, d.m.Cell.Y)
	set.File = d.tilesetFile(set.Name + ".tsx")
	return set, d.putStrip(set.File, d.m.Grid, tiles, collisionColour)
}

func collisionOf(list []statics.Static) map[image.Point]uint8 {
	ids := map[image.Point]uint8{}
	blocked := []image.Point{}
	for _, s := range list {
		r := s.Bounds()
		for i := range r.Dx() * r.Dy() {
			tile := r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))
			id := uint8(0)
			for side, outer := range []bool{tile.Y == r.Max.Y-1, tile.X == r.Max.X-1, tile.Y == r.Min.Y, tile.X == r.Min.X} {
				if outer {
					id |= s.Edges & (1 << side)
				}
			}
			if s.Flags&statics.Deck != 0 {
				id |= deckBit
			}
			if s.Flags&statics.Blocks != 0 {
				blocked = append(blocked, tile)
			} else if id != 0 {
				ids[tile] |= id
			}
		}
	}
	for _, tile := range blocked {
		ids[tile] = 0
	}
	return ids
}

func collisionColour(id int, at tilemap.Vec) color.NRGBA {
	const line = 0.15
	for side, near := range []bool{at.Y > 1-line, at.X > 1-line, at.Y < line, at.X < line} {
		if near && id>>side&1 != 0 {
			return color.NRGBA{255, 170, 0, 220}
		}
	}
	switch {
	case id == 0:
		return color.NRGBA{230, 30, 30, 130}
	case id >= deckBit:
		return color.NRGBA{60, 220, 120, 130}
	}
	return color.NRGBA{}
}

// putStrip stages a tileset and its picture. Paint gives the colour of a place within a tile, from 0,0 to 1,1.
func (j *Job) putStrip(file string, g tilemap.Grid, tiles []tilemap.Properties, paint func(id int, at tilemap.Vec) color.NRGBA) error {
	img := image.NewNRGBA(image.Rect(0, 0, g.Cell.X*len(tiles), g.Cell.Y))
	for y := range g.Cell.Y {
		for x := range img.Rect.Dx() {
			at := tilemap.Vec{X: (float64(x%g.Cell.X) + 0.5) / float64(g.Cell.X), Y: (float64(y) + 0.5) / float64(g.Cell.Y)}
			if g.Diamonds() {
				at = tilemap.Vec{X: at.Y + at.X - 0.5, Y: at.Y - at.X + 0.5}
			}
			if min(at.X, at.Y) >= 0 && max(at.X, at.Y) <= 1 {
				img.SetNRGBA(x, y, paint(x/g.Cell.X, at))
			}
		}
	}
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		return err
	}
	dir, name := path.Split(file)
	stem := strings.TrimSuffix(name, path.Ext(name))
	folder := j.guard.Folder(j.Path(dir), dir, stem)
	folder.Unlisted = func(string, []byte) safefile.Finding { return safefile.Finding{Origin: safefile.Unsure} }
	return cmp.Or(
		folder.Add(stem+".png", data.Bytes()),
		folder.Add(name, []byte(tiled.Strip(stem, stem+".png", g.Cell, tiles))),
		folder.Finish(),
	)
}
