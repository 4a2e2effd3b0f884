package dress

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/bakefile"
	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/fill"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/plan"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/internal/parallel"
)

// Plan is a world whose sites, towns, roads and plots are settled. Any part of it can then be baked by itself,
// at a cost that follows that part's area. It is safe for use by several goroutines.
type Plan struct {
	// Sites are the places that the `at` rules make.
	Sites []statics.Site

	dresser *Dresser
	props   []statics.Prop
	options Options
	input   plan.Input
	land    *land.Land
	plan    *plan.Plan
}

// Plan plans the whole world. If a pinned prop cannot stand, the error is Diagnostics.
func (d *Dresser) Plan(ctx context.Context, o Options) (*Plan, error) { return d.plan(ctx, o, false) }

func (d *Dresser) plan(ctx context.Context, o Options, notes bool) (*Plan, error) {
	rules := d.program.Rules
	in := plan.Input{Land: land.New(d.program), Rules: rules, Samplers: make([]*sampler.Rule, len(rules)), Seed: dice.Die(o.Seed).With(0), Workers: o.workers(), Notes: notes}
	in.Preview = fill.Preview
	for i, r := range rules {
		if r.Verb == grammar.Scatter || r.Verb == grammar.Ambient && r.Home == lang.OnGround {
			in.Samplers[i] = sampler.New(r, in.Land, in.Seed)
		}
	}
	p := &Plan{dresser: d, options: o, input: in, land: in.Land}
	for _, prop := range d.program.Props {
		p.props = append(p.props, statics.Prop{ID: prop.ID, On: string(prop.On), Resource: resourceOf(prop), Stages: prop.Stages})
	}
	var err error
	p.plan, err = plan.Make(ctx, in)
	if err != nil {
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
	// The file is never stored, so it can do without the long lists that would only be parsed again.
	result, err := finish(file, &statics.Manifest{Width: manifest.Width, Height: manifest.Height, Area: manifest.Area})
	if err == nil {
		result.Manifest = *manifest
	}
	return result.Bake, err
}

func (d *Dresser) clip(area image.Rectangle) (image.Rectangle, error) {
	area = cmp.Or(area, d.world.Bounds).Intersect(d.world.Bounds)
	if area.Empty() {
		return area, fmt.Errorf("the region is outside the world, which is %dx%d tiles", d.world.Bounds.Dx(), d.world.Bounds.Dy())
	}
	return area, nil
}

func finish(file bakefile.File, manifest *statics.Manifest) (result Result, err error) {
	result.File, err = file.Finish(manifest)
	if err == nil {
		result.Bake, err = statics.Read(bytes.NewReader(result.File), int64(len(result.File)))
	}
	return result, err
}

// worker fills and encodes quadrants.
type worker struct {
	filler       *fill.Filler
	encoder      *bakefile.Encoder
	props, rules []int
	creatures    int
}

func (p *Plan) fill(ctx context.Context, m *statics.Manifest, step func()) (bakefile.File, error) {
	area := m.Bounds()
	regions := statics.RegionsOf(m.Bounds())
	quadrants := fill.Quadrants(land.RoundOut(area, statics.RegionSize).Intersect(p.land.Bounds))
	workers := make([]worker, min(p.options.workers(), len(quadrants)))
	propNames, ruleNames := p.dresser.nameHashes()
	for i := range workers {
		encoder, err := bakefile.NewEncoder(propNames, ruleNames)
		if err != nil {
			return bakefile.File{}, err
		}
		workers[i] = worker{filler: p.newFiller(), encoder: encoder, props: make([]int, len(m.Props)), rules: make([]int, len(m.Rules))}
	}
	chunks := make([]bakefile.Chunk, regions.Dx()*regions.Dy())
	err := parallel.With(ctx, workers, len(quadrants), func(w *worker, i int) error {
		defer step()
		w.filler.Fill(quadrants[i], func(r *fill.Region) {
			at := r.Corner.Div(statics.RegionSize).Sub(regions.Min)
			chunks[at.Y*regions.Dx()+at.X] = w.encode(r, area)
		})
		return nil
	})
	addCounts(m, p.plan, workers)
	return bakefile.Join(chunks, m), err
}

func (p *Plan) newFiller() *fill.Filler {
	return fill.NewFiller(&p.input, p.plan, p.options.Budget, p.options.life())
}

// encode counts and encodes what a region has in an area.
func (w *worker) encode(r *fill.Region, area image.Rectangle) bakefile.Chunk {
	if !land.RectAt(r.Corner, statics.RegionSize, statics.RegionSize).In(area) {
		r.Statics = slices.DeleteFunc(r.Statics, func(s statics.Static) bool { return !s.Bounds().Min.In(area) })
		r.Creatures = slices.DeleteFunc(r.Creatures, func(c statics.Creature) bool { return !image.Pt(c.HomeX, c.HomeY).In(area) })
	}
	for i := range r.Statics {
		w.props[r.Statics[i].Prop]++
		w.rules[r.Statics[i].Rule]++
	}
	for i := range r.Creatures {
		w.props[r.Creatures[i].Props[0]]++
		w.rules[r.Creatures[i].Rule]++
	}
	w.creatures += len(r.Creatures)
	chunk := w.encoder.Encode(r.Statics)
	w.encoder.AddLife(&chunk, r.Creatures, r.Ground)
	return chunk
}
