package usage

import (
	"cmp"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/requests"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// Waiver lets some props fail a check. One that is no longer needed fails the gate.
type Waiver struct {
	// Props is a pattern for [requests.Order.Match]; in a baseline, it is one id.
	Props string
	// Check is one of the constants below.
	Check string
	// Reason is empty only in a baseline.
	Reason string
	Pos    diag.Pos
}

// The checks that can be waived. A waiver of the first covers the next two.
const (
	CheckUnused     = "unused"
	CheckStrict     = "strict"
	CheckBaked      = "baked"
	CheckMissing    = "missing"
	CheckUnapproved = "unapproved"
	CheckBroken     = "broken"
)

// checks are in the order of a baseline's lists.
var checks = []string{CheckUnused, CheckStrict, CheckBaked, CheckMissing, CheckUnapproved, CheckBroken}

// runs reports whether the options turn a check on. A waiver of one that is off is neither used nor stale.
func (o Options) runs(check string) bool {
	return []bool{true, o.Strict, o.Baked, o.FailMissing, o.FailUnapproved, o.FailBroken || o.FailMissing}[max(slices.Index(checks, check), 0)]
}

// check returns the check that gave a finding, or "" if it cannot be waived.
func (f Finding) check() string {
	switch {
	case f.Kind == missingArt:
		return CheckMissing
	case f.Kind == unapprovedArt:
		return CheckUnapproved
	case f.Kind == brokenReference:
		return CheckBroken
	case f.Kind != unused:
		return ""
	case f.Reason == byPattern:
		return CheckStrict
	case f.Reason == notBaked:
		return CheckBaked
	}
	return CheckUnused
}

func (w Waiver) covers(f Finding) bool {
	return w.Check == f.check() || w.Check == CheckUnused && f.Kind == unused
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
		if w.Check == CheckBroken {
			g.waiveBroken(w)
			continue
		}
		if !g.runs(w.Check) || w.Check == CheckBaked && bakeRefused {
			continue
		}
		props, hint := g.named(w)
		covered := 0
		for _, prop := range props {
			for _, i := range byProp[prop] {
				if f := &g.report.Findings[i]; w.covers(*f) {
					covered++
					f.Severity = diag.Note
					f.Waived = cmp.Or(f.Waived, w.Reason, inBaseline)
				}
			}
		}
		if covered == 0 {
			g.reportStale(w, props, hint)
		} else if g.broad(covered) {
			g.add(broadProof, w.Props, diag.Warning, w.Pos, "the entry %q alone waives %d of the order's %d props", w.Props, covered, len(g.report.Props)).
				Hintf("record the known faults with --write-baseline, which does not cover props that are ordered later")
		}
	}
}

// waiveBroken goes by the names that the game uses, since these need not be in the order.
// The allow-list also silences the warnings of a run in which they do not fail.
func (g *gate) waiveBroken(w Waiver) {
	if w.Reason == "" && !g.runs(CheckBroken) {
		return
	}
	props, _ := g.named(w)
	covered := false
	for i, f := range g.report.Findings {
		if f.Kind == brokenReference && (w.namesText(f.ID) || slices.Contains(props, g.Order.Find(f.ID))) {
			covered = true
			g.report.Findings[i].Severity = diag.Note
			g.report.Findings[i].Waived = cmp.Or(f.Waived, w.Reason, inBaseline)
		}
	}
	if !covered {
		g.addStale(w, "is not a broken reference", "")
	}
}

// namesText reports whether a waiver has a name, or the end of a path. In the allow-list it may be a glob.
func (w Waiver) namesText(name string) bool {
	pattern := requests.Fold(w.Props)
	for ending := range source.Endings(requests.Fold(name)) {
		if ending == pattern || w.Reason != "" && doublestar.MatchUnvalidated(pattern, ending) {
			return true
		}
	}
	return false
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
	why := map[string]string{CheckMissing: "has real art, or is not placed", CheckUnapproved: "is approved, or is not placed"}[w.Check]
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
	f := g.addStale(w, why, hint)
	if why == "is placed" {
		f.Cause = g.verdicts[props[slices.IndexFunc(props, func(p *requests.Prop) bool { return !p.Cut })]].Ways[0].Chain[0].Pos
	}
}

func (g *gate) addStale(w Waiver, why, hint string) *Finding {
	kind := staleAllow
	remedy := "remove the entry"
	if w.Reason == "" {
		kind = staleBaseline
		remedy = "remove the line, or run usage --write-baseline"
	}
	f := g.add(kind, w.Props, diag.Error, w.Pos, "the entry is stale: %s %s", w.Props, why)
	f.Hint = cmp.Or(hint, remedy)
	return f
}
