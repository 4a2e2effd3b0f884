package gate

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage"
)

// Breaks warns of each line of the game that names a prop which an edit of the order cuts or renames. It never stops the edit.
func Breaks(ctx context.Context, p *project.Project, before, after *requests.Order) (diags diag.List) {
	lost := lostProps(before, after)
	if len(lost) == 0 {
		return nil
	}
	// The catalog tells the names of a cut prop's frames. Before a rename it still holds the old names, which would hide them.
	var c *catalog.Catalog
	if !slices.ContainsFunc(after.Props, func(prop *requests.Prop) bool { return lost[prop.Pos] && !prop.Cut }) {
		c, _, _ = p.OpenCatalog() // the edit has read it, and reported its faults
	}
	report, err := searchGame(ctx, p, after, c)
	if errors.Is(err, usage.ErrNothingToSearch) {
		return nil
	} else if err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		diags.Warnf(diag.Pos{}, "the game's lines that this breaks cannot be listed: %s", first).Hintf("propmaster usage lists all such faults")
		return diags
	}
	for _, f := range report.Findings {
		if f.Kind == "broken_reference" && f.Waived == "" && lost[f.Cause] {
			diags = append(diags, f.Diagnostic)
		}
	}
	return diags
}

// lostProps returns the places, in the new order, of the props that are newly cut or have a new alias.
func lostProps(before, after *requests.Order) map[diag.Pos]bool {
	lost := map[diag.Pos]bool{}
	for _, prop := range after.Props {
		old := before.Find(prop.ID)
		isNew := func(alias string) bool { return old == nil || !slices.Contains(old.Aliases, alias) }
		if prop.Cut && old != nil && !old.Cut || slices.ContainsFunc(prop.Aliases, isNew) {
			lost[prop.Pos] = true
		}
	}
	return lost
}

// searchGame runs the gate on the game's own files alone.
func searchGame(ctx context.Context, p *project.Project, order *requests.Order, c *catalog.Catalog) (*usage.Report, error) {
	in := usage.Input{FS: p.FS(), Order: order, Catalog: c, Game: describeGame(p), Waivers: p.Usage.Allow}
	var worldsErr, rulesErr, sourcesErr error
	in.Worlds, _, worldsErr = p.Worlds()
	in.RuleFiles, rulesErr = p.RuleFiles()
	in.Sources, _, sourcesErr = listSources(p, in, new(diag.List))
	if err := errors.Join(worldsErr, rulesErr, sourcesErr); err != nil {
		return nil, err
	}
	in.RuleFiles = nil // they were needed only to keep them out of the sources
	return usage.Check(ctx, in)
}
