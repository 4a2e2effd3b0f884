package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/maps/importer"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("world", (*app).worldImport) }

func (a *app) worldImport() *cobra.Command {
	var o importer.Request
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Make a world of your own map: Tiled's, LDtk's, a painted PNG, or Azgaar's Full JSON",
		Long: `Make a world of your own map.

A Tiled map (.tmx, .tmj) stays where it is, and every bake reads it again. The import drafts a mapping.yaml, which says
what its tiles, layers and objects mean: check it, and finish it. A painted PNG is copied, with a drafted legend.
Azgaar's Full JSON becomes a world with the reference project's names, with its towns laid out as settlements.

An LDtk project gives a world for each level. A folder, a glob, a Tiled .world or several files give one for each map.
Those worlds share one mapping.`,
		Example: `  propmaster world import maps/plains.tmx
  propmaster world import maps/cove.tmx --world cove --mapping assets/worlds/main/mapping.yaml
  propmaster world import maps/plains.tmx --props
  propmaster world import maps
  propmaster world import game.ldtk
  propmaster world import tilesets/trees.tsx --props
  propmaster world import painted.png --snap --scale 4
  propmaster world import "Liyaia Full.json"`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	flags.StringVar(&o.World, "world", "", "the world's `name` (default main; each map of a set, and each level of a project, keeps its own)")
	flags.StringVar(&o.Level, "level", "", "import only the LDtk level of this `name`")
	flags.BoolVar(&o.Force, "force", false, "replace a world, an order or a batch of that name")
	flags.StringVar(&o.Mapping, "mapping", "", "use this mapping `file` in place of a new draft")
	flags.BoolVar(&o.Props, "props", false, "draft an order and a batch from the tiles that the map places by hand, or from a tileset")
	flags.StringArrayVar(&o.Tilesets, "tileset", nil, "with --props, take all the props of the tileset of this `name`; may be repeated")
	flags.BoolVar(&o.Snap, "snap", false, "give a PNG's anti-aliased pixels the nearest colour")
	flags.Float64Var(&o.Scale, "scale", 0, "`tiles` to a pixel of a PNG (default 1) or of Azgaar's map (default: enough for its towns)")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) error {
		if flags.Changed("scale") && !(o.Scale > 0 && o.Scale <= 4096) {
			return errors.New("--scale is above 0, and at most 4096")
		}
		o.File = p.Name(args[0])
		for _, name := range args[1:] {
			o.More = append(o.More, p.Name(name))
		}
		o.Props = o.Props || len(o.Tilesets) > 0
		if o.Mapping != "" {
			o.Mapping = p.Name(o.Mapping)
		}
		var stop func()
		o.Progress, stop = a.progress("importing")
		w, diags, err := importer.Import(ctx, p, o)
		stop()
		a.report(diags)
		if err != nil {
			return err
		} else if w == nil {
			return errFaults
		}
		return a.print(w, func(out io.Writer) { printImported(out, p, w) })
	})
	return cmd
}

func printImported(out io.Writer, p *project.Project, w *importer.ImportedWorld) {
	if w.World != "" {
		fmt.Fprintf(out, "%s: %dx%d tiles; %s, %s, %s, %s\n", shownPath(p, path.Dir(p.WorldFile(w.World))), w.Width, w.Height,
			diag.Count(w.Settlements, "settlement"), diag.Count(w.Buildings, "building"), diag.Count(w.Paths, "path"), diag.Count(w.Markers, "marker"))
		fmt.Fprintf(out, "Terrain: %s\n", diag.Some(w.Terrain))
	}
	if len(w.Worlds) > 0 {
		fmt.Fprintf(out, "%s: %s, with %s\n", diag.Count(len(w.Worlds), "world"), diag.Some(w.Worlds), diag.Count(w.Markers, "marker"))
		fmt.Fprintf(out, "Terrain: %s\n", diag.Some(w.Terrain))
	}
	if w.Props > 0 {
		fmt.Fprintf(out, "Drafted %s, each with its sprite.\n", diag.Count(w.Props, "prop"))
	}
	for _, name := range w.Files {
		if path.Ext(name) == ".md" || path.Base(name) == importer.MappingFile || path.Base(name) == importer.PictureFile || w.Format == importer.Painted && path.Ext(name) == ".yaml" {
			fmt.Fprintf(out, "Check %s\n", shownPath(p, name))
		}
	}
}
