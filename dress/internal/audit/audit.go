// Package audit checks a bake against guarantees 1 to 7. It reads the statics back from the written bake and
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
}

type prop struct {
	on     requests.Ground
	blocks requests.Blocks
	extent requests.Size
}

// findings is what one sector found, for joining with the others'.
type findings struct {
	violations    []Violation
	groups        map[uint64]group
	spots         []int
	before, after labelling
	overlaps      []overlap
}

// group counts the essential pieces of a vignette.
type group struct {
	at         image.Point
	rule       uint16
	want, have int
}

// Check returns every violation, in order of guarantee and place.
func Check(ctx context.Context, w *world.World, order *requests.Order, bake *statics.Bake, workers int, progress func()) ([]Violation, error) {
	a := &auditor{world: w, bake: bake, features: featuresBySector(w)}
	for _, p := range bake.Props {
		ordered := order.Find(p.ID)
		if ordered == nil {
			return nil, fmt.Errorf("the bake has %s, which is not in the order; bake again", p.ID)
		}
		a.props = append(a.props, prop{ordered.On, ordered.Blocks, order.Extent(ordered)})
	}
	areas := sector.All(bake.Bounds())
	found := make([]findings, len(areas))
	scanners := make([]scanner, workers)
	for i := range scanners {
		scanners[i] = scanner{auditor: a}
	}
	err := parallel.With(ctx, scanners, len(areas), func(s *scanner, i int) error {
		defer progress()
		return s.check(areas[i], &found[i])
	})
	if err != nil {
		return nil, err
	}
	violations := append(append([]Violation{}, a.walledIn(areas, found)...), a.incomplete(found)...)
	for _, f := range found {
		violations = append(violations, f.violations...)
	}
	slices.SortFunc(violations, func(a, b Violation) int {
		return cmp.Or(a.Guarantee-b.Guarantee, a.Y-b.Y, a.X-b.X, cmp.Compare(a.Message, b.Message))
	})
	return violations, nil
}

// nearCut reports whether a tile is within reach of an edge at which a partial bake was cut from the world.
// What holds it up, or belongs with it, may lie beyond.
func (a *auditor) nearCut(at image.Point, reach int) bool {
	return !(world.Disc{At: at, Radius: reach}).Bounds().Intersect(a.world.Bounds).In(a.bake.Bounds())
}

// incomplete checks that vignettes are whole and that every at_least is met.
func (a *auditor) incomplete(found []findings) (violations []Violation) {
	const widestGroup = 1024
	groups := map[uint64]group{}
	spots := make([]int, len(a.bake.Rules))
	for _, f := range found {
		for id, g := range f.groups {
			g.have += groups[id].have
			groups[id] = g
		}
		for rule, n := range f.spots {
			spots[rule] += n
		}
	}
	for g := range maps.Values(groups) {
		spots[g.rule]++
		if g.have != g.want && !a.nearCut(g.at, widestGroup) {
			violations = append(violations, Violation{6, g.at.X, g.at.Y,
				fmt.Sprintf("a vignette of the rule %s has %d of its %d required pieces", a.bake.Rules[g.rule].Name, g.have, g.want)})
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
