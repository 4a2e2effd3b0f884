package project

import (
	"os"
	"path/filepath"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// Store returns the catalog's folder. Progress may be nil.
func (p *Project) Store(progress func(done, total int)) catalog.Store {
	return catalog.Store{Dir: p.Abs(string(p.Paths.Catalog)), Name: string(p.Paths.Catalog), Progress: progress}
}

// OpenCatalog reads the catalog's records, and no pixels. It is empty if the project has none.
func (p *Project) OpenCatalog() (*catalog.Catalog, diag.List, error) { return p.Store(nil).Read() }

// SpecOf returns what the project asks of the sprites of an order, without the art rules.
func (p *Project) SpecOf(order *requests.Order) catalog.Spec {
	return catalog.Spec{
		Order:          order,
		Companions:     p.Companions,
		Anchors:        p.Anchors,
		Intake:         p.Intake,
		PixelsPerMetre: p.Tile.PixelsPerMetre(),
		TileHeight:     p.Tile.Height,
	}
}

// CatalogAbove returns the nearest folder above the project's that has a catalog, or "". It looks only where
// no propmaster.yaml marks the project, so that the current folder was taken for it.
func (p *Project) CatalogAbove() string {
	if _, err := os.Stat(p.Abs(ConfigFile)); err == nil {
		return ""
	}
	for dir := p.Root; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if _, err := os.Stat(filepath.Join(dir, p.Paths.Catalog.Join("catalog.json"))); err == nil {
			return dir
		}
	}
	return ""
}
