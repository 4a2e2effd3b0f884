package dress

import (
	"context"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/propmaster/propmaster/dress/internal/fill"
	"github.com/propmaster/propmaster/dress/internal/land"
	"github.com/propmaster/propmaster/dress/internal/lang"
	"github.com/propmaster/propmaster/dress/internal/plan"
	"github.com/propmaster/propmaster/dress/internal/sampler"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/grammar"
	"github.com/propmaster/propmaster/internal/mapping"
)

// Explanation is what stands on a tile, and why nothing else does.
type Explanation struct {
	X int `json:"x"`
	Y int `json:"y"`
	// Facts are what the world and the plan say of the tile, such as "terrain forest" and "on a path".
	Facts   []string   `json:"facts"`
	Statics []Standing `json:"statics"`
	// Lasting says what keeps scattered props off the tile whatever their chance, or is empty.
	Lasting string `json:"lasting,omitempty"`
	// Rules has every rule that placed nothing here, those that came nearest first.
	Rules []Refusal `json:"rules"`
}

// Standing is a static on a tile. Its Pos is its rule's.
type Standing struct {
	Prop string `json:"prop"`
	Rule string `json:"rule"`
	// X and Y are its footprint's lowest corner.
	X int `json:"x"`
	Y int `json:"y"`
	diag.Pos
}

// Refusal is why a rule placed nothing on a tile. Its Pos is the rule's.
type Refusal struct {
	Rule string `json:"rule"`
	// Stage is how far the rule got: "rejected" if it tried, "passed" if its conditions hold but it did
	// not try this tile, and "unsuited" if they do not.
	Stage string `json:"stage"`
	Why   string `json:"why"`
	diag.Pos
}

var stages = []string{"rejected", "passed", "unsuited"}

// Explain dresses the surroundings of one tile again, watching what each rule does there.
func (d *Dresser) Explain(ctx context.Context, at image.Point, o Options) (*Explanation, error) {
	if !at.In(d.world.Bounds) {
		return nil, fmt.Errorf("%d,%d is outside the world, which is %dx%d tiles", at.X, at.Y, d.world.Bounds.Dx(), d.world.Bounds.Dy())
	}
	o.Memory = nil
	p, err := d.plan(ctx, o, true)
	if err != nil {
		return nil, err
	}
	return p.Explain(ctx, at)
}

// Explain is [Dresser.Explain] for a plan. If the plan was made with a Memory, it does not plan again.
func (p *Plan) Explain(ctx context.Context, at image.Point) (*Explanation, error) {
	d := p.dresser
	if !p.input.Notes || !at.In(d.world.Bounds) {
		return d.Explain(ctx, at, p.options)
	}
	watch := p.plan.Watch(at)
	e := &Explanation{X: at.X, Y: at.Y, Facts: d.facts(p, at), Statics: []Standing{}, Rules: []Refusal{}}
	e.Lasting = d.lastingReason(p, at)
	filler := p.newFiller()
	stands := map[int]bool{}
	filler.Watch = watch
	around := image.Rectangle{at.Sub(image.Pt(lang.MaxFootprint, lang.MaxFootprint)), at.Add(image.Pt(1, 1))}
	filler.Fill(land.RoundOut(around, statics.RegionSize).Intersect(d.world.Bounds), func(region *fill.Region) {
		for _, c := range region.Creatures {
			if r := d.program.Rules[c.Rule]; at == image.Pt(c.HomeX, c.HomeY) {
				e.Facts = append(e.Facts, fmt.Sprintf("home of %s (rule %s)", d.program.Props[c.Props[0]].ID, r.Name))
				stands[r.Index] = true
			}
		}
		for _, s := range region.Statics {
			if r := d.program.Rules[s.Rule]; at.In(s.Bounds()) {
				e.Statics = append(e.Statics, Standing{d.program.Props[s.Prop].ID, r.Name, int(s.X), int(s.Y), r.Pos})
				stands[r.Index] = true
			}
		}
	})
	for _, r := range d.program.Rules {
		if r.Verb == grammar.Detail && p.land.SpotAt(at, nil).Holds(r.Where) {
			e.Facts = append(e.Facts, "ecotype "+r.Name)
		} else if !stands[r.Index] && r.Verb != lang.Pinned {
			stage, why := whyNot(p, r, watch)
			e.Rules = append(e.Rules, Refusal{r.Name, stage, why, r.Pos})
		}
	}
	slices.SortStableFunc(e.Rules, func(a, b Refusal) int { return slices.Index(stages, a.Stage) - slices.Index(stages, b.Stage) })
	return e, nil
}

