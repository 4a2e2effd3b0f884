package art

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/blockout"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

// Blockout draws stand-ins for the props that have no real art, one batch a group, in the folder with the
// project name out, or else in the batches folder. Progress may be nil. The summary is nil if the order has errors.
func Blockout(ctx context.Context, p *project.Project, out string, progress func(done, total int)) (*blockout.Summary, diag.List, error) {
	order, diags, err := p.Order()
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	c, conflicts, err := p.OpenCatalog()
	diags = append(diags, conflicts...)
	if err != nil {
		return nil, diags, err
	}
	out = cmp.Or(out, string(p.Paths.Batches))
	job := blockout.Job{Order: order, Dir: p.Abs(out), Label: out, Progress: progress, View: BlockoutView(p)}
	answers := c.Answers(order)
	for _, prop := range order.Props {
		sprites := answers[prop]
		if !prop.Cut && (len(sprites) == 0 || slices.ContainsFunc(sprites, func(s *catalog.Sprite) bool { return s.Blockout })) {
			job.Props = append(job.Props, prop)
		}
	}
	summary, found, err := blockout.Write(ctx, job)
	return summary, append(diags, found...), err
}

// BlockoutView returns the camera of the project's blockouts.
func BlockoutView(p *project.Project) blockout.View {
	return blockout.View{Tile: image.Pt(p.Tile.Width, p.Tile.Height), Metres: p.Tile.Metres, Isometric: p.Tile.Isometric, PixelsPerMetre: p.Tile.PixelsPerMetre()}
}
