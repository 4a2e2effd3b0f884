package usage

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// Waiver lets some props fail a check. One that is no longer needed fails the gate.
type Waiver struct {
	// Props is a pattern for [requests.Order.Match]; in a baseline, it is one id.
	Props string
	// Check is unused, strict, baked, missing or unapproved. A waiver of the first covers the next two.
	Check string
	// Reason is empty only in a baseline.
	Reason string
	Pos    diag.Pos
}

// checks are what can be waived, in the order of a baseline's lists.
var checks = []string{"unused", "strict", "baked", "missing", "unapproved"}

// runs reports whether the options turn a check on. A waiver of one that is off is neither used nor stale.
func (o Options) runs(check string) bool {
	return []bool{true, o.Strict, o.Baked, o.FailMissing, o.FailUnapproved}[max(slices.Index(checks, check), 0)]
}

// check returns the check that gave a finding, or "" if it cannot be waived.
func (f Finding) check() string {
	switch {
	case f.Kind == missingArt:
		return "missing"
	case f.Kind == unapprovedArt:
		return "unapproved"
	case f.Kind != unused:
		return ""
	case f.Reason == byPattern:
		return "strict"
	case f.Reason == notBaked:
		return "baked"
	}
	return "unused"
}

func (w Waiver) covers(f Finding) bool {
	return w.Check == f.check() || w.Check == "unused" && f.Kind == unused
}

// waive turns the findings that waivers cover into notes, and adds a finding for each waiver that covers none.
func (g *gate) waive() {
	byProp := map[*requests.Prop][]int{}
	for i, f := range g.report.Findings {
		if f.check() != "" {
			byProp[g.Order.Find(f.ID)] = append(byProp[g.Order.Find(f.ID)], i)
		}
	}
	bakeRefused := slices.ContainsFunc(g.report.Findings, func(f Finding) bool { return f.Kind == staleBake })
	for _, w := range g.Waivers {
		if !g.runs(w.Check) || w.Check == "baked" && bakeRefused {
			continue
		}
		props, hint := g.named(w)
		covered := 0
		for _, prop := range props {
			for _, i := range byProp[prop] {
				if f := &g.report.Findings[i]; w.covers(*f) {
					covered++
					f.Severity, f.Waived = diag.Note, cmp.Or(f.Waived, w.Reason, inBaseline)
				}
			}
		}
		if covered == 0 {
			g.reportStale(w, props, hint)
		} else if g.broad(covered) {
			g.add(broadProof, w.Props, diag.Warning, w.Pos, "the entry %q alone waives %d of the order's %d props", w.Props, covered, len(g.report.Props)).
				Hintf("keep old debts in a baseline, which new props do not join")
		}
	}
}

const inBaseline = "in the baseline"

// named returns a waiver's props or, if it has none, perhaps a suggestion.
func (g *gate) named(w Waiver) (props []*requests.Prop, hint string) {
	if prop := g.Order.Find(w.Props); prop != nil {
		return []*requests.Prop{prop}, ""
	}
	if w.Reason == "" {
		return nil, ""
	}
	props, diags := g.Order.Match(w.Props)
	if len(diags) > 0 {
		hint = diags[0].Hint
	}
	return props, hint
}

func (g *gate) reportStale(w Waiver, props []*requests.Prop, hint string) {
	why := map[string]string{"missing": "has real art, or is not placed", "unapproved": "is approved, or is not placed"}[w.Check]
	switch wanted := slices.DeleteFunc(slices.Clone(props), func(p *requests.Prop) bool { return p.Cut }); {
	case len(props) == 0:
		why = "is not in the order"
	case len(wanted) == 0:
		why = "is cut"
	case why == "" && g.verdicts[wanted[0]].Used:
		why = "is placed"
	case why == "":
		why = "does not fail --" + w.Check + " alone"
	}
	kind, remedy := staleAllow, "remove the entry"
	if w.Reason == "" {
		kind, remedy = staleBaseline, "remove the line, or run usage --write-baseline"
	}
	f := g.add(kind, w.Props, diag.Error, w.Pos, "the entry is stale: %s %s", w.Props, why)
	if f.Hint = cmp.Or(hint, remedy); why == "is placed" {
		f.Cause = g.verdicts[props[slices.IndexFunc(props, func(p *requests.Prop) bool { return !p.Cut })]].Ways[0].Chain[0].Pos
	}
}

// UnmarshalStrict reads an entry of the allow-list, which needs a reason.
func (w *Waiver) UnmarshalStrict(n *strictyaml.Node) {
	*w = Waiver{Check: checks[0], Pos: n.Pos}
	if n.Kind == strictyaml.Scalar {
		n.Errorf("an entry of the allow-list needs a reason").Hintf("write {prop: %s, reason: WHY}", n.Text())
		return
	}
	props := func(n *strictyaml.Node) { w.Props = n.Text() }
	n.Read(strictyaml.Keys{
		"prop": props, "id": props,
		"for": func(n *strictyaml.Node) { w.Check = checks[n.OneOf("check", checks...)] },
		"reason": func(n *strictyaml.Node) {
			if n.Kind != strictyaml.Empty {
				w.Reason = strings.TrimSpace(diag.Printable(n.Text()))
			}
		},
	})
	if (n.Get("id") != nil || n.Require("prop")) && w.Reason == "" {
		n.Errorf("an entry of the allow-list needs a reason").Hintf("add reason: WHY")
	}
}

const baselineVersion = 1

// ReadBaseline reads a file that [Report.Baseline] wrote.
func ReadBaseline(fsys fs.FS, name string) (waivers []Waiver, diags Diagnostics) {
	root := strictyaml.ReadFile(fsys, name, &diags)
	if root == nil || !root.CheckVersion(baselineVersion) {
		return nil, diags
	}
	keys := strictyaml.Keys{"version": func(*strictyaml.Node) {}}
	for _, check := range checks {
		keys[check] = func(n *strictyaml.Node) {
			for _, item := range n.Items() {
				waivers = append(waivers, Waiver{Props: item.Text(), Check: check, Pos: item.Pos})
			}
		}
	}
	root.Read(keys)
	return waivers, diags
}

// Baseline returns the text of a baseline that waives what the allow-list does not. It keeps an old baseline's
// entries for the checks that the options leave off. It gives none if the rules or a bake are at fault, since
// the debts are then not known.
func (r *Report) Baseline(o Options, old []Waiver) (text []byte, ok bool) {
	ids := map[string][]string{}
	for _, w := range old {
		if !o.runs(w.Check) {
			ids[w.Check] = append(ids[w.Check], w.Props)
		}
	}
	for _, f := range r.Findings {
		if f.Severity == diag.Error && f.check() == "" && f.Kind != staleAllow && f.Kind != staleBaseline {
			return nil, false
		}
		if f.Waived == "" || f.Waived == inBaseline {
			ids[f.check()] = append(ids[f.check()], f.ID)
		}
	}
	text = fmt.Appendf(nil, "# Written by propmaster usage --write-baseline: old debts, which do not fail the gate.\nversion: %d\n", baselineVersion)
	for _, check := range checks {
		if len(ids[check]) > 0 {
			text = append(text, check+":\n"...)
		}
		slices.Sort(ids[check])
		for _, id := range slices.Compact(ids[check]) {
			text = append(text, "  - "+strconv.Quote(id)+"\n"...) // YAML has all of Go's escapes
		}
	}
	return text, true
}
