package land

import (
	"fmt"
	"image"

	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/internal/mapping"
)

func init() { tests[grammar.Solid.Index] = &test{holds: onSolid, may: mayBeOnSolid} }

func isSolid(p *plane) bool { return p.tile&Solid != 0 }

func onSolid(l *Land, _ *lang.Cond, at image.Point) bool { return l.covers(at, isSolid) }

func mayBeOnSolid(l *Land, _ *lang.Cond, tiles image.Rectangle) bool {
	return l.coversAny(tiles, isSolid)
}

// MapsOwn returns the flags of the map's own ground that a rule keeps off. A prop that SuitsCollision minds only Reserved.
func MapsOwn(r *lang.Rule) Tile {
	if r.Verb == lang.Pinned || r.AsksForSolid() {
		return Reserved
	}
	return Reserved | Collision
}

// Why words a reason for a footprint. Where the map itself is in the way, it names the layer or the object.
func (l *Land) Why(reason Reason, tiles image.Rectangle) string {
	if reason != OnReserved || l.Live() == nil || mapping.Of(l.Live()) == nil {
		return reason.String()
	}
	for at := range Points(tiles.Intersect(l.Bounds)) {
		if !l.covers(at, func(p *plane) bool { return p.tile&(Reserved|Collision) != 0 }) {
			continue
		}
		if holders := mapping.Of(l.Live()).Explain(at).Holders(); holders != "" {
			return fmt.Sprintf("%d,%d is taken by %s", at.X, at.Y, holders)
		}
	}
	return reason.String()
}
