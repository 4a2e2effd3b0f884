// Package gate is the job of finding a project's sources, and checking that they and the rules place every ordered prop.
package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/usage"
)

const defaultBaseline = "assets/usage-baseline.yaml"

// Run checks that every ordered prop is placed. The diagnostics are warnings about the files that it read; what it
// found is in the report. If those files have errors it cannot judge, and they are the error.
func Run(ctx context.Context, p *project.Project, o usage.Options) (*usage.Report, diag.List, error) {
	in, diags, err := readInput(p, o, true)
	if err != nil {
		return nil, diags, err
	}
	report, err := check(ctx, p, in)
	return report, diags, err
}

// WriteBaseline records what now fails the gate's checks as old debts, and returns the report that follows from that.
func WriteBaseline(ctx context.Context, p *project.Project, o usage.Options) (*usage.Report, diag.List, error) {
	in, diags, err := readInput(p, o, false)
	if err != nil {
		return nil, diags, err
	}
	old := in.Waivers[len(p.Usage.Allow):]
	in.Waivers = p.Usage.Allow
	report, err := check(ctx, p, in)
	if err != nil {
		return nil, diags, err
	}
	text, ok := report.Baseline(o, old)
	if !ok {
		diags.Errorf(diag.Pos{File: BaselineFile(p)}, "not written: the errors that a baseline cannot waive must be fixed first")
		return report, diags, nil
	}
	dropped, err := saveBaseline(p, text)
	if err != nil {
		return nil, diags, err
	}
	report, diags, err = Run(ctx, p, o)
	return report, append(diags, dropped...), err
}

// BaselineFile returns the project name of the baseline, which need not exist.
func BaselineFile(p *project.Project) string {
	return string(cmp.Or(p.Usage.Baseline, defaultBaseline))
}

func check(ctx context.Context, p *project.Project, in input) (*usage.Report, error) {
	report, err := usage.Check(ctx, in.Input)
	if err == nil {
		maps.Copy(report.Skipped, in.skipped)
	}
	if errors.Is(err, usage.ErrNothingToSearch) {
		err = fmt.Errorf("%w: write rules in %s, or list the game's files as usage.sources in %s", err, p.Paths.Rules, project.ConfigFile)
	}
	return report, err
}

// input is what the gate looks at, with the count of what was left out of its sources, by kind.
type input struct {
	usage.Input
	skipped map[string]int
}

// readInput reads the project's parts side by side.
func readInput(p *project.Project, o usage.Options, needBaseline bool) (input, diag.List, error) {
	var in input
	in.Input = usage.Input{FS: p.FS(), Options: o, Game: describeGame(p), Companions: p.Companions, CatalogFile: p.Paths.Catalog.Join("catalog.json")}
	var orderDiags, ruleDiags, worldDiags, catalogDiags, waiverDiags diag.List
	err := parallel.Do(
		func() (err error) {
			in.Order, orderDiags, err = p.Order()
			return err
		},
		func() (err error) {
			in.Rules, ruleDiags, err = p.Rules()
			if err == nil {
				in.RuleFiles, err = p.RuleFiles()
			}
			return err
		},
		func() (err error) {
			in.Worlds, worldDiags, err = p.Worlds()
			return err
		},
		func() (err error) {
			in.Catalog, catalogDiags, err = p.OpenCatalog()
			in.Waivers, waiverDiags = readWaivers(p, needBaseline)
			return err
		},
	)
	diags := slices.Concat(orderDiags, ruleDiags, worldDiags, catalogDiags, waiverDiags)
	if errors.Is(err, project.ErrNoOrder) && in.Catalog != nil && len(in.Catalog.Sprites) > 0 {
		err = fmt.Errorf("%w; to draft one from the catalog, run in the project's folder: %s", err, draftCommand(p))
	}
	if err != nil {
		return in, diags, err
	}
	if diags.HasErrors() {
		return in, nil, diags
	}
	in.Sources, in.skipped, err = listSources(p, in.Input, &diags)
	if err == nil && o.Baked {
		in.Bakes, err = readBakes(p, in.Input, &diags)
	}
	return in, diags, err
}

