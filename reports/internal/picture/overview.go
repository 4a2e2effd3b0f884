package picture

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
)

const overviewSide = 2048

// overview draws a map from above. Each static tints its spot with its sprite's colour, as it would from the air.
func (s *Scene) overview(ctx context.Context, v View) (*image.RGBA, error) {
	longest := max(v.Region.Dx(), v.Region.Dy())
	step := (longest + overviewSide - 1) / overviewSide
	magnify := min(max(overviewSide/longest, 1), 8)
	g := newGround(s.World, v.Region, step)
	if err := s.tintByStatics(ctx, g, v.Blocking); err != nil {
		return nil, err
	}
	if l := s.World.Layers["elevation"]; l != nil && l.Legend == nil {
		g.shade(l)
	}
	scale := float64(magnify) / float64(step)
	c := camera{w: scale, h: scale}
	img := image.NewRGBA(image.Rect(0, 0, g.wide*magnify, g.high*magnify).Add(c.bounds(v.Region).Min))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			img.SetRGBA(img.Rect.Min.X+x, img.Rect.Min.Y+y, g.colours[y/magnify*g.wide+x/magnify].colour())
		}
	}
	if v.Sites {
		markSites(img, c, s.Bake.Sites)
	}
	img.Rect = img.Rect.Sub(img.Rect.Min)
	if v.Size != (image.Point{}) {
		img = (*image.RGBA)(imaging.Fit(img, v.Size.X, v.Size.Y, imaging.CatmullRom)) // it is opaque, so the pixels are the same
	}
	return img, nil
}

func (s *Scene) tintByStatics(ctx context.Context, g *ground, blocking bool) error {
	type tint struct {
		colour rgb
		share  float32
		radius float32 // in tiles, of as much ground as the sprite hides
	}
	sprites := newSprites(s, 1)
	tints := make([]*tint, len(s.Bake.Props))
	tilePixels := float32(s.Tile.X * s.Tile.Y)
	cellTiles := float32(g.step * g.step)
	for st, err := range s.in(g.tiles.Inset(-widestCrown)) {
		if err != nil || st.X%statics.RegionSize == 0 && ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		if tints[st.Prop] == nil {
			sprite, err := sprites.of(&st)
			if err != nil {
				return err
			}
			colour, cover := s.shared.meanColour(sprite)
			tints[st.Prop] = &tint{colour, min(2*cover/tilePixels/float32(st.W)/float32(st.H)/cellTiles, 0.85), min(float32(math.Sqrt(float64(cover/tilePixels/math.Pi))), widestCrown)}
		}
		t := *tints[st.Prop]
		if blocking && (st.Flags&statics.Blocks != 0 || st.Edges != 0) {
			t = tint{colour: rgbOf(blockedColour), share: min(4/cellTiles, 1)}
		}
		if g.step == 1 && st.Flags&(statics.Flat|statics.Body) == 0 && 2*t.radius > float32(max(st.W, st.H, 2)) {
			g.crown(st.Bounds(), t.radius, t.colour)
			continue
		}
		tiles := st.Bounds().Intersect(g.tiles)
		for i := range tiles.Dx() * tiles.Dy() {
			cell := &g.colours[g.cell(tiles.Min.X+i%tiles.Dx(), tiles.Min.Y+i/tiles.Dx())]
			*cell = cell.towards(t.colour, t.share)
		}
	}
	return nil
}

// widestCrown is the greatest radius of a tree or a crag seen from above, in tiles.
const widestCrown = 4

// crown draws something that overhangs its footprint as a dome, lit from the north-west.
func (g *ground) crown(foot image.Rectangle, radius float32, colour rgb) {
	tiles := foot.Inset(-widestCrown).Intersect(g.tiles)
	middle := foot.Min.Add(foot.Max)
	for i := range tiles.Dx() * tiles.Dy() {
		x := tiles.Min.X + i%tiles.Dx()
		y := tiles.Min.Y + i/tiles.Dx()
		dx := float32(2*x+1-middle.X) / 2 / radius
		dy := float32(2*y+1-middle.Y) / 2 / radius
		if dx*dx+dy*dy <= 1 {
			g.colours[g.cell(x, y)] = colour.times(1.08 - 0.2*(dx+dy))
		}
	}
}

// shade lights slopes from the north-west.
func (g *ground) shade(elevation *world.Layer) {
	const reach, strength = 8, 2.5 / 65535
	for i := range g.colours {
		x := g.tiles.Min.X + i%g.wide*g.step
		y := g.tiles.Min.Y + i/g.wide*g.step
		rise := float32(elevation.Number(x+reach, y+reach) - elevation.Number(x-reach, y-reach))
		g.colours[i] = g.colours[i].times(1 + min(max(rise*strength, -0.25), 0.2))
	}
}
