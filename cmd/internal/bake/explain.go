package bake

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
)

// Explain says what stands on a tile, and why nothing else does.
func Explain(ctx context.Context, p *project.Project, r Request, at image.Point) (*dress.Explanation, diag.List, error) {
	stored, err := Open(p, r.World)
	if err == nil {
		defer stored.Close()
	}
	d, diags, err := LoadLike(p, r, stored)
	if err != nil {
		return nil, diags, err
	}
	e, err := d.Explain(ctx, at, d.Options)
	return e, diags, err
}

// PlannedSite is a site, and how many tiles it is from the one that was asked about.
type PlannedSite struct {
	statics.Site
	Away int `json:"away"`
}

// PlanSites plans a world and returns its sites: those in the request's area, or the few nearest to a tile.
func PlanSites(ctx context.Context, p *project.Project, r Request, tile image.Point, nearest bool) ([]PlannedSite, diag.List, error) {
	const few = 20
	d, diags, err := Load(p, r)
	if err != nil {
		return nil, diags, err
	}
	plan, err := d.Plan(ctx, d.Options)
	if err != nil {
		return nil, diags, err
	}
	list := []PlannedSite{}
	for _, s := range plan.Sites {
		if r.Area.Empty() || image.Pt(s.X, s.Y).In(r.Area) {
			list = append(list, PlannedSite{Site: s})
		}
	}
	if !nearest {
		return list, diags, err
	}
	for i, s := range list {
		list[i].Away = int(math.Round(math.Hypot(float64(s.X-tile.X), float64(s.Y-tile.Y))))
	}
	slices.SortStableFunc(list, func(a, b PlannedSite) int { return a.Away - b.Away })
	return list[:min(len(list), few)], diags, err
}
