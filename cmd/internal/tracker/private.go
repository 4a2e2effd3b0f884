package tracker

import (
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/project"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
)

// hidePrivate takes the columns of order.private out of an order, which must then not be edited.
// It returns the remarks without those that speak of such a column.
func hidePrivate(p *project.Project, order *requests.Order, remarks diag.List) diag.List {
	if len(p.Ordering.Private) == 0 {
		return remarks
	}
	isPrivate := p.Ordering.IsPrivate
	order.Columns = slices.DeleteFunc(slices.Clone(order.Columns), isPrivate)
	for _, prop := range order.Props {
		prop.Columns = maps.Clone(prop.Columns)
		maps.DeleteFunc(prop.Columns, func(name, _ string) bool { return isPrivate(name) })
		if isPrivate("Notes") {
			prop.Notes = ""
		}
		if isPrivate("Priority") {
			prop.Priority = ""
		}
	}
	return slices.DeleteFunc(slices.Clone(remarks), func(d diag.Diagnostic) bool {
		return slices.ContainsFunc(p.Ordering.Private, func(column project.ColumnName) bool {
			return strings.Contains(strings.ToLower(d.Message), strings.ToLower(column.Name))
		})
	})
}

// checkPrivate warns of each private column that the order does not have: a misspelt one would hide nothing.
func checkPrivate(p *project.Project, order *requests.Order) (diags diag.List) {
	known := append([]string{"Notes", "Priority"}, order.Columns...)
	for _, column := range p.Ordering.Private {
		if !slices.ContainsFunc(known, column.Is) {
			d := diags.Warnf(column.Pos, "order.private hides nothing with %q: it is not Notes, Priority or one of your own columns", column.Name)
			d.Suggest(column.Name, known)
		}
	}
	return diags
}
