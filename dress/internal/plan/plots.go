package plan

import (
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/internal/grammar"
)

func init() { placers[grammar.Plots] = placer{place: (*planner).plots} }

// plotsPerTract is about how many plots lie along the side of a tract. Each tract is cut by its own dice,
// so repainting one corner of the farmland leaves the rest as it was.
const plotsPerTract = 4

// unploughable tiles cannot be part of a plot.
const unploughable = keepOff | land.Glade | land.Square | land.Clearing | land.KeptClear | land.Blocked | land.Taken

func (p *planner) findPlots(r *lang.Rule) finder[image.Rectangle] {
	return func(_ *sampler.Cursor, area image.Rectangle) []job[image.Rectangle] {
		jobs := p.cutPlots(r, area)
		return append(jobs, p.smallFields(r, area, jobs)...)
	}
}

// cutPlots returns the plots of the tracts that start in an area.
func (p *planner) cutPlots(r *lang.Rule, area image.Rectangle) (jobs []job[image.Rectangle]) {
	tract := image.Pt(r.Size[0].Lo+r.Size[0].Hi+2*r.TrackWidth, r.Size[1].Lo+r.Size[1].Hi+2*r.TrackWidth).Mul(plotsPerTract / 2)
	die := p.die(r).For("tracts")
	spot := land.Spot{Land: p.land, Window: &land.Window{}}
	first := image.Pt(area.Min.X/tract.X*tract.X, area.Min.Y/tract.Y*tract.Y)
	for y := first.Y; y < area.Max.Y; y += tract.Y {
		for x := first.X; x < area.Max.X; x += tract.X {
			jobs = appendPlots(jobs, r, &spot, land.RectAt(image.Pt(x, y), tract.X, tract.Y), area, die.At(x, y))
		}
	}
	return jobs
}

// canPlough moves a spot to a tile of the map, and reports whether that is the rule's ground.
func canPlough(r *lang.Rule, spot *land.Spot, at image.Point) bool {
	spot.Move(at)
	return spot.Land.GroundOf(spot.Terrain) == lang.Land && spot.Holds(r.Where)
}

func (p *planner) plots(ctx context.Context, r *lang.Rule) error {
	return runFound(ctx, p, r, p.findPlots(r), func(p *planner, j *job[image.Rectangle], d dice.Die) {
		tiles := shrink(j.detail, r.Size, func(at image.Point) bool {
			t := p.at(at)
			return t&(unploughable|land.MapsOwn(r)) == 0 || t&land.Trampled != 0
		})
		reason := land.NoRoom
		if !tiles.Empty() {
			reason = p.plot(r, tiles, d)
		} else {
			p.note(j.detail, reason)
		}
		p.count(r, reason)
	})
}

// appendPlots cuts a tract into strips and the strips into plots, and keeps what lies on the rule's ground and starts in an area.
func appendPlots(jobs []job[image.Rectangle], r *lang.Rule, spot *land.Spot, tract, area image.Rectangle, d dice.Die) []job[image.Rectangle] {
	l := spot.Land
	if !l.May(r.Where, tract) {
		return jobs
	}
	suits := func(at image.Point) bool { return canPlough(r, spot, at) }
	for _, strip := range cut(tract.Min.Y, tract.Max.Y, r.Size[1], r.TrackWidth, d) {
		for _, column := range cut(tract.Min.X, tract.Max.X, r.Size[0], r.TrackWidth, d.With(uint64(strip.Lo))) {
			tiles := image.Rect(column.Lo, strip.Lo, column.Hi, strip.Hi).Intersect(l.Bounds)
			if !tiles.Overlaps(area) || !l.May(r.Where, tiles) {
				continue
			}
			spot.Window.Read(l, tiles)
			tiles = shrink(tiles, r.Size, suits)
			if !tiles.Empty() && tiles.Min.In(area) {
				jobs = append(jobs, job[image.Rectangle]{at: tiles.Min, detail: tiles})
			}
		}
	}
	return jobs
}

// cut divides a length into parts of the allowed sizes, each followed by a track, leaving nothing over.
func cut(from, to int, size lang.Span, track int, d dice.Die) (parts []lang.Span) {
	for left := plotsPerTract - 1; left >= 0; left-- {
		room := to - from - track
		fitting := lang.Span{Lo: max(size.Lo, room-left*(size.Hi+track)), Hi: min(size.Hi, room-left*(size.Lo+track))}
		length := fitting.Roll(d.With(uint64(left)))
		parts = append(parts, lang.Span{Lo: from, Hi: from + length})
		from = from + length + track
	}
	return parts
}

