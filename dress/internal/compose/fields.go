package compose

import (
	"image"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/statics"
)

// fieldRadius is how far from a space's centre a piece may stand, in tiles.
const fieldRadius = 6

// field has a number for each tile around a space's centre.
type field [2*fieldRadius + 1][2*fieldRadius + 1]int

// raise adds a peak that has a height at a tile, and falls evenly to 0 at a radius. The tile counts from the space's centre.
func (f *field) raise(at image.Point, height, radius int) {
	around := land.TileAt(at).Inset(1 - radius).Intersect(land.TileAt(image.Point{}).Inset(-fieldRadius))
	for p := range land.Points(around) {
		away := max(p.X-at.X, at.X-p.X, p.Y-at.Y, at.Y-p.Y)
		f[p.Y+fieldRadius][p.X+fieldRadius] += height * (radius - away) / radius
	}
}

func (f *field) at(p image.Point) int { return f[p.Y+fieldRadius][p.X+fieldRadius] }

// mass is how heavy a prop looks: its tiles times its height in decimetres, taken as 3 to 24.
func mass(p *lang.Prop) int {
	height := 10
	if p.Height != nil {
		height = min(max(int(*p.Height*10), 3), 24)
	}
	return p.W * p.H * height
}

// anchorNear returns the prop nearest to a tile that can be the anchor, or nil.
func (c *Composer) anchorNear(centre image.Point) (nearest *statics.Static) {
	const farthest = 4
	away := func(s *statics.Static) int { return land.LengthSquared(land.Middle(s.Bounds()).Sub(centre)) }
	for i := range c.Statics {
		if s := &c.Statics[i]; c.Anchors[s.Prop] && away(s) <= farthest*(farthest+1) && (nearest == nil || away(s) < away(nearest)) {
			nearest = s
		}
	}
	return nearest
}

// survey makes the fields of clear space and of visual mass. An adopted anchor is part of the group, not of the scene.
func (c *Composer) survey(adopted *statics.Static) {
	const clearRadius, massRadius, wallMass = 3, 4, 12
	c.clear = field{}
	c.mass = field{}
	centre := c.space.centre
	for _, at := range c.Openings {
		c.clear.raise(at.Sub(centre), clearRadius, clearRadius)
	}
	for i := range c.Statics {
		if s := &c.Statics[i]; s != adopted && s.Flags&(statics.Body|statics.Flat) == 0 && s.Edges == 0 {
			c.mass.raise(land.Middle(s.Bounds()).Sub(centre), mass(c.Land.Props[s.Prop]), massRadius)
		}
	}
	for facing := range lang.Facing(4) {
		if steps, end := c.look(centre, facing, 0); end == land.Building {
			c.mass.raise(land.Steps[facing].Mul(steps), wallMass, massRadius)
		}
	}
}
