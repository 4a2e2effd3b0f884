package dress

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"

	"github.com/propmaster/propmaster/dress/internal/bakefile"
	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/draw"
	"github.com/propmaster/propmaster/dress/internal/fill"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/parallel"
	"github.com/propmaster/propmaster/dress/internal/plan"
	"github.com/propmaster/propmaster/dress/statics"
)

// Plan is a world whose sites, towns, roads and plots are settled. Any part of it can then be baked by itself,
// at a cost that follows that part's area. It is safe for use by several goroutines.
type Plan struct {
	// Sites are the places that the `at` rules make.
	Sites []statics.Site

	dresser *Dresser
	options Options
	land    *land.Land
	drawn   []*draw.Rule
	plan    *plan.Plan
}

// Plan plans the whole world. If a pinned prop cannot stand, the error is Diagnostics.
func (d *Dresser) Plan(ctx context.Context, o Options) (*Plan, error) { return d.plan(ctx, o, nil) }

func (d *Dresser) plan(ctx context.Context, o Options, watch *plan.Watch) (*Plan, error) {
	p := &Plan{dresser: d, options: o, land: land.New(d.program), drawn: make([]*draw.Rule, len(d.program.Rules))}
	seed := dice.Die(o.Seed).With(0)
	for i, r := range d.program.Rules {
		if r.Verb == lang.Scatter {
			p.drawn[i] = draw.New(r, p.land, seed)
		}
	}
	var err error
	if p.plan, err = plan.Make(ctx, plan.Input{Land: p.land, Rules: d.program.Rules, Drawn: p.drawn, Seed: seed, Workers: o.workers(), Watch: watch}); err != nil {
		return nil, err
	}
	p.Sites = p.plan.Sites
	return p, nil
}

// Bake dresses some tiles, or all if the area is empty, without auditing them.
func (p *Plan) Bake(ctx context.Context, area image.Rectangle) (*statics.Bake, error) {
	area, err := p.dresser.clip(area)
	if err != nil {
		return nil, err
	}
	manifest := p.manifest(area)
	file, err := p.fill(ctx, manifest, func() {})
	if err != nil {
		return nil, err
	}
	result, err := finish(file, manifest)
	return result.Bake, err
}

func (d *Dresser) clip(area image.Rectangle) (image.Rectangle, error) {
	if area = cmp.Or(area, d.world.Bounds).Intersect(d.world.Bounds); area.Empty() {
		return area, fmt.Errorf("the region is outside the world, which is %dx%d tiles", d.world.Bounds.Dx(), d.world.Bounds.Dy())
	}
	return area, nil
}

func finish(file bakefile.File, manifest *statics.Manifest) (result Result, err error) {
	if result.File, err = file.Finish(manifest); err == nil {
		result.Bake, err = statics.Read(bytes.NewReader(result.File), int64(len(result.File)))
	}
	return result, err
}

// worker fills and encodes sheets.
type worker struct {
	sheet        *fill.Sheet
	encoder      *bakefile.Encoder
	props, rules []int
}

func (p *Plan) fill(ctx context.Context, m *statics.Manifest, step func()) (bakefile.File, error) {
	area, regions := m.Bounds(), statics.RegionsOf(m.Bounds())
	sheets := parallel.Squares(wholeRegions(area).Intersect(p.land.Bounds), parallel.SheetSide)
	workers := make([]*worker, min(p.options.workers(), len(sheets)))
	propNames, ruleNames := p.dresser.nameHashes()
	for i := range workers {
		encoder, err := bakefile.NewEncoder(propNames, ruleNames)
		if err != nil {
			return bakefile.File{}, err
		}
		workers[i] = &worker{p.newSheet(), encoder, make([]int, len(m.Props)), make([]int, len(m.Rules))}
	}
	chunks := make([]bakefile.Chunk, regions.Dx()*regions.Dy())
	err := parallel.Each(ctx, workers, len(sheets), func(w *worker, i int) error {
		defer step()
		w.sheet.Fill(sheets[i], func(corner image.Point, list []statics.Static) {
			at := corner.Div(statics.RegionSize).Sub(regions.Min)
			chunks[at.Y*regions.Dx()+at.X] = w.encode(list, area)
		})
		return nil
	})
	addCounts(m, p.plan, workers)
	return bakefile.Join(chunks, m), err
}

func (p *Plan) newSheet() *fill.Sheet {
	return fill.NewSheet(p.land, p.plan, p.drawn, p.options.Budget)
}

func wholeRegions(area image.Rectangle) image.Rectangle {
	regions := statics.RegionsOf(area)
	return image.Rectangle{regions.Min.Mul(statics.RegionSize), regions.Max.Mul(statics.RegionSize)}
}

func (w *worker) encode(list []statics.Static, area image.Rectangle) bakefile.Chunk {
	kept := 0
	for i := range list {
		if s := &list[i]; image.Pt(int(s.X), int(s.Y)).In(area) {
			w.props[s.Prop]++
			w.rules[s.Rule]++
			list[kept] = *s
			kept++
		}
	}
	return w.encoder.Encode(list[:kept])
}
