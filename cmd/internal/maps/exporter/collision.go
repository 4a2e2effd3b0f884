package exporter

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"path"
	"strings"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// A collision tile's id has a bit for each blocked side, and one for a deck. The id with none of them is a blocked tile.
const (
	deckBit        = 1 << len(compass)
	collisionTiles = 2 * deckBit
)

func (d *dresser) collisionLayer(list []statics.Static) (tilemap.NewLayer, error) {
	// Maps with other tiles can share the folder.
	file := d.tilesetFile(fmt.Sprintf("propmaster-collision-%s-%dx%d.tsx", d.m.Orientation, d.m.Cell.X, d.m.Cell.Y))
	first := d.edit.Tileset(file, collisionTiles)
	l := tilemap.NewLayer{Name: "Dressing collision", Ours: "collision", Hidden: true, Cells: map[image.Point]tilemap.GID{}}
	for tile, id := range collisionOf(list) {
		l.Cells[d.m.CellOf(tile.Add(d.origin))] = first + tilemap.GID(id)
	}
	tiles := make([]tilemap.Properties, collisionTiles)
	for id := range tiles {
		tiles[id] = (tilemap.Properties{})
		if id == 0 {
			tiles[id]["blocks"] = "yes"
		} else if id%deckBit != 0 {
			tiles[id]["edges"] = sides(uint8(id % deckBit))
		}
		if id >= deckBit {
			tiles[id]["deck"] = "yes"
		}
	}
	return l, d.putStrip(file, d.m.Grid, tiles, collisionColour)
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
