package lang

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/dress/internal/dice"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/requests"
)

// MaxFootprint is the longest side of a prop that rules can place: one region's.
const MaxFootprint = 64

// Prop is an ordered prop, with what placement needs to know of it.
type Prop struct {
	*requests.Prop
	// Index is the prop's place among all props, by folded id.
	Index   int
	Folded  string
	Family  string
	Salt    uint64
	W, H    int
	Grounds Grounds
	// Sort is the prop's own sort. NoSmaller has the sorts that need at least as much room, and so fit nowhere that it does not.
	Sort, NoSmaller Sorts
	// Tall props are kept out of glades, even if they do not block.
	Tall   bool
	Corner bool
	Facing Facing
	// Turned has the twin that best shows each facing, and Twins all the twins, this one included.
	Turned [4]*Prop
	Twins  []*Prop
	// Stages lists a crop's ids from youngest to ripest, once a `plots` rule has been linked.
	Stages []string
	// SuitsCollision is set if it may stand on a map's collision, whatever its rule. OnGrid keeps it in the middle of its tiles.
	SuitsCollision, OnGrid bool
}

// propIndex answers the names in rules.
type propIndex struct {
	order    *requests.Order
	sorted   []*Prop
	ids      []string
	byOrder  map[*requests.Prop]*Prop
	families map[string][]*Prop
	tags     map[string][]*Prop
}

func newPropIndex(order *requests.Order) *propIndex {
	x := &propIndex{order: order, byOrder: map[*requests.Prop]*Prop{}, families: map[string][]*Prop{}, tags: map[string][]*Prop{}}
	for _, ordered := range order.Props {
		extent := order.Extent(ordered)
		folded := requests.Fold(ordered.ID)
		p := &Prop{
			Prop: ordered, Folded: folded, Family: order.Family(ordered), Salt: dice.Name(folded), W: extent.W, H: extent.H,
			Grounds: GroundsOf(ordered.On), Corner: ordered.Blocks == requests.BlocksEdge && strings.Contains(folded, "corner"),
		}
		p.Tall = p.Height != nil && *p.Height > 2
		p.SuitsCollision = p.Blocks == requests.BlocksNo && (p.On == requests.OnWater || p.On == requests.OnRock || p.On == requests.OnWall)
		p.OnGrid = slices.ContainsFunc(p.Tags, func(tag string) bool { return requests.Fold(tag) == tilemap.GridTag })
		p.setSorts()
		x.sorted = append(x.sorted, p)
		x.byOrder[ordered] = p
	}
	slices.SortFunc(x.sorted, func(a, b *Prop) int { return cmp.Compare(a.Folded, b.Folded) })
	for i, p := range x.sorted {
		p.Index = i
		x.ids = append(x.ids, p.Folded)
		x.families[p.Family] = append(x.families[p.Family], p)
		for _, tag := range p.Tags {
			x.tags[requests.Fold(tag)] = append(x.tags[requests.Fold(tag)], p)
		}
		x.joinTwins(p)
	}
	return x
}

// hangOnRock lets the props for walls be chosen on rock too, if a world has collision: a map's walls are often rock.
func (x *propIndex) hangOnRock(w *world.World) {
	for _, p := range x.sorted {
		if w != nil && len(w.Collision) > 0 && p.SuitsCollision && p.On == requests.OnWall {
			p.Grounds |= Rock
			p.setSorts()
		}
	}
}

func (x *propIndex) joinTwins(p *Prop) {
	twins, place := x.order.Twins(p.Prop)
	p.Facing = Facing(place % 4)
	wanted := func(i int) *Prop {
		if i < len(twins) && twins[i] != nil && !twins[i].Cut {
			return x.byOrder[twins[i]]
		}
		return nil
	}
	for f := range p.Turned {
		p.Turned[f] = cmp.Or(wanted(f), wanted(f^2), p)
		if p.Corner && len(twins) > 2 {
			// Swapping x and y leaves a south-east corner where it was.
			p.Turned[f] = cmp.Or(wanted(f&2|place&1), p)
		}
	}
	p.Turned[p.Facing] = p
	for i := range twins {
		if twin := wanted(i); twin != nil {
			p.Twins = append(p.Twins, twin)
		}
	}
}

// How a name found its props.
const (
	byID     = "prop"
	byFamily = "family"
	byGlob   = "glob"
	byTag    = "tag"
)

// find returns the props that a folded name without placeholders stands for, cut ones included.
func (x *propIndex) find(name string) (props []*Prop, how string) {
	if tag, ok := strings.CutPrefix(name, "tag:"); ok {
		return x.tags[tag], byTag
	}
	if strings.ContainsAny(name, "*?") {
		lo, hi := globRange(x.ids, name)
		for _, p := range x.sorted[lo:hi] {
			if matchGlob(name, p.Folded) {
				props = append(props, p)
			}
		}
		return props, byGlob
	}
	if p := x.order.Find(name); p != nil {
		return []*Prop{x.byOrder[p]}, byID
	}
	return x.families[name], byFamily
}

// names returns all that a rule could have meant, for suggestions.
func (x *propIndex) names() []string {
	names := slices.AppendSeq(x.order.IDs(), maps.Keys(x.families))
	for tag := range x.tags {
		names = append(names, "tag:"+tag)
	}
	return names
}

// globRange narrows sorted names to those that start as the glob does.
func globRange(sorted []string, glob string) (lo, hi int) {
	prefix := glob
	if i := strings.IndexAny(glob, "*?"); i >= 0 {
		prefix = glob[:i]
	}
	lo, _ = slices.BinarySearch(sorted, prefix)
	hi, _ = slices.BinarySearch(sorted, prefix+"\xff")
	return lo, hi
}

// matchGlob knows * and ? only, and lets both match a slash: ids may hold any other character.
func matchGlob(glob, name string) bool {
	g := []rune(glob)
	n := []rune(name)
	gi := 0
	ni := 0
	star := -1
	mark := 0
	for ni < len(n) {
		switch {
		case gi < len(g) && g[gi] == '*':
			star = gi
			mark = ni
			gi++
		case gi < len(g) && (g[gi] == '?' || g[gi] == n[ni]):
			gi++
			ni++
		case star >= 0:
			mark++
			gi = star + 1
			ni = mark
		default:
			return false
		}
	}
	return strings.Trim(string(g[gi:]), "*") == ""
}
