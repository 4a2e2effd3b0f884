package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/maps/exporter"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/livemap"
)

func (a *app) bakeExport() *cobra.Command {
	var o exporter.Request
	var all bool
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the bake into a Tiled map or an LDtk project, or as files for a game",
		Long: `Write the bake into a Tiled map or an LDtk project, or as files that a game loads.

tiled: If the world was imported from Tiled, the props and their collision are added as layers, to a copy of its map
or to the map itself. Any other world, or a region, becomes a new map. The sprites go into a folder beside the map.
With --tiles, props that came from tiles are written as those tiles, into the layers that the map already has.
If you then delete or edit a prop in the map itself, every later bake and export keeps that edit.

ldtk: If the world is a level of an LDtk project, it gets the same layers in that project.

json: The export has an index, an atlas, and a file for each region of 64x64 tiles. That file holds the region's
props by atlas page, its creatures and its small plants.

web: The export is compact files for any static web host. With them come the JavaScript module that streams them
into a game, and a page where you can walk the world.

godot, godot3: The export is a scene for Godot 4 or Godot 3, with sprites, animations and collision. A large world
gets a scene for each region, and a script that loads those near the camera. Give --out a folder in your Godot project.
To use a scene of your own for a prop, list it under godot.scenes in propmaster.yaml.`,
		Example: `  propmaster bake export --in-place
  propmaster bake export --in-place --tiles
  propmaster bake export --out dressed/plains.tmx
  propmaster bake export --region 512,256,128,128
  propmaster bake export --format json --out web/world
  propmaster bake export --format web --out public/world
  propmaster bake export --format godot --out game/world`,
		Args: cobra.NoArgs,
	}
	r := bakeFlags(cmd, "export only these tiles")
	cmd.Flags().StringVar(&o.Format, "format", "", "`tiled`, ldtk, json, web, godot or godot3 (default: that of the world's own map, or else tiled)")
	cmd.Flags().BoolVar(&o.InPlace, "in-place", false, "write into the world's own map")
	cmd.Flags().BoolVar(&o.Tiles, "tiles", false, "write props as the game's own tiles, in its own layers")
	cmd.Flags().Float64Var(&o.Scale, "scale", 0, "scale the sprites in Tiled (default: the map's tile width over the project's)")
	cmd.Flags().StringVarP(&o.Out, "out", "o", "", "the map or folder to write (default: a `path` under build/export)")
	cmd.Flags().BoolVar(&o.Force, "force", false, "replace a file that is in the way")
	cmd.Flags().Float64Var(&o.Detail, "detail", 1, "the `share` of small flora to write as JSON; 0 leaves it out")
	cmd.Flags().BoolVar(&o.ByPlace, "by-place", false, "pack what is seen together onto the same small pages")
	shippingFlags(cmd, &o.Shipping)
	cmd.Flags().BoolVar(&all, "all", false, "export every world; the default where there are several and none is called main")
	cmd.MarkFlagsMutuallyExclusive("all", "world")
	cmd.MarkFlagsMutuallyExclusive("all", "region")
	cmd.MarkFlagsMutuallyExclusive("in-place", "out")
	cmd.MarkFlagsMutuallyExclusive("in-place", "region")
	cmd.MarkFlagsMutuallyExclusive("tiles", "scale")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, _ []string) error {
		o.World = r.World
		o.Area = r.Area
		if o.Out != "" {
			o.Out = p.Name(o.Out)
		}
		switch {
		case o.Format != "" && !slices.Contains(exporter.Formats(), o.Format):
			return fmt.Errorf("unknown format %q: expected %s", o.Format, strings.Join(exporter.Formats(), " or "))
		case exporter.IsForGames(o.Format) && (o.InPlace || o.Scale != 0):
			return errors.New("--in-place and --scale go with --format tiled")
		case exporter.IsForGames(o.Format) && o.Tiles:
			return errors.New("--tiles goes with --format tiled")
		case o.Format != "json" && cmd.Flags().Changed("detail"):
			return errors.New("--detail goes with --format json")
		case !(o.Detail >= 0 && o.Detail <= 1):
			return errors.New("--detail is from 0 to 1")
		case o.Scale != 0 && !(o.Scale >= 0.01 && o.Scale <= 16):
			return errors.New("--scale is from 0.01 to 16")
		}
		names, err := p.WorldNames()
		if err != nil {
			return err
		}
		if all || o.World == "" && o.Area.Empty() && len(names) > 1 && !slices.Contains(names, project.MainWorld) {
			return a.exportAll(ctx, p, o, names)
		}
		result, diags, err := exporter.Export(ctx, p, o)
		a.report(diags)
		if err != nil {
			return err
		} else if result == nil {
			return errFaults
		}
		return a.print(result, func(w io.Writer) { printExported(w, p, result) })
	})
	return cmd
}

func printExported(w io.Writer, p *project.Project, result *exporter.Result) {
	fmt.Fprintf(w, "Exported %s to %s.\n", count(result.Statics, "static"), shownPath(p, result.File))
	printOmissions(w, result.Report)
}

// exportAll exports each world in turn. One that is refused does not stop the others.
func (a *app) exportAll(ctx context.Context, p *project.Project, o exporter.Request, names []string) error {
	if len(names) == 0 {
		_, err := p.ChooseWorld("")
		return err
	}
	if livemap.ByExtension(o.Out) != nil {
		return errors.New("--out names one map, and there are several worlds: give a folder, or pick one with --world")
	}
	var done struct {
		Worlds []*exporter.Result `json:"worlds"`
	}
	said := map[diag.Diagnostic]bool{}
	folder := o.Out
	for _, o.World = range names {
		if exporter.IsForGames(o.Format) && folder != "" {
			o.Out = path.Join(folder, o.World)
		}
		result, diags, err := exporter.Export(ctx, p, o)
		if faults, ok := errors.AsType[diag.List](err); ok {
			diags = append(diags, faults...)
		} else if err != nil {
			diags.Errorf(diag.Pos{File: p.WorldFile(o.World)}, "%v", err)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		a.report(slices.DeleteFunc(diags, func(d diag.Diagnostic) bool {
			repeated := said[d]
			said[d] = true
			return repeated
		}))
		if result != nil {
			done.Worlds = append(done.Worlds, result)
		}
	}
	err := a.print(done, func(w io.Writer) {
		for _, result := range done.Worlds {
			printExported(w, p, result)
		}
	})
	if err == nil && len(done.Worlds) < len(names) {
		return errFaults
	}
	return err
}
