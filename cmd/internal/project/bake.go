package project

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/yaml"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/requests"
)

// BakeSettings are the bake's keys in propmaster.yaml.
type BakeSettings struct {
	Bake BakeLimits `yaml:"bake"`
}

// BakeLimits is the `bake` map.
type BakeLimits struct {
	// Budget is the most statics that a region should hold, or 0.
	Budget int
	// Day is the length of the creatures' day in minutes, and Leash is in metres. 0 is the default.
	Day, Leash float64
	// SquareMemory is the most video memory that a settlement's square should need, in MiB.
	SquareMemory int
}

// UnmarshalStrict reads the limits.
func (b *BakeLimits) UnmarshalStrict(n *yaml.Node) {
	n.Read(yaml.Keys{
		"budget":            func(n *yaml.Node) { b.Budget = n.IntIn(0, 1<<20) },
		"day_minutes":       func(n *yaml.Node) { b.Day = n.FloatIn(1, 1440) },
		"leash_metres":      func(n *yaml.Node) { b.Leash = n.FloatIn(1, 1000) },
		"square_memory_mib": func(n *yaml.Node) { b.SquareMemory = n.IntIn(1, 1<<20) },
	})
}

// BakeRequest is what a command asks of a bake.
type BakeRequest struct {
	// World may be empty, for the main or only one.
	World string
	// Seed is nil for the world's own.
	Seed     *int64
	Area     image.Rectangle
	Workers  int
	Progress func(done, total int)
}

// Dressing is one world, with the order and the rules linked to it.
type Dressing struct {
	*dress.Dresser
	Order   *requests.Order
	World   *world.World
	Options dress.Options
}

// Dressing reads all that a bake needs. Every fault in those files comes back in one error, before any work.
func (p *Project) Dressing(r BakeRequest) (*Dressing, diag.List, error) {
	name, err := p.ChooseWorld(r.World)
	if err != nil {
		return nil, nil, err
	}
	// Inputs are hashed as they are read, so that an edit made during the bake leaves it stale.
	reader := &hashingFS{fsys: p.FS()}
	d := &Dressing{}
	var worldDiags diag.List
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() { d.World, worldDiags = world.Load(reader, p.WorldFile(name)) })
	order, diags, orderErr := p.Order()
	book, ruleDiags, rulesErr := p.readRules(reader)
	others, otherDiags, othersErr := p.Worlds(name)
	wg.Wait()
	if err := cmp.Or(orderErr, rulesErr, othersErr); err != nil {
		return nil, nil, err
	}
	if book.Len() == 0 && !ruleDiags.HasErrors() {
		return nil, nil, p.noRules()
	}
	diags = slices.Concat(diags, worldDiags, otherDiags)
	if diags.HasErrors() {
		return nil, nil, append(diags, ruleDiags...)
	}
	dresser, linkDiags := dress.New(order, book, d.World, others...)
	diags = slices.Concat(diags, ruleDiags, linkDiags)
	if diags.HasErrors() {
		return nil, nil, diags
	}
	d.Dresser = dresser
	d.Order = order
	d.Options = dress.Options{
		Seed: d.World.Seed, Area: r.Area, Workers: r.Workers, Progress: r.Progress, Inputs: p.bakeInputs(order, reader.sums),
		Budget: p.Bake.Budget, Metres: p.Tile.Metres, Leash: p.Bake.Leash, Day: time.Duration(p.Bake.Day * float64(time.Minute)),
	}
	if r.Seed != nil {
		d.Options.Seed = *r.Seed
	}
	return d, diags, nil
}

// BakeWorld dresses a world and stores the result, even if the audit finds faults, so that they can be looked at.
func (p *Project) BakeWorld(ctx context.Context, r BakeRequest) (*BakeSummary, diag.List, error) {
	d, diags, err := p.Dressing(r)
	if err != nil {
		return nil, diags, err
	}
	result, err := d.Bake(ctx, d.Options)
	if err != nil {
		return nil, diags, err
	}
	missing, err := p.missingSprites(d.Order, result.Bake)
	if err != nil {
		return nil, diags, err
	}
	return p.summarise(d, result), slices.Concat(diags, missing, result.Diagnostics), p.storeBake(result)
}

// missingSprites warns of each placed prop that the catalog, if there is one, has no sprite for.
func (p *Project) missingSprites(order *requests.Order, bake *statics.Bake) (diag.List, error) {
	c, diags, err := p.OpenCatalog()
	if err != nil || len(c.Sprites) == 0 {
		return diags, err
	}
	answers := c.Answers(order)
	for _, placed := range bake.Props {
		if prop := order.Find(placed.ID); placed.Count > 0 && answers[prop] == nil {
			diags.Warnf(prop.Pos, "%s is placed, but has no sprite in the catalog", prop.ID).Hintf("deliver it, or run propmaster order blockout")
		}
	}
	return diags, nil
}

// BakeFile returns the project name of a world's bake.
func (p *Project) BakeFile(world string) string { return p.Paths.Build.Join("bakes", world+".bake") }

func (p *Project) previousBakeFile(world string) string { return p.BakeFile(world) + ".previous" }

// storeBake replaces a world's bake, and keeps the one that it replaces for `bake diff`.
func (p *Project) storeBake(result *dress.Result) error {
	path := p.Abs(p.BakeFile(result.World))
	if old, err := statics.Open(path); err == nil {
		_ = old.Close() // it was only read
	} else if errors.Is(err, statics.ErrNewer) {
		return err
	}
	return safefile.Replace(path, result.File, p.Abs(p.previousBakeFile(result.World)))
}
