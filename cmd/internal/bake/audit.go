package bake

import (
	"cmp"
	"context"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// AuditReport is what `bake audit` finds.
type AuditReport struct {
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

// Pager returns a catalog's sprites on the pages that the game will load.
type Pager func(context.Context, *project.Project, *catalog.Catalog, *requests.Order) (*catalog.Catalog, error)

// Audit checks a stored bake again, and surveys it. It refuses a stale one, which would break guarantees that it never made.
func Audit(ctx context.Context, p *project.Project, r Request, cell int, heatMap string, force bool, pages Pager) (*AuditReport, diag.List, error) {
	scene, diags, err := Scene(p, r.World)
	if err != nil {
		return nil, diags, err
	}
	defer scene.Bake.Close()
	if stale, err := Staleness(p, scene.Bake, scene.Order, diag.Error); err != nil || len(stale) > 0 {
		return nil, nil, cmp.Or(err, stale.Err())
	}
	a := &AuditReport{World: scene.Bake.World, Budget: scene.Bake.Budget, HeatMap: cmp.Or(heatMap, PictureFile(p, scene.Bake.World+"-coverage"))}
	a.Faults, err = dress.Audit(ctx, scene.Bake, scene.World, scene.Order)
	if err != nil {
		return nil, diags, err
	}
	a.Violations = len(a.Faults)
	a.Passed = len(a.Faults) == 0
	scene.Catalog, err = pages(ctx, p, scene.Catalog, scene.Order)
	if err != nil {
		return nil, diags, err
	}
	a.Survey, err = reports.NewSurvey(ctx, scene, r.Area, cell)
	if err != nil {
		return nil, diags, err
	}
	const usualMiB = 64
	a.SquareBudget = int64(cmp.Or(p.Bake.SquareMemory, usualMiB)) << 20
	if s := a.BusiestSquare; s != nil && s.VideoBytes > a.SquareBudget {
		diags.Warnf(diag.Pos{File: p.WorldFile(a.World)}, "the square at %d,%d needs %.1f MiB of video memory, over the budget of %d MiB", s.X, s.Y, float64(s.VideoBytes)/(1<<20), a.SquareBudget>>20).
			Hintf("export with by_place, put fewer kinds of prop there, or raise bake.square_memory_mib")
	}
	found, err := writePicture(ctx, p, a.Coverage.HeatMap(), a.HeatMap, force)
	return a, append(diags, found...), err
}
