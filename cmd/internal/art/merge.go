// Package art is the job of taking batches into a project's catalog, checking the catalog, and exporting it.
package art

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/raster"
)

// Merge packs the batches at the given system paths into the catalog. The project adds its own settings to the options.
func Merge(ctx context.Context, p *project.Project, paths []string, ids catalog.IDStyle, o catalog.MergeOptions, progress func(done, total int)) (*catalog.Summary, diag.List, error) {
	var batches []catalog.Batch
	for _, path := range paths {
		batches = addBatch(p, batches, p.Name(path))
	}
	for i := range batches {
		batches[i].Settings.IDs = cmp.Or(ids, batches[i].Settings.IDs)
	}
	return mergeBatches(ctx, p, batches, o, progress)
}

func mergeBatches(ctx context.Context, p *project.Project, batches []catalog.Batch, o catalog.MergeOptions, progress func(done, total int)) (*catalog.Summary, diag.List, error) {
	spec, diags, err := ReadSpec(p)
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
		remarks.Warnf(diag.Pos{}, "--strict checks only the art itself: there is no order in %s", p.Paths.Requests)
	}
	o.Packing = o.Or(p.Pages.Packing)
	o.Spec = spec
	o.IDs = p.IDs
	summary, diags, err := p.Store(progress).Merge(ctx, batches, o)
	if summary != nil && !o.DryRun && slices.ContainsFunc(spec.Art, func(r catalog.ArtRule) bool { return r.Sprites != nil }) {
		if after, _, err := p.OpenCatalog(); err == nil {
			remarks = append(remarks, checkRulePatterns(after, spec, diag.Warning)...)
		}
	}
	if summary != nil {
		remarks = append(remarks, adviseOnFacings(spec.Order, slices.Concat(summary.Added, summary.Unchanged))...)
	}
	return summary, append(remarks, diags...), err
}

// addBatch appends the batch with a project name, and the settings that are listed for it, unless it is there already.
func addBatch(p *project.Project, batches []catalog.Batch, name string) []catalog.Batch {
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
		if filepath.Clean(p.Abs(listed.ExpandedPath())) == b.Path {
			b.Settings = listed.BatchSettings
		}
	}
	return append(batches, b)
}

// allBatches returns the folders and zips in the batches folder, and the listed batches.
func allBatches(p *project.Project) (batches []catalog.Batch, diags diag.List, err error) {
	entries, err := p.List(p.Paths.Batches)
	for _, e := range entries {
		name := p.Paths.Batches.Join(e.Name())
		info, statErr := os.Stat(p.Abs(name))
		switch ext := strings.ToLower(filepath.Ext(name)); {
		case e.Name() == "__MACOSX":
		case statErr != nil || info.IsDir() || ext == ".zip":
			batches = addBatch(p, batches, name)
		case raster.IsPicture(name) || ext == ".7z" || ext == ".rar":
			diags.Warnf(diag.Pos{File: name}, "not merged: a batch is a folder or a zip").Hintf("put its pictures in a folder")
		}
	}
	for _, listed := range p.Batches {
		batches = addBatch(p, batches, listed.ExpandedPath())
	}
	return batches, diags, err
}
