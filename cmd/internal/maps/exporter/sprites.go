package exporter

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/draw"
	"image/png"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/requests"
)

// The names of the tileset of sprites. The first release placed its objects by their anchors, so a folder that has its
// tileset keeps that for the maps and the pins that use it, and gets the second name.
const (
	propsTileset   = "propmaster-props"
	spritesTileset = "propmaster-sprites"
)

// look is how a prop is shown in a map. A prop with no sprite has no gid.
type look struct {
	gid tilemap.GID
	// tile is its id in the tileset.
	tile   int
	sprite tilemap.Sprite
	// body is its visible pixels, from its anchor.
	body tilemap.Box
}

// addSprites writes a tileset of every ordered prop that has a sprite, so that a designer can pin any of them.
func (d *dresser) addSprites(ctx context.Context) (err error) {
	art := d.art()
	d.looks = make([]look, len(art))
	if !slices.ContainsFunc(art, func(frames []*catalog.Sprite) bool { return len(frames) > 0 }) {
		return nil
	}
	var set *tilemap.Tileset
	if d.edit.Can().TilesetFiles {
		set, err = d.writeCollection(ctx, art)
	} else {
		set, err = d.writeAtlas(art)
	}
	if set == nil || err != nil {
		return err
	}
	stills, animated := indexTiles(set)
	first := d.edit.Tileset(set)
	d.record.Scale = d.scale()
	for i, frames := range art {
		if len(frames) == 0 || stills[requests.Fold(frames[0].ID)] == nil {
			continue
		}
		t := stills[requests.Fold(frames[0].ID)]
		if len(frames) > 1 && animated[t.ID] != nil {
			t = animated[t.ID]
		}
		body := frames[0].Standing()
		sprite, _ := tilemap.SpriteOf(t.Properties) // we have just written it
		d.looks[i] = look{gid: first + tilemap.GID(t.ID), tile: t.ID, sprite: sprite}
		d.looks[i].body = tilemap.BoxOf(tilemap.VecOf(body.Min).Mul(d.record.Scale), tilemap.VecOf(body.Max).Mul(d.record.Scale))
	}
	return nil
}

// indexTiles returns a tileset's still tiles by their sprite, and its animations by their first tile.
func indexTiles(set *tilemap.Tileset) (stills map[string]*tilemap.Tile, animated map[int]*tilemap.Tile) {
	stills = map[string]*tilemap.Tile{}
	animated = map[int]*tilemap.Tile{}
	for _, t := range set.Tiles {
		if len(t.Frames) == 0 {
			stills[requests.Fold(t.PropID())] = t
		} else if other := animated[t.Frames[0].Tile]; other == nil || t.ID < other.ID {
			animated[t.Frames[0].Tile] = t
		}
	}
	return stills, animated
}

// writeCollection exports the sprites as a tileset with a picture for each. It returns nil if that was refused.
func (d *dresser) writeCollection(ctx context.Context, art [][]*catalog.Sprite) (*tilemap.Tileset, error) {
	options := export.Options{Format: "tiled", Name: propsTileset}
	read := func(name string) (*tilemap.Tileset, error) {
		return tiled.ReadTileset(tilemap.From(d.FS), d.tilesetFile(name+".tsx"))
	}
	if old, err := read(propsTileset); err == nil && old.Alignment == "bottom" || d.hasTileset(spritesTileset) || d.hasFirstTileset() {
		options.Name = spritesTileset
	}
	literal := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)
	for _, s := range slices.Concat(art...) {
		options.Sprites = append(options.Sprites, literal.Replace(s.ID))
	}
	file := d.tilesetFile(options.Name + ".tsx")
	if ok, err := d.writeSprites(ctx, path.Dir(file), options); !ok {
		return nil, err
	}
	set, err := read(options.Name)
	if err != nil {
		return nil, err
	}
	set.File = file
	return set, nil
}

func (d *dresser) hasTileset(name string) bool {
	return slices.ContainsFunc(d.m.Tilesets, func(set *tilemap.Tileset) bool { return set.Ours && set.Name == name })
}

// hasFirstTileset reports whether the map has the tileset of the first release, wherever that lies.
func (d *dresser) hasFirstTileset() bool {
	return slices.ContainsFunc(d.m.Tilesets, func(set *tilemap.Tileset) bool { return set.Ours && set.Alignment == "bottom" })
}

// writeAtlas puts the first frame of each prop into one picture, in rows, on the map's grid.
func (d *dresser) writeAtlas(art [][]*catalog.Sprite) (*tilemap.Tileset, error) {
	const rowWidth = 2048
	stem := strings.TrimSuffix(path.Base(d.out), path.Ext(d.out))
	set := &tilemap.Tileset{Name: propsTileset, Ours: true, Tiles: map[int]*tilemap.Tile{}}
	set.Image.File = d.tilesetFile("propmaster-" + stem + ".png")
	cell := d.m.Cell
	sprites := map[int]*catalog.Sprite{}
	var at image.Point
	for i, frames := range art {
		if len(frames) == 0 {
			continue
		}
		box := frames[0].Standing().Union(image.Rect(-1, -1, 1, 1))
		if at.X > 0 && at.X+box.Dx() > rowWidth {
			at = image.Pt(0, set.Image.Size.Y)
		}
		sprite := tilemap.Sprite{Size: tilemap.VecOf(box.Size()), Anchor: tilemap.VecOf(box.Min.Mul(-1))}
		t := &tilemap.Tile{Set: set, ID: i, Part: box.Sub(box.Min).Add(at)}
		t.Properties = tilemap.Properties{"id": frames[0].ID, "prop": d.Bake.Props[i].ID, tilemap.SpriteBox: sprite.String()}
		set.Tiles[i] = t
		sprites[i] = frames[0]
		at.X = roundUp(t.Part.Max.X, cell.X)
		set.Image.Size = image.Pt(max(set.Image.Size.X, at.X), max(set.Image.Size.Y, roundUp(t.Part.Max.Y, cell.Y)))
	}
	img := image.NewNRGBA(image.Rectangle{Max: set.Image.Size})
	for i, t := range set.Tiles {
		pixels, err := d.Catalog.Pixels(sprites[i])
		if err != nil {
			return nil, err
		}
		box := sprites[i].Standing().Union(image.Rect(-1, -1, 1, 1))
		draw.Draw(img, sprites[i].Standing().Sub(box.Min).Add(t.Part.Min), pixels, pixels.Rect.Min, draw.Src)
	}
	var data bytes.Buffer
	err := png.Encode(&data, img)
	dir, name := path.Split(set.Image.File)
	folder := d.guard.Folder(d.Path(dir), dir, strings.TrimSuffix(name, ".png"))
	return set, cmp.Or(err, folder.Add(name, data.Bytes()), folder.Finish())
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }
