package exporter

import (
	"cmp"
	"context"
	"errors"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/ship"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/livemap"
)

// load leaves only the art that ships in the job's catalog.
func (j *Job) load(ctx context.Context, p *project.Project, o Request) error {
	if o.ByPlace && livemap.Named(o.Format) != nil {
		return errors.New("--by-place goes with --format json or godot: a map for an editor has no pages")
	}
	o.ByPlace = o.ByPlace || o.Format == WebFormat
	shipper := &ship.Shipper{Project: p, Catalog: j.Catalog, Spec: j.Spec}
	cargo, err := shipper.Load(ctx, o.Shipping, catalog.Selection{})
	if err != nil {
		return err
	}
	if IsForGames(o.Format) { // a map's tileset has no cut props
		shipper.WarnOfCutArt(cargo)
	}
	j.Catalog = cargo.Catalog
	j.Diags = append(j.Diags, cargo.Diags...)
	j.result.Report = cargo.Report
	var places []export.Place
	if o.ByPlace {
		places, err = ship.Regions(ctx, j.Bake, cmp.Or(j.Area, j.Bake.Bounds()).Intersect(j.Bake.Bounds()), j.Catalog, j.Order)
	}
	j.options = func(options export.Options) export.Options {
		if o.ByPlace {
			options.ByPlace = true
			options.Places = places
		}
		return shipper.Options(cargo, options)
	}
	if o.Strict {
		j.refuseMissingArt(scenesFor(p, o.Format))
	}
	return err
}

// refuseMissingArt excuses the props that have a scene of the team's own.
func (j *Job) refuseMissingArt(scenes []project.OwnScene) {
	answers := j.Catalog.Answers(j.Order)
	var lacking []string
	for _, prop := range j.Bake.Props {
		if prop.Count > 0 && answers[j.Order.Find(prop.ID)] == nil && !j.hasOwnScene(prop.ID, scenes) {
			lacking = append(lacking, prop.ID)
		}
	}
	if len(lacking) > 0 {
		j.Diags.Errorf(diag.Pos{}, "the export lacks %s: %s", diag.Count(len(lacking), "placed prop"), diag.Some(lacking)).
			Hintf("deliver and approve that art, or take it out of the rules")
	}
}
