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
	Hits []hit `json:"hits"`
	// All is set if there are no others.
	All bool `json:"all"`
}

// hit is a tile, and the rule that put there what is sought.
type hit struct {
	X    int    `json:"x"`
	Y    int    `json:"y"`
	Rule string `json:"rule"`
}

func (h hit) tile() image.Point { return image.Pt(h.X, h.Y) }

// find bakes outward from a tile until it has met a prop or a rule. Statics that stand together count as one place.
func find(ctx context.Context, q *query) (any, error) {
	const most, furtherSquares = 100, 12
	from := q.tile()
	wanted := q.wanted()
	if q.fault != nil {
		return nil, q.fault
	}
	hits := []hit{}
	squares := squaresByDistance(q.draft.Scene.World.Bounds, from)
	since := 0
	for ; len(squares) > 0 && since <= furtherSquares; squares = squares[1:] {
		if len(hits) >= most && distance(from, hits[most-1].tile()) <= distance(from, nearestIn(squares[0], from)) {
			break
		}
		more, err := q.standing(ctx, squares[0], wanted)
		if err != nil {
			return nil, err
		}
		hits = spread(append(hits, more...), from, most+1)
		if len(hits) > 0 {
			since++
		}
	}
	return found{hits[:min(len(hits), most)], len(squares) == 0 && len(hits) <= most}, nil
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
func (q *query) standing(ctx context.Context, square image.Rectangle, wanted wanted) (hits []hit, err error) {
	bake, err := q.plan.Bake(ctx, square)
	if err != nil {
		return nil, err
	}
	for s, err := range bake.In(square) {
		if err != nil {
			return nil, err
		} else if wanted(s.Prop, bake.Rules[s.Rule].Name) {
			hits = append(hits, hit{int(s.X), int(s.Y), bake.Rules[s.Rule].Name})
		}
	}
	for c, err := range bake.CreaturesIn(square) {
		if err != nil {
			return nil, err
		} else if slices.ContainsFunc(c.Props[:], func(prop uint32) bool { return wanted(prop, bake.Rules[c.Rule].Name) }) {
			hits = append(hits, hit{c.HomeX, c.HomeY, bake.Rules[c.Rule].Name})
		}
	}
	grown, err := growing(bake, wanted)
	return append(hits, grown...), err
}

// growing returns one tile from each block that has detail which is wanted.
func growing(bake *statics.Bake, wanted wanted) (hits []hit, err error) {
	if !slices.ContainsFunc(bake.Ecotypes, func(e statics.Ecotype) bool {
		return slices.ContainsFunc(e.Props, func(w statics.Weight) bool { return wanted(w.Prop, e.Name) })
	}) {
		return nil, nil
	}
	for o, err := range detail.New(bake).In(bake.Bounds(), 1) {
		if err != nil {
			return nil, err
		}
		h := hit{int(o.X), int(o.Y), bake.Ecotypes[o.Ecotype].Name}
		if wanted(o.Prop, h.Rule) && (hits == nil || hits[len(hits)-1].tile().Div(detail.BlockSize) != h.tile().Div(detail.BlockSize)) {
			hits = append(hits, h)
		}
	}
	return hits, nil
}

// spread returns the nearest hits, without those that are close to a nearer one.
func spread(hits []hit, from image.Point, most int) []hit {
	const apart = 20
	kept := []hit{}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(distance(from, a.tile()), distance(from, b.tile())) })
	for _, t := range hits {
		if len(kept) == most {
			break
		} else if !slices.ContainsFunc(kept, func(k hit) bool { return distance(k.tile(), t.tile()) < apart*apart }) {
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
