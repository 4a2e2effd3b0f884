package plan

import (
	"context"
	"image"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/dress/internal/sector"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() { placers[grammar.Border] = placer{place: (*planner).border} }

// borderDetour is how far a walker can be sent along a border to find a gap in it.
const borderDetour = 6

// borderSides is a set of facings, from the border's first ground to its second, across a tile's south and east sides.
type borderSides uint8

func (p *planner) findBorders(r *lang.Rule) finder[borderSides] {
	from, _ := p.land.Terrains(r.From)
	meets, _ := p.land.Terrains(r.Meets)
	return func(c *sampler.Cursor, area image.Rectangle) []job[borderSides] {
		f := borderFinder{rule: r, spot: &land.Spot{Land: c.Land}, from: &from, meets: &meets}
		f.search(area)
		return f.jobs
	}
}

func (p *planner) border(ctx context.Context, r *lang.Rule) error {
	return runFound(ctx, p, r, p.findBorders(r), func(p *planner, j *job[borderSides], d dice.Die) {
		spot := &p.cursor.Spot
		var facings []lang.Facing
		for facing := range lang.Facing(4) {
			if j.detail>>facing&1 != 0 {
				facings = append(facings, facing)
			}
		}
		if len(facings) == 2 && r.Corner != nil && p.borderCorner(r, spot, j.at, facings[0], d) {
			p.count(r, land.Placed)
			return
		}
		for _, facing := range facings {
			spot.Move(firstTile(j.at, facing))
			p.count(r, p.borderPiece(r, spot, spot.Choose(r.Place, d.With(uint64(facing)), lang.AllSorts), spot.Point, facing, d))
		}
	})
}

// firstTile returns the tile of the border's first ground, given the tile whose south or east side the border is on.
func firstTile(owner image.Point, facing lang.Facing) image.Point {
	if facing >= lang.North {
		return owner.Sub(land.Steps[facing])
	}
	return owner
}

func (p *planner) borderCorner(r *lang.Rule, spot *land.Spot, owner image.Point, facing lang.Facing, d dice.Die) bool {
	spot.Move(firstTile(owner, facing))
	c := spot.Choose(r.Corner, d, lang.AllSorts)
	if c.Leaf == nil || facing >= lang.North && (c.Leaf.Prop == nil || !c.Leaf.Prop.Corner) {
		return false
	}
	return p.borderPiece(r, spot, c, owner, lang.South, d) == land.Placed
}

func (p *planner) borderPiece(r *lang.Rule, spot *land.Spot, c land.Choice, at image.Point, facing lang.Facing, d dice.Die) land.Reason {
	if c.Leaf == nil {
		return c.Reason()
	}
	l, a := p.single(r, spot, c, facing, onFront, d)
	a.origin = a.origin.Add(at.Sub(spot.Point))
	a.detour = borderDetour
	return p.try(l, a)
}

type borderFinder struct {
	rule        *lang.Rule
	spot        *land.Spot
	from, meets *[256]bool
	jobs        []job[borderSides]
}

func (f *borderFinder) search(area image.Rectangle) {
	const smallest = 16
	l := f.spot.Land
	around := image.Rectangle{area.Min, area.Max.Add(image.Pt(1, 1))}.Intersect(l.Bounds)
	if area.Dx() <= 4*smallest && (!l.May(f.rule.From, around) || !l.May(f.rule.Meets, around) || !l.May(f.rule.Where, around)) {
		return
	}
	if longest := max(area.Dx(), area.Dy()); longest > smallest {
		side := smallest
		if longest > 4*smallest {
			side *= 4
		}
		for _, part := range sector.Cut(area, side) {
			f.search(part)
		}
		return
	}
	var terrain [(smallest + 1) * (smallest + 1)]uint8
	l.Terrain.Fill(around, terrain[:], around.Dx())
	for at := range land.Points(area) {
		i := (at.Y-around.Min.Y)*around.Dx() + at.X - around.Min.X
		sides := borderSides(0)
		if at.Y+1 < around.Max.Y {
			sides |= f.across(at, lang.South, terrain[i], terrain[i+around.Dx()])
		}
		if at.X+1 < around.Max.X {
			sides |= f.across(at, lang.East, terrain[i], terrain[i+1])
		}
		if sides != 0 {
			f.jobs = append(f.jobs, job[borderSides]{at: at, detail: sides})
		}
	}
}

func (f *borderFinder) across(at image.Point, facing lang.Facing, here, there uint8) borderSides {
	next := at.Add(land.Steps[facing])
	switch {
	case f.from[here] && f.meets[there] && f.divides(at, here, next, there):
		return 1 << facing
	case f.from[there] && f.meets[here] && f.divides(next, there, at, here):
		return 1 << opposite(facing)
	}
	return 0
}

func (f *borderFinder) divides(first image.Point, firstTerrain uint8, second image.Point, secondTerrain uint8) bool {
	s := f.spot
	s.Point = second
	s.Terrain = secondTerrain
	if s.Holds(f.rule.From) || !s.Holds(f.rule.Meets) {
		return false
	}
	s.Point = first
	s.Terrain = firstTerrain
	return s.Holds(f.rule.From) && s.Holds(f.rule.Where)
}
