package plan

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/world"
)

func (l *layout) vignette(v *lang.Vignette, f frame, d dice.Die) {
	for i := range v.Parts {
		l.part(&v.Parts[i], f, d)
	}
	if variant := chooseVariant(v.Variants, d.For("variant")); variant != nil {
		for i := range variant.Parts {
			l.part(&variant.Parts[i], f, d.For(variant.Name))
		}
	}
}

func chooseVariant(variants []lang.Variant, d dice.Die) (best *lang.Variant) {
	var bestScore land.Score
	for i, v := range variants {
		if score := land.Roll(d, dice.Name(v.Name), v.Weight); v.Weight > 0 && (best == nil || score.Beats(bestScore)) {
			best = &variants[i]
			bestScore = score
		}
	}
	return best
}

// placing is one part being laid out.
type placing struct {
	*lang.Part
	layout *layout
	frame  frame
	die    dice.Die
	centre image.Point
	pieces chooser
}

func (l *layout) part(part *lang.Part, f frame, d dice.Die) {
	d = d.With(part.Salt)
	l.effort++
	if l.effort > maxPieces || !d.For("there").Hits(part.Chance) || !l.spot.Holds(part.Where) {
		return
	}
	p := placing{Part: part, layout: l, frame: f, die: d, centre: roll(part.At, d.For("at")), pieces: l.anyOf(part.Prop)}
	if !part.Required() {
		p.frame.need = spare
	}
	if part.Same {
		p.pieces = l.oneOf(part.Prop, d)
	}
	switch part.Shape {
	case lang.Ring, lang.Arc:
		p.ring()
	case lang.Rows:
		p.rows()
	case lang.Yard, lang.Rooms:
		p.enclosure()
	case lang.Loose:
		p.loose()
	case lang.Building:
		p.building()
	default:
		p.put(p.centre, essential, d)
	}
}

func roll(spans [2]lang.Span, d dice.Die) image.Point {
	return image.Pt(spans[0].Roll(d.With(0)), spans[1].Roll(d.With(1)))
}

func (p *placing) put(at image.Point, n need, d dice.Die) {
	c := p.pieces.choose(d)
	if c.Optional {
		n = max(n, spare)
	}
	if c.Facing == lang.Natural {
		c.Facing = p.Facing
	}
	// A single piece has no centre of its own to face, so it takes the vignette's.
	outward := at.Sub(p.centre)
	if outward == (image.Point{}) {
		outward = at
	}
	switch c.Facing {
	case lang.Inward:
		c.Facing = land.FacingOf(outward.Mul(-1))
	case lang.Outward:
		c.Facing = land.FacingOf(outward)
	}
	p.layout.put(c, at, p.Shape == lang.Letter, lang.Natural, p.frame.needing(n), d)
}

func (p *placing) building() {
	l := p.layout
	first := len(p.layout.pieces)
	p.put(p.centre, essential, p.die)
	if len(l.pieces) == first {
		return
	}
	house := &l.pieces[first]
	door := land.Middle(land.Side(house.bounds(image.Point{}), house.facing))
	step := land.Steps[house.facing]
	l.ways = append(l.ways, door.Add(step), door.Add(step.Mul(2)))
}

func (p *placing) ring() {
	radius := p.Radius.Roll(p.die.For("radius"))
	count := p.Count.Roll(p.die.For("count"))
	for i := range count {
		bearing := p.die.For("start").Below(360) + 360*i/count
		if p.Shape == lang.Arc && count == 1 {
			bearing = (p.From + p.To) / 2
		} else if p.Shape == lang.Arc {
			bearing = p.From + (p.To-p.From)*i/(count-1)
		}
		if d := p.die.With(uint64(i)); d.Hits(p.Fill) {
			p.put(p.centre.Add(land.OnCircle(bearing, radius)), yielding, d)
		}
	}
}

func (p *placing) rows() {
	size := roll(p.Size, p.die.For("size"))
	across := (size.X - 1) / p.Step[0]
	down := (size.Y - 1) / p.Step[1]
	corner := land.Centred(p.centre, across*p.Step[0]+1, down*p.Step[1]+1).Min
	for cell := range land.Points(image.Rect(0, 0, across+1, down+1)) {
		if d := p.die.At(cell.X, cell.Y); d.Hits(p.Fill) {
			p.put(corner.Add(image.Pt(cell.X*p.Step[0], cell.Y*p.Step[1])), yielding, d)
		}
	}
}

func (p *placing) loose() {
	const places = 4 // that each piece may try
	disc := world.Disc{At: p.centre, Radius: p.Radius.Roll(p.die.For("radius"))}
	size := roll(p.Size, p.die.For("size"))
	area := land.Centred(p.centre, size.X, size.Y)
	if area.Empty() {
		area = disc.Bounds()
	}
	p.frame.jitter = true
	for i := range p.Count.Roll(p.die.For("count")) {
		d := p.die.With(uint64(i))
		n := spare
		for try := range uint64(places) {
			at := area.Min.Add(image.Pt(d.With(2*try).Below(area.Dx()), d.With(2*try+1).Below(area.Dy())))
			if size.X > 0 || disc.Contains(at) {
				p.put(at, n, d)
				n = retry
			}
		}
	}
}

// enclosure lays out a yard or rooms. They are built after turning, since which tile an edge stands on depends on its final side.
func (p *placing) enclosure() {
	size := roll(p.Size, p.die.For("size"))
	tiles := p.frame.rect(land.Centred(p.centre, size.X, size.Y))
	front := p.frame.turn
	if p.Facing <= lang.West {
		front ^= p.Facing
	}
	w := newWalls(p.layout, &p.Fence, frame{unit: p.frame.unit, need: max(p.frame.need, yielding)}, p.die)
	if p.Shape == lang.Rooms {
		w.broken = p.Broken
		w.rubble = p.Rubble
		w.rooms(tiles, front)
	} else {
		w.yard(tiles, front)
	}
	p.layout.scatter(p.layout.anyOf(p.Floor), tiles, dice.One, lang.Natural, w.frame, p.die.For("floor"))
}
