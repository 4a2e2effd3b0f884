package lang

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/requests"
)

// Reach is which props the rules can place, worked out from legends and feature lists alone.
type Reach struct {
	// Proofs has for each prop the ways that lead to it, live ones first: for each rule one that is live, or else one for each flaw.
	Proofs map[*requests.Prop][]Proof
	// Faults are the names in rules that lead nowhere, in order of place.
	Faults []Fault

	found []found
}

// Proof is one way from a rule to a prop.
type Proof struct {
	// Rule is empty if the way starts at a set or vignette that no rule uses.
	Rule string `json:"rule,omitempty"`
	// Chain runs from the rule to the prop.
	Chain []Step `json:"chain"`
	// Flaw is empty if the way is live. Otherwise Why words it, and At is where it lies.
	Flaw Flaw     `json:"flaw,omitempty"`
	Why  string   `json:"why,omitempty"`
	At   diag.Pos `json:"at,omitzero"`
}

// Step is a link in a proof.
type Step struct {
	// Kind is rule, set, vignette, placeholder, family, glob, tag, twin (of the prop that was named) or prop.
	Kind string `json:"kind"`
	Name string `json:"name"`
	diag.Pos
}

// Flaw is why a way to a prop can never place it.
type Flaw string

// The flaws.
const (
	Unused      Flaw = "unused"
	Zero        Flaw = "zero"
	Absent      Flaw = "absent"
	WrongGround Flaw = "ground"
)

// Fault is something wrong with a name in the rules.
type Fault struct {
	Kind FaultKind
	Name string
	diag.Diagnostic
}

// FaultKind sorts faults.
type FaultKind string

// The kinds of fault.
const (
	UnknownProp      FaultKind = "unknown_prop"
	EmptyPattern     FaultKind = "empty_pattern"
	UnusedDefinition FaultKind = "unused_definition"
	Undeclared       FaultKind = "undeclared"
	Malformed        FaultKind = "malformed"
)

type faultKey struct {
	pos     diag.Pos
	message string
}

// fault records a fault, once however many rules and worlds lead to it. A repeat gives a blank diagnostic.
func (l *linker) fault(kind FaultKind, severity diag.Severity, name string, at diag.Pos, format string, args ...any) *diag.Diagnostic {
	key := faultKey{at, fmt.Sprintf(format, args...)}
	if l.reported[key] {
		return &diag.Diagnostic{}
	}
	l.reported[key] = true
	l.reach.Faults = append(l.reach.Faults, Fault{kind, name, diag.Diagnostic{Pos: at, Severity: severity, Message: key.message}})
	return &l.reach.Faults[len(l.reach.Faults)-1].Diagnostic
}

// Reach follows every rule to its props in each of the worlds. With no worlds, conditions and
// placeholders are taken on trust unless they contradict each other.
func (b *Book) Reach(order *requests.Order, worlds []*world.World) *Reach {
	l := newLinker(b, order, worlds)
	l.prove = true
	for _, w := range worlds {
		l.props.hangOnRock(w)
	}
	for _, v := range l.vocabularies {
		l.linkRules(v)
	}
	l.linkUnused()
	slices.SortStableFunc(l.reach.Faults, func(a, b Fault) int { return a.Compare(b.Pos) })
	return &Reach{Proofs: proofs(l.reach.found), Faults: l.reach.Faults}
}

// found is a prop that the linker came to.
type found struct {
	prop *Prop
	// named is the twin that the rule names, if the prop is reached by turning that.
	named *Prop
	at    diag.Pos
	scope *scope
	flaw  *flaw
}

// reached notes the members of a pick, which has named some props, and the twins that they may be turned into.
func (l *linker) reached(members, named []*Prop, p *Pick, s *scope) {
	if !l.prove {
		return
	}
	flaws := map[[4]any]*flaw{}
	for _, member := range members {
		for f, prop := range member.Turned {
			if cmp.Or(s.forced, only(member.Facing)).turnedBy(s.turns)&only(Facing(f)) == 0 || s.clutter && prop != member {
				continue
			}
			key := [4]any{prop.On, prop.Blocks, prop.W, prop.H}
			if _, known := flaws[key]; !known {
				flaws[key] = cmp.Or(s.flaw, l.groundFlaw(prop, p, s))
			}
			way := found{prop: prop, at: p.Pos, scope: s, flaw: flaws[key]}
			if _, isNamed := slices.BinarySearchFunc(named, prop, func(a, b *Prop) int { return a.Index - b.Index }); !isNamed {
				way.named = cmp.Or(firstOf(prop.Twins, named), member)
			}
			l.reach.found = append(l.reach.found, way)
		}
	}
}

func firstOf(props, among []*Prop) *Prop {
	if i := slices.IndexFunc(props, func(p *Prop) bool { return slices.Contains(among, p) }); i >= 0 {
		return props[i]
	}
	return nil
}