// shrink trims the worst side off a plot until all of it suits. The result is empty if it gets too small.
func shrink(tiles image.Rectangle, size [2]lang.Span, suits func(image.Point) bool) image.Rectangle {
	bad := make([]image.Point, 0, 256) // most plots fit, so this stays on the stack
	for at := range land.Points(tiles) {
		if !suits(at) {
			bad = append(bad, at)
		}
	}
	for tiles.Dx() >= size[0].Lo && tiles.Dy() >= size[1].Lo {
		if len(bad) == 0 {
			return tiles
		}
		tiles = tiles.Intersect(tiles.Sub(land.Steps[sideToTrim(tiles, size, bad)]))
		bad = slices.DeleteFunc(bad, func(at image.Point) bool { return !at.In(tiles) })
	}
	return image.Rectangle{}
}

// sideToTrim returns the side that the bad tiles lie nearest to, among those on which the plot can still lose a row.
func sideToTrim(tiles image.Rectangle, size [2]lang.Span, bad []image.Point) lang.Facing {
	var depths [4]int
	for _, at := range bad {
		depths[lang.South] += tiles.Max.Y - 1 - at.Y
		depths[lang.East] += tiles.Max.X - 1 - at.X
		depths[lang.North] += at.Y - tiles.Min.Y
		depths[lang.West] += at.X - tiles.Min.X
	}
	// The lowest bit of a facing is its axis: 0 for south and north, and 1 for east and west.
	narrowest := [2]bool{tiles.Dy() == size[1].Lo, tiles.Dx() == size[0].Lo}
	worst := lang.South
	for f := range lang.Facing(4) {
		if !narrowest[f&1] && (narrowest[worst&1] || depths[f] < depths[worst]) {
			worst = f
		}
	}
	return worst
}

func (p *planner) plot(r *lang.Rule, tiles image.Rectangle, d dice.Die) land.Reason {
	spot := p.land.SpotAt(land.Middle(tiles), nil)
	spot.Stage = d.For("stage").Below(len(r.Stages))
	l := p.layout.reset(spot)
	field := tiles.Sub(tiles.Min)
	l.grouped = true
	rows := lang.South
	if field.Dy() > field.Dx() {
		rows = lang.East
	}
	if r.Fence.Prop != nil && d.For("fenced").Hits(r.FenceChance) {
		l.parents = append(l.parents, 0) // a fence that cannot stand leaves the crop
		newWalls(l, &r.Fence, frame{unit: 1, need: bulk}, d.For("fence")).yard(field, lang.Facing(d.For("gate").Below(4)))
	}
	extra := d.For("extra")
	l.put(spot.Choose(r.Extra, extra, lang.AllSorts), land.Middle(field).Add(image.Pt(extra.With(0).Between(-1, 1), extra.With(1).Between(-1, 1))), byCentre, rows, frame{need: spare}, extra)
	crop := r.Place
	if d.For("harvested").Hits(r.Harvested.Chance) {
		crop = r.Harvested.Prop
		l.scatter(l.anyOf(r.Harvested.Extra), field, r.Harvested.Density, rows, frame{jitter: true}, d.For("gleanings"))
	}
	l.sow(l.oneOf(crop, d), field, turned(image.Pt(r.Step[0], r.Step[1]), rows), rows, d)
	tracks := [2]image.Rectangle{land.RectAt(image.Pt(0, field.Max.Y), field.Dx()+r.TrackWidth, r.TrackWidth), land.RectAt(image.Pt(field.Max.X, 0), r.TrackWidth, field.Dy())}
	for facing, track := range tracks {
		l.scatter(l.anyOf(r.Track.Extra), track, r.Track.Density, lang.Facing(facing), frame{}, d.For("carts"))
		l.scatter(l.anyOf(r.Track.Prop), track, dice.One, lang.Facing(facing), frame{}, d.For("track"))
	}
	reason := p.try(l, &attempt{rule: r, origin: tiles.Min, avoid: keepOff | land.Trampled | land.Square | land.Clearing})
	if reason == land.Placed {
		p.mark(tiles, land.Held|land.Bare)
	}
	return reason
}

func (l *layout) sow(crop chooser, field image.Rectangle, step image.Point, rows lang.Facing, d dice.Die) {
	if crop.kept.Leaf == nil {
		return
	}
	for y := (field.Dy() - 1) % step.Y / 2; y < field.Dy(); y += step.Y {
		for x := (field.Dx() - 1) % step.X / 2; x < field.Dx(); x += step.X {
			d := d.At(x, y)
			c := crop.choose(d)
			if prop := c.Leaf.Prop; prop == nil || land.RectAt(image.Pt(x, y), prop.Turned[rows].W, prop.Turned[rows].H).In(field) {
				l.put(c, image.Pt(x, y), byCorner, rows, frame{need: spare}, d)
			}
		}
	}
}
