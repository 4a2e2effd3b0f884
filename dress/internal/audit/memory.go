package audit

import (
	"fmt"
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
)

// Memory is what an audit found in each square. It is kept only if no square had a fault.
type Memory struct {
	// Props is what the order says of the props.
	Props   string
	Rules   []ruleFacts
	Squares []findings
}

// ruleFacts is what the checks of a tile read of a rule.
type ruleFacts struct {
	Name, Verb string
	OnSolid    bool
}

// Edits say how a bake differs from one that was audited before. The zero value asks for an audit of everything.
type Edits struct {
	Last *Memory
	// Tiles has the footprint of each static that came, went or changed, and the tiles whose terrain may have.
	// The area, the budget and the world's features must be as they were.
	Tiles []image.Rectangle
}

func (a *auditor) newMemory(found []findings) *Memory {
	m := &Memory{Props: fmt.Sprint(a.props), Squares: found}
	for _, r := range a.bake.Rules {
		m.Rules = append(m.Rules, ruleFacts{r.Name, r.Verb, r.OnSolid})
	}
	return m
}

// recall copies the last findings of the squares that no edit is near, and reports which those are.
func (a *auditor) recall(e Edits, now *Memory) (known []bool) {
	known = make([]bool, len(now.Squares))
	if e.Last == nil || e.Last.Props != now.Props {
		return known
	}
	numbers := make([]uint16, len(e.Last.Rules))
	for i, old := range e.Last.Rules {
		index := slices.IndexFunc(now.Rules, func(r ruleFacts) bool { return r.Name == old.Name })
		if index >= 0 && now.Rules[index] != old {
			return known
		}
		numbers[i] = uint16(index) // a rule that is gone has nothing left in a known square
	}
	for i := range known {
		known[i] = true
	}
	for _, tiles := range e.Tiles {
		reach := borderRows
		if max(tiles.Dx(), tiles.Dy()) > statics.RegionSize {
			reach += statics.RegionSize // it is terrain, which bears the statics that reach into it
		}
		eachTile(a.squaresOf(tiles.Inset(-reach)), func(square image.Point) { known[a.squareIndex(square)] = false })
	}
	for i := range known {
		if known[i] {
			now.Squares[i] = e.Last.Squares[i].renumbered(numbers)
		}
	}
	return known
}

// renumbered returns the findings with other indexes for the rules. It does not change the lists that it has.
func (f findings) renumbered(numbers []uint16) findings {
	if !slices.ContainsFunc(f.Pieces, func(p pieces) bool { return numbers[p.Rule] != p.Rule }) {
		return f
	}
	f.Pieces = slices.Clone(f.Pieces)
	for i := range f.Pieces {
		f.Pieces[i].Rule = numbers[f.Pieces[i].Rule]
	}
	return f
}
