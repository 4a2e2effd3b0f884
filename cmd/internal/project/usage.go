package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/usage"
)

// UsageSettings are the gate's keys in propmaster.yaml.
type UsageSettings struct {
	Usage struct {
		// Sources are globs of the game's own files that place props. One that starts with ! leaves files out.
		Sources []SourceGlob `yaml:"sources"`
		Allow   AllowList    `yaml:"allow"`
		// Baseline is the file of old debts, if it is not in the usual place.
		Baseline Path `yaml:"baseline"`
	} `yaml:"usage"`
}

const defaultBaseline = "assets/usage-baseline.yaml"

// Gate checks that every ordered prop is placed. The diagnostics are warnings about the files that it read; what it
// found is in the report. If those files have errors it cannot judge, and they are the error.
func (p *Project) Gate(ctx context.Context, o usage.Options) (*usage.Report, diag.List, error) {
	in, diags, err := p.gateInput(o, true)
	if err != nil {
		return nil, diags, err
	}
	report, err := p.check(ctx, in)
	return report, diags, err
}

// WriteBaseline records what now fails the gate's checks as old debts, and returns the report that follows from that.
func (p *Project) WriteBaseline(ctx context.Context, o usage.Options) (*usage.Report, diag.List, error) {
	in, diags, err := p.gateInput(o, false)
	if err != nil {
		return nil, diags, err
	}
	old := in.Waivers[len(p.Usage.Allow):]
	in.Waivers = p.Usage.Allow
	report, err := p.check(ctx, in)
	if err != nil {
		return nil, diags, err
	}
	text, ok := report.Baseline(o, old)
	if !ok {
		diags.Errorf(diag.Pos{File: p.BaselineFile()}, "not written: the errors that a baseline cannot waive must be mended first")
		return report, diags, nil
	}
	if err := safefile.WriteFile(p.Abs(p.BaselineFile()), text); err != nil {
		return nil, diags, err
	}
	return p.Gate(ctx, o)
}

// BaselineFile returns the project name of the baseline, which need not exist.
func (p *Project) BaselineFile() string { return string(cmp.Or(p.Usage.Baseline, defaultBaseline)) }

func (p *Project) check(ctx context.Context, in usage.Input) (*usage.Report, error) {
	report, err := usage.Check(ctx, in)
	if errors.Is(err, usage.ErrNothingToSearch) {
		err = fmt.Errorf("%w: write rules in %s, or list the game's files as usage.sources in %s", err, p.Paths.Rules, ConfigFile)
	}
	return report, err
}

// gateInput reads the project's parts side by side.
func (p *Project) gateInput(o usage.Options, needBaseline bool) (usage.Input, diag.List, error) {
	in := usage.Input{FS: p.FS(), Options: o, Companions: p.Companions, CatalogFile: p.Paths.Catalog.Join("catalog.json")}
	readers := []func() (diag.List, error){
		func() (d diag.List, err error) {
			in.Order, d, err = p.Order()
			return d, err
		},
		func() (d diag.List, err error) {
			in.Rules, d, err = p.Rules()
			return d, err
		},
		func() (d diag.List, err error) {
			in.RuleFiles, err = p.RuleFiles()
			return nil, err
		},
		func() (d diag.List, err error) {
			in.Worlds, d, err = p.Worlds()
			return d, err
		},
		func() (d diag.List, err error) {
			in.Catalog, d, err = p.OpenCatalog()
			return d, err
		},
		func() (d diag.List, err error) {
			in.Waivers, d = p.waivers(needBaseline)
			return d, nil
		},
	}
	found := make([]diag.List, len(readers))
	errs := make([]error, len(readers))
	var wg sync.WaitGroup
	for i, read := range readers {
		wg.Go(func() { found[i], errs[i] = read() })
	}
	wg.Wait()
	diags := slices.Concat(found...)
	if errors.Is(errs[0], ErrNoOrder) && in.Catalog != nil && len(in.Catalog.Sprites) > 0 {
		errs[0] = fmt.Errorf("%w; to draft one from the catalog, run in the project's folder: %s", errs[0], p.draftCommand())
	}
	if err := cmp.Or(errs...); err != nil {
		return in, diags, err
	}
	if diags.HasErrors() {
		return in, nil, diags
	}
	var err error
	in.Sources, err = p.sources(in, &diags)
	if err == nil && o.Baked {
		in.Bakes, err = p.gateBakes(in, &diags)
	}
	return in, diags, err
}

// draftCommand returns the shell command that writes a first order, to be run in the project's folder.
func (p *Project) draftCommand() string {
	file := p.Paths.Requests.Join("props.md")
	if path.Ext(string(p.Paths.Requests)) == ".md" {
		file = string(p.Paths.Requests)
	}
	return fmt.Sprintf("mkdir -p %q && propmaster catalog list --as-order > %q", path.Dir(file), file)
}

// gateBakes reads the manifest of each world's bake. Leaving a world out can only take proof away, so one bake will do.
func (p *Project) gateBakes(in usage.Input, diags *diag.List) (bakes []usage.Bake, err error) {
	var unbaked diag.List
	for _, w := range in.Worlds {
		bake, err := p.OpenBake(w.Name)
		if errors.Is(err, ErrNoBake) {
			unbaked.Warnf(diag.Pos{File: p.WorldFile(w.Name)}, "this world has no bake, so it proves nothing").Hintf("run propmaster bake --world %s", w.Name)
			continue
		} else if err != nil {
			return nil, err
		}
		changed, err := p.ChangedSince(bake, in.Order)
		err = errors.Join(err, bake.Close())
		if err != nil {
			return nil, err
		}
		if bake.World != w.Name {
			changed = append(changed, "(the world's name)")
		}
		bakes = append(bakes, usage.Bake{File: p.BakeFile(w.Name), Manifest: &bake.Manifest, Changed: changed})
	}
	if len(bakes) == 0 {
		return nil, fmt.Errorf("%w for --baked to read: run propmaster bake", ErrNoBake)
	}
	*diags = append(*diags, unbaked...)
	return bakes, nil
}

// waivers returns the allow-list and then the baseline. A baseline that the settings name must be there, if it is needed.
func (p *Project) waivers(needed bool) ([]usage.Waiver, diag.List) {
	if _, err := os.Stat(p.Abs(p.BaselineFile())); errors.Is(err, fs.ErrNotExist) && (p.Usage.Baseline == "" || !needed) {
		return p.Usage.Allow, nil
	}
	baseline, diags := usage.ReadBaseline(p.FS(), p.BaselineFile())
	return slices.Concat(p.Usage.Allow, baseline), diags
}

// RepositoryDir returns the project's folder within the git repository around it, or "" if there is none.
func (p *Project) RepositoryDir() string {
	for dir := p.Root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			rel, _ := filepath.Rel(dir, p.Root) // one is inside the other
			return filepath.ToSlash(rel)
		}
	}
	return ""
}
