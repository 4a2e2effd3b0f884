package plan

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/requests"
)

// need is what becomes of a group when one of its pieces cannot stand.
type need uint8

const (
	// essential pieces must stand, or none of their unit does.
	essential need = iota
	// yielding pieces are essential, but give way to the group's own earlier pieces.
	yielding
	// bulk pieces may each be left out. They are tested together for whether they wall anything in.
	bulk
	// spare pieces are tried one by one, after all the others.
	spare
	// retry is a spare piece that is tried only if the one before it did not stand.
	retry
)

// piece is a prop at an offset from the layout's origin.
type piece struct {
	prop   *lang.Prop
	at     image.Point
	nudge  image.Point // in sixteenths
	unit   int32
	facing lang.Facing
	edges  uint8
	need   need
	// across is set on an edge blocker that stands on the far tile of the side that it was meant for.
	across bool
}

func (pc *piece) bounds(origin image.Point) image.Rectangle {
	return land.RectAt(origin.Add(pc.at), pc.prop.W, pc.prop.H)
}

// maxPieces stops vignettes that multiply each other.
const maxPieces = 20_000

// layout is a group with all its dice rolled, ready to be tried at any origin.
type layout struct {
	// spot is where conditions and placeholders are read.
	spot   *land.Spot
	pieces []piece
	// parents has for each unit after the first the unit that it depends on. Unit 0 is the group itself,
	// and the others are optional vignettes inside it, each whole or absent.
	parents []int32
	// ways are gaps, doorways and approaches, which stay open.
	ways []image.Point
	// core bounds the pieces that the group cannot do without, and whole all of them.
	core, whole image.Rectangle
	grouped     bool
	effort      int
	// approachLength is how far a site's straight approach reaches from the origin.
	approachLength int
}

func (l *layout) reset(spot *land.Spot) *layout {
	*l = layout{spot: spot, pieces: l.pieces[:0], parents: l.parents[:0], ways: l.ways[:0]}
	return l
}

// extent is the ground that the group takes up.
func (l *layout) extent() image.Rectangle {
	if l.core.Empty() {
		return l.whole
	}
	return l.core
}

// frame is the origin and the turn with which something is laid out. It also says how the pieces are treated.
type frame struct {
	origin image.Point
	turn   lang.Facing
	unit   int32
	need   need
	jitter bool
}

func (f frame) point(p image.Point) image.Point { return f.origin.Add(turned(p, f.turn)) }

func (f frame) rect(r image.Rectangle) image.Rectangle {
	return land.TileAt(f.point(r.Min)).Union(land.TileAt(f.point(r.Max.Sub(image.Pt(1, 1)))))
}

func (f frame) needing(n need) frame {
	f.need = max(f.need, n)
	return f
}

// anchoring says which tile of a prop its place is.
type anchoring bool

const (
	byCentre anchoring = false
	byCorner anchoring = true
)

// put lays out a choice at a place in a frame. A facing that the choice itself asks for wins over the one given.
func (l *layout) put(c land.Choice, at image.Point, anchor anchoring, facing lang.Facing, f frame, d dice.Die) {
	l.effort++
	if c.Leaf == nil || l.effort > maxPieces {
		return
	}
	if c.Facing != lang.Natural {
		facing = c.Facing
	}
	if facing > lang.West && facing != lang.Natural {
		facing = lang.Facing(d.For("facing").Below(4))
	}
	if c.Leaf.Vignette != nil {
		l.nest(c.Leaf.Vignette, at, facing, f, d)
		return
	}
	prop := c.Leaf.Prop
	if facing == lang.Natural {
		facing = prop.Facing
	}
	twin := prop.Turned[facing]
	tiles := land.Centred(at, twin.W, twin.H)
	if anchor == byCorner {
		tiles = land.RectAt(at, twin.W, twin.H)
	}
	l.add(prop, f.rect(tiles), facing^f.turn, f, d)
}

