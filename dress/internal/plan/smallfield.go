package plan

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/sector"
	"github.com/propmaster/propmaster/dress/statics"
)

// The tracts are cut with no regard to the ground, so their tracks can cut a small field into parts that are all too small.
// A field that has room for a plot and gets none is therefore cut by its own shape.

// widestSmallField is the longest side of such a field. It keeps the search, and the effect of an edit, local.
const widestSmallField = 64

// fieldFinder looks for the small fields in and around an area.
type fieldFinder struct {
	rule *lang.Rule
	spot land.Spot
	// known has the tiles of the plots, and of the fields that have been looked at.
	known land.TileSet
	seen  map[image.Point]bool
}

// smallFields returns the plots of small fields that start in an area. cut has the tracts' plots that start there.
func (p *planner) smallFields(r *lang.Rule, area image.Rectangle, cut []job[image.Rectangle]) (jobs []job[image.Rectangle]) {
	least := image.Pt(r.Size[0].Lo, r.Size[1].Lo)
	around := image.Rectangle{area.Min, area.Max.Add(least)}.Intersect(p.land.Bounds)
	if !p.land.May(r.Where, around) {
		return nil
	}
	f := fieldFinder{rule: r, spot: land.Spot{Land: p.land}, known: land.TileSet{}, seen: map[image.Point]bool{}}
	for _, j := range cut {
		f.known.Add(j.detail)
	}
	for _, part := range sector.Cut(around, statics.RegionSize/2) {
		if !p.land.May(r.Where, part) {
			continue
		}
		// Every plot has a tile whose column and row are multiples of the least size.
		lattice := image.Rect(divUp(part.Min.X, least.X), divUp(part.Min.Y, least.Y), divUp(part.Max.X, least.X), divUp(part.Max.Y, least.Y))
		for seed := range land.Points(lattice) {
			field, box := f.fieldAt(image.Pt(seed.X*least.X, seed.Y*least.Y))
			hasPlot := func(j job[image.Rectangle]) bool { return f.seen[j.at] }
			if len(field) >= least.X*least.Y && !slices.ContainsFunc(p.cutPlots(r, box), hasPlot) {
				jobs = append(jobs, f.divide(field)...)
			}
		}
	}
	return slices.DeleteFunc(jobs, func(j job[image.Rectangle]) bool { return !j.at.In(area) })
}

func divUp(n, by int) int { return (n + by - 1) / by }

// fieldAt floods the rule's ground from a tile, and leaves its tiles in seen.
// It returns nothing if the field is too large, or if it meets a plot or a field that it already knows.
func (f *fieldFinder) fieldAt(seed image.Point) (field []image.Point, box image.Rectangle) {
	if f.known.Has(seed) || !canPlough(f.rule, &f.spot, seed) {
		return nil, box
	}
	clear(f.seen)
	f.seen[seed] = true
	field = []image.Point{seed}
	isSmall := true
	for i := 0; i < len(field) && isSmall; i++ {
		box = box.Union(land.TileAt(field[i]))
		isSmall = max(box.Dx(), box.Dy()) <= widestSmallField
		for _, step := range land.Steps {
			next := field[i].Add(step)
			if f.known.Has(next) {
				isSmall = false
			} else if !f.seen[next] && next.In(f.spot.Land.Bounds) && canPlough(f.rule, &f.spot, next) {
				f.seen[next] = true
				field = append(field, next)
			}
		}
	}
	for _, at := range field {
		f.known.Add(land.TileAt(at))
	}
	if !isSmall {
		return nil, box
	}
	return field, box
}

// divide takes the largest plot that fits in the field, with its track, until there is room for no more.
func (f *fieldFinder) divide(field []image.Point) (jobs []job[image.Rectangle]) {
	slices.SortFunc(field, land.ByRows)
	for {
		var best image.Rectangle
		for _, corner := range field {
			if plot := f.largestAt(corner); plot.Dx()*plot.Dy() > best.Dx()*best.Dy() {
				best = plot
			}
		}
		if best.Empty() {
			return jobs
		}
		jobs = append(jobs, job[image.Rectangle]{at: best.Min, detail: best})
		for at := range land.Points(best.Inset(-f.rule.TrackWidth)) {
			delete(f.seen, at)
		}
	}
}

// largestAt returns the largest plot of an allowed size that has its lowest corner on a tile, or an empty one.
func (f *fieldFinder) largestAt(corner image.Point) (best image.Rectangle) {
	size := f.rule.Size
	widest := size[0].Hi
	for rows := 1; rows <= size[1].Hi; rows++ {
		wide := 0
		for wide < widest && f.seen[corner.Add(image.Pt(wide, rows-1))] {
			wide++
		}
		widest = wide
		if wide < size[0].Lo {
			break
		}
		if rows >= size[1].Lo && wide*rows > best.Dx()*best.Dy() {
			best = land.RectAt(corner, wide, rows)
		}
	}
	return best
}
