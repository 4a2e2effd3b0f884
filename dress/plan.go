package dress

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"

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
	// source and edits are set if the options have a memory.
	source *planned
	edits  edits
	// related is set if the plan was made from the one in that memory.
	related bool
}

// Plan plans the whole world. If a pinned prop cannot stand, the error is Diagnostics.
// A plan that is made with a Memory can also explain any tile at once.
func (d *Dresser) Plan(ctx context.Context, o Options) (*Plan, error) {
	p, err := d.plan(ctx, o, o.Memory != nil)
	if err == nil && o.Memory != nil {
		*o.Memory = Memory{planned: p.source}
	}
	return p, err
}

func (d *Dresser) plan(ctx context.Context, o Options, notes bool) (*Plan, error) {
	rules := d.program.Rules
	p := &Plan{dresser: d, options: o}
	parallel.Each(2, func(i int) {
		if i == 0 {
			p.land = land.New(d.program)
		} else if o.Memory != nil {
			p.source = d.describe(o, notes)
		}
	})
	in := plan.Input{Land: p.land, Rules: rules, Samplers: make([]*sampler.Rule, len(rules)), Seed: dice.Die(o.Seed).With(0), Workers: o.workers(), Notes: notes}
	in.Preview = fill.Preview
	for i, r := range rules {
		if r.Verb == grammar.Scatter || r.Verb == grammar.Ambient && r.Home == lang.OnGround {
			in.Samplers[i] = sampler.New(r, in.Land, in.Seed)
		}
	}
	p.input = in
	if o.Memory != nil {
		p.recall(o.Memory.planned, &in)
	}
	for _, prop := range d.program.Props {
		p.props = append(p.props, statics.Prop{ID: prop.ID, On: string(prop.On), Resource: resourceOf(prop), Stages: prop.Stages})
	}
	var err error
	p.plan, err = plan.Make(ctx, in)
	if err != nil {
		return nil, err
	}
	p.Sites = p.plan.Sites
	if p.source != nil {
		p.source.Steps = p.plan.Memory
	}
	return p, nil
}

// Bake dresses some tiles, or all if the area is empty, without auditing them.
func (p *Plan) Bake(ctx context.Context, area image.Rectangle) (*statics.Bake, error) {
	area, err := p.dresser.clip(area)
	if err != nil {
		return nil, err
	}
	manifest := p.manifest(area)
	f := p.newFilling(area)
	if err := f.run(ctx, func() {}); err != nil {
		return nil, err
	}
	file := f.join(manifest)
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
