package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/maps/exporter"
	"github.com/propmaster/propmaster/cmd/internal/project"
)

func (a *app) bakeExport() *cobra.Command {
	var o exporter.Request
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the bake as a Tiled map, or as JSON for a web engine",
		Long: `Write the bake as a Tiled map, or as JSON for a web engine.

tiled: a world that was imported from Tiled gets its dressing and the collision of it as added layers, in a copy of its
map or in the map itself. Any other world, or a region of any, becomes a new map. The sprites go in a folder beside it.
With --tiles, props that came from tiles are written as those tiles, into the layers that the map has.
What you delete or edit in the map itself afterwards is kept by every later bake and export.

json: an index, an atlas, and a file for each region of 64x64 tiles, with its props by atlas page,
its creatures and its small flora.`,
		Example: `  propmaster bake export --in-place
  propmaster bake export --in-place --tiles
  propmaster bake export --out dressed/plains.tmx
  propmaster bake export --region 512,256,128,128
  propmaster bake export --format json --out web/world`,
		Args: cobra.NoArgs,
	}
	r := bakeFlags(cmd, "export only these tiles")
	cmd.Flags().StringVar(&o.Format, "format", "tiled", "`tiled` or json")
	cmd.Flags().BoolVar(&o.InPlace, "in-place", false, "write into the world's own Tiled map")
	cmd.Flags().BoolVar(&o.Tiles, "tiles", false, "write props as the game's own tiles, in its own layers")
	cmd.Flags().Float64Var(&o.Scale, "scale", 0, "scale the sprites in Tiled (default: the map's tile width over the project's)")
	cmd.Flags().StringVarP(&o.Out, "out", "o", "", "the map or folder to write (default: a `path` under build/export)")
	cmd.Flags().BoolVar(&o.Force, "force", false, "replace a file that is in the way")
	cmd.Flags().Float64Var(&o.Detail, "detail", 1, "the `share` of small flora to write as JSON; 0 leaves it out")
	shippingFlags(cmd, &o.Shipping)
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
		case !slices.Contains(exporter.Formats(), o.Format):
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
		result, diags, err := exporter.Export(ctx, p, o)
		a.report(diags)
		if err != nil {
			return err
		} else if result == nil {
			return errFaults
		}
		return a.print(result, func(w io.Writer) {
			fmt.Fprintf(w, "Exported %s to %s.\n", count(result.Statics, "static"), shownPath(p, result.File))
			printOmissions(w, result.Report)
		})
	})
	return cmd
}
