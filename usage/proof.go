package usage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/usage/internal/source"
)

// The reasons why a way is no proof, besides the flaws of package rules.
const (
	notBaked  = "not_baked"
	byPattern = "pattern"
	deadSet   = "unused_definition"
	inert     = "inert"
	onlyTwin  = "twin"
	inComment = "comment"
	unnamed   = "unnamed"
)

// reasons runs from the way that comes nearest to placing a prop to the furthest. The titles are the remedies.
var reasons = []topic{
	{"", ""},
	{notBaked, "give the rule at_least, or more room"},
	{byPattern, "name it outright"},
	{string(rules.WrongGround), ""},
	{string(rules.Absent), ""},
	{string(rules.Zero), ""},
	{deadSet, ""},
	{inert, ""},
	{onlyTwin, "name it too, or cut it"},
	{inComment, ""},
}

func (w Way) rank() int {
	rank := 2 * slices.IndexFunc(reasons, func(r topic) bool { return r.name == w.Reason })
	if w.pattern() != nil {
		rank++
	}
	return rank
}

// pattern returns the last step that stands for whatever fits it, or nil if the way names its prop.
func (w Way) pattern() *rules.Step {
	for i, step := range slices.Backward(w.Chain) {
		switch step.Kind {
		case "glob", "tag", "placeholder", "format", "loaded":
			return &w.Chain[i]
		}
	}
	return nil
}

// isWildGuess reports whether the way fails only because no world has the prop's own id as a value. A name such as
// "{role}" could stand for any prop in that sense, so it explains nothing.
func (w Way) isWildGuess() bool {
	step := w.pattern()
	if w.Reason != string(rules.Absent) || step == nil || step.Kind != "placeholder" || w.At != step.Pos {
		return false
	}
	ref, _ := source.Parse(step.Name)
	return !source.IsPattern(ref.Stem) || source.NewPattern(ref.Stem) == nil
}

// rule returns the name of the rule that the way starts at, or "".
func (w Way) rule() string {
	if w.Chain[0].Kind == "rule" {
		return w.Chain[0].Name
	}
	return ""
}

// String gives the chain on one line, with the place where it starts.
func (w Way) String() string {
	steps := make([]string, len(w.Chain))
	for i, step := range w.Chain {
		steps[i] = stepName(step)
	}
	return w.Chain[0].String() + ": " + strings.Join(steps, " > ")
}

func stepName(step rules.Step) string {
	switch step.Kind {
	case "string", "format", "mention", "glob", "placeholder":
		return fmt.Sprintf("%s %q", step.Kind, step.Name)
	case "loaded":
		return fmt.Sprintf("entry %q of usage.loaded", step.Name)
	case "tag":
		return step.Name
	case "twin":
		return "twin of " + step.Name
	}
	return step.Kind + " " + step.Name
}

// followRules gives each prop the ways from the rules, and reports whether there are any rules.
func (g *gate) followRules() bool {
	if g.Rules == nil {
		return false
	}
	reach := g.Rules.Reach(g.Order, g.Worlds)
	for _, f := range reach.Faults {
		g.report.Findings = append(g.report.Findings, Finding{Kind: string(f.Kind), ID: f.Name, Diagnostic: f.Diagnostic})
	}
	for _, v := range g.report.Props {
		for _, proof := range reach.Proofs[v.prop] {
			way := Way{Chain: proof.Chain, Reason: string(proof.Flaw), Why: proof.Why, At: proof.At}
			if way.isWildGuess() {
				continue
			}
			if proof.Flaw == rules.Unused {
				way.Reason = deadSet
			} else if proof.Flaw != "" {
				way.Why = fmt.Sprintf("the rule %s names it, but %s", proof.Rule, proof.Why)
			}
			v.Ways = append(v.Ways, way)
		}
	}
	return g.Rules.Len() > 0
}

// followTwins explains a prop that has no proof of its own, although its twin has.
func (g *gate) followTwins() {
	live := func(w Way) bool { return w.Reason == "" }
	for _, v := range g.report.Props {
		twins, _ := g.Order.Twins(v.prop)
		for _, twin := range twins {
			other := g.verdicts[twin]
			if other == nil || slices.ContainsFunc(v.Ways, live) {
				continue
			}
			if i := slices.IndexFunc(other.Ways, live); i >= 0 {
				way := other.Ways[i]
				way.Reason = onlyTwin
				way.Why = "only its twin " + twin.ID + " is named"
				way.At = way.Chain[len(way.Chain)-1].Pos
				if way.rule() != "" {
					way.Why = fmt.Sprintf("the rule %s places its twin %s, but never turns it this way", way.rule(), twin.ID)
				}
				v.Ways = append(v.Ways, way)
				break
			}
		}
	}
}

