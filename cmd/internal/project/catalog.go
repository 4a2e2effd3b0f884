package project

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/yaml"
	"github.com/propmaster/propmaster/requests"
)

// CatalogSettings are the catalog's keys in propmaster.yaml.
type CatalogSettings struct {
	// Pages overrides the catalog's own page size and gap.
	Pages Pages `yaml:"pages"`
	// Batches lists those that lie outside the batches folder, or that need settings from here.
	Batches []ListedBatch `yaml:"batches"`
	// Companions are the suffixes of maps that go with a sprite, such as _normal.
	Companions []string `yaml:"companions"`
	// Art limits colours and video memory.
	Art []ArtRule `yaml:"art"`
	// Exports are what build keeps fresh.
	Exports []Export `yaml:"exports"`
}

// Pages is the pages setting.
type Pages struct{ catalog.Packing }

// UnmarshalStrict reads the page size and gap.
func (p *Pages) UnmarshalStrict(n *yaml.Node) {
	n.Decode(&p.Packing)
	if err := p.Validate(); err != nil {
		n.Errorf("%v", err)
	}
}

// ListedBatch is a batch that propmaster.yaml names.
type ListedBatch struct {
	// Path may hold environment variables, as in $ART/trees.
	Path                  Path `yaml:"path,required"`
	catalog.BatchSettings `yaml:",inline"`
}

// UnmarshalStrict reads a path alone, or a path with settings.
func (b *ListedBatch) UnmarshalStrict(n *yaml.Node) {
	type keys ListedBatch
	switch {
	case n.Kind != yaml.Scalar:
		n.Decode((*keys)(b))
	case n.Text() == "":
		n.Errorf("expected a batch's path")
	default:
		n.Decode(&b.Path)
	}
}

// Store returns the catalog's folder. Progress may be nil.
func (p *Project) Store(progress func(done, total int)) catalog.Store {
	return catalog.Store{Dir: p.Abs(string(p.Paths.Catalog)), Name: string(p.Paths.Catalog), Progress: progress}
}

// OpenCatalog reads the catalog's records, and no pixels. It is empty if the project has none.
func (p *Project) OpenCatalog() (*catalog.Catalog, diag.List, error) { return p.Store(nil).Read() }

// Merge packs the batches at the given system paths into the catalog. The project adds its own settings to the options.
func (p *Project) Merge(ctx context.Context, paths []string, ids catalog.IDStyle, o catalog.MergeOptions, progress func(done, total int)) (*catalog.Summary, diag.List, error) {
	var batches []catalog.Batch
	for _, path := range paths {
		batches = p.addBatch(batches, p.Name(path))
	}
	for i := range batches {
		batches[i].Settings.IDs = cmp.Or(ids, batches[i].Settings.IDs)
	}
	return p.merge(ctx, batches, o, progress)
}

func (p *Project) merge(ctx context.Context, batches []catalog.Batch, o catalog.MergeOptions, progress func(done, total int)) (*catalog.Summary, diag.List, error) {
	spec, diags, err := p.Spec()
	if err != nil {
		return nil, nil, err
	}
	// Faults in the order hold a delivery up only where its checks depend on the order.
	if diags.HasErrors() && (o.Strict || len(spec.Art) > 0) {
		return nil, diags, nil
	}
	var remarks diag.List
	if diags.HasErrors() {
		remarks.Warnf(diag.Pos{File: string(p.Paths.Requests)}, "the order has faults, so the checks against it may be wrong").Hintf("run propmaster order check")
	} else if o.Strict && spec.Order == nil {
		remarks.Warnf(diag.Pos{}, "--strict has nothing to check: there is no order in %s", p.Paths.Requests)
	}
	o.Packing = o.Or(p.Pages.Packing)
	o.Spec = spec
	o.IDs = p.IDs
	summary, diags, err := p.Store(progress).Merge(ctx, batches, o)
	return summary, append(remarks, diags...), err
}

// Spec returns what the project asks of its sprites, and the order's diagnostics. Its Order is nil if there is none.
func (p *Project) Spec() (catalog.Spec, diag.List, error) {
	order, diags, err := p.Order()
	if err != nil && !errors.Is(err, ErrNoOrder) {
		return catalog.Spec{}, nil, err
	}
	spec := p.SpecOf(order)
	spec.Art, err = p.artRules()
	return spec, diags, err
}

// SpecOf is Spec for an order that has been read, less the art rules.
func (p *Project) SpecOf(order *requests.Order) catalog.Spec {
	return catalog.Spec{Order: order, Companions: p.Companions, PixelsPerMetre: p.Tile.PixelsPerMetre(), TileHeight: p.Tile.Height}
}

// CheckCatalog reads every page, and holds the sprites against the art rules.
func (p *Project) CheckCatalog(ctx context.Context) (*catalog.Catalog, diag.List, error) {
	c, diags, err := p.OpenCatalog()
	if err != nil {
		return nil, nil, err
	}
	found, err := c.Check(ctx)
	diags = append(diags, found...)
	if err != nil || len(p.Art) == 0 {
		return c, diags, err
	}
	spec, orderDiags, err := p.Spec()
	if err != nil || orderDiags.HasErrors() {
		return c, append(diags, orderDiags...), err
	}
	found, err = c.CheckArt(ctx, spec)
	return c, append(diags, found...), err
}

// addBatch appends the batch with a project name, and the settings that are listed for it, unless it is there already.
func (p *Project) addBatch(batches []catalog.Batch, name string) []catalog.Batch {
	b := catalog.Batch{Path: filepath.Clean(p.Abs(name)), Label: name}
	for _, dir := range append(p.ExportDirs(), string(p.Paths.Build), string(p.Paths.Worlds), string(p.Paths.Catalog)) {
		b.Except = append(b.Except, p.Abs(dir))
	}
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
