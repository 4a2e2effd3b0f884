package lang

import "slices"

// Target is something that `at_least` must find spots for.
type Target struct {
	Name  string
	Where *Cond
	Pick  *Pick
}

// Targets returns the rule's whole pick or, with `each`, its Leaves.
func (r *Rule) Targets() []Target {
	if !r.Each {
		return []Target{{Where: r.Where, Pick: r.Place}}
	}
	return r.Leaves()
}

// Leaves returns every prop and vignette that the rule places, each with the conditions on the way to it.
func (r *Rule) Leaves() []Target {
	var targets []Target
	var walk func(p *Pick, conds []*Cond, facing Facing)
	walk = func(p *Pick, conds []*Cond, facing Facing) {
		if p == nil || p.Sorts == 0 || p.Chance == 0 {
			return
		}
		conds = slices.Clip(conds)
		if p.Where != nil {
			conds = slices.Clip(append(conds, p.Where))
		}
		if p.Facing != Natural {
			facing = p.Facing
		}
		if p.Prop != nil || p.Vignette != nil {
			targets = addTarget(targets, p, conds, facing)
		}
		for _, option := range p.Options {
			walk(option, conds, facing)
		}
		for value, filled := range p.Cases {
			walk(filled, append(conds, p.Key.is(value)), facing)
		}
	}
	walk(&Pick{Where: r.Where, Options: []*Pick{r.Place}, Sorts: AllSorts, Chance: certain, Facing: Natural}, nil, Natural)
	return targets
}

func addTarget(targets []Target, p *Pick, conds []*Cond, facing Facing) []Target {
	where := &Cond{Op: All, Parts: conds}
	leaf := newPick(p.Pos)
	leaf.Prop = p.Prop
	leaf.Vignette = p.Vignette
	leaf.Sorts = p.Sorts
	leaf.Facing = facing
	if p.Prop == nil {
		return append(targets, Target{"$" + p.Vignette.Name, where, leaf})
	}
	if i := slices.IndexFunc(targets, func(t Target) bool { return t.Pick.Prop == p.Prop }); i >= 0 {
		targets[i].Where = &Cond{Op: Any, Parts: []*Cond{targets[i].Where, where}}
		return targets
	}
	return append(targets, Target{p.Prop.ID, where, leaf})
}

// is makes the linked condition that the key has one of its values.
func (k *Key) is(value int) *Cond {
	c := is(k.Name, k.Values[value])
	c.Key = k
	c.Allowed = make([]bool, len(k.Values))
	c.Classes = 1 << (value % 64)
	c.Allowed[value] = true
	return c
}
