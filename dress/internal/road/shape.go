package road

import (
	"cmp"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
)

// shape is what the road does around a tile, judged by where it leaves a square around that tile.
type shape struct {
	// spot is lang.Intervals where the road only goes on.
	spot lang.PathSpot
	// runs is the way in which the first arm leaves.
	runs   lang.Facing
	radius int
	// offCentre is how far the tile lies beside the middle lines of its arms, in all.
	offCentre int
}

// arm is a stretch of the square's edge that the road reaches. Its middle counts from the tile, in half tiles.
type arm struct {
	middle image.Point
	tiles  int
}

// Is reports whether a tile of the road is the spot for a junction, a corner or an end, and gives a way in which the road runs there.
// Several tiles see the same shape, and only the most central of them is its spot.
func (t *Tiles) Is(spot lang.PathSpot, at image.Point) (runs lang.Facing, ok bool) {
	own := t.shapeAt(at)
	if own.spot != spot {
		return 0, false
	}
	for rival := range land.Points(land.TileAt(at).Inset(-own.radius)) {
		if !t.Has(rival) {
			continue
		}
		other := t.shapeAt(rival)
		if other.spot == spot && cmp.Or(other.offCentre-own.offCentre, land.ByRows(rival, at)) < 0 {
			return 0, false
		}
	}
	return own.runs, true
}

func (t *Tiles) shapeAt(at image.Point) shape {
	s, known := t.shapes[at]
	if known {
		return s
	}
	thickness := t.thickness(at)
	s = shape{spot: lang.Intervals, radius: thickness + 2}
	if thickness > Widest {
		return s
	}
	arms := t.arms(at, s.radius)
	for _, a := range arms {
		s.offCentre += min(max(a.middle.X, -a.middle.X), max(a.middle.Y, -a.middle.Y))
	}
	if len(arms) > 0 {
		s.runs = land.FacingOf(arms[0].middle)
	}
	switch {
	case len(arms) > 2:
		s.spot = lang.Junctions
	case len(arms) == 2 && isSharp(arms[0].middle, arms[1].middle) && t.fills(land.Centred(at, thickness-1, thickness-1)):
		s.spot = lang.Bends // from its outer edge, a gentle bend looks sharp too
	case len(arms) == 1 && arms[0].tiles <= 2*thickness+1 && !t.goesOn(at.Sub(land.Steps[s.runs])):
		s.spot = lang.Ends // a wider arm is the road that a bump in its edge belongs to
	}
	t.shapes[at] = s
	return s
}

// isSharp reports whether two arms make an angle of under about 105 degrees, whose cosine is -1/4.
func isSharp(a, b image.Point) bool { return -4*(a.X*b.X+a.Y*b.Y) < land.Length(a)*land.Length(b) }

// goesOn is Has, except that a road which reaches the edge of the map goes on beyond it.
func (t *Tiles) goesOn(at image.Point) bool { return t.Has(land.Clamp(at, t.bounds)) }

const widestSquare = 2*(Widest+2) + 1

// arms floods the road from a tile to the edge of a square around it, and then walks along that edge.
func (t *Tiles) arms(centre image.Point, radius int) (arms []arm) {
	var reached [widestSquare][widestSquare]bool
	square := land.TileAt(image.Point{}).Inset(-radius)
	isReached := func(offset image.Point) *bool { return &reached[offset.Y+radius][offset.X+radius] }
	queue := make([]image.Point, 1, widestSquare*widestSquare)
	*isReached(queue[0]) = true
	for i := 0; i < len(queue); i++ {
		for step := range land.Points(image.Rect(-1, -1, 2, 2)) { // a thin diagonal road touches only at corners
			if next := queue[i].Add(step); next.In(square) && !*isReached(next) && t.goesOn(centre.Add(next)) {
				*isReached(next) = true
				queue = append(queue, next)
			}
		}
	}
	edge := edgeOf(radius)
	gap := slices.IndexFunc(edge, func(offset image.Point) bool { return !*isReached(offset) })
	length := 0
	for i := gap + 1; gap >= 0 && i <= gap+len(edge); i++ {
		if *isReached(edge[i%len(edge)]) {
			length++
		} else if length > 0 {
			middle := edge[(i-1-length/2)%len(edge)].Add(edge[(i-1-(length-1)/2)%len(edge)])
			arms = append(arms, arm{middle, length})
			length = 0
		}
	}
	return arms
}

// edgeOf returns the offsets of the tiles on the edge of a square, in order around it.
func edgeOf(radius int) []image.Point {
	edge := make([]image.Point, 0, 8*radius)
	at := image.Pt(-radius, -radius)
	for _, step := range land.Steps {
		for range 2 * radius {
			edge = append(edge, at)
			at = at.Add(step)
		}
	}
	return edge
}