func whyNot(p *Plan, r *lang.Rule, watch *plan.Watch) (stage, why string) {
	reason, tried := watch.Reasons[r.Index]
	spot := p.land.SpotAt(watch.At, nil)
	sampled := p.input.Samplers[r.Index]
	switch {
	case tried && reason != land.Placed:
		return "rejected", watch.WhyRejected(p.land, r)
	case tried:
		return "passed", "its group stands around this tile, with no piece on it"
	case (sampled != nil || r.Verb == grammar.Plots || r.Verb == grammar.Detail) && !spot.Holds(r.Where):
		return "unsuited", "it needs " + spot.Failing(r.Where).String()
	case sampled != nil && r.Verb == grammar.Scatter && r.Place.Sorts.Grounds()&p.land.GroundOf(spot.Terrain) == 0:
		return "unsuited", land.NoChoice.String()
	case sampled != nil && r.Verb == grammar.Scatter && keptOff(p, r, watch.At) != 0:
		return "rejected", p.land.Why(land.Refusal(keptOff(p, r, watch.At)), land.TileAt(watch.At))
	case sampled != nil:
		why = sampled.WhyNot(&sampler.Cursor{Spot: *spot}, watch.At)
		if why == "" {
			return "rejected", land.NoChoice.String()
		}
		return "passed", why
	}
	near, why := watch.WhyNoSpot(r)
	if near {
		return "passed", why
	}
	return "unsuited", why
}

// keptOff returns the flags of a tile that refuse a scatter rule, whatever its dice say. Some props may stand on collision.
func keptOff(p *Plan, r *lang.Rule, at image.Point) land.Tile {
	return p.plan.Tile(at) & land.Avoided(r) &^ land.Collision
}

// lastingReason words what keeps scatter off a tile, or returns "".
func (d *Dresser) lastingReason(p *Plan, at image.Point) string {
	switch tile := p.plan.Tile(at); {
	case tile&land.Building != 0:
		return "it is in a building"
	case tile&land.Reserved != 0:
		return "the map reserves it"
	case tile&(land.Collision|land.Ground) == land.Collision|land.Ground:
		return "the map has collision there, which only a rule with solid: true dresses"
	case tile&land.Swept != 0:
		return d.keeperOf(p, at) + " keeps it bare"
	case tile&land.Bare != 0:
		return "a plot keeps it bare"
	case tile&land.Clearing != 0:
		return "it is in a clearing"
	}
	return ""
}

// keeperOf names the nearest site whose rule keeps the ground around it bare.
func (d *Dresser) keeperOf(p *Plan, at image.Point) string {
	keepsBare := map[string]bool{}
	for _, r := range d.program.Rules {
		keepsBare[r.Name] = r.Bare > 0
	}
	keeper := "a site"
	nearest := math.MaxInt
	for _, site := range p.Sites {
		away := land.LengthSquared(image.Pt(site.X, site.Y).Sub(at))
		if keepsBare[site.Rule] && away < nearest {
			keeper = fmt.Sprintf("the %s at %d,%d (rule %s)", site.Kind, site.X, site.Y, site.Rule)
			nearest = away
		}
	}
	return keeper
}

func (d *Dresser) facts(p *Plan, at image.Point) []string {
	v := d.program.Vocabulary
	spot := p.land.SpotAt(at, nil)
	class := d.world.Terrain.Legend[spot.Terrain]
	facts := []string{fmt.Sprintf("terrain %s (%s)", class.Name, class.Ground)}
	for _, name := range slices.Sorted(maps.Keys(d.world.Layers)) {
		if l := d.world.Layers[name]; l.Legend == nil {
			facts = append(facts, fmt.Sprintf("%s %.2f", name, float64(l.Number(at.X, at.Y))/lang.NumberMax))
		} else {
			facts = append(facts, name+" "+l.Legend[l.At(at.X, at.Y)].Name)
		}
	}
	for _, name := range []string{"settlement", "quarter", "path"} {
		if value := spot.Value(v.Key(name)); value != lang.None {
			facts = append(facts, name+" "+v.Key(name).Values[value])
		}
	}
	for _, name := range p.land.AreasAt(at) {
		facts = append(facts, "area "+name)
	}
	reserved := "reserved by the map"
	if live := d.world.Live(); live != nil && mapping.Of(live) != nil {
		story := mapping.Of(live).Explain(at)
		if source := story.Source(); source != "" {
			facts = append(facts, "its terrain is from "+source)
		}
		if holders := story.Holders(); holders != "" {
			reserved += ": " + holders
		}
	}
	tile := p.plan.Tile(at)
	for _, flag := range []struct {
		tile land.Tile
		fact string
	}{
		{land.Building, "in a building"}, {land.Reserved | land.Collision, reserved}, {land.KeptClear, "kept clear"}, {land.Clearing, "in a clearing"}, {land.Square, "on a square"},
		{land.Held, "within a site or plot"}, {land.Glade, "in a glade"}, {land.Bare | land.Swept, "kept bare"}, {land.Trampled, "trampled"},
	} {
		if tile&flag.tile != 0 {
			facts = append(facts, flag.fact)
		}
	}
	return facts
}
