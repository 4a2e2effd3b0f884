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
		Short: "Write the bake into a Tiled map or an LDtk project, or as files for a web game",
		Long: `Write the bake into a Tiled map or an LDtk project, or as files for a web game.

tiled: a world that was imported from Tiled gets its dressing and the collision of it as added layers, in a copy of its
map or in the map itself. Any other world, or a region of any, becomes a new map. The sprites go in a folder beside it.
With --tiles, props that came from tiles are written as those tiles, into the layers that the map has.
What you delete or edit in the map itself afterwards is kept by every later bake and export.

ldtk: a world that is a level of an LDtk project gets the same, as layers of that project.

json: an index, an atlas, and a file for each region of 64x64 tiles, with its props by atlas page,
its creatures and its small flora.

web: compact files for any static web host, with the JavaScript module that streams them into a game,
and a page where you can walk the world.`,
		Example: `  propmaster bake export --in-place
  propmaster bake export --in-place --tiles
  propmaster bake export --out dressed/plains.tmx
  propmaster bake export --region 512,256,128,128
  propmaster bake export --format json --out web/world
  propmaster bake export --format web --out public/world`,
		Args: cobra.NoArgs,
	}
	r := bakeFlags(cmd, "export only these tiles")
	cmd.Flags().StringVar(&o.Format, "format", "", "`tiled`, ldtk, json or web (default: that of the world's own map, or else tiled)")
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
		case o.Format == exporter.WebFormat && (o.InPlace || o.Scale != 0 || o.Tiles):
			return errors.New("--in-place, --scale and --tiles go with --format tiled")
		case o.Format != "" && !slices.Contains(exporter.Formats(), o.Format):
			return fmt.Errorf("unknown format %q: expected %s", o.Format, strings.Join(exporter.Formats(), " or "))
		case o.Format == "json" && (o.InPlace || o.Scale != 0):
			return errors.New("--in-place and --scale go with --format tiled")
		case o.Format == "json" && o.Tiles:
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
		if (o.Format == "json" || o.Format == exporter.WebFormat) && folder != "" {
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
