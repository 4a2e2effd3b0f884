package fill

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/sampler"
)

// A quadrant is scattered in passes: one for the blockers of each stage, and one at the end of each wave for the
// props that do not block. With no rule that looks for scattered props, there are two.
//
// A pass changes nothing that an earlier one placed. So it is exact on some tiles if the earlier ones are exact on
// those tiles and as far around them as it looks. The margins are therefore worked out from the last pass to the first.

// pass is some rules that are scattered together.
type pass struct {
	stage  lang.Stage
	covers bool
	rules  []*rule
	// margin is how far around the quadrant its blockers are tried.
	margin int
}

// passes is how a filler goes through its rules.
type passes struct {
	order []pass
	// halo is the widest margin of any pass, in whole blocks.
	halo int
	// found is nil if no rule looks for scattered props.
	found *found
	// terrains has those of the quadrant and its halo, as world.Layer.Classes gives them.
	terrains uint64
	suited   []*rule
}

// Halo returns how many tiles around a part of the world can affect what is scattered in it,
// besides what its rules' conditions and spacing read of the world and the plan.
func Halo(rules []*lang.Rule) int {
	var filling []*rule
	for _, r := range rules {
		if r.Fills() {
			filling = append(filling, &rule{Rule: &sampler.Rule{Rule: r}})
		}
	}
	return setMargins(passesOf(rules, filling), rules, 0)
}

// Reach returns how many tiles around a part of the world a change of the plan, or of what a rule tries, can affect that part.
func Reach(rules []*lang.Rule) int {
	sought := 0
	for _, r := range rules {
		for _, wait := range r.Waits {
			if wait.Sorts&lang.Planned != 0 && (r.Fills() || r.Verb.ClaimsNothing) {
				sought = max(sought, wait.Reach)
			}
		}
	}
	return Halo(rules) + rim + sought
}

// arrange puts the filler's rules into passes.
func (f *Filler) arrange(all []*lang.Rule) {
	f.order = passesOf(all, f.rules)
	f.halo = roundUp(setMargins(f.order, all, 0), sampler.BlockSide)
	f.found = newFound(f.land)
	if f.found != nil {
		f.found.keepsCovers = f.order[len(f.order)-1].stage.Wave > 0
		f.cursor.Scattered = f.found
		f.life.Scattered = f.found
	}
}

func passesOf(all []*lang.Rule, filling []*rule) (order []pass) {
	stages := []lang.Stage{{}}
	for _, r := range all {
		if r.Fills() || r.Late() {
			stages = append(stages, r.Stage, lang.Stage{Wave: r.Stage.Wave})
		}
	}
	slices.SortFunc(stages, lang.Stage.Compare)
	stages = slices.Compact(stages)
	for i, stage := range stages {
		blockers := pass{stage: stage}
		for _, r := range filling {
			if r.Stage == stage && r.Place.Sorts&lang.Blockers != 0 {
				blockers.rules = append(blockers.rules, r)
			}
		}
		order = append(order, blockers)
		if i+1 == len(stages) || stages[i+1].Wave != stage.Wave {
			order = append(order, pass{stage: stage, covers: true, rules: coverRules(all, filling, stage.Wave)})
		}
	}
	return order
}

// coverRules returns the rules of a wave, in the order in which they place the props that do not block.
func coverRules(all []*lang.Rule, filling []*rule, wave int) (rules []*rule) {
	for _, r := range lang.InTurn(all, lang.Covers) {
		i, fills := slices.BinarySearchFunc(filling, r.Index, func(r *rule, index int) int { return r.Index - index })
		if fills && r.Stage.Wave == wave {
			rules = append(rules, filling[i])
		}
	}
	return rules
}

// wants has, for each rule that others wait for, how far around the quadrant the corners of its props must be known.
type wants struct{ blockers, covers map[*lang.Rule]int }

// add notes what a rule looks for, when it tests the tiles within a margin.
func (w wants) add(r *lang.Rule, margin int) {
	for _, wait := range r.Waits {
		if wait.Sorts&lang.Blockers != 0 {
			w.blockers[wait.Rule] = max(w.blockers[wait.Rule], margin+wait.Reach+lang.MaxLocalBlocker-1)
		}
		if wait.Sorts&lang.Covers != 0 {
			w.covers[wait.Rule] = max(w.covers[wait.Rule], margin+wait.Reach+lang.MaxLocalCover-1)
		}
	}
}

