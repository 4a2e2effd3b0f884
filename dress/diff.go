package dress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/statics"
)

// Change is how one rule's statics differ between two bakes.
type Change struct {
	Rule    string `json:"rule"`
	Kept    int    `json:"kept"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
	// Changed counts the tiles on which the rule has another prop, or the same one turned, shifted or with another look.
	Changed int `json:"changed"`
	// X and Y are the first tile that differs.
	X int `json:"x"`
	Y int `json:"y"`
}

// Diff compares two bakes where both were baked, within an area unless that is empty. It gives every rule that has statics in either, most changed first.
func Diff(ctx context.Context, before, after *statics.Bake, area image.Rectangle) ([]Change, error) {
	area = cmp.Or(area, before.Bounds()).Intersect(before.Bounds()).Intersect(after.Bounds())
	if area.Empty() {
		return nil, errors.New("the two bakes and the region have no tile in common")
	}
	sides := [2]*diffSide{newDiffSide(before), newDiffSide(after)}
	changes := map[uint64]*Change{}
	for _, side := range sides {
		for i, r := range side.bake.Rules {
			changes[side.rules[i]] = &Change{Rule: r.Name}
		}
	}
	regions := statics.RegionsOf(area)
	for i := range regions.Dx() * regions.Dy() {
		at := regions.Min.Add(image.Pt(i%regions.Dx(), i/regions.Dx()))
		if err := cmp.Or(ctx.Err(), sides[0].read(at, area), sides[1].read(at, area)); err != nil {
			return nil, err
		}
		compare(sides[0].entries, sides[1].entries, changes)
	}
	list := []Change{}
	for _, c := range changes {
		if c.Kept+c.differences() > 0 {
			list = append(list, *c)
		}
	}
	slices.SortFunc(list, func(a, b Change) int { return cmp.Or(b.differences()-a.differences(), cmp.Compare(a.Rule, b.Rule)) })
	return list, nil
}

func (c *Change) differences() int { return c.Added + c.Removed + c.Changed }

// diffSide reads one bake with hashes of names in place of its indexes, which the other bake does not share.
type diffSide struct {
	bake         *statics.Bake
	props, rules []uint64
	statics      []statics.Static
	entries      []diffEntry
}

type diffEntry struct {
	at         image.Point
	rule, look uint64
}

func (a diffEntry) compare(b diffEntry) int {
	return cmp.Or(a.at.Y-b.at.Y, a.at.X-b.at.X, cmp.Compare(a.rule, b.rule))
}

func newDiffSide(bake *statics.Bake) *diffSide {
	side := &diffSide{bake: bake}
	for _, p := range bake.Props {
		side.props = append(side.props, dice.Name(p.ID))
	}
	for _, r := range bake.Rules {
		side.rules = append(side.rules, dice.Name(r.Name))
	}
	return side
}

func (side *diffSide) read(region image.Point, area image.Rectangle) (err error) {
	side.statics, err = side.bake.AppendRegion(side.statics[:0], region.X, region.Y)
	side.entries = side.entries[:0]
	for _, s := range side.statics {
		if at := s.Bounds().Min; at.In(area) {
			look := dice.Die(side.props[s.Prop]).At(int(s.Facing), int(s.Edges)).At(int(s.OffsetX), int(s.OffsetY)).At(int(s.W), int(s.H))
			if s.Look != (statics.Look{}) {
				look = look.For(fmt.Sprint(s.Look))
			}
			side.entries = append(side.entries, diffEntry{at, side.rules[s.Rule], uint64(look)})
		}
	}
	slices.SortFunc(side.entries, func(a, b diffEntry) int { return cmp.Or(a.compare(b), cmp.Compare(a.look, b.look)) })
	return err
}

func compare(before, after []diffEntry, changes map[uint64]*Change) {
	differs := func(e diffEntry) *Change {
		c := changes[e.rule]
		if c.differences() == 0 {
			c.X = e.at.X
			c.Y = e.at.Y
		}
		return c
	}
	for len(before) > 0 || len(after) > 0 {
		switch {
		case len(after) == 0 || len(before) > 0 && before[0].compare(after[0]) < 0:
			differs(before[0]).Removed++
			before = before[1:]
		case len(before) == 0 || before[0].compare(after[0]) > 0:
			differs(after[0]).Added++
			after = after[1:]
		case before[0].look != after[0].look:
			differs(after[0]).Changed++
			before = before[1:]
			after = after[1:]
		default:
			changes[after[0].rule].Kept++
			before = before[1:]
			after = after[1:]
		}
	}
}
