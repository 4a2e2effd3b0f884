// Package dress places props in a world by rules, the same from the same seed.
//
// A bake plans what is large or shared for the whole world, fills in the rest by regions in parallel, and
// audits the result. docs/bake.md lists what it guarantees.
package dress

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"runtime"
	"sync/atomic"

	"github.com/propmaster/propmaster/dress/internal/audit"
	"github.com/propmaster/propmaster/dress/internal/bakefile"
	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/internal/draw"
	"github.com/propmaster/propmaster/dress/internal/fill"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/parallel"
	"github.com/propmaster/propmaster/dress/internal/plan"
	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Diagnostics are remarks about users' files, each with its place.
type Diagnostics = diag.List

// Violation is a broken guarantee: its number, the tile X and Y, and a Message.
type Violation = audit.Violation

// Dresser is rules linked to an order and a world. It is not safe for use by several goroutines at once.
type Dresser struct {
	world   *world.World
	order   *requests.Order
	program *lang.Program
}

// New links rules to an order and to a world from world.Load. The rules may name what only the other worlds
// have; world.Read is enough for those. The Dresser is nil if the rules have errors.
func New(order *requests.Order, book *rules.Book, w *world.World, others ...*world.World) (*Dresser, Diagnostics) {
	const mostRules = 1<<16 - 1
	program, diags := lang.Link(book, order, w, others)
	if book.Len() > mostRules {
		diags.Errorf(diag.Pos{}, "there are %d rules, over the limit of %d", book.Len(), mostRules)
	}
	if diags.HasErrors() {
		return nil, diags
	}
	return &Dresser{w, order, program}, diags
}

// Options are the settings of one bake.
type Options struct {
	// Seed is usually the world's.
	Seed int64
	// Area is the tiles to dress, or empty for all. A part baked alone equals that part of the whole.
	Area image.Rectangle
	// Budget is the most statics that a region should hold, or 0 for no limit.
	Budget int
	// Workers is how many goroutines to use, or 0 for one a core. It has no effect on the result.
	Workers int
	// Inputs is stored in the manifest, so that a later run can tell whether the bake is stale.
	Inputs map[string]string
	// Progress, if set, is called from several goroutines as the work goes on.
	Progress func(done, total int)
}

func (o Options) workers() int { return cmp.Or(o.Workers, runtime.GOMAXPROCS(0)) }

// Result is a finished bake.
type Result struct {
	*statics.Bake
	// File is the bake as it is stored.
	File       []byte
	Violations []Violation
}

// planned is a world that has been planned and can be filled.
type planned struct {
	land  *land.Land
	drawn []*draw.Rule
	plan  *plan.Plan
}

func (d *Dresser) plan(ctx context.Context, o Options, watch *plan.Watch) (planned, error) {
	p := planned{land: land.New(d.program.Vocabulary), drawn: make([]*draw.Rule, len(d.program.Rules))}
	seed := dice.Die(o.Seed).With(0)
	for i, r := range d.program.Rules {
		if r.Verb == lang.Scatter {
			p.drawn[i] = draw.New(r, p.land, seed)
		}
	}
	var err error
	p.plan, err = plan.Make(ctx, plan.Input{Land: p.land, Rules: d.program.Rules, Drawn: p.drawn, Seed: seed, Workers: o.workers(), Watch: watch})
	return p, err
}

// Sites plans the world and returns the places that its `at` rules make.
func (d *Dresser) Sites(ctx context.Context, o Options) ([]statics.Site, error) {
	p, err := d.plan(ctx, o, nil)
	if err != nil {
		return nil, err
	}
	return p.plan.Sites, nil
}

// Bake dresses the world, and audits the result. Violations are part of the result, not an error.
func (d *Dresser) Bake(ctx context.Context, o Options) (*Result, error) {
	area := cmp.Or(o.Area, d.world.Bounds).Intersect(d.world.Bounds)
	if area.Empty() {
		return nil, fmt.Errorf("the region is outside the world, which is %dx%d tiles", d.world.Bounds.Dx(), d.world.Bounds.Dy())
	}
	p, err := d.plan(ctx, o, nil)
	if err != nil {
		return nil, err
	}
	var done atomic.Int64
	total := 2 * len(parallel.Squares(area, parallel.SheetSide))
	step := func() {
		if o.Progress != nil {
			o.Progress(int(done.Add(1)), total)
		}
	}
	manifest := d.manifest(o, area, p.plan)
	chunks, err := d.fill(ctx, p, o, manifest, step)
	if err != nil {
		return nil, err
	}
	file := bakefile.Join(chunks, manifest)
	result, err := finish(file, manifest)
	if err != nil {
		return nil, err
	}
	violations, err := audit.Check(ctx, d.world, d.order, result.Bake, o.workers(), step)
	if manifest.Violations = len(violations); err == nil && len(violations) > 0 {
		result, err = finish(file, manifest)
	}
	if err != nil {
		return nil, err
	}
	result.Violations = violations
	return result, nil
}

func finish(file bakefile.File, manifest *statics.Manifest) (*Result, error) {
	data, err := file.Finish(manifest)
	if err != nil {
		return nil, err
	}
	bake, err := statics.Read(bytes.NewReader(data), int64(len(data)))
	return &Result{Bake: bake, File: data}, err
}

// worker fills and encodes sheets.
type worker struct {
	sheet        *fill.Sheet
	encoder      *bakefile.Encoder
	props, rules []int
}

func (d *Dresser) fill(ctx context.Context, p planned, o Options, m *statics.Manifest, step func()) ([]bakefile.Chunk, error) {
	workers := make([]*worker, o.workers())
	propNames, ruleNames := d.nameHashes()
	for i := range workers {
		encoder, err := bakefile.NewEncoder(propNames, ruleNames)
		if err != nil {
			return nil, err
		}
		workers[i] = &worker{fill.NewSheet(p.land, p.plan, p.drawn, o.Budget), encoder, make([]int, len(m.Props)), make([]int, len(m.Rules))}
	}
	area, regions := m.Bounds(), statics.RegionsOf(m.Bounds())
	chunks := make([]bakefile.Chunk, regions.Dx()*regions.Dy())
	sheets := parallel.Squares(wholeRegions(area).Intersect(d.world.Bounds), parallel.SheetSide)
	err := parallel.Each(ctx, workers, len(sheets), func(w *worker, i int) error {
		defer step()
		w.sheet.Fill(sheets[i], func(corner image.Point, list []statics.Static) {
			at := corner.Div(statics.RegionSize).Sub(regions.Min)
			chunks[at.Y*regions.Dx()+at.X] = w.encode(list, area)
		})
		return nil
	})
	d.addCounts(m, p.plan, workers)
	return chunks, err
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

// Audit checks a stored bake against the world and the order that it was made from.
func Audit(ctx context.Context, bake *statics.Bake, w *world.World, order *requests.Order) ([]Violation, error) {
	if !bake.Bounds().In(w.Bounds) {
		return nil, fmt.Errorf("the bake is of a world of %dx%d tiles; bake again", bake.Width, bake.Height)
	}
	return audit.Check(ctx, w, order, bake, Options{}.workers(), func() {})
}
