package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/catalog/export"
	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/constants"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/cmd/internal/ship"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("catalog", (*app).catalogExport) }

func (a *app) catalogExport() *cobra.Command {
	var e project.Export
	var out string
	var check bool
	var names []string
	cmd := &cobra.Command{
		Use:   "export [--format FORMAT --out DIR]",
		Short: "Write the catalog as an atlas that an engine loads",
		Long: `Write the catalog as an atlas that an engine loads. With no --format, run the exports that
propmaster.yaml lists. Only files that differ are rewritten, and no file of anyone else's is touched.`,
		Example: `  propmaster catalog export --format phaser --out public/assets
  propmaster catalog export --format pixi --out web --tag forest --extrude 1 --bleed --scale 1,0.5
  propmaster catalog export --format godot --out release --approved --used --strict
  propmaster catalog export --check`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "the `folder` to write to")
	cmd.Flags().BoolVar(&check, "check", false, "write nothing, and exit 1 if an export is stale")
	cmd.Flags().StringArrayVar(&names, "constants", nil, "write the ids as names in this `file`: .ts, .cs, .gd, .go, .rs or .lua; may be repeated")
	force := forceFlag(cmd, "a file of the export")
	exportFlags(cmd, &e.Options)
	shippingFlags(cmd, &e.Shipping)
	packing := packingFlags(cmd)
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, _ []string) (err error) {
		exports := slices.Clone(p.Exports)
		for i := range exports {
			exports[i].Approved = exports[i].Approved || e.Approved
			exports[i].Used = exports[i].Used || e.Used
			exports[i].Strict = exports[i].Strict || e.Strict
		}
		if given := exportFlagsGiven(cmd); given || len(exports) == 0 {
			if cmd.Flags().Changed("quality") && e.Quality == 0 {
				return errors.New("quality must be from 1 to 100")
			}
			e.Packing, err = packing()
			if err := cmp.Or(err, completeExport(p, &e, out, names)); err != nil {
				return err
			}
			if err := art.CheckSelection(p, e.Selection); err != nil {
				return err
			}
			exports = []project.Export{e}
		}
		done, diags, err := art.Export(ctx, p, exports, check, *force)
		a.report(diags)
		if err != nil {
			return err
		}
		return cmp.Or(a.print(map[string]any{"exports": done}, func(w io.Writer) { printExports(w, done) }), a.faults())
	})
	return cmd
}

// completeExport adds the paths of the command line to its export, and checks that. Constants need no format.
func completeExport(p *project.Project, e *project.Export, out string, names []string) error {
	for _, name := range names {
		if err := constants.CheckName(name); err != nil {
			return err
		}
		e.Constants = append(e.Constants, project.Path(p.Name(name)))
	}
	if e.Template.File != "" {
		e.Template.File = p.Name(e.Template.File)
		e.Format = cmp.Or(e.Format, "template")
	}
	if e.Format == "" && out == "" && len(names) > 0 {
		return nil
	} else if e.Format == "" || out == "" {
		return errors.New("give --format and --out, or no options and a list of exports in propmaster.yaml")
	}
	e.Out = project.Path(p.Name(out))
	return e.Validate()
}

func exportFlags(cmd *cobra.Command, o *export.Options) {
	flags := cmd.Flags()
	flags.StringVar(&o.Format, "format", "", "one of "+strings.Join(export.Formats(), ", "))
	flags.StringVar(&o.Template.File, "template", "", "describe the pages with this Go text/template `file`, for any other engine")
	flags.StringVar(&o.Name, "name", "", "what the files' names start with (default atlas)")
	flags.StringArrayVar(&o.Groups, "group", nil, "only the props of this group; may be repeated")
	flags.StringSliceVar(&o.Tags, "tag", nil, "only the props with one of these tags")
	flags.StringArrayVar(&o.Sprites, "sprites", nil, "only the sprites that match this `pattern`; may be repeated")
	flags.BoolVar(&o.Tight, "tight", false, "pack the sprites again, and do not keep the catalog's layout")
	flags.BoolVar(&o.ByPlace, "by-place", false, "pack what is seen together onto the same small pages, and list each place's pages")
	flags.IntVar(&o.Extrude, "extrude", 0, "repeat each frame's edge outward by this many `pixels`")
	flags.BoolVar(&o.Bleed, "bleed", false, "fill transparent pixels with the nearest colour")
	flags.BoolVar(&o.Premultiply, "premultiply", false, "multiply colours by alpha")
	flags.BoolVar(&o.PowerOfTwo, "power-of-two", false, "round pages up to powers of two")
	flags.Float64SliceVar(&o.Scales, "scale", nil, "write a set of files at each of these `scales`")
	flags.StringVar(&o.Texture, "texture", "", "the pages' `kind`: png (default), png8 for pixel art, or webp")
	flags.IntVar(&o.Quality, "quality", 0, "make WebP lossy, at a quality `N` from 1 to 100; alpha stays exact")
	flags.BoolVar(&o.Nearest, "nearest", false, "scale without smoothing, for pixel art")
}

func shippingFlags(cmd *cobra.Command, o *project.Shipping) {
	cmd.Flags().BoolVar(&o.Approved, "approved", false, "export each prop's last approved version, and no other art")
	cmd.Flags().BoolVar(&o.Used, "used", false, "leave out what the gate finds unplaced")
	cmd.Flags().BoolVar(&o.Strict, "strict", false, "write nothing, and exit 1, if the export would lack a placed prop")
}

// exportFlagsGiven reports whether the command line describes an export of its own.
func exportFlagsGiven(cmd *cobra.Command) bool {
	given := cmd.Flags().NFlag()
	for _, name := range []string{"check", "force", "json", "project", "approved", "used", "strict"} {
		if cmd.Flags().Changed(name) {
			given--
		}
	}
	return given > 0
}

// printExports writes a line for each export.
func printExports(w io.Writer, done []art.Exported) {
	for _, e := range done {
		did := "up to date"
		if len(e.Written)+len(e.Deleted) > 0 {
			did = fmt.Sprintf("%d written, %d deleted", len(e.Written), len(e.Deleted))
		}
		if e.Format != "" {
			fmt.Fprintf(w, "%s: %s in %s for %s, %s\n", diag.Printable(e.Out), count(e.Sprites, "sprite"), count(len(e.Files), "file"), e.Format, did)
		}
		for _, file := range e.Constants {
			did = "up to date"
			if slices.Contains(e.NewConstants, file) {
				did = "written"
			}
			fmt.Fprintf(w, "%s: constants, %s\n", diag.Printable(file), did)
		}
		printOmissions(w, e.Report)
	}
}

func printOmissions(w io.Writer, r ship.Report) {
	for _, reason := range ship.Reasons {
		var ids []string
		for _, left := range r.LeftOut {
			if left.Reason == reason.Name {
				ids = append(ids, left.ID)
			}
		}
		if len(ids) > 0 {
			fmt.Fprintf(w, "  left out, %s: %s\n", reason.Words, diag.Some(ids))
		}
	}
	var held []string
	for _, h := range r.HeldBack {
		held = append(held, h.ID)
	}
	if len(held) > 0 {
		fmt.Fprintf(w, "  held back at the approved version: %s\n", diag.Some(held))
	}
}
