package project

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
)

// BakeSummary is what `bake` reports.
type BakeSummary struct {
	World      string            `json:"world"`
	File       string            `json:"file"`
	Seed       int64             `json:"seed"`
	Statics    int               `json:"statics"`
	Sites      int               `json:"sites"`
	Creatures  int               `json:"creatures"`
	Digest     string            `json:"digest"`
	LifeDigest string            `json:"life_digest"`
	Passed     bool              `json:"passed"`
	Violations int               `json:"violations"`
	Faults     []dress.Violation `json:"faults"`
	// Props counts the statics and creatures of every prop that is not cut.
	Props    map[string]int          `json:"props"`
	Rules    map[string]statics.Rule `json:"rules"`
	Manifest *statics.Manifest       `json:"-"`
}

func (p *Project) summarise(d *Dressing, result *dress.Result) *BakeSummary {
	s := &BakeSummary{
		World: result.World, File: p.BakeFile(result.World), Seed: result.Seed, Statics: result.Statics, Sites: len(result.Sites), Digest: result.Digest,
		Passed: len(result.Violations) == 0, Creatures: result.Creatures, LifeDigest: result.LifeDigest,
		Violations: len(result.Violations), Faults: result.Violations, Props: map[string]int{}, Rules: map[string]statics.Rule{}, Manifest: &result.Manifest,
	}
	for _, prop := range result.Props {
		if !d.Order.Find(prop.ID).Cut {
			s.Props[prop.ID] = prop.Count
		}
	}
	for _, r := range result.Rules {
		s.Rules[r.Name] = r
	}
	return s
}

// PropsPlaced counts the props that stand somewhere.
func (s *BakeSummary) PropsPlaced() (n int) {
	for _, count := range s.Props {
		n += min(count, 1)
	}
	return n
}

// IdleRules tells of the rules that placed nothing in a bake of the whole world, or is empty.
func IdleRules(m *statics.Manifest) string {
	var names []string
	for _, r := range m.Rules {
		if r.Placed+r.Spots == 0 && isWhole(m) {
			names = append(names, r.Name)
		}
	}
	slices.Sort(names)
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("%s placed nothing: %s. bake --rules and bake explain say why.", diag.Count(len(names), "rule"), diag.Some(names))
}

func isWhole(m *statics.Manifest) bool { return m.Bounds() == image.Rect(0, 0, m.Width, m.Height) }

// PlannedSite is a site, and how many tiles it is from the one that was asked about.
type PlannedSite struct {
	statics.Site
	Away int `json:"away"`
}

// PlanSites plans a world and returns its sites: those in the request's area, or the few nearest to a tile.
func (p *Project) PlanSites(ctx context.Context, r BakeRequest, tile image.Point, nearest bool) ([]PlannedSite, diag.List, error) {
	const few = 20
	d, diags, err := p.Dressing(r)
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
