// Package build runs the other jobs in order, and skips those that are up to date. The demo is a longer build.
package build

import (
	"context"
	"errors"
	"slices"

	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/gate"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage"
)

// State is how a step of a build ended.
type State string

// The states.
const (
	Done     State = "done"
	UpToDate State = "up_to_date"
	Skipped  State = "skipped"
	Failed   State = "failed"
)

// Step is one step of a build.
type Step struct {
	Name  string `json:"name"`
	State State  `json:"state"`
	// Why says what a skipped step lacks, what a failed one left undone, or which world is up to date.
	Why string `json:"why,omitempty"`
	// Result is what the step's own command would report.
	Result any `json:"result,omitempty"`
	// Diagnostics are the step's own.
	Diagnostics diag.List `json:"-"`
	// Quiet steps are left out of the text, where there would be too many. Remark is a line to print after the step.
	Quiet  bool   `json:"-"`
	Remark string `json:"-"`
}

// Observer follows a build.
type Observer interface {
	// Progress starts a bar, which the second result ends.
	Progress(label string) (update func(done, total int), stop func())
	Finished(Step)
}

// builder runs the steps.
type builder struct {
	*project.Project
	observer Observer
	order    *requests.Order
	// shared and baked are set by the bake step.
	shared *bake.Shared
	baked  []*statics.Manifest
	failed bool
	// keepGoing runs the later steps after one has failed. survived are the faults that have been reported on the way.
	keepGoing bool
	survived  diag.List
}

// Run checks the order, merges new batches, runs the gate, bakes each world, and writes the exports and the reports.
// It reports whether no step found faults. It stops at the first that does, unless the project is set to keep going.
// Faults in the order always stop it, since every step needs that.
func Run(ctx context.Context, p *project.Project, o Observer) (passed bool, err error) {
	p.KeepWorlds()
	b := &builder{Project: p, observer: o}
	if passed, err := b.run(ctx, b.checkOrder); !passed {
		return false, err
	}
	b.keepGoing = p.Build.KeepGoing
	return b.run(ctx, b.merge, b.surviving("gate", b.gate), b.surviving("bake", b.bake), b.surviving("exports", b.export), b.reports)
}

// surviving lets a build that keeps going outlive faults in the files that only one step reads, such as the rules.
func (b *builder) surviving(name string, step func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		err := step(ctx)
		faults, areFaults := errors.AsType[diag.List](err)
		if !areFaults || !b.keepGoing {
			return err
		}
		failed := Step{Name: name, State: Failed}
		failed.Diagnostics = slices.DeleteFunc(faults.Sorted(), func(d diag.Diagnostic) bool { return slices.Contains(b.survived, d) })
		if len(failed.Diagnostics) == 0 {
			failed.Why = "for the faults above"
		}
		b.survived = append(b.survived, failed.Diagnostics...)
		b.finish(failed)
		return nil
	}
}

func (b *builder) run(ctx context.Context, steps ...func(context.Context) error) (passed bool, err error) {
	for _, step := range steps {
		if err := step(ctx); err != nil || b.failed && !b.keepGoing {
			return false, err
		}
	}
	return !b.failed, nil
}

func (b *builder) finish(s Step) {
	if s.Diagnostics.HasErrors() {
		s.State = Failed
	}
	b.failed = b.failed || s.State == Failed
	b.observer.Finished(s)
}

func (b *builder) skip(name, why string) error {
	b.finish(Step{Name: name, State: Skipped, Why: why})
	return nil
}

// OrderCounts is the result of a build's first step.
type OrderCounts struct {
	Props  int `json:"props"`
	Groups int `json:"groups"`
}

func (b *builder) checkOrder(context.Context) error {
	order, diags, err := b.Order()
	if errors.Is(err, project.ErrNoOrder) {
		return b.skip("order", "there is none in "+string(b.Paths.Requests))
	} else if err != nil {
		return err
	}
	groups := map[string]bool{}
	for _, p := range order.Props {
		groups[p.Group] = true
	}
	b.order = order
	b.finish(Step{Name: "order", State: Done, Result: OrderCounts{len(order.Props), len(groups)}, Diagnostics: diags})
	return nil
}

func (b *builder) merge(ctx context.Context) error {
	update, stop := b.observer.Progress("merging")
	summary, diags, err := art.MergeNew(ctx, b.Project, update)
	stop()
	step := Step{Name: "merge", State: Done, Diagnostics: diags}
	switch {
	case err != nil:
		return err
	case diags.HasErrors():
		step.Why = "nothing was merged"
	case summary == nil:
		step.State = Skipped
		step.Why = art.NoBatches(b.Project)
	case len(summary.Batches) == 0:
		step.State = UpToDate
	default:
		step.Result = summary
	}
	b.finish(step)
	return nil
}

func (b *builder) gate(ctx context.Context) error {
	return b.gateWith(ctx, usage.Options{FailUnused: true})
}

func (b *builder) gateWith(ctx context.Context, o usage.Options) error {
	if b.order == nil {
		return b.skip("gate", "there is no order")
	}
	report, diags, err := gate.Run(ctx, b.Project, o)
	if errors.Is(err, usage.ErrNothingToSearch) {
		return b.skip("gate", "there are no rules or sources")
	} else if err != nil {
		return err
	}
	step := Step{Name: "gate", State: Done, Result: report, Diagnostics: diags}
	if !report.Passed {
		step.State = Failed
	}
	b.finish(step)
	return nil
}

func (b *builder) export(ctx context.Context) error {
	if len(b.ExportDirs()) == 0 {
		return b.skip("exports", "none is set in "+project.ConfigFile)
	}
	if c, _, err := b.OpenCatalog(); err == nil && len(c.Sprites) == 0 {
		return b.skip("exports", "the catalog is empty")
	}
	exported, diags, err := art.RunExports(ctx, b.Project, false)
	if err != nil {
		return err
	}
	step := Step{Name: "exports", State: UpToDate, Diagnostics: diags}
	if slices.ContainsFunc(exported, func(e art.Exported) bool { return len(e.Written)+len(e.Deleted)+len(e.NewConstants) > 0 }) {
		step.State = Done
		step.Result = exported
	}
	b.finish(step)
	return nil
}
