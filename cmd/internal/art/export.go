package art

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/cmd/internal/constants"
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
	// Constants are the files of names. NewConstants are those of them that changed, or are stale.
	Constants    []string `json:"constants,omitempty"`
	NewConstants []string `json:"constants_written,omitempty"`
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
	if len(c.Sprites) == 0 && exports[0].Format != "" {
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
	var found diag.List
	result.Result, found, err = exportAtlas(ctx, s, cargo, e, check, force)
	diags := slices.Concat(cargo.Diags, found)
	if result.Result == nil {
		return result, diags, err
	}
	for _, name := range e.Constants {
		file := constants.File{Path: s.Project.Abs(string(name)), Name: string(name), Force: force}
		differs, found, err := file.Update(s.Names(cargo, e.Selection), check)
		diags = append(diags, found...)
		if err != nil {
			return result, diags, err
		}
		result.Constants = append(result.Constants, file.Name)
		if differs {
			result.NewConstants = append(result.NewConstants, file.Name)
		}
	}
	return result, diags, nil
}

func exportAtlas(ctx context.Context, s *ship.Shipper, cargo *ship.Cargo, e project.Export, check, force bool) (*export.Result, diag.List, error) {
	if e.Format == "" { // only constants are asked for
		return &export.Result{Files: []string{}, Written: []string{}, Deleted: []string{}}, nil, nil
	}
	options := s.Options(cargo, e.Options)
	if options.ByPlace {
		places, err := s.Places(ctx, cargo)
		if err != nil {
			return nil, nil, err
		}
		options.Places = places
	}
	if file := options.Template.File; file != "" {
		text, err := os.ReadFile(s.Project.Abs(file))
		if err != nil {
			return nil, nil, fmt.Errorf("the template %s: %s", file, diag.Cause(err))
		}
		options.Template.Text = strings.ReplaceAll(string(text), "\r\n", "\n") // git's line endings make no export stale
	}
	folder := export.Folder{Dir: s.Project.Abs(string(e.Out)), Label: string(e.Out), Force: force}
	if check {
		return folder.Check(cargo.Catalog, s.Spec, options)
	}
	return folder.Write(ctx, cargo.Catalog, s.Spec, options)
}

// clashes reports exports that would overwrite each other, or write where the catalog or batches are kept.
func clashes(p *project.Project, exports []project.Export) (diags diag.List) {
	var taken []string
	named := map[project.Path]bool{}
	for _, e := range exports {
		for _, file := range e.Constants {
			if err := constants.CheckName(string(file)); err != nil {
				diags.Errorf(e.At, "%v", err)
			} else if named[file] {
				diags.Errorf(e.At, "the constants %s are written twice", file).Hintf("give each export a file of its own")
			}
			named[file] = true
		}
		if e.Format == "" {
			continue
		}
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
