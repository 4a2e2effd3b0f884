package project

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/yaml"
)

// Export is one item of the exports setting.
type Export struct {
	Out Path
	export.Options
	at diag.Pos
}

// UnmarshalStrict reads an export.
func (e *Export) UnmarshalStrict(n *yaml.Node) {
	var keys struct {
		Out            Path `yaml:"out,required"`
		export.Options `yaml:",inline"`
	}
	n.Decode(&keys)
	*e = Export{keys.Out, keys.Options, n.Pos}
	if format := n.Get("format"); format != nil {
		e.Format = export.Formats()[format.OneOf("format", export.Formats()...)]
		if err := e.Validate(); err != nil {
			n.Errorf("%v", err)
		}
	}
}

// Exported is what one export did.
type Exported struct {
	Format string `json:"format"`
	Out    string `json:"out"`
	*export.Result
}

// ExportDirs returns the project names of the folders that the configured exports write to.
func (p *Project) ExportDirs() []string {
	dirs := make([]string, len(p.Exports))
	for i, e := range p.Exports {
		dirs[i] = string(e.Out)
	}
	return dirs
}

// RunExports brings the configured exports up to date or, with check, reports those that are stale.
func (p *Project) RunExports(ctx context.Context, check bool) ([]Exported, diag.List, error) {
	return p.Export(ctx, p.Exports, check)
}

// Export is RunExports for the given exports.
func (p *Project) Export(ctx context.Context, exports []Export, check bool) ([]Exported, diag.List, error) {
	if len(exports) == 0 {
		return nil, nil, nil
	}
	c, diags, err := p.OpenCatalog()
	diags = append(diags, p.clashes(exports)...)
	if err != nil || diags.HasErrors() {
		return nil, diags, err
	}
	if len(c.Sprites) == 0 {
		return nil, diags, fmt.Errorf("there is nothing to export: %s holds no sprites; run propmaster catalog merge FOLDER first", p.Abs(string(p.Paths.Catalog)))
	}
	spec, orderDiags, err := p.Spec()
	if err != nil || orderDiags.HasErrors() {
		return nil, append(diags, orderDiags...), err
	}
	c.Packing = p.Pages.Or(c.Packing)
	done := []Exported{}
	for _, e := range exports {
		folder := export.Folder{Dir: p.Abs(string(e.Out)), Label: string(e.Out)}
		result := Exported{Format: e.Format, Out: string(e.Out)}
		var found diag.List
		if check {
			result.Result, found, err = folder.Check(c, spec, e.Options)
		} else {
			result.Result, found, err = folder.Write(ctx, c, spec, e.Options)
		}
		for _, d := range found {
			d.Pos = cmp.Or(d.Pos, e.at)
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

// clashes reports exports that would overwrite each other, or write where the catalog or batches are kept.
func (p *Project) clashes(exports []Export) (diags diag.List) {
	var taken []string
	for _, e := range exports {
		dir := p.Name(p.Abs(string(e.Out)))
		for _, own := range []Path{p.Paths.Catalog, p.Paths.Batches} {
			if strings.HasPrefix(dir+"/", p.Name(p.Abs(string(own)))+"/") {
				diags.Errorf(e.at, "an export cannot go inside %s", own)
			}
		}
		key := strings.ToLower(path.Join(dir, cmp.Or(e.Name, "atlas")))
		if slices.Contains(taken, key) {
			diags.Errorf(e.at, "another export has the same folder and name").Hintf("give this one another out or name")
		}
		taken = append(taken, key)
	}
	return diags
}
