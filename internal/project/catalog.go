package project

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
)

// CatalogSettings are the catalog's keys in propmaster.yaml.
type CatalogSettings struct {
	// Pages overrides the catalog's own page size and gap.
	Pages catalog.Packing `yaml:"pages"`
	// Batches lists those that lie outside the batches folder, or that need settings from here.
	Batches []ListedBatch `yaml:"batches"`
	// Companions are the suffixes of maps that go with a sprite, such as _normal.
	Companions []string `yaml:"companions"`
	// Art limits colours and video memory.
	Art []ArtRule `yaml:"art"`
}

// ListedBatch is a batch that propmaster.yaml names.
type ListedBatch struct {
	// Path may hold environment variables, as in $ART/trees.
	Path                  Path `yaml:"path,required"`
	catalog.BatchSettings `yaml:",inline"`
}

// Store returns the catalog's folder. Progress may be nil.
func (p *Project) Store(progress func(done, total int)) catalog.Store {
	return catalog.Store{Dir: p.Abs(string(p.Paths.Catalog)), Name: string(p.Paths.Catalog), Progress: progress}
}

// OpenCatalog reads the catalog's records, and no pixels. It is empty if the project has none.
func (p *Project) OpenCatalog() (*catalog.Catalog, diag.List, error) { return p.Store(nil).Read() }

// Merge packs the batches at the given system paths into the catalog. The project adds its own settings to the options.
func (p *Project) Merge(ctx context.Context, paths []string, ids IDStyle, o catalog.MergeOptions, progress func(done, total int)) (*catalog.Summary, diag.List, error) {
	var batches []catalog.Batch
	for _, path := range paths {
		batches = p.addBatch(batches, p.Name(path))
	}
	for i := range batches {
		if ids == "path" {
			batches[i].Settings.IDs = "path"
		} else if ids == "stem" {
			batches[i].Settings.IDs = "stem"
		}
	}
	return p.merge(ctx, batches, o, progress)
}

func (p *Project) merge(ctx context.Context, batches []catalog.Batch, o catalog.MergeOptions, progress func(done, total int)) (*catalog.Summary, diag.List, error) {
	o.Packing, o.PathIDs, o.Companions = o.Or(p.Pages), p.IDs == "path", p.Companions
	o.PixelsPerMetre, o.TileHeight = p.Tile.PixelsPerMetre(), p.Tile.Height
	return p.Store(progress).Merge(ctx, batches, o)
}

// addBatch appends the batch with a project name, and the settings that are listed for it, unless it is there already.
func (p *Project) addBatch(batches []catalog.Batch, name string) []catalog.Batch {
	b := catalog.Batch{Path: filepath.Clean(p.Abs(name)), Label: name}
	for _, other := range batches {
		if other.Path == b.Path {
			return batches
		}
	}
	for _, listed := range p.Batches {
		if filepath.Clean(p.Abs(listed.name())) == b.Path {
			b.Settings = listed.BatchSettings
		}
	}
	return append(batches, b)
}

// name expands the variables that are set. One that is not stays, so that the message about the missing folder shows it.
func (b ListedBatch) name() string {
	return os.Expand(string(b.Path), func(variable string) string {
		if value := os.Getenv(variable); value != "" {
			return filepath.ToSlash(value)
		}
		return "$" + variable
	})
}

// allBatches returns the folders and zips in the batches folder, and the listed batches.
func (p *Project) allBatches() (batches []catalog.Batch, diags diag.List, err error) {
	entries, err := p.list(p.Paths.Batches)
	for _, e := range entries {
		name := p.Paths.Batches.Join(e.Name())
		info, statErr := os.Stat(p.Abs(name))
		switch ext := strings.ToLower(filepath.Ext(name)); {
		case e.Name() == "__MACOSX":
		case statErr != nil || info.IsDir() || ext == ".zip":
			batches = p.addBatch(batches, name)
		case ext == ".png" || ext == ".7z" || ext == ".rar":
			diags.Warnf(diag.Pos{File: name}, "not merged: a batch is a folder or a zip").Hintf("put its pictures in a folder")
		}
	}
	for _, listed := range p.Batches {
		batches = p.addBatch(batches, listed.name())
	}
	return batches, diags, err
}
