package viewer

import (
	"context"
	"image"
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
	shot := q.shot(ctx, image.Rect(0, 0, 1, 1).Add(q.point(farthest)))
	if q.fault != nil {
		return nil, q.fault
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
	return q.plan.Explain(ctx, at)
}

// counts gives, by rule, the things in a frame. It gives nothing at a level that shows none.
func counts(ctx context.Context, q *query) (any, error) {
	shot := q.shot(ctx, q.frame())
	if q.fault != nil || shot.Bake == nil {
		return nil, q.fault
	}
	byRule, err := q.tiler.Count(shot)
	named := map[string]int{}
	for i, n := range byRule {
		if n > 0 {
			named[q.Rules[i].Name] = n
		}
	}
	return named, err
}
