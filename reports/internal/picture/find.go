package picture

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Find returns the centre of a place: a site by its kind or rule, a settlement by its name or kind, or where
// any other rule's statics are thickest. NAME:2 is the second such place.
func (s *Scene) Find(place string) (image.Point, error) {
	name, number, _ := strings.Cut(place, ":")
	var found []image.Point
	var names []string
	add := func(at image.Point, called ...string) {
		names = append(names, called...)
		if slices.ContainsFunc(called, func(c string) bool { return requests.Fold(c) == requests.Fold(name) }) {
			found = append(found, at)
		}
	}
	for _, site := range s.Bake.Sites {
		add(image.Pt(site.X, site.Y), site.Kind, site.Rule)
	}
	if towns := s.World.Settlements; slices.ContainsFunc(towns, func(t world.Settlement) bool { return requests.Fold(t.Kind) == requests.Fold(name) }) {
		found = nil // the settlements themselves, not the sites that stand around them
	}
	for _, town := range s.World.Settlements {
		if len(town.Squares) > 0 {
			town.At = town.Squares[0].At
		}
		add(town.At, town.Name, town.Kind)
	}
	for i, rule := range s.Bake.Rules {
		names = append(names, rule.Name)
		if len(found) == 0 && requests.Fold(rule.Name) == requests.Fold(name) {
			var err error
			found, err = s.thickest(i)
			if err != nil {
				return image.Point{}, err
			} else if len(found) == 0 {
				return image.Point{}, fmt.Errorf("the rule %s placed no statics in this bake", rule.Name)
			}
		}
	}
	var diags diag.List
	switch n, err := strconv.Atoi(cmp.Or(number, "1")); {
	case len(found) == 0:
		diags.Errorf(diag.Pos{}, "the bake has no site, settlement or rule %q", name).Suggest(name, slices.Compact(slices.Sorted(slices.Values(names))))
	case err != nil || n < 1 || n > len(found):
		diags.Errorf(diag.Pos{}, "the places called %s are numbered from 1 to %d", name, len(found))
	default:
		return found[n-1], nil
	}
	return image.Point{}, diags
}

// thickest returns the middle of a rule's statics in each square of the map that has some, the fullest first.
func (s *Scene) thickest(rule int) (middles []image.Point, err error) {
	const side = 32
	type tally struct {
		sum   image.Point
		count int
	}
	squares := map[image.Point]tally{}
	for st, err := range s.Bake.In(s.Bake.Bounds()) {
		if err != nil {
			return nil, err
		}
		if at := st.Bounds().Min; int(st.Rule) == rule {
			t := squares[at.Div(side)]
			squares[at.Div(side)] = tally{t.sum.Add(at), t.count + 1}
		}
	}
	fullestFirst := func(a, b tally) int { return cmp.Or(b.count-a.count, a.sum.Y-b.sum.Y, a.sum.X-b.sum.X) }
	for _, t := range slices.SortedFunc(maps.Values(squares), fullestFirst) {
		middles = append(middles, t.sum.Div(t.count))
	}
	return middles, nil
}
