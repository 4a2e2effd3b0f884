package export

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/format/tiled"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/requests"
)

// describeTiled writes a collection of images, since Tiled before 1.9 ignores parts of a page without a word.
// Tiled has one offset for a whole tileset, so each canvas is widened until its anchor fits that offset.
// The tileset of a map's dressing has no offset, since engines such as Phaser ignore it: each object is moved in its place.
func describeTiled(a *atlas, out *output) error {
	set := &tilemap.Tileset{Name: a.base, Alignment: "bottom", Tiles: map[int]*tilemap.Tile{}}
	forDressing := tiled.IsOurTileset(a.base + ".tsx")
	for _, s := range a.sprites {
		set.Shift.Y = max(set.Shift.Y, s.Source.H-round(s.Anchor.Y))
	}
	if forDressing {
		set.Alignment = "bottomleft"
		set.Shift.Y = 0
	}
	tiles := map[*sprite]*tilemap.Tile{}
	for _, s := range a.sprites {
		box := tileBox(s, set.Shift.Y)
		t := &tilemap.Tile{ID: out.tileID(s.ID), Properties: tilemap.Properties{"id": s.ID}}
		if forDressing {
			box = tileBox(s, max(s.Source.H-round(s.Anchor.Y), 0))
			anchor := image.Pt(round(s.Anchor.X), round(s.Anchor.Y)).Sub(box.Min)
			t.Properties[tilemap.SpriteBox] = tilemap.Sprite{Size: tilemap.VecOf(box.Size()), Anchor: tilemap.VecOf(anchor)}.String()
		}
		maps.Copy(t.Properties, s.guidesOn(box))
		t.Image = tilemap.Image{Source: a.base + ".tiles/" + s.ID + ".png", Size: box.Size()}
		set.Tiles[t.ID] = t
		tiles[s] = t
		out.later(t.Image.Source, func() *image.NRGBA { return reframe(s.pixels, box) })
		for suffix, img := range s.maps {
			out.later(a.base+".tiles/"+s.ID+suffix+".png", func() *image.NRGBA { return reframe(img, box) })
		}
	}
	for _, animation := range a.animations {
		// An animation is a tile of its own, so that its first frame can still be placed as a still.
		t := *tiles[a.of[animation.Frames[0]]]
		t.ID = out.tileID("animation:" + animation.Name)
		t.Properties = tilemap.Properties{"id": animation.Name}
		if forDressing {
			t.Properties[tilemap.SpriteBox] = tiles[a.of[animation.Frames[0]]].Properties[tilemap.SpriteBox]
		}
		for i, frame := range animation.Frames {
			t.Frames = append(t.Frames, tilemap.Frame{Tile: tiles[a.of[frame]].ID, Millis: max(round(animation.Durations[i]), 1)})
		}
		set.Tiles[t.ID] = &t
	}
	once := a.animationsThat(func(animation catalog.Animation) bool { return !animation.Loop })
	a.warnOf(out, once, "Tiled loops every animation, also those that should play once: %s")
	patches := a.spritesThat(func(s *sprite) bool { return s.Borders != nil })
	a.warnOf(out, patches, "Tiled cannot stretch a nine-patch, so the borders are only a property of the tile: %s")
	out.add(a.base+".tsx", []byte(tiled.Collection(set)))
	return nil
}

// guidesOn returns the sprite's borders and slices as they lie on a widened canvas.
func (s sprite) guidesOn(box image.Rectangle) map[string]string {
	if b := s.Borders; b != nil {
		s.Borders = &catalog.Borders{Left: b.Left - box.Min.X, Top: b.Top, Right: b.Right + box.Max.X - s.Source.W, Bottom: b.Bottom + box.Max.Y - s.Source.H}
	}
	if s.Slices != nil {
		s.Slices = new(slices.Clone(*s.Slices))
		for i := range *s.Slices {
			(*s.Slices)[i].Bounds.X -= box.Min.X
		}
	}
	return s.guides()
}

// tileBox is the least canvas that holds the sprite's own, with the anchor central and the given height above its bottom.
func tileBox(s *sprite, below int) image.Rectangle {
	box := image.Rect(0, 0, s.Source.W, round(s.Anchor.Y)+below)
	if off := 2*s.Anchor.X - float64(s.Source.W); math.Abs(off) > 1 {
		box.Min.X = min(round(off), 0)
		box.Max.X = s.Source.W + max(round(off), 0)
	}
	return box
}

// tileID returns a number that the id keeps for good, since maps refer to tiles by number.
func (out *output) tileID(id string) int {
	key := requests.Fold(id)
	if _, ok := out.tiles[key]; !ok {
		out.tiles[key] = out.nextTile
		out.nextTile++
	}
	return out.tiles[key]
}
