// Package bake is the job of dressing a project's worlds, storing the bakes, and telling whether a stored bake is stale.
package bake

import (
	"cmp"
	"context"
	"errors"
	"image"
	"maps"
	"slices"
	"time"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/requests"
)

// Request is what a command asks of a bake.
type Request struct {
	// World may be empty, for the main or only one.
	World string
	// Seed is nil for the world's own.
	Seed     *int64
	Area     image.Rectangle
	Workers  int
	Progress func(done, total int)
	// Fresh makes a bake start from nothing, and not from its cache.
	Fresh bool
	// Worlds may be nil.
	Worlds *Worlds
}

// Dressing is one world, with the order and the rules linked to it.
type Dressing struct {
	*dress.Dresser
	Order   *requests.Order
	World   *world.World
	Options dress.Options
}

// Load reads all that a bake needs. Every fault in those files comes back in one error, before any work.
func Load(p *project.Project, r Request) (*Dressing, diag.List, error) { return Share(p, nil).load(r) }

func (s *Shared) load(r Request) (*Dressing, diag.List, error) {
	p := s.project
	name, err := p.ChooseWorld(r.World)
	if err != nil {
		return nil, nil, err
	}
	// Inputs are hashed as they are read, so that an edit made during the bake leaves it stale.
	reader := s.newReader()
	d := &Dressing{}
	var order parsedOrder
	var book parsedRules
	var others []*world.World
	var worldDiags, otherDiags diag.List
	err = parallel.Do(
		func() (err error) {
			order, err = s.order()
			return err
		},
		func() (err error) {
			book, err = s.rules()
			return err
		},
		func() (err error) {
			others, otherDiags, err = p.Worlds(name)
			return err
		},
		func() error {
			d.World, worldDiags = r.Worlds.load(reader, name)
			return nil
		},
	)
	if err != nil {
		return nil, nil, err
	}
	if book.book.Len() == 0 && !book.diags.HasErrors() {
		return nil, nil, p.NoRules()
	}
	// The warnings of another world are for its own bake.
	otherDiags = slices.DeleteFunc(otherDiags, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	diags := slices.Concat(order.diags, worldDiags, otherDiags)
	if diags.HasErrors() {
		return nil, nil, append(diags, book.diags...)
	}
	dresser, linkDiags := dress.New(order.Order, book.book, d.World, others...)
	diags = slices.Concat(diags, book.diags, linkDiags)
	if diags.HasErrors() {
		return nil, nil, diags
	}
	maps.Copy(reader.sums, book.sums)
	d.Dresser = dresser
	d.Order = order.Order
	d.Options = dress.Options{
		Seed: d.World.Seed, Area: r.Area, Workers: r.Workers, Progress: r.Progress, Inputs: inputsOf(p, order, reader.sums),
		Budget: p.Bake.Budget, Metres: p.Tile.Metres, Leash: p.Bake.Leash, Day: time.Duration(p.Bake.Day * float64(time.Minute)),
	}
	if r.Seed != nil {
		d.Options.Seed = *r.Seed
	}
	return d, diags, nil
}

// Run dresses a world and stores the result, even if the audit finds faults, so that they can be looked at.
func (s *Shared) Run(ctx context.Context, r Request) (*Summary, diag.List, error) {
	p := s.project
	usesCache := r.Area.Empty()
	memory := &dress.Memory{}
	var d *Dressing
	var diags diag.List
	err := parallel.Do(
		func() (err error) {
			d, diags, err = s.load(r)
			return err
		},
		func() error {
			if name, err := p.ChooseWorld(r.World); err == nil && usesCache && !r.Fresh {
				memory = readCache(p, name)
			}
			_, _ = s.catalog() // it is only read ahead; MissingSprites gets the error
			return nil
		},
	)
	if err != nil {
		return nil, diags, err
	}
	if usesCache {
		d.Options.Memory = memory
	}
	result, err := d.Bake(ctx, d.Options)
	if err != nil {
		return nil, diags, err
	}
	missing, err := s.MissingSprites(result.Bake)
	if err != nil {
		return nil, diags, err
	}
	kept, err := store(p, result, d.Options.Memory)
	return summarise(p, d, result), slices.Concat(diags, missing, result.Diagnostics, kept), err
}

// MissingSprites warns of each placed prop that the catalog, if there is one, has no sprite for.
func (s *Shared) MissingSprites(bake *statics.Bake) (diag.List, error) {
	order, orderErr := s.order()
	c, err := s.catalog()
	diags := slices.Clone(c.diags)
	if err := cmp.Or(orderErr, err); err != nil || len(c.Sprites) == 0 {
		return diags, err
	}
	for _, placed := range bake.Props {
		if prop := order.Find(placed.ID); placed.Count > 0 && c.answers[prop] == nil {
			diags.Warnf(prop.Pos, "%s is placed, but has no sprite in the catalog", prop.ID).Hintf("deliver it, or run propmaster order blockout")
		}
	}
	return diags, nil
}

// File returns the project name of a world's bake.
func File(p *project.Project, world string) string { return p.Paths.Build.Join("bakes", world+".bake") }

func previousFile(p *project.Project, world string) string { return File(p, world) + ".previous" }

// store replaces a world's bake, and keeps the one that it replaces for `bake diff`. The memory may be nil.
func store(p *project.Project, result *dress.Result, memory *dress.Memory) (diag.List, error) {
	name := File(p, result.World)
	old, err := statics.Open(p.Abs(name))
	if errors.Is(err, statics.ErrNewer) {
		return nil, err
	}
	if err != nil {
		// If a file is there, it is a damaged bake or someone else's file.
		unsure := func([]byte) safefile.Finding { return safefile.Finding{Origin: safefile.Unsure} }
		guard := safefile.Guard{CannotForce: true, Remedy: "move it"}
		diags, err := guard.Write(safefile.Output{Path: p.Abs(name), Name: name, Data: result.File, Examine: unsure})
		if err := cmp.Or(err, diags.Err()); err != nil {
			return diags, err
		}
		return append(diags, writeCache(p, result.World, memory)...), nil
	}
	_ = old.Close() // it was only read
	var diags diag.List
	err = parallel.Do(
		func() error { return safefile.Replace(p.Abs(name), result.File, p.Abs(previousFile(p, result.World))) },
		func() error {
			diags = writeCache(p, result.World, memory)
			return nil
		},
	)
	if err != nil {
		return nil, err // a cache that could not be saved has the same cause
	}
	return diags, nil
}

// LoadLike is Dressing with the seed that a stored bake was given by hand, if it was and the request has none.
func LoadLike(p *project.Project, r Request, stored *statics.Bake) (*Dressing, diag.List, error) {
	if r.Seed == nil && stored != nil && stored.SeedGiven {
		r.Seed = &stored.Seed
	}
	return Load(p, r)
}
