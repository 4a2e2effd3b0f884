package picture

import (
	"image"
	"iter"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/requests"
)

// Solid is the least alpha of a sprite's body. Its shadow is fainter.
const Solid = 128

// Shown is a static or an object of detail, as it is drawn.
type Shown struct {
	statics.Static
	// Pixels is where its sprite lies, and Base the ground that it rises from, in sixteenths of a tile.
	Pixels, Base image.Rectangle
}

func (f *figure) shown() Shown { return Shown{f.Static, f.pixels, f.base()} }

// Pick returns the thing whose sprite shows in the corner of a frame, or nil.
func (t *Tiler) Pick(shot Shot) (*Shown, error) {
	if !t.HasSprites(shot.Zoom) {
		return nil, nil
	}
	figures, err := t.sceneOf(shot).figuresOf(shot, t.HasLife(shot.Zoom))
	for _, f := range slices.Backward(inDrawingOrder(figures, t.scene.Isometric)) {
		if at := shot.Frame.Min.Sub(f.pixels.Min).Add(f.sprite.Rect.Min); f.sprite.NRGBAAt(at.X, at.Y).A >= Solid {
			return new(f.shown()), nil
		}
	}
	return nil, err
}

// Parts yields the bakes that cover a frame's ground. It stops after an error.
func (t *Tiler) Parts(shot Shot) iter.Seq2[Part, error] {
	return t.sceneOf(shot).parts(t.scene.camera(shot.Zoom).tiles(shot.Frame), 0)
}

// Count returns, for each rule, how many statics, homes of creatures and objects of detail are on a frame's ground.
// Detail is counted only at a zoom that shows it.
func (t *Tiler) Count(shot Shot) ([]int, error) {
	s := t.sceneOf(shot)
	c := t.scene.camera(shot.Zoom)
	counts := make([]int, len(t.scene.Bake.Rules))
	tiles := c.tiles(shot.Frame)
	add := func(rule uint16, x, y int) {
		if c.pixel(float64(x)+0.5, float64(y)+0.5).In(shot.Frame) {
			counts[rule]++
		}
	}
	lists := []iter.Seq2[statics.Static, error]{s.in(tiles)}
	if t.HasLife(shot.Zoom) {
		lists = append(lists, s.detailIn(tiles, 1))
	}
	for _, list := range lists {
		for st, err := range list {
			if err != nil {
				return nil, err
			}
			add(st.Rule, int(st.X), int(st.Y))
		}
	}
	for creature, err := range s.creaturesIn(tiles) {
		if err != nil {
			return nil, err
		}
		add(creature.Rule, creature.HomeX, creature.HomeY)
	}
	return counts, nil
}

// Life returns the creatures that can come into a frame, and the standing statics that can hide them, at full size.
func (t *Tiler) Life(shot Shot) (creatures []statics.Creature, cover []Shown, err error) {
	if !t.HasLife(shot.Zoom) {
		return nil, nil, nil
	}
	s := t.sceneOf(shot)
	c := t.scene.camera(1)
	full := func(p image.Point) image.Point { return p.Mul(int(1 / shot.Zoom)) }
	frame := image.Rectangle{full(shot.Frame.Min), full(shot.Frame.Max)}
	var haunts []image.Rectangle
	for creature, err := range s.creaturesIn(s.reaching(frame, 1)) {
		if err != nil {
			return nil, nil, err
		}
		sprite, err := t.Sprite(int(creature.Props[0]))
		if err != nil {
			return nil, nil, err
		}
		if haunt := c.bounds(creature.Bounds()).Inset(-2 * max(sprite.Rect.Dx(), sprite.Rect.Dy())).Intersect(frame); !haunt.Empty() {
			creatures = append(creatures, creature)
			haunts = append(haunts, haunt)
		}
	}
	if len(creatures) == 0 {
		return nil, nil, nil
	}
	figures, err := s.figures(s.reaching(frame, 1), 1, func(f *figure) bool { return !f.lies() && slices.ContainsFunc(haunts, f.pixels.Overlaps) })
	for i := range figures {
		cover = append(cover, figures[i].shown())
	}
	return creatures, cover, err
}

// Sprite returns a prop's picture at full size, with its anchor at 0,0. The prop is an index into the bake's list.
func (t *Tiler) Sprite(prop int) (*image.NRGBA, error) {
	st := statics.Static{Prop: uint32(prop), W: 1, H: 1}
	if ordered := t.scene.Order.Find(t.scene.Bake.Props[prop].ID); ordered != nil {
		size := t.scene.Order.Extent(ordered)
		st.W = uint8(size.W)
		st.H = uint8(size.H)
		if ordered.Blocks == requests.BlocksYes {
			st.Flags = statics.Blocks
		}
	}
	return newSprites(&t.scene, 1).of(&st)
}