// doubtWays takes away the proofs that the options do not accept.
func (g *gate) doubtWays() {
	bake := g.freshBakes()
	for _, v := range g.report.Props {
		if bake != nil {
			v.Baked = new(bake.placed[v.prop])
			v.trustBake()
		}
		for i := range v.Ways {
			w := &v.Ways[i]
			switch step := w.pattern(); {
			case w.Reason != "":
			case bake != nil && bake.placed[cmp.Or(w.base, v).prop] == 0 && w.rule() != "":
				w.Reason = notBaked
				w.At = w.Chain[0].Pos
				w.Why = fmt.Sprintf("the rule %s reaches it, but it stands nowhere in the bake: %s", w.rule(), bake.excuse(w.rule()))
			case g.Strict && step != nil:
				w.Reason = byPattern
				w.Why = "only the " + stepName(*step) + " stands for it, and --strict takes no pattern as proof"
				w.At = step.Pos
			}
		}
	}
}

// trustBake takes a rule whose density looked too small as proof after all, if the bake holds the prop and nothing else explains that.
func (v *Verdict) trustBake() {
	if *v.Baked == 0 || slices.ContainsFunc(v.Ways, func(w Way) bool { return w.Reason == "" && w.rule() != "" }) {
		return
	}
	for i, w := range v.Ways {
		if w.Reason == string(rules.Zero) {
			v.Ways[i] = Way{Chain: w.Chain}
		}
	}
}

// judge gives each prop its verdict, and each unused one a finding that tells of the way that came nearest.
func (g *gate) judge() {
	severity := diag.Warning
	if g.FailUnused {
		severity = diag.Error
	}
	for _, v := range g.report.Props {
		slices.SortStableFunc(v.Ways, func(a, b Way) int { return a.rank() - b.rank() })
		nearest := Way{Reason: unnamed, Why: "nothing names it"}
		if len(v.Ways) > 0 {
			nearest = v.Ways[0]
		}
		v.Used = nearest.Reason == ""
		if v.Used {
			v.Proof = nearest.String()
			continue
		}
		f := g.add(unused, v.ID, severity, v.Pos, "%s is not placed: %s", v.ID, nearest.Why)
		f.Reason = nearest.Reason
		f.Cause = nearest.At
		if len(v.Ways) > 0 {
			f.Hint = reasons[nearest.rank()/2].title
		}
	}
}

// A file or a pattern is too broad if it vouches for more than half of the order, and for at least this many props.
const fewestBroad = 5

func (g *gate) broad(props int) bool { return props >= fewestBroad && 2*props > len(g.report.Props) }

// warnOfBroadProof finds the source or the pattern that would pass the gate for most of the order, whatever was placed.
func (g *gate) warnOfBroadProof() {
	vouched := map[rules.Step]int{}
	for _, v := range g.report.Props {
		mine := map[rules.Step]bool{}
		for _, w := range v.Ways {
			if step := w.pattern(); w.Reason == "" && step != nil {
				mine[*step] = true
			}
			if w.Reason == "" && w.rule() == "" && w.Chain[0].Kind != "loaded" {
				mine[rules.Step{Pos: diag.Pos{File: w.Chain[0].File}}] = true
			}
		}
		for step := range mine {
			vouched[step]++
		}
	}
	for _, step := range slices.SortedFunc(maps.Keys(vouched), func(a, b rules.Step) int { return cmp.Or(a.Compare(b.Pos), cmp.Compare(a.Name, b.Name)) }) {
		share := fmt.Sprintf("is the proof for %d of the order's %d props", vouched[step], len(g.report.Props))
		switch {
		case !g.broad(vouched[step]):
		case step.Kind == "" && slices.ContainsFunc(g.Worlds, func(w *world.World) bool { return w.Live() != nil && w.Live().File == step.File }):
		case step.Kind == "":
			g.add(broadProof, step.File, diag.Warning, step.Pos, "this file alone %s: it may be only a copy of the order", share).
				Hintf("if so, leave it out of usage.sources with %q", "!"+step.File)
		default:
			g.add(broadProof, step.Name, diag.Warning, step.Pos, "the %s alone %s", stepName(step), share).Hintf("narrow it, or use --strict")
		}
	}
}
