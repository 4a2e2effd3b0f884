package viewer

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
)

// found is some places where a prop or a rule's statics stand, nearest first.
type found struct {
	Tiles [][2]int `json:"tiles"`
	// All is set if there are no others.
	All bool `json:"all"`
}

// find bakes outward from a tile until it has met a prop or a rule. Statics that stand together count as one place.
func find(ctx context.Context, q *query) (any, error) {
	const most, furtherSquares = 100, 12
	from, wanted := q.tile(), q.wanted()
	if q.fault != nil {
		return nil, q.fault
	}
	var tiles []image.Point
	squares, since := squaresByDistance(q.bakes.world, from), 0
	for ; len(squares) > 0 && since <= furtherSquares; squares = squares[1:] {
		if len(tiles) >= most && distance(from, tiles[most-1]) <= distance(from, nearestIn(squares[0], from)) {
			break
		}
		more, err := q.standing(ctx, squares[0], wanted)
		if err != nil {
			return nil, err
		}
		if tiles = spread(append(tiles, more...), from, most+1); len(tiles) > 0 {
			since++
		}
	}
	result := found{[][2]int{}, len(squares) == 0 && len(tiles) <= most}
	for _, t := range tiles[:min(len(tiles), most)] {
		result.Tiles = append(result.Tiles, [2]int{t.X, t.Y})
	}
	return result, nil
}

func (q *query) wanted() func(*statics.Static) bool {
	if !q.Has("rule") {
		i := q.propIndex()
		return func(s *statics.Static) bool { return int(s.Prop) == i }
	}
	i := slices.IndexFunc(q.Rules, func(r rule) bool { return r.Name == q.Get("rule") })
	if i < 0 {
		q.refuse("no rule is called %q", q.Get("rule"))
	}
	return func(s *statics.Static) bool { return int(s.Rule) == i }
}

// standing keeps no bake of its own, which would push out those of the view.
func (q *query) standing(ctx context.Context, square image.Rectangle, wanted func(*statics.Static) bool) (tiles []image.Point, err error) {
	bake := q.bakes.holding(square)
	if bake == nil {
		if bake, err = q.plan.Bake(ctx, square); err != nil {
			return nil, err
		}
	}
	err = each(bake, square, func(s *statics.Static) {
		if at := s.Bounds().Min; wanted(s) && at.In(square) {
			tiles = append(tiles, at)
		}
	})
	return tiles, err
}

// spread returns the nearest tiles, less those that are close to a nearer one.
func spread(tiles []image.Point, from image.Point, most int) (kept []image.Point) {
	const apart = 20
	slices.SortStableFunc(tiles, func(a, b image.Point) int { return cmp.Compare(distance(from, a), distance(from, b)) })
	for _, t := range tiles {
		if len(kept) < most && !slices.ContainsFunc(kept, func(k image.Point) bool { return distance(k, t) < apart*apart }) {
			kept = append(kept, t)
		}
	}
	return kept
}

func squaresByDistance(world image.Rectangle, from image.Point) (squares []image.Rectangle) {
	const side = 512
	for y := 0; y < world.Max.Y; y += side {
		for x := 0; x < world.Max.X; x += side {
			squares = append(squares, image.Rect(x, y, x+side, y+side).Intersect(world))
		}
	}
	slices.SortStableFunc(squares, func(a, b image.Rectangle) int {
		return cmp.Compare(distance(from, nearestIn(a, from)), distance(from, nearestIn(b, from)))
	})
	return squares
}

func nearestIn(r image.Rectangle, p image.Point) image.Point {
	return image.Pt(min(max(p.X, r.Min.X), r.Max.X-1), min(max(p.Y, r.Min.Y), r.Max.Y-1))
}

// distance is squared.
func distance(a, b image.Point) int {
	d := a.Sub(b)
	return d.X*d.X + d.Y*d.Y
}