// groundFlaw says why a prop has nothing to stand on here, or is nil.
func (l *linker) groundFlaw(prop *Prop, p *Pick, s *scope) *flaw {
	ground := map[Grounds]string{Land: "land", Water: "water", Rock: "rock"}[GroundsOf(prop.On)]
	anywhere := &scope{subjects: []*world.Feature{nil}}
	switch {
	case s.flaw != nil:
		return nil
	case prop.On == requests.OnWall && !l.hasWalls(s):
		return &flaw{WrongGround, p.Pos, "it stands on a wall, and the rule has none"}
	case prop.On == requests.OnWall && prop.Grounds&Rock != 0 && l.possible(s, is("ground", "rock")):
		return nil
	case !l.possible(anywhere, is("ground", ground)):
		return &flaw{WrongGround, p.Pos, fmt.Sprintf("it stands on %s, and no world has any", ground)}
	case prop.Blocks == requests.BlocksYes && l.onlyOnPaths(s):
		return &flaw{WrongGround, p.Pos, "it blocks, and all of the rule's spots are on paths"}
	case s.rule.Walls == Body && !l.someBuilding(s.rule, func(b *world.Building) bool { return prop.W <= b.Bounds.Dx() && prop.H <= b.Bounds.Dy() }):
		return &flaw{WrongGround, p.Pos, "it fits in none of the rule's buildings"}
	case !s.onSpot || l.possible(s, is("ground", ground)):
		return nil
	case prop.Blocks == requests.BlocksEdge && s.rule.Verb == grammar.Border && l.possible(anywhere, s.rule.Meets, is("ground", ground)):
		return nil
	}
	return &flaw{WrongGround, p.Pos, fmt.Sprintf("it stands on %s, and none of the rule's spots is %[1]s", ground)}
}

func (l *linker) onlyOnPaths(s *scope) bool {
	if s.rule.Verb == grammar.Along {
		return s.onSpot && s.rule.Painted == nil
	}
	onPath := func(c *Cond) bool { return c.Op == Is && c.Name == "path" }
	return s.onSpot && slices.ContainsFunc(s.conds, func(c *Cond) bool { return c.Mentions(onPath) }) && !l.possible(s, &Cond{Op: Not, Parts: []*Cond{is("path", anyValue)}})
}

// obstacle returns why a required part can never stand, which keeps the rest of its vignette away too.
func (r *Reach) obstacle(parts []Part) *flaw {
	for _, p := range parts {
		ways := r.found[p.found[0]:p.found[1]]
		if !p.Required() || p.Where != nil || len(ways) == 0 || p.Prop.Optional || p.Prop.Chance != certain {
			continue
		}
		if !slices.ContainsFunc(ways, func(w found) bool { return w.flaw == nil || w.flaw.kind != WrongGround }) {
			return &flaw{WrongGround, ways[0].at, fmt.Sprintf("its vignette needs %s, which has no ground to stand on", ways[0].prop.ID)}
		}
	}
	return nil
}

// kill gives a flaw to the live ways found since the first.
func (r *Reach) kill(first int, f *flaw) {
	for i := first; f != nil && i < len(r.found); i++ {
		r.found[i].flaw = cmp.Or(r.found[i].flaw, f)
	}
}

// proofs keeps the plainest way for each prop, rule and flaw.
func proofs(ways []found) map[*requests.Prop][]Proof {
	type key struct {
		prop *Prop
		rule string
		flaw Flaw
	}
	slices.SortStableFunc(ways, func(a, b found) int { return a.rank() - b.rank() })
	seen := map[key]bool{}
	result := map[*requests.Prop][]Proof{}
	for _, way := range ways {
		proof := Proof{Rule: way.scope.rule.Name}
		if way.flaw != nil {
			proof.Flaw = way.flaw.kind
			proof.Why = way.flaw.why
			proof.At = way.flaw.pos
		}
		if k := (key{way.prop, proof.Rule, proof.Flaw}); !seen[k] && !seen[key{way.prop, proof.Rule, ""}] {
			seen[k] = true
			proof.Chain = way.chain()
			result[way.prop.Prop] = append(result[way.prop.Prop], proof)
		}
	}
	return result
}

// rank puts live ways first, and among them those that write the prop's whole name.
func (w found) rank() (rank int) {
	if w.flaw != nil {
		rank += 8
	}
	if w.scope.guessed {
		rank += 4
	}
	for st := w.scope.step; st != nil; st = st.previous {
		switch st.Kind {
		case byGlob, byTag, "placeholder":
			rank |= 2
		case byFamily:
			rank |= 1
		}
	}
	return rank
}

func (w found) chain() []Step {
	chain := []Step{{Kind: "prop", Name: w.prop.ID, Pos: w.at}}
	if w.named != nil {
		chain = append(chain, Step{Kind: "twin", Name: w.named.ID, Pos: w.at})
	}
	for st := w.scope.step; st != nil; st = st.previous {
		chain = append(chain, st.Step)
	}
	slices.Reverse(chain)
	return chain
}
