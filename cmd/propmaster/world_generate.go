package main

import (
	"context"
	"fmt"
	"image"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/maps/importer"
	"github.com/propmaster/propmaster/cmd/internal/maps/worldgen"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("world", (*app).worldGenerate) }

func (a *app) worldGenerate() *cobra.Command {
	var o importer.GenerateOptions
	o.Size = worldgen.DefaultSize
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make up a world from a seed: terrain, realms, towns, roads and places",
		Example: `  propmaster world generate
  propmaster world generate --seed 7 --force
  propmaster world generate --world full --size 16384x12288`,
		Args: cobra.NoArgs,
		RunE: a.inProject(func(ctx context.Context, p *project.Project, _ []string) error {
			var stop func()
			o.Progress, stop = a.progress("generating")
			w, diags, err := importer.GenerateWorld(ctx, p, o)
			stop()
			a.report(diags)
			if err != nil {
				return err
			}
			if w == nil {
				return errFaults
			}
			return a.print(w, func(out io.Writer) {
				fmt.Fprintf(out, "%s: %dx%d tiles, %d of them land; %s, %s, %s, %s\n", diag.Printable(path.Dir(w.Files[0])), w.Width, w.Height, w.LandTiles,
					count(w.Settlements, "settlement"), count(w.Buildings, "building"), count(w.Paths, "path"), count(w.Markers, "marker"))
			})
		}),
	}
	cmd.Flags().Int64Var(&o.Seed, "seed", 1, "the same seed and size give the same world")
	cmd.Flags().Var((*worldSize)(&o.Size), "size", "the width and height in tiles")
	cmd.Flags().StringVar(&o.World, "world", "main", "the world's `name`")
	cmd.Flags().BoolVar(&o.Force, "force", false, "replace a world of that name")
	return cmd
}

// worldSize is a flag such as 2048x1536.
type worldSize image.Point

func (s *worldSize) Type() string   { return "WxH" }
func (s *worldSize) String() string { return fmt.Sprintf("%dx%d", s.X, s.Y) }

func (s *worldSize) Set(text string) error {
	width, height, _ := strings.Cut(strings.ToLower(text), "x")
	s.X, _ = strconv.Atoi(width) // what is no number is left at 0
	s.Y, _ = strconv.Atoi(height)
	if s.X <= 0 || s.Y <= 0 {
		return fmt.Errorf("expected a width and a height in tiles, such as %s", (*worldSize)(&worldgen.DefaultSize))
	}
	return nil
}
