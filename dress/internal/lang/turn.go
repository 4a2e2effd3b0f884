package lang

import (
	"cmp"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
)

// A rule that looks for scattered props makes each region scatter them further around itself.
// These limits keep that work bounded. They count along a chain of rules that each look for the props of the next.
const (
	maxChainRules = 8
	maxChainTiles = 128
)

// Turn says when a linked rule may run. It is zero for a rule that looks for nothing that other rules place.
type Turn struct {
	// Waits has the rules that must be done before this one.
	Waits []Wait
	// Sets are the props that its conditions look for.
	Sets []*PropSet
	// Stage is the part of the fill that it belongs to.
	Stage Stage
}

// Wait is a rule whose props or sites another rule looks for.
type Wait struct {
	Source
	// Reach is how many tiles from such a prop the waiting rule's spots can change with it.
	Reach int

	by *Cond
}

// Stage is a part of the fill. A wave settles blockers in one step after another, and then places the props that do not block.
// What a stage places is never changed by a later one, so a prop that a rule has found stays where it is.
type Stage struct{ Wave, Step int }

// Compare orders stages.
func (s Stage) Compare(other Stage) int { return cmp.Or(s.Wave-other.Wave, s.Step-other.Step) }

// Late reports whether the plan must look at scattered props before it can place the rule.
func (r *Rule) Late() bool { return r.Plans() && r.Stage != Stage{} }

// InTurn returns the rules in their own order, except that each comes after those that it waits for with some sorts of prop.
// A rule is only ever moved back, so the rules that wait for nothing keep their order.
func InTurn(rules []*Rule, sorts Sorts) []*Rule {
	if !slices.ContainsFunc(rules, func(r *Rule) bool { return r.Waits != nil }) {
		return rules
	}
	pending := map[*Rule]bool{}
	for _, r := range rules {
		pending[r] = true
	}
	isReady := func(r *Rule) bool {
		return !slices.ContainsFunc(r.Waits, func(w Wait) bool { return w.Sorts&sorts != 0 && pending[w.Rule] })
	}
	var ordered, waiting []*Rule
	for _, r := range rules {
		waiting = append(waiting, r)
		for i := slices.IndexFunc(waiting, isReady); i >= 0; i = slices.IndexFunc(waiting, isReady) {
			ordered = append(ordered, waiting[i])
			delete(pending, waiting[i])
			waiting = slices.Delete(waiting, i, i+1)
		}
	}
	return ordered
}

// takeTurns gives each rule its Turn, and reports the rules that wait for each other.
func (l *linker) takeTurns(rules []*Rule) {
	for _, look := range l.looks {
		if look.Props == nil {
			continue
		}
		r := rules[look.rule]
		if !look.Props.unplanned && !slices.Contains(r.Sets, look.Props) {
			r.Sets = append(r.Sets, look.Props)
		}
		for _, source := range look.Props.Sources {
			r.wait(source, look.Cond)
		}
	}
	for l.waitForSites(rules) {
	}
	chains := chains{linker: l, known: map[*Rule]chain{}}
	for _, r := range rules {
		chains.visit(r)
	}
}

// wait adds a source to those that the rule waits for, and reports whether it is a new one.
func (r *Rule) wait(source Source, by *Cond) bool {
	reach := by.Within + r.Spacing
	for i := range r.Waits {
		if w := &r.Waits[i]; w.Rule == source.Rule {
			w.Sorts |= source.Sorts
			w.Reach = max(w.Reach, reach)
			return false
		}
	}
	r.Waits = append(r.Waits, Wait{source, reach, by})
	return true
}

// waitForSites lets a rule still find the sites of an `at` rule that has to wait. It reports whether it added a wait.
func (l *linker) waitForSites(rules []*Rule) (added bool) {
	for _, look := range l.looks {
		r := rules[look.rule]
		for i := 0; look.Declared == grammar.NearSite && i < len(rules); i++ {
			site := rules[i]
			if site.Waits == nil || site.Index >= r.Index && !r.Verb.SeesAllSites {
				continue
			}
			if site.makesSite(look.Values) && r.wait(Source{site, Planned}, look.Cond) {
				added = true
			}
		}
	}
	return added
}

// chain is the longest line of rules that look for scattered props, down from one rule.
type chain struct{ rules, tiles int }

func (c chain) isTooLong() bool { return c.rules > maxChainRules || c.tiles > maxChainTiles }

// chains is a depth-first walk along the waits.
type chains struct {
	*linker
	known map[*Rule]chain
	// path has the rules that are being visited.
	path []*Rule
}

// visit sets the stage of a rule, after that of each rule that it waits for.
func (c *chains) visit(r *Rule) chain {
	longest, known := c.known[r]
	if known || r.Waits == nil {
		return longest
	}
	c.path = append(c.path, r)
	for _, w := range r.Waits {
		if first := slices.Index(c.path, w.Rule); first >= 0 {
			c.reportCycle(c.path[first:], w.by)
			continue
		}
		below := c.visit(w.Rule)
		through := below
		if w.Sorts&^Planned != 0 {
			through = chain{below.rules + 1, below.tiles + w.Reach}
		}
		if through.isTooLong() && !below.isTooLong() {
			c.reportTooLong(r, w, through)
		}
		longest = chain{max(longest.rules, through.rules), max(longest.tiles, through.tiles)}
		if stage := r.stageAfter(w.Source); stage.Compare(r.Stage) > 0 {
			r.Stage = stage
		}
	}
	c.path = c.path[:len(c.path)-1]
	c.known[r] = longest
	return longest
}

// stageAfter returns the first stage in which a rule can see what a source has placed.
func (r *Rule) stageAfter(source Source) Stage {
	after := source.Rule.Stage
	takesGround := r.Plans() || r.Fills() && r.Place.Sorts&Blockers != 0
	switch {
	case !takesGround:
		return Stage{Wave: after.Wave}
	case source.Sorts&Covers != 0:
		return Stage{Wave: after.Wave + 1}
	case source.Sorts&Blockers != 0:
		after.Step++
	}
	return after
}

// reportCycle reports some rules that each wait for the next. The last waits for the first, by a condition.
func (c *chains) reportCycle(cycle []*Rule, by *Cond) {
	last := cycle[len(cycle)-1]
	if len(cycle) == 1 {
		c.fault(Malformed, diag.Error, last.Name, by.Pos, "the rule %s looks for %s, which it places itself", last.Name, joinWords(by.Values)).
			Hintf("use spacing to keep a rule's props apart, or a drift to gather them")
		return
	}
	names := []string{last.Name}
	for _, r := range cycle {
		names = append(names, r.Name)
	}
	c.fault(Malformed, diag.Error, last.Name, by.Pos, "these rules each look for what the next one places: %s", strings.Join(names, " -> ")).
		Hintf("none of them can go first, so take near or distance out of one, or name fewer props there")
}

func (c *chains) reportTooLong(r *Rule, w Wait, through chain) {
	if through.rules > maxChainRules {
		c.fault(Malformed, diag.Error, r.Name, w.by.Pos, "the rule %s ends a chain of over %d rules that each look for the scattered props of the next", r.Name, maxChainRules).
			Hintf("put props that belong together in a vignette")
		return
	}
	c.fault(Malformed, diag.Error, r.Name, w.by.Pos, "the rule %s depends on scattered props up to %d tiles away, over the limit of %d", r.Name, through.tiles, maxChainTiles).
		Hintf("its within and spacing count, and so do those of the rules that it waits for, such as %s", w.Rule.Name)
}
