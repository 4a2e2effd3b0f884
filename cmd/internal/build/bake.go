package build

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
)

// fewWorlds is the most worlds that a build takes one at a time, each with all the cores, its own line and a large picture.
const fewWorlds = 8

// eachWorld shares many worlds among a few goroutines. Few worlds may be large, so they take turns.
func eachWorld(ctx context.Context, worlds int, do func(i int) error) error {
	const mostAtOnce = 4
	workers := 1
	if worlds > fewWorlds {
		workers = min(parallel.Cores(), mostAtOnce)
	}
	return parallel.With(ctx, make([]struct{}, workers), worlds, func(_ *struct{}, i int) error { return do(i) })
}

// bake bakes the worlds whose stored bakes are stale. There is one step for each world.
func (b *builder) bake(ctx context.Context) error {
	names, err := b.WorldNames()
	switch {
	case err != nil:
		return err
	case len(names) == 0:
		return b.skip("bake", "there is no world in "+string(b.Paths.Worlds))
	case b.order == nil:
		return b.skip("bake", "there is no order")
	}
	b.shared = bake.Share(b.Project, b.order)
	b.baked = make([]*statics.Manifest, len(names))
	steps := make([]Step, len(names))
	update, stop := b.observer.Progress("baking")
	var done atomic.Int64
	err = eachWorld(ctx, len(names), func(i int) (err error) {
		request := bake.Request{World: names[i]}
		if len(names) <= fewWorlds {
			request.Progress = update
		} else {
			defer func() { update(int(done.Add(1)), len(names)) }()
		}
		steps[i], b.baked[i], err = b.bakeWorld(ctx, request)
		return err
	})
	stop()
	if errors.Is(err, project.ErrNoRules) {
		b.baked = nil
		return b.skip("bake", "there are no rules in "+string(b.Paths.Rules))
	}
	if err == nil {
		attribute(steps, names)
		sumUp(steps, bake.IdleRules(b.baked))
	} else {
		b.baked = nil // a build that keeps going then draws no world
	}
	for _, step := range steps {
		if step.Name != "" {
			b.finish(step)
		}
	}
	return err
}

func (b *builder) bakeWorld(ctx context.Context, r bake.Request) (Step, *statics.Manifest, error) {
	if stored, err := bake.Open(b.Project, r.World); err == nil {
		defer stored.Close()
		changed, err := b.shared.ChangedSince(stored)
		isUsual := bake.IsWhole(&stored.Manifest) && !stored.SeedGiven && stored.World == r.World
		if err == nil && len(changed) == 0 && isUsual && stored.Violations == 0 {
			diags, err := b.shared.MissingSprites(stored)
			return Step{Name: "bake", State: UpToDate, Why: r.World, Diagnostics: diags}, new(stored.Manifest), err
		}
	}
	summary, diags, err := b.shared.Run(ctx, r)
	if err != nil {
		return Step{}, nil, err
	}
	// A copy does not hold on to the bake's bytes.
	summary.Manifest = new(*summary.Manifest)
	step := Step{Name: "bake", State: Done, Result: summary, Diagnostics: diags}
	if summary.Violations > 0 {
		step.State = Failed
	}
	return step, summary.Manifest, nil
}

// attribute gives each warning once, and names the worlds that it holds for unless it holds for all.
func attribute(steps []Step, names []string) {
	worlds := map[diag.Diagnostic][]string{}
	for i, step := range steps {
		for _, d := range step.Diagnostics.Sorted() {
			worlds[d] = append(worlds[d], names[i])
		}
	}
	for i, step := range steps {
		steps[i].Diagnostics = nil
		for _, d := range step.Diagnostics.Sorted() {
			where := worlds[d]
			if where[0] != names[i] && d.Severity != diag.Error {
				continue
			}
			if isOwnFile := len(where) == 1 && strings.Contains(d.File, "/"+names[i]+"/"); len(where) < len(names) && !isOwnFile {
				d.Message += " (in " + diag.Some(where) + ")"
			}
			steps[i].Diagnostics = append(steps[i].Diagnostics, d)
		}
	}
}

// sumUp puts what holds for all the worlds into the last step. Among many worlds, those that are up to date share one line.
func sumUp(steps []Step, idle string) {
	last := &steps[len(steps)-1]
	if len(steps) > fewWorlds {
		unchanged := 0
		for i := range steps {
			if steps[i].State == UpToDate {
				steps[i].Quiet = true
				unchanged++
			}
		}
		if unchanged > 0 {
			last.Remark = fmt.Sprintf("up to date %d of %d worlds\n", unchanged, len(steps))
		}
	}
	switch summary, isNew := last.Result.(*bake.Summary); {
	case idle == "":
	case isNew:
		summary.Idle = idle
	case last.Quiet:
		last.Remark += idle
	default:
		last.Why += "; " + idle
	}
}