func (l *layout) nest(v *lang.Vignette, at image.Point, facing lang.Facing, f frame, d dice.Die) {
	if f.need == retry {
		return
	}
	inner := frame{origin: f.point(at), turn: f.turn, unit: f.unit}
	if facing != lang.Natural {
		inner.turn ^= facing
	}
	if f.need != essential {
		l.parents = append(l.parents, f.unit)
		inner.unit = int32(len(l.parents))
	}
	l.grouped = true
	l.vignette(v, inner, d)
}

// add puts the twin for a facing on some tiles.
func (l *layout) add(prop *lang.Prop, tiles image.Rectangle, facing lang.Facing, f frame, d dice.Die) {
	pc := piece{prop: prop.Turned[facing], at: tiles.Min, unit: f.unit, facing: facing, need: f.need}
	prop = pc.prop
	if tiles.Dx() != prop.W { // there is no twin to turn it into
		tiles = land.Centred(land.Middle(tiles), prop.W, prop.H)
		pc.at = tiles.Min
	}
	if prop.Blocks == requests.BlocksEdge {
		pc.claimSides()
	} else if f.jitter {
		pc.nudge = land.Jitter(prop, d)
	}
	l.whole = l.whole.Union(tiles)
	if f.unit == 0 && f.need <= bulk {
		l.core = l.core.Union(tiles)
	}
	l.pieces = append(l.pieces, pc)
}

// claimSides works out the sides that an edge blocker takes. Most such sprites are drawn only for a tile's south or
// east side. To block a north or west side, the piece then moves to the next tile and faces back.
func (pc *piece) claimSides() {
	prop := pc.prop
	switch {
	case prop.Corner && len(prop.Twins) > 2:
		pc.facing = prop.Facing
		pc.edges = 1<<pc.facing | 1<<((pc.facing+1)%4)
	case prop.Corner:
		pc.edges = 3 << (pc.facing & 2) // south and east, or north and west
	case pc.facing >= lang.North && prop.Facing != pc.facing:
		step := land.Steps[pc.facing]
		pc.at = pc.at.Add(image.Pt(step.X*prop.W, step.Y*prop.H))
		pc.facing = opposite(pc.facing)
		pc.across = true
		fallthrough
	default:
		pc.edges = 1 << pc.facing
	}
}

// chooser gives the choice for each piece of a part.
type chooser struct {
	spot *land.Spot
	pick *lang.Pick
	// kept is set if all the pieces keep to one choice.
	kept *land.Choice
}

func (l *layout) anyOf(pick *lang.Pick) chooser { return chooser{spot: l.spot, pick: pick} }

func (l *layout) oneOf(pick *lang.Pick, d dice.Die) chooser {
	c := l.spot.Choose(pick, d, lang.AllSorts)
	return chooser{kept: &c}
}

func (c chooser) choose(d dice.Die) land.Choice {
	if c.kept != nil {
		return c.kept.Vary(d)
	}
	return c.spot.Choose(c.pick, d, lang.AllSorts)
}

// prop returns the prop that the pieces keep to, or nil.
func (c chooser) prop() *lang.Prop {
	if c.kept.Leaf == nil {
		return nil
	}
	return c.kept.Leaf.Prop
}

// scatter puts a pick on a share of a rectangle's tiles, as spare pieces.
func (l *layout) scatter(c chooser, tiles image.Rectangle, share dice.Chance, facing lang.Facing, f frame, d dice.Die) {
	if c.pick == nil && (c.kept == nil || c.kept.Leaf == nil) {
		return
	}
	for p := range land.Points(tiles) {
		if d := d.At(p.X, p.Y); d.Hits(share) {
			l.put(c.choose(d), p, byCorner, facing, f.needing(spare), d)
		}
	}
}

// opposite turns a facing half around, by the exclusive or that lang.Facing describes.
func opposite(f lang.Facing) lang.Facing { return f ^ 2 }

// turned applies one of the four turns to an offset.
func turned(p image.Point, turn lang.Facing) image.Point {
	if turn&1 != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if turn&2 != 0 {
		p = p.Mul(-1)
	}
	return p
}
