package exporter

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"path"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/requests"
)

// NewMap writes the area as a map of its own, on ground in the legend's colours.
func (j *Job) NewMap(ctx context.Context, out string) (*Result, error) {
	const mostTiles = 1 << 20
	return j.run(ctx, out, func() error {
		size := j.Area.Size()
		if !strings.EqualFold(path.Ext(out), ".tmx") {
			return fmt.Errorf("a new map is written as TMX, so it cannot be called %s", path.Base(out))
		} else if size.X*size.Y > mostTiles {
			return fmt.Errorf("%dx%d tiles are over the limit of 1024x1024 for one map: export a part with --region, or use --format json", size.X, size.Y)
		}
		d := &dresser{Job: j, format: tiled.Format{}, out: out, origin: j.Area.Min.Mul(-1)}
		file := d.tilesetFile(j.Bake.World + "-ground.tsx")
		tiles, colours := j.groundTiles()
		if err := j.putStrip(file, j.grid(), tiles, func(id int, _ tilemap.Vec) color.NRGBA { return colours[id] }); err != nil {
			return err
		}
		where := tilemap.Properties{"world": j.Bake.World, "world_x": strconv.Itoa(j.Area.Min.X), "world_y": strconv.Itoa(j.Area.Min.Y)}
		var err error
		d.m, err = tiled.Format{}.Read(func(name string) (string, error) {
			if name == out {
				return tiled.Blank(j.grid(), size, j.link(out, file), j.groundLayer(), where), nil
			}
			return tiled.Strip("ground", "ground.png", j.Tile, tiles), nil // it is not in place yet
		}, tilemap.Address{File: out})
		if err != nil {
			return err
		}
		d.target = &mapping.Reading{Map: d.m, Roles: map[*tilemap.Layer]mapping.Role{d.m.Layers[0]: mapping.GroundLayer}}
		return d.dress(ctx)
	})
}

// groundTiles are the legend's terrains, and then one for paths and squares.
func (j *Job) groundTiles() (tiles []tilemap.Properties, colours []color.NRGBA) {
	for _, class := range j.World.Terrain.Legend {
		tiles = append(tiles, tilemap.Properties{"terrain": class.Name, "ground": string(class.Ground)})
		colours = append(colours, class.Color)
	}
	paved := mapping.TerrainNamed("path")
	return append(tiles, tilemap.Properties{"terrain": paved.Name, "ground": paved.Ground}), append(colours, paved.Color)
}

func (j *Job) groundLayer() tilemap.NewLayer {
	l := tilemap.NewLayer{Name: "Ground", Cells: map[image.Point]tilemap.GID{}}
	terrain := j.World.Terrain
	paint := func(r image.Rectangle, paved bool) {
		r = r.Intersect(j.Area)
		for i := range r.Dx() * r.Dy() {
			tile := r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))
			id := int(terrain.At(tile.X, tile.Y))
			if paved && terrain.Legend[id].Ground != requests.OnWater {
				id = len(terrain.Legend)
			}
			l.Cells[tile.Sub(j.Area.Min)] = tilemap.GID(id + 1)
		}
	}
	paint(j.Area, false)
	for _, s := range j.World.Settlements {
		for _, square := range s.Squares {
			r := square.Bounds().Intersect(j.Area)
			for i := range r.Dx() * r.Dy() {
				if tile := r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())); square.Contains(tile) {
					paint(tilemap.Square(tile), true)
				}
			}
		}
	}
	for _, p := range j.World.Paths {
		for i := range len(p.Points) - 1 {
			p.Walk(i, func(middle image.Point) { paint(p.Brush(middle), true) })
		}
	}
	return l
}
