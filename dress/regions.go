package dress

import (
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/bakefile"
	"github.com/propmaster/propmaster/dress/internal/fill"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/parallel"
)

// filling is the second pass of one bake: the chunks of its area's regions, row by row, and what was counted in them.
type filling struct {
	*Plan
	area, regions image.Rectangle
	chunks        []bakefile.Chunk
	tries         [][]fill.Count
	workers       []worker
	// last is the bake whose chunks are kept where nothing has changed, or nil.
	last *lastBake
}

// totals counts the statics and the creatures of each prop and of each rule.
type totals struct {
	Props, Rules []int
	Creatures    int
}

// worker fills and encodes quadrants.
type worker struct {
	totals
	filler  *fill.Filler
	encoder *bakefile.Encoder
	// changed has the tiles on which the statics differ from the last bake's.
	changed   []image.Rectangle
	statics   []statics.Static
	creatures []statics.Creature
}

func (p *Plan) newFilling(area image.Rectangle) *filling {
	regions := statics.RegionsOf(area)
	count := regions.Dx() * regions.Dy()
	return &filling{Plan: p, area: area, regions: regions, chunks: make([]bakefile.Chunk, count), tries: make([][]fill.Count, count)}
}

func (f *filling) quadrants() []image.Rectangle {
	return fill.Quadrants(land.RoundOut(f.area, statics.RegionSize).Intersect(f.land.Bounds), f.options.workers())
}

func (p *Plan) newFiller() *fill.Filler {
	return fill.NewFiller(&p.input, p.plan, p.options.Budget, p.options.life())
}

func (p *Plan) newTotals() totals {
	return totals{Props: make([]int, len(p.props)), Rules: make([]int, len(p.input.Rules))}
}

// run makes all the chunks, and calls step after each quadrant.
func (f *filling) run(ctx context.Context, step func()) error {
	quadrants := f.quadrants()
	propNames, ruleNames := f.dresser.nameHashes()
	f.workers = make([]worker, min(f.options.workers(), len(quadrants)))
	for i := range f.workers {
		encoder, err := bakefile.NewEncoder(propNames, ruleNames)
		if err != nil {
			return err
		}
		f.workers[i] = worker{totals: f.newTotals(), filler: f.newFiller(), encoder: encoder}
	}
	return parallel.With(ctx, f.workers, len(quadrants), func(w *worker, i int) error {
		defer step()
		if f.last != nil {
			return f.refill(w, quadrants[i])
		}
		w.filler.Fill(quadrants[i], func(r *fill.Region) { f.store(w, r) })
		return nil
	})
}

// store counts and encodes what a region has in the area.
func (f *filling) store(w *worker, r *fill.Region) {
	if !land.RectAt(r.Corner, statics.RegionSize, statics.RegionSize).In(f.area) {
		r.Statics = slices.DeleteFunc(r.Statics, func(s statics.Static) bool { return !s.Bounds().Min.In(f.area) })
		r.Creatures = slices.DeleteFunc(r.Creatures, func(c statics.Creature) bool { return !image.Pt(c.HomeX, c.HomeY).In(f.area) })
	}
	w.count(r.Statics, r.Creatures, 1)
	i := f.indexOf(r)
	f.chunks[i] = w.encoder.Update(&f.chunks[i], r.Statics)
	w.encoder.AddLife(&f.chunks[i], r.Creatures, r.Ground)
	f.tries[i] = slices.Clone(r.Tries)
}

func (f *filling) indexOf(r *fill.Region) int {
	at := r.Corner.Div(statics.RegionSize).Sub(f.regions.Min)
	return at.Y*f.regions.Dx() + at.X
}

// count adds 1 or -1 for each static and creature.
func (t *totals) count(list []statics.Static, creatures []statics.Creature, each int) {
	for i := range list {
		t.Props[list[i].Prop] += each
		t.Rules[list[i].Rule] += each
	}
	for i := range creatures {
		t.Props[creatures[i].Props[0]] += each
		t.Rules[creatures[i].Rule] += each
	}
	t.Creatures += each * len(creatures)
}

func (t *totals) add(other *totals) {
	for i, n := range other.Props {
		t.Props[i] += n
	}
	for i, n := range other.Rules {
		t.Rules[i] += n
	}
	t.Creatures += other.Creatures
}

// sum adds up what all the regions hold.
func (f *filling) sum() totals {
	sum := f.newTotals()
	if f.last != nil {
		f.last.addTotals(&sum)
	}
	for i := range f.workers {
		sum.add(&f.workers[i].totals)
	}
	return sum
}

// join lays out the file, and completes its manifest.
func (f *filling) join(m *statics.Manifest) bakefile.File {
	tallies := make([]land.Tally, len(m.Rules))
	for _, region := range f.tries {
		for _, c := range region {
			tallies[c.Rule][c.Reason] += int(c.Tries)
		}
	}
	addCounts(m, f.plan, f.sum(), tallies)
	return bakefile.Join(f.chunks, m)
}
