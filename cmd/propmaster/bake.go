package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/propmaster/propmaster/cmd/internal/bake"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
)

func init() { register("", (*app).bake) }

func (a *app) bake() *cobra.Command {
	var plansOnly, byRule bool
	var near tileFlag
	cmd := &cobra.Command{
		Use:   "bake",
		Short: "Dress a world with props, by the rules",
		Long: `Dress a world with props, by the rules, and audit the result. The same inputs and seed give the same bake.

The bake is stored under build/bakes/, and the commands below read it. After an edit, only the parts of the
world that the edit can reach are baked again. The cache for that is in build/cache/, and never changes a result.`,
		Example: `  propmaster bake
  propmaster bake --seed 7 --rules
  propmaster bake --region 512,256,128,128
  propmaster bake --plans-only --near 640,300`,
		Args: onlySubcommands,
	}
	r := bakeFlags(cmd, "dress only these tiles; they come out as in the whole")
	cmd.Flags().Var(seedFlag{&r.Seed}, "seed", "a seed in place of the world's")
	cmd.Flags().IntVar(&r.Workers, "jobs", 0, "how many cores to use (default all)")
	cmd.Flags().BoolVar(&r.Fresh, "fresh", false, "bake from nothing, without the cache that the last bake left")
	cmd.Flags().BoolVar(&byRule, "rules", false, "show what each rule placed, tried and had rejected")
	cmd.Flags().BoolVar(&plansOnly, "plans-only", false, "list the sites that would be made, and store nothing")
	cmd.Flags().Var(&near, "near", "with --plans-only, list the sites nearest to this tile")
	cmd.RunE = a.inProject(func(ctx context.Context, p *project.Project, _ []string) error {
		switch {
		case r.Workers < 0 || r.Workers > 1024:
			return errors.New("--jobs is a number of cores, from 1 to 1024")
		case plansOnly:
			return a.listSites(ctx, p, *r, near)
		case near.given:
			return errors.New("--near goes with --plans-only")
		}
		return a.runBake(ctx, p, *r, byRule)
	})
	cmd.AddCommand(a.bakeDump(), a.bakeRender(), a.bakeExplain(), a.bakeAudit(), a.bakeDiff(), a.bakeExport())
	return cmd
}

func (a *app) runBake(ctx context.Context, p *project.Project, r bake.Request, byRule bool) error {
	var stop func()
	r.Progress, stop = a.progress("baking")
	summary, diags, err := bake.Share(p, nil).Run(ctx, r)
	stop()
	a.report(diags)
	if err != nil {
		return err
	}
	err = a.print(summary, func(w io.Writer) {
		if byRule {
			printRules(w, summary.Manifest.Rules)
		}
		summary.Idle = bake.IdleWith(p, summary.Manifest)
		printBake(w, summary)
	})
	if err == nil && summary.Violations > 0 {
		return errFaults
	}
	return cmp.Or(err, a.faults())
}

func printBake(w io.Writer, s *bake.Summary) {
	made := count(s.Statics, "static") + ", " + count(s.Sites, "site")
	if s.Creatures > 0 {
		made += ", " + count(s.Creatures, "creature")
	}
	fmt.Fprintf(w, "Baked %s: %s, %d of %s, digest %.12s\n", diag.Printable(s.World), made, s.PropsPlaced(), count(len(s.Props), "prop"), s.Digest)
	if s.Idle != "" {
		fmt.Fprintln(w, s.Idle)
	}
	printViolations(w, s.Faults)
}

func printViolations(w io.Writer, violations []dress.Violation) {
	if len(violations) == 0 {
		fmt.Fprintln(w, "Audit: all guarantees hold.")
		return
	}
	fmt.Fprintf(w, "Audit: %s.\n", count(len(violations), "fault"))
	for _, v := range violations {
		if v.X < 0 {
			fmt.Fprintf(w, "  guarantee %d: %s\n", v.Guarantee, diag.Printable(v.Message))
		} else {
			fmt.Fprintf(w, "  guarantee %d at %d,%d: %s\n", v.Guarantee, v.X, v.Y, diag.Printable(v.Message))
		}
	}
}

func printRules(w io.Writer, rules []statics.Rule) {
	rows := [][]string{{"RULE", "VERB", "PLACED", "SPOTS", "TRIED", "REJECTED"}}
	meanings := map[string]string{}
	for _, r := range rules {
		rejected := ""
		for _, reason := range dress.Rejections(r) {
			meanings[reason.Key] = reason.Why
			rejected += fmt.Sprintf("%s %d  ", reason.Key, reason.Count)
		}
		if r.Tried == 0 {
			rejected = "(no spot met its conditions and chance)"
		}
		rows = append(rows, []string{r.Name, r.Verb, strconv.Itoa(r.Placed), strconv.Itoa(r.Spots), strconv.Itoa(r.Tried), rejected})
	}
	printColumns(w, rows)
	fmt.Fprintln(w)
	rows = nil
	for _, key := range slices.Sorted(maps.Keys(meanings)) {
		rows = append(rows, []string{key, meanings[key]})
	}
	printColumns(w, rows)
	if len(rows) > 0 {
		fmt.Fprintln(w)
	}
}

func (a *app) listSites(ctx context.Context, p *project.Project, r bake.Request, near tileFlag) error {
	sites, diags, err := bake.PlanSites(ctx, p, r, near.Point, near.given)
	a.report(diags)
	if err != nil {
		return err
	}
	return a.print(map[string]any{"sites": sites}, func(w io.Writer) {
		rows := [][]string{{"TILE", "KIND", "RULE", "RADIUS", ""}}
		if near.given {
			rows[0][4] = "AWAY"
		}
		for _, s := range sites {
			rows = append(rows, []string{fmt.Sprintf("%d,%d", s.X, s.Y), s.Kind, s.Rule, strconv.Itoa(s.Radius), ""})
			if near.given {
				rows[len(rows)-1][4] = strconv.Itoa(s.Away)
			}
		}
		printColumns(w, rows)
	})
}
