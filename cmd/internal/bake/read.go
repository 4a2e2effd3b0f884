package bake

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/requests"
)

// ErrMissing tells that a world has not been baked.
var ErrMissing = errors.New("there is no bake")

// Open opens the stored bake of a world, or of the main or only one. The caller closes it.
func Open(p *project.Project, world string) (*statics.Bake, error) {
	name, err := p.ChooseWorld(world)
	if err != nil {
		return nil, err
	}
	bake, err := statics.Open(p.Abs(File(p, name)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w of the world %s: run %s", ErrMissing, name, commandFor(name))
	}
	return bake, err
}

// commandFor returns the command that bakes a world.
func commandFor(world string) string {
	if world == "main" {
		return "propmaster bake"
	}
	return "propmaster bake --world " + world
}

// Staleness gives a diagnostic if a bake's inputs have changed since it was made.
// An upgrade of Propmaster alone is never an error.
func Staleness(p *project.Project, bake *statics.Bake, order *requests.Order, severity diag.Severity) (diag.List, error) {
	return Share(p, order).staleness(bake, severity)
}

func (s *Shared) staleness(bake *statics.Bake, severity diag.Severity) (diags diag.List, err error) {
	changed, err := s.ChangedSince(bake)
	switch {
	case OnlyUpgraded(changed) && severity == diag.Warning:
		diags = UpgradeWarning(s.project, bake.World)
	case len(changed) > 0 && !OnlyUpgraded(changed):
		diags.Addf(severity, diag.Pos{File: File(s.project, bake.World)}, "the bake is older than %s", strings.Join(changed, ", ")).Hintf("run %s", commandFor(bake.World))
	}
	return diags, err
}

// Scene reads what is needed to draw a stored bake. The caller closes its Bake.
func Scene(p *project.Project, worldName string) (*reports.Scene, diag.List, error) {
	return Share(p, nil).scene(p.FS(), worldName)
}

// scene reads the world's own files through fsys.
func (s *Shared) scene(fsys fs.FS, worldName string) (scene *reports.Scene, diags diag.List, err error) {
	p := s.project
	bake, err := Open(p, worldName)
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		if err != nil {
			_ = bake.Close() // it was only read
		}
	}()
	order, err := s.order()
	if err != nil {
		return nil, nil, err
	}
	w, worldDiags := world.Load(fsys, p.WorldFile(bake.World))
	diags = slices.Concat(order.diags, worldDiags)
	if diags.HasErrors() {
		return nil, nil, diags
	}
	c, err := s.catalog()
	if err != nil {
		return nil, nil, err
	}
	stale, err := s.staleness(bake, diag.Warning)
	scene = &reports.Scene{World: w, Bake: bake, Order: order.Order, Catalog: c.Catalog, Tile: image.Pt(p.Tile.Width, p.Tile.Height), Isometric: p.Tile.Isometric}
	return scene, slices.Concat(diags, c.diags, stale), err
}
