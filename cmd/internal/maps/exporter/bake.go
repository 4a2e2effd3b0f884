package exporter

import (
	"cmp"
	"context"
	"image"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/stamp"
)

// Request says how to export a bake.
type Request struct {
	World string
	Area  image.Rectangle
	// Format is one of Formats, or empty for that of the world's own map.
	Format string
	// Out is a project name, or empty for a place under the build folder.
	Out            string
	InPlace, Force bool
	// Tiles writes props as the game's own tiles, in place of objects.
	Tiles bool
	// Scale multiplies the size of sprites in Tiled. Zero fits them to the map's tiles.
	Scale float64
	// Detail is the share of small flora that JSON holds, from 0 to 1.
	Detail float64
	project.Shipping
	// ByPlace packs the pages by the regions of this bake.
	ByPlace bool
}

// Export writes a stored bake for other tools. The result is nil if it was refused, as a stale bake is.
func Export(ctx context.Context, p *project.Project, o Request) (*Result, diag.List, error) {
	scene, diags, err := bake.Scene(p, o.World)
	if err != nil {
		return nil, diags, err
	}
	defer scene.Bake.Close()
	if stale, err := bake.Staleness(p, scene.Bake, scene.Order, diag.Error); err != nil || len(stale) > 0 {
		return nil, stale, err
	}
	scene.Catalog.Packing = p.Pages.Or(scene.Catalog.Packing)
	job := &Job{Scene: scene, Spec: p.SpecOf(scene.Order), Area: o.Area, Force: o.Force, FS: p.FS(), Path: p.Abs, Diags: diags}
	job.Scale = o.Scale
	job.Detail = o.Detail
	job.Tiles = o.Tiles
	job.Stamps = p.Paths.Worlds.Join(stamp.File)
	if live := scene.World.Live(); o.Format == "" && live != nil && o.Area.Empty() {
		o.Format = live.Format
	}
	o.Format = cmp.Or(o.Format, anyWorld.Name())
	if err := job.load(ctx, p, o); err != nil || job.Diags.HasErrors() {
		return nil, job.Diags, err
	}
	result, err := exporters()[o.Format](ctx, p, job, o)
	return result, job.Diags, err
}
