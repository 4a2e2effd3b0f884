package requests

import (
	"cmp"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/anchor"
)

func (o *Options) anchorHeader() string { return cmp.Or(o.Columns["anchor"], "Anchor") }

// readAnchors gives each prop the anchor of its cell. The column stays one of the team's own, as which it is edited
// and shown. If most of its cells are no anchors, it means something else and is left alone.
func (r *reader) readAnchors() {
	column := slices.IndexFunc(r.columns, func(name string) bool { return sameHeader(r.anchorHeader(), name) })
	if column < 0 || r.hasNone("anchor") {
		return
	}
	name := r.columns[column]
	var faults Diagnostics
	meant := 0
	stated := slices.DeleteFunc(slices.Clone(r.props), func(p *Prop) bool { return isBlank(p.Columns[name]) })
	for _, p := range stated {
		a, err := anchor.Parse(p.Columns[name])
		if err == nil {
			p.Anchor = a.String()
		} else {
			faults.Warnf(cmp.Or(p.origin.cell(name).Pos, p.Pos), "%v", err)
		}
		if err == nil || strings.ContainsAny(p.Columns[name], "0123456789") {
			meant++
		}
	}
	if 2*meant >= len(stated) || r.Columns["anchor"] != "" {
		r.diags = append(r.diags, slices.Compact(faults)...)
		return
	}
	for _, p := range stated {
		p.Anchor = ""
	}
}
