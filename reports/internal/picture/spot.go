package picture

import (
	"context"
	"image"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/reports/internal/memo"
	"github.com/propmaster/propmaster/requests"
)

// Spot is one place where a prop stands. Its pixels count from the prop's anchor.
type Spot struct {
	Tile image.Point
	// Frame is what is shown. Ground covers it, and is drawn smaller.
	Frame  image.Rectangle
	Ground *image.RGBA
	// Figures are in drawing order. The prop itself is the one with no sprite.
	Figures []Neighbour
}

// Neighbour is a sprite, and where its anchor stands.
type Neighbour struct {
	Sprite *catalog.Sprite
	At     image.Point
}

// Spots finds a typical place for each prop of a scene.
type Spots struct {
	scene *Scene
	// sprites are by the bake's index of a prop, and reach is what any of them covers around its anchor.
	sprites []*catalog.Sprite
	reach   image.Rectangle
	chosen  map[*requests.Prop]statics.Static
}

// candidate is a static in a region that has count of the same prop.
type candidate struct {
	statics.Static
	count int
}

// typicals keeps the last searches by their bakes. A verdict changes the order, but not the bake.
var typicals = memo.New[*statics.Bake, []candidate](4)

// NewSpots reads the whole bake once.
func NewSpots(ctx context.Context, s *Scene) (*Spots, error) {
	found, err := typicals.Get(s.Bake, func() ([]candidate, error) { return typicalStatics(ctx, s.Bake) })
	if err != nil {
		return nil, err
	}
	spots := &Spots{scene: s, sprites: make([]*catalog.Sprite, len(found)), chosen: map[*requests.Prop]statics.Static{}}
	answers := s.answers()
	for i, c := range found {
		p := s.Order.Find(s.Bake.Props[i].ID)
		if frames := answers[p]; len(frames) > 0 {
			spots.sprites[i] = frames[0]
			spots.reach = spots.reach.Union(frames[0].Standing())
		}
		if c.count > 0 {
			spots.chosen[p] = c.Static
		}
	}
	return spots, nil
}

// typicalStatics returns, for each prop, one of its statics from the middle of the region that has most of them.
func typicalStatics(ctx context.Context, bake *statics.Bake) ([]candidate, error) {
	regions := statics.RegionsOf(bake.Bounds())
	rows := make([][]candidate, regions.Dy())
	err := parallel.For(ctx, len(rows), func(row int) (err error) {
		rows[row] = make([]candidate, len(bake.Props))
		counts := make([]int, len(bake.Props))
		var list []statics.Static
		for x := regions.Min.X; x < regions.Max.X && err == nil; x++ {
			list, err = standingIn(bake, list[:0], x, regions.Min.Y+row)
			keepTypical(rows[row], list, counts)
		}
		return err
	})
	best := make([]candidate, len(bake.Props))
	for _, row := range rows {
		for i, c := range row {
			if c.count > best[i].count {
				best[i] = c
			}
		}
	}
	return best, err
}

// standingIn appends a region's statics, and its creatures as if they stood at home.
func standingIn(bake *statics.Bake, list []statics.Static, x, y int) ([]statics.Static, error) {
	list, err := bake.AppendRegion(list, x, y)
	if err != nil {
		return nil, err
	}
	creatures, err := bake.AppendCreatures(nil, x, y)
	for _, c := range creatures {
		for _, prop := range c.Props {
			list = append(list, statics.Static{X: int32(c.HomeX), Y: int32(c.HomeY), Prop: prop, W: 1, H: 1})
		}
	}
	return list, err
}

// keepTypical takes from a region each prop that it has more of than any before. Counts is scratch space.
func keepTypical(best []candidate, region []statics.Static, counts []int) {
	clear(counts)
	for i := range region {
		counts[region[i].Prop]++
	}
	passed := map[uint32]int{}
	for i := range region {
		if prop := region[i].Prop; counts[prop] > best[prop].count {
			passed[prop]++
			if 2*passed[prop] >= counts[prop] {
				best[prop] = candidate{region[i], counts[prop]}
			}
		}
	}
}

// Of returns nil for a prop that has no sprite, or is neither a static nor a creature of the bake.
// A rough ground has half the pixels each way, and takes a tenth of the time.
func (s *Spots) Of(ctx context.Context, p *requests.Prop, rough bool) (*Spot, error) {
	self, ok := s.chosen[p]
	if !ok || s.sprites[self.Prop] == nil {
		return nil, nil
	}
	own := s.figure(self)
	origin := s.anchorOf(&own)
	frame, shrink := s.frameAround(own.pixels)
	figures := []figure{own}
	for st, err := range s.scene.Bake.In(s.scene.within(s.reach, frame, 1)) {
		if err != nil {
			return nil, err
		}
		if f := s.figure(st); st != self && f.pixels.Overlaps(frame) {
			figures = append(figures, f)
		}
	}
	spot := &Spot{Tile: self.Bounds().Min, Frame: frame.Sub(origin)}
	for _, f := range inDrawingOrder(figures, s.scene.Isometric) {
		n := Neighbour{s.sprites[f.Prop], s.anchorOf(f).Sub(origin)}
		if f == &figures[0] {
			n.Sprite = nil
		}
		spot.Figures = append(spot.Figures, n)
	}
	if rough && s.scene.World.Live() == nil {
		shrink *= 2
	}
	zoom := 1 / float64(shrink)
	small := image.Rectangle{frame.Min.Div(shrink), frame.Max.Div(shrink)}
	var err error
	spot.Ground, err = s.scene.paint(ctx, small, s.scene.camera(zoom).tiles(small).Intersect(s.scene.Bake.Bounds()), nil, View{Zoom: zoom})
	return spot, err
}

func (s *Spots) anchorOf(f *figure) image.Point { return s.scene.camera(1).pixel(f.standing()) }

// figure covers no pixels if the prop has no sprite.
func (s *Spots) figure(st statics.Static) figure {
	f := figure{Static: st}
	if sprite := s.sprites[st.Prop]; sprite != nil {
		f.pixels = sprite.Standing().Add(s.anchorOf(&f))
	}
	return f
}

// frameAround leaves room for neighbours on each side of a sprite. Its corners are even multiples of shrink, by which the ground is drawn smaller.
func (s *Spots) frameAround(sprite image.Rectangle) (frame image.Rectangle, shrink int) {
	const tilesAcross, groundWidth, groundHeight = 12, 192, 128
	width := max(tilesAcross*s.scene.Tile.X, 2*sprite.Dx(), 2*sprite.Dy())
	shrink = (width + groundWidth - 1) / groundWidth
	corner := sprite.Min.Add(sprite.Max).Div(4 * shrink).Mul(2).Sub(image.Pt(groundWidth/2, groundHeight/2))
	return image.Rectangle{corner.Mul(shrink), corner.Add(image.Pt(groundWidth, groundHeight)).Mul(shrink)}, shrink
}
