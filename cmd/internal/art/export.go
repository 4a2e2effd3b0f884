package art

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/ship"
	"github.com/propmaster/propmaster/internal/diag"
)

// Exported is what one export did.
type Exported struct {
	Format string `json:"format"`
	Out    string `json:"out"`
	*export.Result
	ship.Report
}

// RunExports brings the configured exports up to date or, with check, reports those that are stale.
func RunExports(ctx context.Context, p *project.Project, check bool) ([]Exported, diag.List, error) {
	return Export(ctx, p, p.Exports, check, false)
}

// Export is RunExports for the given exports.
func Export(ctx context.Context, p *project.Project, exports []project.Export, check, force bool) ([]Exported, diag.List, error) {
	if len(exports) == 0 {
		return nil, nil, nil
	}
	c, diags, err := p.OpenCatalog()
	diags = append(diags, clashes(p, exports)...)
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	if len(c.Sprites) == 0 {
		return nil, diags, fmt.Errorf("there is nothing to export: %s holds no sprites; run propmaster catalog merge FOLDER first", p.Abs(string(p.Paths.Catalog)))
	}
	spec, orderDiags, err := ReadSpec(p)
	if err != nil || orderDiags.HasErrors() {
		return nil, append(diags, orderDiags...), err
	}
	diags = append(diags, checkExportPatterns(c, spec.Order, exports)...)
	if diags.HasErrors() {
		return nil, diags, nil
	}
	c.Packing = p.Pages.Or(c.Packing)
	done := []Exported{}
	shipper := &ship.Shipper{Project: p, Catalog: c, Spec: spec}
	for _, e := range exports {
		result, found, err := exportOne(ctx, shipper, e, check, force)
		for _, d := range found {
			d.Pos = cmp.Or(d.Pos, e.At)
			diags = append(diags, d)
		}
		if err != nil {
			return done, diags, err
		} else if result.Result != nil && !found.HasErrors() {
			done = append(done, result)
		}
	}
	return done, diags, nil
}

func exportOne(ctx context.Context, s *ship.Shipper, e project.Export, check, force bool) (Exported, diag.List, error) {
	result := Exported{Format: e.Format, Out: string(e.Out)}
	cargo, err := s.Load(ctx, e.Shipping, e.Selection)
	if err != nil {
		return result, nil, err
	}
	s.WarnOfCutArt(cargo)
	if err := s.CheckPlaced(ctx, cargo, e.Shipping, e.Selection); err != nil || cargo.Diags.HasErrors() {
		return result, cargo.Diags, err
	}
	result.Report = cargo.Report
	options := s.Options(cargo, e.Options)
	folder := export.Folder{Dir: s.Project.Abs(string(e.Out)), Label: string(e.Out), Force: force}
	var found diag.List
	if check {
		result.Result, found, err = folder.Check(cargo.Catalog, s.Spec, options)
	} else {
		result.Result, found, err = folder.Write(ctx, cargo.Catalog, s.Spec, options)
	}
	return result, append(cargo.Diags, found...), err
}

// clashes reports exports that would overwrite each other, or write where the catalog or batches are kept.
func clashes(p *project.Project, exports []project.Export) (diags diag.List) {
	var taken []string
	for _, e := range exports {
		dir := p.Name(p.Abs(string(e.Out)))
		for _, own := range []project.Path{p.Paths.Catalog, p.Paths.Batches} {
			if p.Inside(dir, own) {
				diags.Errorf(e.At, "an export cannot go inside %s", own)
			}
		}
		key := strings.ToLower(path.Join(dir, cmp.Or(e.Name, "atlas")))
		if slices.Contains(taken, key) {
			diags.Errorf(e.At, "another export has the same folder and name").Hintf("give this one another out or name")
		}
		taken = append(taken, key)
	}
	return diags
}
