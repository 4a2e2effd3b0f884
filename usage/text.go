package usage

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"text/tabwriter"

	"github.com/propmaster/propmaster/internal/diag"
)

// section is the findings of one kind that are not waived.
type section struct {
	title    string
	findings []Finding
}

func (r *Report) sections() iter.Seq[section] {
	return func(yield func(section) bool) {
		open := slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Waived != "" })
		for len(open) > 0 {
			n := 0
			bytes := int64(0)
			for ; n < len(open) && open[n].Kind == open[0].Kind; n++ {
				bytes += open[n].Bytes
			}
			title := fmt.Sprintf("%s (%d)", open[0].title(), n)
			if bytes > 0 {
				title = fmt.Sprintf("%s (%d, wasting %s of the atlas)", open[0].title(), n, diag.Bytes(bytes))
			}
			if !yield(section{title, open[:n]}) {
				return
			}
			open = open[n:]
		}
	}
}

// abridged returns a section's errors and its first few warnings, and how many it left out. Unused props are
// what the gate is asked for, so they all stay.
func (s section) abridged() (shown []Finding, left int) {
	const few = 10
	warnings := 0
	for _, f := range s.findings {
		if f.Severity != diag.Error && f.Kind != unused {
			warnings++
			if warnings > few {
				continue
			}
		}
		shown = append(shown, f)
	}
	return shown, len(s.findings) - len(shown)
}

const moreInJSON = "and %d more; propmaster usage --json lists them all\n"

// groups gives each prop's group in the order, by id.
func (r *Report) groups() map[string]string {
	groups := make(map[string]string, len(r.Props))
	for _, v := range r.Props {
		groups[v.ID] = v.Group
	}
	return groups
}

// isOfProp reports whether a finding stands at a prop's row in the order.
func (f Finding) isOfProp() bool { return f.check() != "" && f.Kind != brokenReference }

// byGroup sorts findings of one kind so that each group's stand together. Groups follow the order, and props with no group come first.
func (r *Report) byGroup(findings []Finding) []Finding {
	if len(findings) == 0 || !findings[0].isOfProp() {
		return findings
	}
	groupRanks := map[string]int{"": 0}
	ranks := make(map[string]int, len(r.Props))
	for _, v := range r.Props {
		if _, known := groupRanks[v.Group]; !known {
			groupRanks[v.Group] = len(groupRanks)
		}
		ranks[v.ID] = groupRanks[v.Group]
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return ranks[a.ID] - ranks[b.ID] })
	return findings
}

// writeText leaves out what is waived, but for its number. Each line starts with a place, as editors expect.
func (r *Report) writeText(w io.Writer) {
	groups := r.groups()
	for s := range r.sections() {
		fmt.Fprintln(w, s.title)
		group := ""
		shown, left := s.abridged()
		for _, f := range r.byGroup(shown) {
			if f.isOfProp() && groups[f.ID] != group {
				group = groups[f.ID]
				fmt.Fprintf(w, " %s\n", diag.Printable(group))
			}
			fmt.Fprintf(w, "  %s\n", diag.Diagnostic{Pos: f.Pos, Severity: f.Severity, Message: f.text()})
		}
		if left > 0 {
			fmt.Fprintf(w, "  "+moreInJSON, left)
		}
		fmt.Fprintln(w)
	}
	r.writeSummary(w)
}

func (r *Report) writeSummary(w io.Writer) {
	for _, line := range r.remarks() {
		fmt.Fprintln(w, line)
	}
	fmt.Fprintln(w, r.summary())
}

// Explain writes every way to a prop, step by step, with files and lines.
func (v *Verdict) Explain(w io.Writer) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	state := "is not placed"
	switch {
	case v.Used && v.Baked != nil:
		state = "is placed"
	case v.Used:
		state = "can be placed"
	case v.prop.Cut:
		state = "is cut, so the gate skips it"
	}
	fmt.Fprintln(out, diag.Printable(fmt.Sprintf("%s (%s) %s", v.ID, v.Pos, state)))
	if v.Baked != nil {
		fmt.Fprintf(out, "The bake holds %d of it.\n", *v.Baked)
	}
	if len(v.Ways) == 0 && !v.prop.Cut {
		fmt.Fprintln(out, "Nothing names it.")
	}
	if v.miss != "" {
		fmt.Fprintln(out, "Near miss:", diag.Printable(v.miss))
	}
	for _, way := range v.Ways {
		if way.Reason == "" {
			fmt.Fprintln(out, "\nProof:")
		} else {
			fmt.Fprintf(out, "\nNo proof: %s\n", diag.Printable(fmt.Sprintf("%s (%s)", way.Why, way.At)))
		}
		for _, step := range way.Chain {
			fmt.Fprintf(out, "  %s\t%s\n", diag.Printable(step.String()), diag.Printable(stepName(step)))
		}
	}
	return out.Flush()
}
