package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// ErrNoBake tells that a world has not been baked.
var ErrNoBake = errors.New("there is no bake")

// OpenBake opens the stored bake of a world, or of the main or only one. The caller closes it.
func (p *Project) OpenBake(world string) (*statics.Bake, error) {
	name, err := p.ChooseWorld(world)
	if err != nil {
		return nil, err
	}
	bake, err := statics.Open(p.Abs(p.BakeFile(name)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w of the world %s: run propmaster bake", ErrNoBake, name)
	}
	return bake, err
}

// Staleness gives a diagnostic if a bake's inputs have changed since it was made.
func (p *Project) Staleness(bake *statics.Bake, order *requests.Order, severity diag.Severity) (diags diag.List, err error) {
	changed, err := p.ChangedSince(bake, order)
	if len(changed) > 0 {
		diags.Addf(severity, diag.Pos{File: p.BakeFile(bake.World)}, "the bake is older than %s", strings.Join(changed, ", ")).Hintf("run propmaster bake")
	}
	return diags, err
}

// Scene reads what is needed to draw a stored bake. The caller closes its Bake.
func (p *Project) Scene(worldName string) (*reports.Scene, diag.List, error) {
	bake, err := p.OpenBake(worldName)
	if err != nil {
		return nil, nil, err
	}
	scene, diags, err := p.sceneOf(bake)
	if err != nil {
		_ = bake.Close() // it was only read
	}
	return scene, diags, err
}

func (p *Project) sceneOf(bake *statics.Bake) (*reports.Scene, diag.List, error) {
	order, diags, err := p.Order()
	if err != nil {
		return nil, nil, err
	}
	w, worldDiags := world.Load(p.FS(), p.WorldFile(bake.World))
	diags = append(diags, worldDiags...)
	if diags.HasErrors() {
		return nil, nil, diags
	}
	c, catalogDiags, err := p.OpenCatalog()
	if err != nil {
		return nil, nil, err
	}
	stale, err := p.Staleness(bake, order, diag.Warning)
	scene := &reports.Scene{World: w, Bake: bake, Order: order, Catalog: c, Tile: image.Pt(p.Tile.Width, p.Tile.Height), Isometric: p.Tile.Isometric}
	return scene, slices.Concat(diags, catalogDiags, stale), err
}

// BakeAudit is what `bake audit` finds.
type BakeAudit struct {
	World      string            `json:"world"`
	Budget     int               `json:"budget"`
	Passed     bool              `json:"passed"`
	Violations int               `json:"violations"`
	Faults     []dress.Violation `json:"faults"`
	*reports.Survey
	// SquareBudget is the most video memory that a square should need, in bytes.
	SquareBudget int64  `json:"square_budget"`
	HeatMap      string `json:"heat_map"`
}

// AuditBake checks a stored bake again, and surveys it. It refuses a stale one, which would break guarantees that it never made.
func (p *Project) AuditBake(ctx context.Context, r BakeRequest, cell int, heatMap string) (*BakeAudit, diag.List, error) {
	scene, diags, err := p.Scene(r.World)
	if err != nil {
		return nil, diags, err
	}
	defer scene.Bake.Close()
	if stale, err := p.Staleness(scene.Bake, scene.Order, diag.Error); err != nil || len(stale) > 0 {
		return nil, nil, cmp.Or(err, stale.Err())
	}
	a := &BakeAudit{World: scene.Bake.World, Budget: scene.Bake.Budget, HeatMap: cmp.Or(heatMap, p.PictureFile(scene.Bake.World+"-coverage"))}
	a.Faults, err = dress.Audit(ctx, scene.Bake, scene.World, scene.Order)
	if err != nil {
		return nil, diags, err
	}
	a.Violations = len(a.Faults)
	a.Passed = len(a.Faults) == 0
	a.Survey, err = reports.NewSurvey(ctx, scene, r.Area, cell)
	if err != nil {
		return nil, diags, err
	}
	const usualMiB = 64
	a.SquareBudget = int64(cmp.Or(p.Bake.SquareMemory, usualMiB)) << 20
	if s := a.BusiestSquare; s != nil && s.VideoBytes > a.SquareBudget {
		diags.Warnf(diag.Pos{File: p.WorldFile(a.World)}, "the square at %d,%d needs %.1f MiB of video memory, over the budget of %d MiB", s.X, s.Y, float64(s.VideoBytes)/(1<<20), a.SquareBudget>>20).
			Hintf("put fewer kinds of prop there, or raise bake.square_memory_mib")
	}
	return a, diags, p.WritePicture(ctx, a.Coverage.HeatMap(), a.HeatMap)
}

// BakeDiff is what `bake diff` finds.
type BakeDiff struct {
	// Before and After say what was compared.
	Before string         `json:"before"`
	After  string         `json:"after"`
	Rules  []dress.Change `json:"rules"`
}

// DiffBakes compares two bake files, or one with the stored bake. Given none, it shows what the last edit changed:
// the stored bake against a trial one if the inputs have changed since, and otherwise the previous bake against the stored one.
func (p *Project) DiffBakes(ctx context.Context, r BakeRequest, files []string) (*BakeDiff, diag.List, error) {
	var trial *statics.Bake
	var diags diag.List
	if len(files) < 2 {
		stored, err := p.OpenBake(r.World)
		if err != nil {
			return nil, nil, err
		}
		defer stored.Close()
		files = append(files, p.BakeFile(stored.World))
		if len(files) == 1 {
			trial, diags, err = p.trialBake(ctx, r, stored)
			if err != nil {
				return nil, diags, err
			} else if trial == nil {
				files = []string{p.previousBakeFile(stored.World), files[0]}
			}
		}
	}
	bakes := []*statics.Bake{nil, trial}
	for i, file := range files {
		bake, err := statics.Open(p.Abs(file))
		if errors.Is(err, fs.ErrNotExist) && strings.HasSuffix(file, ".previous") {
			return nil, diags, errors.New("nothing has changed since the only bake; edit a rule, the order or the world first")
		} else if err != nil {
			return nil, diags, err
		}
		defer bake.Close()
		bakes[i] = bake
	}
	files = append(files, "the files as they are now")
	changes, err := dress.Diff(ctx, bakes[0], bakes[1], r.Area)
	return &BakeDiff{files[0], files[1], changes}, diags, err
}

// trialBake bakes again what a stored bake covers, without storing it. It returns nil if no input has changed.
func (p *Project) trialBake(ctx context.Context, r BakeRequest, stored *statics.Bake) (*statics.Bake, diag.List, error) {
	d, diags, err := p.DressingLike(r, stored)
	if err != nil {
		return nil, diags, err
	}
	if changed, err := p.ChangedSince(stored, d.Order); err != nil || len(changed) == 0 {
		return nil, diags, err
	}
	result, err := d.Bake(ctx, d.Options)
	if err != nil {
		return nil, diags, err
	}
	return result.Bake, diags, nil
}

// DressingLike is Dressing with the seed that a stored bake was given by hand, if it was and the request has none.
func (p *Project) DressingLike(r BakeRequest, stored *statics.Bake) (*Dressing, diag.List, error) {
	if r.Seed == nil && stored != nil && stored.SeedGiven {
		r.Seed = &stored.Seed
	}
	return p.Dressing(r)
}

// Explain says what stands on a tile, and why nothing else does.
func (p *Project) Explain(ctx context.Context, r BakeRequest, at image.Point) (*dress.Explanation, diag.List, error) {
	stored, err := p.OpenBake(r.World)
	if err == nil {
		defer stored.Close()
	}
	d, diags, err := p.DressingLike(r, stored)
	if err != nil {
		return nil, diags, err
	}
	e, err := d.Explain(ctx, at, d.Options)
	return e, diags, err
}
