package project

import (
	"cmp"
	"context"
	"image"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapexport"
)

// BakeExport says how to export a bake.
type BakeExport struct {
	World string
	Area  image.Rectangle
	// Format is tiled or json.
	Format string
	// Out is a project name, or empty for a place under the build folder.
	Out   string
	Force bool
}

// ExportBake writes a stored bake for other tools. The result is nil if it was refused, as a stale bake is.
func (p *Project) ExportBake(ctx context.Context, o BakeExport) (*mapexport.Result, diag.List, error) {
	scene, diags, err := p.Scene(o.World)
	if err != nil {
		return nil, diags, err
	}
	defer scene.Bake.Close()
	if stale, err := p.Staleness(scene.Bake, scene.Order, diag.Error); err != nil || len(stale) > 0 {
		return nil, stale, err
	}
	scene.Catalog.Packing = p.Pages.Or(scene.Catalog.Packing)
	job := &mapexport.Job{Scene: scene, Spec: p.SpecOf(scene.Order), Area: o.Area, Force: o.Force, FS: p.FS(), Path: p.Abs, Diags: diags}
	result, err := job.JSON(ctx, cmp.Or(o.Out, p.Paths.Build.Join("export", scene.Bake.World)))
	return result, job.Diags, err
}
