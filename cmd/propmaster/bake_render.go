package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/reports"
)

// renderFlags are what `bake render` is asked for.
type renderFlags struct {
	force                 *bool
	view                  reports.View
	out, site, size, time string
	near                  tileFlag
	overlays, hidden      []string
}

func (a *app) bakeRender() *cobra.Command {
	var f renderFlags
	cmd := &cobra.Command{
		Use:   "render [FILE]",
		Short: "Draw the bake as a PNG",
		Long: `Draw the bake as a PNG, isometric or top-down by the project's tile setting, with the catalog's sprites.

With no flags it draws the whole world: with sprites if that is small enough, and otherwise as a map from above.
A prop with no sprite is drawn as a coloured spot. A Tiled or LDtk map is drawn with its own tiles and objects, as its editor shows it.`,
		Example: `  propmaster bake render
  propmaster bake render --region 100,80,40,40 --out meadow.png
  propmaster bake render --site graveyard:2 --size 1280x720
  propmaster bake render --site village --time 12:00
  propmaster bake render --near 640,300 --overlay blocking
  propmaster bake render --overview --overlay sites`,
		Args: cobra.MaximumNArgs(1),
	}
	r := bakeFlags(cmd, "draw these tiles")
	flags := cmd.Flags()
	flags.StringVarP(&f.out, "out", "o", "", "the `file` to write (default build/pictures/WORLD.png)")
	flags.Var(&f.near, "near", "draw a window centred on this tile")
	flags.StringVar(&f.site, "site", "", "draw a window centred on a site's kind, a settlement's `name` or kind, or a rule's thickest work; add :2 for the second")
	flags.StringVar(&f.size, "size", "1600x1000", "the window's size in pixels, as `WxH`; an overview is shrunk to fit it")
	flags.Float64Var(&f.view.Zoom, "zoom", 0, "scale the sprites, from 0.02 to 8 (default 1, or less to fit a large region)")
	flags.StringVar(&f.time, "time", "", "also draw detail, and creatures where they are at this time of the game's day, as `HH:MM`")
	flags.BoolVar(&f.view.Overview, "overview", false, "draw a map from above")
	flags.StringSliceVar(&f.overlays, "overlay", nil, "mark `blocking`, sites, or both")
	flags.StringArrayVar(&f.hidden, "hide-layer", nil, "leave out the map's layer or group of this `name`; may be repeated")
	cmd.MarkFlagsMutuallyExclusive("region", "near", "site")
	cmd.MarkFlagsMutuallyExclusive("overview", "near", "site")
	cmd.MarkFlagsMutuallyExclusive("overview", "zoom")
	cmd.MarkFlagsMutuallyExclusive("overview", "time")
	f.force = forceFlag(cmd, "the picture")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
		f.view.Region = r.Area
		if len(args) == 1 && f.out == "" {
			f.out = args[0]
		} else if len(args) == 1 {
			return errors.New("name the file once, with --out or without")
		}
		if err := f.check(flags.Changed("size")); err != nil {
			return err
		}
		return a.render(ctx, p, r.World, &f)
	})
	return cmd
}

func (f *renderFlags) check(sized bool) error {
	f.view.Blocking = slices.Contains(f.overlays, "blocking")
	f.view.Sites = slices.Contains(f.overlays, "sites")
	if f.time != "" {
		t, err := time.Parse("15:04", f.time)
		if err != nil {
			return errors.New("--time is from 00:00 to 23:59")
		}
		sinceMidnight := time.Duration(t.Hour())*time.Hour + time.Duration(t.Minute())*time.Minute
		f.view.Time = &sinceMidnight
	}
	size, err := numbers(f.size, "1600x1000")
	switch window := f.near.given || f.site != ""; {
	case slices.ContainsFunc(f.overlays, func(o string) bool { return o != "blocking" && o != "sites" }):
		return errors.New("--overlay is blocking or sites")
	case f.view.Zoom != 0 && !(f.view.Zoom >= 0.02 && f.view.Zoom <= 8):
		return errors.New("--zoom is from 0.02 to 8")
	case err != nil || min(size[0], size[1]) < 1:
		return errors.New("--size is a width and a height in pixels, such as 1600x1000")
	case window, sized && f.view.Overview:
		f.view.Centre = f.near.Point
		f.view.Size = image.Pt(size[0], size[1])
	case sized:
		return errors.New("--size goes with --near, --site or --overview")
	}
	return nil
}

func (a *app) render(ctx context.Context, p *project.Project, world string, f *renderFlags) error {
	scene, diags, err := bake.Scene(p, world)
	a.report(diags)
	if err != nil {
		return err
	}
	defer scene.Bake.Close()
	if err := bake.HideLayers(scene, f.hidden); err != nil {
		return err
	}
	if f.site != "" {
		f.view.Centre, err = scene.Find(f.site)
		if err != nil {
			return err
		}
	}
	name := bake.PictureFile(p, scene.Bake.World)
	if f.out != "" {
		name = p.Name(f.out)
	}
	size, diags, err := bake.Render(ctx, p, scene, f.view, name, *f.force)
	a.report(diags)
	if err != nil || diags.HasErrors() {
		return cmp.Or(err, errFaults)
	}
	return a.print(map[string]any{"file": name, "width": size.X, "height": size.Y}, func(w io.Writer) {
		fmt.Fprintf(w, "Wrote %s, %dx%d.\n", shownPath(p, name), size.X, size.Y)
	})
}
