package tracker

import (
	"slices"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/reports"
)

// chooseTotals sets the columns that a status groups by and adds up: those of the selection, or else those of the settings.
// An unknown column is an error in the first, and a warning in the second.
func chooseTotals(p *project.Project, s *reports.Status, sel Selection) (diags diag.List) {
	spell := func(names []project.ColumnName, severity diag.Severity) (headers []string) {
		fields := s.Order.Fields()
		for _, name := range names {
			i := slices.IndexFunc(fields, name.Is)
			switch {
			case sel.ForOthers && p.Ordering.IsPrivate(name.Name):
			case i < 0:
				diags.Addf(severity, name.Pos, "the order has no column %q", name.Name).Suggest(name.Name, fields)
			default:
				headers = append(headers, fields[i])
			}
		}
		return headers
	}
	choose := func(asked []string, settings []project.ColumnName) []string {
		if len(asked) == 0 {
			return spell(settings, diag.Warning)
		}
		names := make([]project.ColumnName, len(asked))
		for i, name := range asked {
			names[i].Name = name
		}
		return spell(names, diag.Error)
	}
	s.By = choose(sel.By, p.Ordering.TotalsBy)
	s.Sum = choose(sel.Sum, p.Ordering.TotalsOf)
	return append(diags, s.UnreadAmounts()...)
}
