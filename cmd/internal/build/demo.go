package build

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/maps/importer"
	"github.com/propmaster/propmaster/cmd/internal/maps/worldgen"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/setup"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/internal/sample"
	"github.com/propmaster/propmaster/reports"
	"github.com/propmaster/propmaster/usage"
)

// demoMark is the file by which a demo knows its own folder.
const demoMark = ".propmaster-demo"

// demoViews are the demo's pictures, and the places that they show.
var demoViews = []struct{ name, place string }{
	{"market", "capital"}, {"harbour", "harbour"}, {"bridge", "stone_bridges:2"}, {"farmland", "fields"},
	{"meadow", "poppy_drifts"}, {"graveyard", "graveyard"}, {"ruin", "old_capital"}, {"battlefield", "battlefield"},
}

// OpenDemo writes the reference project into a folder that is new, empty or an earlier demo's.
// In an earlier demo's it adds only what is missing, so edits made there are kept.
func OpenDemo(dir string) (*project.Project, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(dir, demoMark)); len(entries) > 0 && err != nil {
		return nil, fmt.Errorf("%s has files in it and is not a demo's folder; name another: propmaster demo FOLDER", dir)
	}
	files, err := sample.Files(sample.Felucca)
	if err != nil {
		return nil, err
	}
	files[demoMark] = []byte("propmaster demo made this folder, and may build in it again.\n")
	if _, err := setup.WriteNew(dir, files); err != nil {
		return nil, err
	}
	return project.Open(dir)
}

// DemoPictures is the result of a demo's last step: project names.
type DemoPictures []string

// Demo is Build, with a world and blockouts made first, and the stricter gate and some pictures after.
func Demo(ctx context.Context, p *project.Project, o Observer) (passed bool, err error) {
	b := &builder{Project: p, observer: o}
	bakedGate := func(ctx context.Context) error { return b.gateWith(ctx, usage.Options{FailUnused: true, Baked: true}) }
	return b.run(ctx, b.checkOrder, b.generate, b.blockouts, b.merge, b.bake, bakedGate, b.reports, b.pictures)
}

func (b *builder) generate(ctx context.Context) error {
	if b.allExist([]string{b.WorldFile(project.MainWorld)}) {
		b.finish(Step{Name: "world", State: UpToDate})
		return nil
	}
	update, stop := b.observer.Progress("generating")
	world, diags, err := importer.GenerateWorld(ctx, b.Project, importer.GenerateOptions{Options: worldgen.Options{Seed: 1, Progress: update}})
	stop()
	if err == nil {
		b.finish(Step{Name: "world", State: Done, Result: world, Diagnostics: diags})
	}
	return err
}

func (b *builder) blockouts(ctx context.Context) error {
	update, stop := b.observer.Progress("drawing blockouts")
	summary, diags, err := art.Blockout(ctx, b.Project, "", update)
	stop()
	if err == nil {
		b.finish(Step{Name: "blockouts", State: Done, Result: summary, Diagnostics: diags})
	}
	return err
}

func (b *builder) pictures(ctx context.Context) error {
	return withScene(b.Project, project.MainWorld, func(scene *reports.Scene) error {
		names := make(DemoPictures, len(demoViews))
		noon := 12 * time.Hour
		found := make([]diag.List, len(demoViews))
		centres := make([]image.Point, len(demoViews))
		for i, view := range demoViews {
			// A demo whose world or rules have been edited may no longer have the place.
			if centre, err := scene.Find(view.place); err == nil {
				centres[i] = centre
				names[i] = bake.PictureFile(b.Project, view.name)
			}
		}
		err := parallel.For(ctx, len(names), func(i int) error {
			if names[i] == "" {
				return nil
			}
			view := reports.View{Centre: centres[i], Size: image.Pt(1600, 1000), Zoom: 0.75, Time: &noon}
			var err error
			_, found[i], err = bake.Render(ctx, b.Project, scene, view, names[i], false)
			return err
		})
		if err != nil {
			return err
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
		b.finish(Step{Name: "pictures", State: Done, Result: names, Diagnostics: leftAlone(slices.Concat(found...))})
		return nil
	})
}
