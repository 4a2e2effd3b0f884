package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/art"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("catalog", (*app).catalogMerge) }

func (a *app) catalogMerge() *cobra.Command {
	var o catalog.MergeOptions
	var ids string
	cmd := &cobra.Command{
		Use:   "merge BATCH...",
		Short: "Pack batches of sprites into the catalog",
		Long: `Pack batches of sprites into the catalog, on new pages: no sprite moves and no file is rewritten.

A batch is a folder or a zip of PNG, WebP and GIF files, an atlas (TexturePacker, Pixi, Phaser, Aseprite,
libGDX, Sparrow or cocos) or another catalog. A file such as oak_v2.png delivers the ordered oak.
If anything is wrong, nothing is merged.`,
		Example: `  propmaster catalog merge assets/batches/trees
  propmaster catalog merge rocks.zip --dry-run --strict
  propmaster catalog merge old-art/atlas.json
  propmaster catalog merge sprites --ids path --max-size 4096`,
		Args: cobra.MinimumNArgs(1),
	}
	packing := packingFlags(cmd)
	cmd.Flags().BoolVar(&o.DryRun, "dry-run", false, "check and pack, but write nothing")
	cmd.Flags().BoolVar(&o.Replace, "replace", false, "replace sprites that another batch delivered")
	cmd.Flags().BoolVar(&o.Strict, "strict", false, "refuse sprites that differ from the order, or look blank, cut off or the like")
	cmd.Flags().StringVar(&ids, "ids", "", "what a sprite's id is: its file's `stem` or its path in the batch")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, args []string) (err error) {
		if ids != "" && ids != "stem" && ids != "path" {
			return fmt.Errorf("--ids is stem or path, not %q", ids)
		}
		o.Packing, err = packing()
		if err != nil {
			return err
		}
		a.abridge = true
		update, stop := a.progress("merging")
		summary, diags, err := art.Merge(ctx, p, args, catalog.IDStyle(ids), o, update)
		stop()
		a.report(diags)
		if err != nil {
			return err
		} else if summary == nil {
			a.showDiagnostics()
			fmt.Fprintln(a.stderr, "Nothing was merged.")
			return errFaults
		}
		if summary.NewCatalog {
			a.warnOfCatalogAbove(p)
		}
		return a.print(summary, func(w io.Writer) {
			printMerge(w, summary)
			if summary.NewCatalog {
				fmt.Fprintf(w, "This starts a new catalog, in %s\n", diag.Printable(p.Store(nil).Dir))
			}
			if o.DryRun {
				fmt.Fprintln(w, "This was a dry run: nothing was written.")
			}
		})
	})
	return cmd
}

func (a *app) warnOfCatalogAbove(p *project.Project) {
	if a.dir != "" {
		return
	}
	if above := p.CatalogAbove(); above != "" {
		a.diags.Warnf(diag.Pos{}, "this is a second catalog: %s has one already", above).
			Hintf("if you meant that one, delete the new %s and merge from there; a %s there makes its subfolders find it", p.Paths.Catalog, project.ConfigFile)
	}
}

// packingFlags adds --max-size and --padding, and returns what reads those that were given.
func packingFlags(cmd *cobra.Command) func() (catalog.Packing, error) {
	size := cmd.Flags().Int("max-size", 0, "the largest width and height of a page, in `pixels` (default: the catalog's, at first 2048)")
	padding := cmd.Flags().Int("padding", 0, "the gap between sprites, in `pixels` (default: the catalog's, at first 2)")
	return func() (catalog.Packing, error) {
		p := catalog.Packing{MaxSize: *size}
		if cmd.Flags().Changed("padding") {
			p.Padding = padding
		}
		if cmd.Flags().Changed("max-size") && *size == 0 {
			return p, errors.New("the page size must be from 1 to 16,384 px")
		}
		return p, p.Validate()
	}
}

// printMerge writes what a merge did.
func printMerge(w io.Writer, s *catalog.Summary) {
	for _, b := range s.Batches {
		fmt.Fprintf(w, "%s: %s", diag.Printable(b.Name), count(b.Sprites, "sprite"))
		if b.OtherFiles > 0 {
			fmt.Fprintf(w, ", and %s ignored (not PNG)", count(b.OtherFiles, "other file"))
		}
		if b.Ignored > 0 {
			fmt.Fprintf(w, ", and %s left out by intake.ignore", count(b.Ignored, "file"))
		}
		fmt.Fprintln(w)
	}
	for _, m := range s.Matched {
		if m.Used {
			fmt.Fprintf(w, "  %s delivers %s\n", diag.Printable(m.Name), diag.Printable(m.ID))
		} else {
			fmt.Fprintf(w, "  %s is not used: another version of %s wins\n", diag.Printable(m.File), diag.Printable(m.ID))
		}
	}
	if len(s.Animations) > 0 {
		fmt.Fprintf(w, "  %s: %s\n", count(len(s.Animations), "animation"), diag.Some(s.Animations))
	}
	blockouts := printReplaced(w, s.Replaced)
	fmt.Fprintf(w, "%d added, %d replaced", len(s.Added), len(s.Replaced))
	if blockouts > 0 {
		fmt.Fprintf(w, " (%s)", count(blockouts, "blockout"))
	}
	fmt.Fprintf(w, ", %d unchanged", len(s.Unchanged))
	if len(s.Skipped) > 0 {
		fmt.Fprintf(w, ", %d skipped (older deliveries, or blockouts of delivered props)", len(s.Skipped))
	}
	if len(s.Pages) > 0 {
		fmt.Fprintf(w, "; %s, %.1f%% full", count(len(s.Pages), "new page"), 100*s.Occupancy)
	}
	fmt.Fprintf(w, "; %s in the catalog\n", count(s.Sprites, "sprite"))
	if s.RepackPays {
		fmt.Fprintln(w, "The pages have become many or wasteful: propmaster catalog repack would save space.")
	}
}

// printReplaced names the real art that was replaced, all that was approved among it, and counts the blockouts.
func printReplaced(w io.Writer, replaced []catalog.Replacement) (blockouts int) {
	const most = 20
	shown := 0
	var moved []string
	for _, r := range replaced {
		switch {
		case r.Blockout:
			blockouts++
		case r.AnchorOnly:
			moved = append(moved, r.ID)
		case r.Approved:
			fmt.Fprintf(w, "  replaced %s, which was APPROVED\n", diag.Printable(r.ID))
		case shown < most:
			fmt.Fprintf(w, "  replaced %s, from batch %s\n", diag.Printable(r.ID), diag.Printable(r.Batch))
			shown++
		case shown == most:
			fmt.Fprintln(w, "  and more: --json lists them all")
			shown++
		}
	}
	if moved != nil {
		fmt.Fprintf(w, "  only the anchor changed: %s\n", diag.Some(moved))
	}
	return blockouts
}
