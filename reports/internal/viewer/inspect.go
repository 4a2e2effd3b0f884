package viewer

import (
	"context"
	"image"

	"github.com/propmaster/propmaster/dress/statics"
)

// picked is the static under the pointer.
type picked struct {
	Prop string `json:"prop"`
	Rule string `json:"rule"`
	// Tiles is its footprint, and Pixels where its sprite lies at the level: x, y, width and height.
	Tiles  [4]int `json:"tiles"`
	Pixels [4]int `json:"pixels"`
}

func box(r image.Rectangle) [4]int { return [4]int{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

// pick says whose sprite shows at a pixel.
func pick(ctx context.Context, q *query) (any, error) {
	frame := image.Rect(0, 0, 1, 1).Add(q.point(farthest))
	shot, err := q.shot(ctx, frame, frame)
	if err != nil || shot.Bake == nil || !q.tiler.HasSprites(shot.Zoom) {
		return nil, err
	}
	shown, err := q.tiler.Pick(shot)
	if shown == nil {
		return nil, err
	}
	return picked{q.Props[shown.Prop].ID, q.Rules[shown.Rule].Name, box(shown.Bounds()), box(shown.Pixels)}, nil
}

func (q *query) tile() image.Point {
	return image.Pt(q.number("x", 0, q.Width-1), q.number("y", 0, q.Height-1))
}

// explain says what stands on a tile, and why nothing else does.
func explain(ctx context.Context, q *query) (any, error) {
	at := q.tile()
	if q.fault != nil {
		return nil, q.fault
	}
	return q.draft.Dresser.Explain(ctx, at, q.draft.Options)
}

// counts gives, by rule, the statics that stand in a frame. It gives nothing at a level that shows none.
func counts(ctx context.Context, q *query) (any, error) {
	frame := q.frame()
	shot, err := q.shot(ctx, frame, frame)
	if err != nil || shot.Bake == nil {
		return nil, err
	}
	byRule := make([]int, len(q.Rules))
	err = each(shot.Bake, q.tiler.Needs(frame, shot.Zoom), func(s *statics.Static) {
		if q.tiler.Pixel(s.Bounds().Min, shot.Zoom).In(frame) {
			byRule[s.Rule]++
		}
	})
	named := map[string]int{}
	for i, n := range byRule {
		if n > 0 {
			named[q.Rules[i].Name] = n
		}
	}
	return named, err
}

func each(bake *statics.Bake, tiles image.Rectangle, visit func(*statics.Static)) error {
	for s, err := range bake.In(tiles) {
		if err != nil {
			return err
		}
		visit(&s)
	}
	return nil
}