// setMargins gives each pass and rule its margin, so that the last pass is exact within the one given. It returns the widest.
func setMargins(order []pass, all []*lang.Rule, margin int) int {
	w := wants{map[*lang.Rule]int{}, map[*lang.Rule]int{}}
	for _, r := range all {
		if r.Verb.ClaimsNothing {
			w.add(r, 0)
		}
	}
	widest := halo
	for i := len(order) - 1; i >= 0; i-- {
		p := &order[i]
		switch {
		case p.covers:
			if i+1 < len(order) { // its footprints keep later passes away
				margin += lang.MaxLocalCover
			}
			for _, r := range slices.Backward(p.rules) {
				margin = max(margin, w.covers[r.Rule.Rule])
				r.coverMargin = margin
				w.add(r.Rule.Rule, margin)
			}
			widest = max(widest, margin)
		case len(p.rules) > 0:
			p.setMargin(margin, w)
			widest = max(widest, p.margin)
			margin = p.margin + phaseSide // its tries read less than a square beyond their own
		}
	}
	return widest
}

// setMargin makes a pass of blockers exact within a margin, and wherever its props are looked for.
func (p *pass) setMargin(margin int, w wants) {
	exact := margin + phaseSide
	for _, r := range p.rules {
		exact = max(exact, w.blockers[r.Rule.Rule])
	}
	p.margin = roundUp(exact, phaseSide) + halo - phaseSide
	for _, r := range p.rules {
		w.add(r.Rule.Rule, p.margin)
	}
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }

// hasRules reports whether some rule can place on the terrain of the quadrant and its halo.
func (f *Filler) hasRules() bool {
	f.terrains = f.land.Terrain.Classes(f.exact.Inset(-f.halo))
	return slices.ContainsFunc(f.rules, f.suits)
}

func (f *Filler) suits(r *rule) bool { return r.Classes&f.terrains != 0 }

// scatter runs the passes over the tiles that are loaded.
func (f *Filler) scatter() {
	if f.found != nil {
		f.found.reset()
	}
	for i, p := range f.order {
		f.suited = f.suited[:0]
		for _, r := range p.rules {
			if f.suits(r) {
				f.suited = append(f.suited, r)
			}
		}
		if !p.covers {
			if i > 0 {
				f.plan.OverlayStage(p.stage, f.window.Rect, f.tiles)
			}
			f.settleBlockers(f.suited, f.exact.Inset(-p.margin))
			continue
		}
		f.cover(f.suited)
		if i+1 < len(f.order) {
			f.endWave()
		}
	}
}

// endWave gives each prop that does not block its whole footprint, so that later waves put nothing on top of it.
func (f *Filler) endWave() {
	for _, tiles := range f.found.covers {
		for at := range land.Points(tiles) {
			t := &f.tiles[f.index(at)]
			*t = *t&^land.OwnTaken | land.Taken
		}
	}
	f.found.covers = f.found.covers[:0]
}

// found is the scattered props that rules look for, in the quadrant and its halo.
type found struct {
	// sets lists for each prop's index the sets that it is in. tiles is by the index of a set.
	sets  [][]int
	tiles []land.TileSet
	// covers has the footprints of the present wave's props that do not block.
	// It is kept only if keepsCovers is set, when something comes after the first wave.
	covers      []image.Rectangle
	keepsCovers bool
}

func newFound(l *land.Land) *found {
	if !slices.ContainsFunc(l.PropSets, func(set *lang.PropSet) bool { return set.Scattered }) {
		return nil
	}
	f := &found{sets: make([][]int, len(l.Props))}
	for _, set := range l.PropSets {
		f.tiles = append(f.tiles, land.TileSet{})
		for prop := 0; set.Scattered && prop < len(l.Props); prop++ {
			if set.Has(prop) {
				f.sets[prop] = append(f.sets[prop], set.Index)
			}
		}
	}
	return f
}

func (f *found) reset() {
	f.covers = f.covers[:0]
	for _, tiles := range f.tiles {
		clear(tiles)
	}
}

// Find implements land.PropFinder.
func (f *found) Find(set *lang.PropSet, corner image.Point) *land.Bits {
	return f.tiles[set.Index][corner]
}

// note records a prop that has been placed. One that is removed by hand keeps its ground, but nothing is near it.
func (f *Filler) note(prop *lang.Prop, at image.Point) {
	tiles := land.RectAt(at, prop.W, prop.H)
	if prop.Sort&lang.Covers != 0 && f.found.keepsCovers {
		f.found.covers = append(f.found.covers, tiles)
	}
	sets := f.found.sets[prop.Index]
	if sets == nil || f.land.WouldRemove(prop.Index, tiles) {
		return
	}
	for _, set := range sets {
		f.found.tiles[set].Add(tiles)
	}
}
