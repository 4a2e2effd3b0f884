// Package audit checks a bake against guarantees 1 to 7, except for priority. It reads the statics back from the written bake and
// the ground from the world, and imports none of the packages that place things, so that one mistake cannot
// both break a guarantee and hide the break.
package audit

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/internal/sector"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/requests"
)

// Violation is a broken guarantee.
type Violation struct {
	// Guarantee is its number, from 1 to 7.
	Guarantee int `json:"guarantee"`
	// X and Y are the tile, or -1 for an at_least that is not met.
	X       int    `json:"x"`
	Y       int    `json:"y"`
	Message string `json:"message"`
}

// auditor is what all the sectors share.
type auditor struct {
	world *world.World
	bake  *statics.Bake
	// props has the order's row for each prop of the manifest.
	props    []prop
	features map[image.Point]*features
	// squares has the coordinates of the bake's squares.
	squares image.Rectangle
}

type prop struct {
	on     requests.Ground
	blocks requests.Blocks
	extent requests.Size
	// isSmallCover is set if it takes one tile of land, and does not block.
	isSmallCover bool
}

// squareSide is the side of the squares whose findings are kept apart, so that an edit needs only some of them again.
const squareSide = 128

// findings is what was found in one square, for joining with the others'.
type findings struct {
	Pieces        []pieces
	Before, After labelling
	Overlaps      []overlap
}

// pieces counts the essential pieces of a vignette. With a Want of 0, it counts all of a rule's other statics.
type pieces struct {
	Group      uint64
	X, Y       int32
	Have       int32
	Want, Rule uint16
}

func (a *auditor) squaresOf(tiles image.Rectangle) image.Rectangle {
	tiles = tiles.Intersect(a.bake.Bounds())
	return image.Rectangle{tiles.Min.Div(squareSide), tiles.Max.Add(image.Pt(squareSide-1, squareSide-1)).Div(squareSide)}
}

func (a *auditor) squareIndex(square image.Point) int {
	return (square.Y-a.squares.Min.Y)*a.squares.Dx() + square.X - a.squares.Min.X
}

// Check returns every violation, in order of guarantee and place. It also returns a memory for the next audit, or nil.
func Check(ctx context.Context, w *world.World, order *requests.Order, bake *statics.Bake, e Edits, workers int, progress func()) ([]Violation, *Memory, error) {
	a := &auditor{world: w, bake: bake, features: featuresBySector(w)}
	a.squares = a.squaresOf(bake.Bounds())
	for _, p := range bake.Props {
		ordered := order.Find(p.ID)
		if ordered == nil {
			return nil, nil, fmt.Errorf("the bake has %s, which is not in the order; bake again", p.ID)
		}
		extent := order.Extent(ordered)
		isSmallCover := ordered.On == requests.OnLand && ordered.Blocks == requests.BlocksNo && extent.W == 1 && extent.H == 1
		a.props = append(a.props, prop{ordered.On, ordered.Blocks, extent, isSmallCover})
	}
	areas := sector.Cut(bake.Bounds(), squareSide)
	memory := a.newMemory(make([]findings, len(areas)))
	found := memory.Squares
	violations, err := a.scan(ctx, found, a.recall(e, memory), workers, progress)
	if err == nil && len(violations) > 0 && e.Last != nil {
		// What a fault is reported with can depend on which squares are scanned together.
		violations, err = a.scan(ctx, found, make([]bool, len(found)), workers, func() {})
	}
	if err != nil {
		return nil, nil, err
	}
	if len(violations) > 0 {
		memory = nil
	}
	var joined [2][]Violation
	parallel.Each(len(joined), func(i int) {
		if i == 0 {
			joined[i] = a.walledIn(areas, found)
		} else {
			joined[i] = a.incomplete(found)
		}
	})
	violations = append(append(violations, joined[0]...), joined[1]...)
	slices.SortFunc(violations, func(a, b Violation) int {
		return cmp.Or(a.Guarantee-b.Guarantee, a.Y-b.Y, a.X-b.X, cmp.Compare(a.Message, b.Message))
	})
	return violations, memory, nil
}

// scan checks the squares that are not known, sector by sector.
func (a *auditor) scan(ctx context.Context, found []findings, known []bool, workers int, progress func()) ([]Violation, error) {
	sectors := sector.All(a.bake.Bounds())
	scanners := make([]scanner, min(workers, len(sectors)))
	for i := range scanners {
		scanners[i].auditor = a
		scanners[i].found = found
	}
	err := parallel.With(ctx, scanners, len(sectors), func(s *scanner, i int) error {
		defer progress()
		for _, area := range a.unknownAreas(sectors[i], known) {
			if err := s.check(area); err != nil {
				return err
			}
		}
		return nil
	})
	violations := []Violation{}
	for i := range scanners {
		violations = append(violations, scanners[i].violations...)
	}
	return violations, err
}

// unknownAreas covers the squares of a sector that are not known with rectangles. Those that would touch are joined.
func (a *auditor) unknownAreas(tiles image.Rectangle, known []bool) (areas []image.Rectangle) {
	for _, area := range sector.Cut(tiles, squareSide) {
		if known[a.squareIndex(area.Min.Div(squareSide))] {
			continue
		}
		for i := 0; i < len(areas); i++ {
			if areas[i].Inset(-1).Overlaps(area) {
				area = area.Union(areas[i])
				areas = slices.Delete(areas, i, i+1)
				i = -1
			}
		}
		areas = append(areas, area)
	}
	return areas
}

// nearCut reports whether a tile is within reach of an edge at which a partial bake was cut from the world.
// What holds it up, or belongs with it, may lie beyond.
func (a *auditor) nearCut(at image.Point, reach int) bool {
	return !(world.Disc{At: at, Radius: reach}).Bounds().Intersect(a.world.Bounds).In(a.bake.Bounds())
}

// incomplete checks that vignettes are whole and that every at_least is met.
func (a *auditor) incomplete(found []findings) (violations []Violation) {
	const widestGroup = 1024
	groups := map[uint64]pieces{}
	spots := make([]int, len(a.bake.Rules))
	for i := range found {
		for _, g := range found[i].Pieces {
			if g.Want == 0 {
				spots[g.Rule] += int(g.Have)
				continue
			}
			g.Have += groups[g.Group].Have
			groups[g.Group] = g
		}
	}
	for g := range maps.Values(groups) {
		spots[g.Rule]++
		if at := image.Pt(int(g.X), int(g.Y)); g.Have != int32(g.Want) && !a.nearCut(at, widestGroup) {
			violations = append(violations, Violation{6, at.X, at.Y,
				fmt.Sprintf("a vignette of the rule %s has %d of its %d required pieces", a.bake.Rules[g.Rule].Name, g.Have, g.Want)})
		}
	}
	for i, r := range a.bake.Rules {
		if a.bake.Bounds() != a.world.Bounds {
			break
		}
		if verb := grammar.VerbNamed(r.Verb); verb != nil && verb.ClaimsNothing {
			spots[i] = r.Spots // they leave no statics to count
		}
		if have := min(spots[i], r.Spots); len(r.Short) > 0 {
			violations = append(violations, Violation{7, -1, -1, fmt.Sprintf("the rule %s found too few spots for %s", r.Name, strings.Join(r.Short, ", "))})
		} else if have < r.AtLeast {
			violations = append(violations, Violation{7, -1, -1, fmt.Sprintf("the rule %s has %d of the %d spots that at_least asks for", r.Name, have, r.AtLeast)})
		}
	}
	return violations
}
