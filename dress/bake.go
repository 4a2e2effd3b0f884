// Package dress places props in a world by rules, the same from the same seed.
//
// A bake plans what is large or shared for the whole world, fills in the rest by regions in parallel, and
// audits the result. docs/reference/bake.md lists what it guarantees.
package dress

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/propmaster/propmaster/dress/internal/audit"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/life"
	"github.com/propmaster/propmaster/dress/internal/sector"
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

// Dresser is rules linked to an order and a world. It is safe for use by several goroutines.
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
	// Metres is the length of a tile's side, 1 if not set. Day is the length of the creatures' day, 36 minutes if not set.
	// Leash is how many metres they stray from home at most, and from how far a player can deal with them; 18 if not set.
	Metres, Leash float64
	Day           time.Duration
	// Workers is how many goroutines to use, or 0 for one a core. It has no effect on the result.
	Workers int
	// Inputs is stored in the manifest, so that a later run can tell whether the bake is stale.
	Inputs map[string]string
	// Progress, if set, is called from several goroutines as the work goes on.
	Progress func(done, total int)
	// Memory, if set, saves the work that the edits since its last use cannot reach, and is then brought up to date.
	Memory *Memory
}

func (o Options) workers() int { return cmp.Or(o.Workers, runtime.GOMAXPROCS(0)) }

func (o Options) life() life.Settings {
	metres := cmp.Or(o.Metres, 1)
	return life.Settings{Day: int(cmp.Or(o.Day, 36*time.Minute).Milliseconds()), Leash: int(cmp.Or(o.Leash, 18) * statics.Unit / metres), Metres: metres}
}

// Result is a finished bake.
type Result struct {
	*statics.Bake
	// File is the bake as it is stored.
	File       []byte
	Violations []Violation
	// Diagnostics warn of the removals in overrides.yaml that found nothing to remove.
	Diagnostics Diagnostics
}

// Bake dresses the world, and audits the result. Violations are part of the result, not an error.
func (d *Dresser) Bake(ctx context.Context, o Options) (*Result, error) {
	area, err := d.clip(o.Area)
	if err != nil {
		return nil, err
	}
	p, err := d.plan(ctx, o, false)
	if err != nil {
		return nil, err
	}
	f := p.newFilling(area)
	remembers := o.Memory != nil && area == d.world.Bounds
	if remembers && p.related {
		f.keep(o.Memory.baked)
	}
	step := o.stepper(len(f.quadrants()) + len(sector.All(area)))
	if err := f.run(ctx, step); err != nil {
		return nil, err
	}
	manifest := p.manifest(area)
	file := f.join(manifest)
	result, err := finish(file, manifest)
	if err != nil {
		return nil, err
	}
	violations, found, err := audit.Check(ctx, d.world, d.order, result.Bake, f.auditEdits(), o.workers(), step)
	manifest.Violations = len(violations)
	if err == nil && len(violations) > 0 {
		result, err = finish(file, manifest)
	}
	if err != nil {
		return nil, err
	}
	result.Violations = violations
	result.Diagnostics = p.idleRemovals(area)
	if remembers {
		*o.Memory = Memory{p.source, f.remember(&result, found)}
	}
	return &result, nil
}

// idleRemovals leaves out those of a Tiled map, where every pin brings one that a new seed makes idle.
func (p *Plan) idleRemovals(area image.Rectangle) (diags Diagnostics) {
	for _, r := range p.land.IdleRemovals() {
		if path.Base(r.Pos.File) == world.OverridesFile && (r.At.In(area) || !r.At.In(p.land.Bounds)) && !slices.ContainsFunc(p.land.Pins, func(pin world.Pin) bool { return pin.At == r.At }) {
			diags.Warnf(r.Pos, "there is no %s at %d,%d to remove", cmp.Or(r.Prop, "prop"), r.At.X, r.At.Y).Hintf("bake explain %d,%d says what is there", r.At.X, r.At.Y)
		}
	}
	return diags
}

// stepper returns a function that reports one more step of a total.
func (o Options) stepper(total int) func() {
	var done atomic.Int64
	return func() {
		if o.Progress != nil {
			o.Progress(int(done.Add(1)), total)
		}
	}
}

// Audit checks a stored bake against the world and the order that it was made from.
func Audit(ctx context.Context, bake *statics.Bake, w *world.World, order *requests.Order) ([]Violation, error) {
	if !bake.Bounds().In(w.Bounds) {
		return nil, fmt.Errorf("the bake is of a world of %dx%d tiles; bake again", bake.Width, bake.Height)
	}
	violations, _, err := audit.Check(ctx, w, order, bake, audit.Edits{}, Options{}.workers(), func() {})
	return violations, err
}
