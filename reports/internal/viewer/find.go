package viewer

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/detail"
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
	squares, since := squaresByDistance(q.draft.Scene.World.Bounds, from), 0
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

// wanted tells whether a thing, by its prop and rule, is what is sought.
type wanted func(prop uint32, rule string) bool

func (q *query) wanted() wanted {
	if !q.Has("rule") {
		i := q.propIndex()
		return func(prop uint32, _ string) bool { return int(prop) == i }
	}
	name := q.Get("rule")
	if !slices.ContainsFunc(q.Rules, func(r rule) bool { return r.Name == name }) {
		q.refuse("no rule is called %q", name)
	}
	return func(_ uint32, rule string) bool { return rule == name }
}

// standing returns the tiles of a square's statics, creatures' homes and detail that are wanted.
// It does not keep its bake, which would push out those of the view.
func (q *query) standing(ctx context.Context, square image.Rectangle, wanted wanted) (tiles []image.Point, err error) {
	bake, err := q.plan.Bake(ctx, square)
	if err != nil {
		return nil, err
	}
	for s, err := range bake.In(square) {
		if err != nil {
			return nil, err
		} else if wanted(s.Prop, bake.Rules[s.Rule].Name) {
			tiles = append(tiles, s.Bounds().Min)
		}
	}
	for c, err := range bake.CreaturesIn(square) {
		if err != nil {
			return nil, err
		} else if slices.ContainsFunc(c.Props[:], func(prop uint32) bool { return wanted(prop, bake.Rules[c.Rule].Name) }) {
			tiles = append(tiles, image.Pt(c.HomeX, c.HomeY))
		}
	}
	grown, err := growing(bake, wanted)
	return append(tiles, grown...), err
}

// growing returns one tile from each block that has detail which is wanted.
func growing(bake *statics.Bake, wanted wanted) (tiles []image.Point, err error) {
	if !slices.ContainsFunc(bake.Ecotypes, func(e statics.Ecotype) bool {
		return slices.ContainsFunc(e.Props, func(w statics.Weight) bool { return wanted(w.Prop, e.Name) })
	}) {
		return nil, nil
	}
	for o, err := range detail.New(bake).In(bake.Bounds(), 1) {
		if err != nil {
			return nil, err
		}
		at := image.Pt(int(o.X), int(o.Y))
		if wanted(o.Prop, bake.Ecotypes[o.Ecotype].Name) && (tiles == nil || tiles[len(tiles)-1].Div(detail.BlockSize) != at.Div(detail.BlockSize)) {
			tiles = append(tiles, at)
		}
	}
	return tiles, nil
}

// spread returns the nearest tiles, less those that are close to a nearer one.
func spread(tiles []image.Point, from image.Point, most int) (kept []image.Point) {
	const apart = 20
	slices.SortStableFunc(tiles, func(a, b image.Point) int { return cmp.Compare(distance(from, a), distance(from, b)) })
	for _, t := range tiles {
		if len(kept) == most {
			break
		} else if !slices.ContainsFunc(kept, func(k image.Point) bool { return distance(k, t) < apart*apart }) {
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