// describeGame gathers what the settings say of how the game finds its sprites.
func describeGame(p *project.Project) usage.Game {
	game := usage.Game{
		ArtFolders:  append(p.ExportDirs(), string(p.Paths.Batches)),
		ExportNames: []string{"atlas"},
		NamedIn:     p.Usage.NamedIn,
		Suffixes:    p.Usage.Suffixes,
	}
	for _, l := range p.Usage.Loaded {
		game.Loaded = append(game.Loaded, usage.Loaded(l))
	}
	for _, e := range p.Exports {
		game.ExportNames = append(game.ExportNames, cmp.Or(e.Name, "atlas"))
		for _, file := range e.Constants {
			game.Constants = append(game.Constants, string(file))
		}
	}
	for _, b := range p.Batches {
		game.ArtFolders = append(game.ArtFolders, b.ExpandedPath())
	}
	// A part that is kept in the root itself shares its folder with everything else.
	game.ArtFolders = slices.DeleteFunc(game.ArtFolders, func(folder string) bool { return folder == "." })
	for _, g := range p.Usage.Sources {
		root := startOf(p, g)
		if isRegular(p.Abs(root)) {
			root = path.Dir(root)
		}
		if !g.Exclude && !slices.Contains(game.Roots, root) {
			game.Roots = append(game.Roots, root)
		}
	}
	return game
}

// draftCommand returns the shell command that writes a first order, to be run in the project's folder.
func draftCommand(p *project.Project) string {
	file := p.Paths.Requests.Join("props.md")
	if path.Ext(string(p.Paths.Requests)) == ".md" {
		file = string(p.Paths.Requests)
	}
	return fmt.Sprintf("mkdir -p %q && propmaster catalog list --as-order > %q", path.Dir(file), file)
}

// readBakes reads the manifest of each world's bake. Leaving a world out can only take proof away, so one bake will do.
func readBakes(p *project.Project, in usage.Input, diags *diag.List) (bakes []usage.Bake, err error) {
	var unbaked diag.List
	shared := bake.Share(p, in.Order)
	for _, w := range in.Worlds {
		stored, err := bake.Open(p, w.Name)
		if errors.Is(err, bake.ErrMissing) {
			unbaked.Warnf(diag.Pos{File: p.WorldFile(w.Name)}, "this world has no bake, so it proves nothing").Hintf("run propmaster bake --world %s", w.Name)
			continue
		} else if err != nil {
			return nil, err
		}
		changed, err := shared.ChangedSince(stored)
		err = errors.Join(err, stored.Close())
		if err != nil {
			return nil, err
		}
		if bake.OnlyUpgraded(changed) {
			*diags = append(*diags, bake.UpgradeWarning(p, w.Name)...)
			changed = nil
		}
		if stored.World != w.Name {
			changed = append(changed, "(the world's name)")
		}
		bakes = append(bakes, usage.Bake{File: bake.File(p, w.Name), Manifest: &stored.Manifest, Changed: changed})
	}
	if len(bakes) == 0 {
		return nil, fmt.Errorf("%w for --baked to read: run propmaster bake", bake.ErrMissing)
	}
	*diags = append(*diags, unbaked...)
	return bakes, nil
}

// readWaivers returns the allow-list and then the baseline. A baseline that the settings name must be there, if it is needed.
func readWaivers(p *project.Project, needed bool) ([]usage.Waiver, diag.List) {
	if _, err := os.Stat(p.Abs(BaselineFile(p))); errors.Is(err, fs.ErrNotExist) && (p.Usage.Baseline == "" || !needed) {
		return p.Usage.Allow, nil
	}
	baseline, diags := usage.ReadBaseline(p.FS(), BaselineFile(p))
	return slices.Concat(p.Usage.Allow, baseline), diags
}
