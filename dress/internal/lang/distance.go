package lang

import (
	"github.com/propmaster/propmaster/internal/grammar"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// parseDistance reads an amount that follows a distance. The function number reads its two ends.
func parseDistance(n *yaml.Node, form grammar.Form, number func(*yaml.Node) int64) Amount {
	a := Amount{Distance: &Cond{Pos: n.Pos, Op: Any}}
	between := [2]int{0, 1}
	readMap(n, form, fields{
		"distance": func(n *yaml.Node, form grammar.Form) { a.Distance.Parts = parseThings(n, form, nil) },
		"from":     into(&a.From, number),
		"to":       into(&a.To, number),
		"between":  &between,
	})
	a.Lo = between[0]
	a.Hi = between[1]
	if a.Lo >= a.Hi {
		n.Get("between").Errorf("the first number must be below the second")
		a.Hi = a.Lo + 1
	}
	a.Distance = a.Distance.within(a.Hi - 1)
	return a
}

// within returns a copy of a choice of things, which looks so many tiles for each.
func (c *Cond) within(tiles int) *Cond {
	ring := &Cond{Pos: c.Pos, Op: Any}
	for _, part := range c.Parts {
		thing := *part
		thing.Within = tiles
		ring.Parts = append(ring.Parts, &thing)
	}
	return ring
}

// distance links an amount that follows a distance.
func (l *linker) distance(a Amount) Amount {
	a.Key = newKey("distance")
	a.Distance = l.cond(a.Distance)
	a.Rings = nil
	for tiles := a.Lo; tiles < a.Hi; tiles++ {
		a.Rings = append(a.Rings, a.Distance.within(tiles))
	}
	return a
}

// whereNotZero returns the condition under which a linked amount, which is 0 at one end of its distance, is above 0.
func (a *Amount) whereNotZero() *Cond {
	if a.To == 0 {
		return a.Distance
	}
	return &Cond{Op: Not, Parts: []*Cond{a.Rings[0]}}
}

// whyZero words the flaw of a linked weight or density that is 0 on all of its rule's spots.
func (l *linker) whyZero(what string, a Amount) string {
	if a.Distance == nil || a.Most() == 0 {
		return "its " + what + " is 0"
	}
	return "its " + what + " follows a distance, and " + l.whyNot(a.whereNotZero())
}
