package exporter

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/tiled"
)

// Request says how to export a bake.
type Request struct {
	World string
	Area  image.Rectangle
	// Format is tiled or json.
	Format string
	// Out is a project name, or empty for a place under the build folder.
	Out            string
	InPlace, Force bool
	// Scale multiplies the size of sprites in Tiled. Zero fits them to the map's tiles.
	Scale float64
	// Detail is the share of small flora that JSON holds, from 0 to 1.
	Detail float64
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
	result, err := runExport(ctx, p, job, o)
	return result, job.Diags, err
}

func runExport(ctx context.Context, p *project.Project, job *Job, o Request) (*Result, error) {
	name := job.Bake.World
	live := job.World.Tiled
	job.Scale = o.Scale
	job.Detail = o.Detail
	if o.Format == "json" {
		return job.JSON(ctx, cmp.Or(o.Out, p.Paths.Build.Join("export", "json", name)))
	}
	if o.InPlace && live == nil {
		return nil, fmt.Errorf("the world %s is not a Tiled map, so there is nothing to export into: leave out --in-place", name)
	} else if o.InPlace {
		return job.IntoMap(ctx, live.File)
	}
	out := cmp.Or(o.Out, p.Paths.Build.Join("export", "tiled"))
	ext := ".tmx"
	whole := live != nil && o.Area.Empty()
	if whole {
		ext = path.Ext(live.File)
	}
	if !tiled.MayBeMap(out) { // it is a folder
		out = path.Join(out, name+ext)
	}
	if live != nil && project.RealPath(p.Abs(out)) == project.RealPath(p.Abs(live.File)) {
		return nil, fmt.Errorf("%s is the world's own map: to export into it, give --in-place and no --region", out)
	} else if whole {
		return job.IntoMap(ctx, out)
	}
	return job.NewMap(ctx, out)
}
