package worldgen

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/propmaster/propmaster/internal/parallel"
)

// Chart is a map at the scale of realms, to be filled in at the scale of props. Its places are in tiles, and its names
// are those of a generated world.
type Chart struct {
	// Command says how the world was made, after "propmaster world".
	Command string
	Seed    int64
	Size    image.Point
	// Spacing is about how far apart the middles of cells are.
	Spacing float64
	// Cells cover the land and the lakes. All else is sea.
	Cells []Cell
	// States has up to 255 names. The first is for land that has none.
	States  []string
	Streams []Stream
	Towns   []Town
	Ways    []Way
	Places  []Place
}

// Cell is a polygon with one biome and one owner.
type Cell struct {
	Outline []image.Point
	Lake    bool
	// Height is from 0 at the sea to 1, and Warmth from 0 under ice to 1 in the tropics.
	Height, Warmth, Danger float64
	// Terrain is the mix of its biome.
	Terrain []Share
	Realm   string
	State   uint8
	// Ash is set around a volcano.
	Ash bool
}

// Share is a terrain's weight in a biome.
type Share struct {
	Terrain string
	Weight  float64
}

// Stream is a river from its source. Its flow at each point is 1 for the least brook, and 4 or more for a river.
type Stream struct {
	Points []image.Point
	Flows  []float64
}

// Town is a settlement, of a kind such as village.
type Town struct {
	Name, Kind string
	At         image.Point
	Port       bool
}

// Way is a highway, road or trail. Ways meet where they share a point, and enter a town at its own point.
type Way struct {
	Kind   string
	Points []image.Point
}

// Place is a marker. Keys are its other keys and their values in turn; those that its kind needs are filled in.
type Place struct {
	Kind string
	Keys []string
	At   image.Point
}

// Omitted names what found no ground near its place on a chart.
type Omitted struct {
	Towns, Places []string
	// Stretches counts the parts of ways that no road could follow.
	Stretches int
}

// charted is a chart and what has been worked out from it.
type charted struct {
	*Chart
	// cells has each square's place among the chart's cells, with ragged borders, and that of the nearest at sea.
	cells   grid[int32]
	states  grid[uint8]
	mixes   [][]terrain
	omitted Omitted
	// entrances has the node at which ways enter each town, by the town's place on the chart.
	entrances map[image.Point]int
}

// The names that a chart may use.
var (
	LandTerrains = names(terrainLegend[mountain+1 : farmland])
	Realms       = names(realmLegend)
	TownKinds    = []string{ranks[capital].name, ranks[marketTown].name, ranks[village].name, ranks[hamlet].name}
	WayKinds     = []string{roadKinds[highway].kind, roadKinds[road].kind, roadKinds[trail].kind}
)

func names(legend []class) (list []string) {
	for _, c := range legend {
		list = append(list, c.name)
	}
	return list
}

// FromChart makes the world that a chart outlines.
func FromChart(ctx context.Context, c *Chart, progress func(done, total int)) (*World, Omitted, error) {
	g, err := followChart(ctx, c, progress)
	if err != nil {
		return nil, Omitted{}, err
	}
	files, err := g.files()
	return &World{files, g.summary()}, g.charted.omitted, err
}

func followChart(ctx context.Context, c *Chart, progress func(done, total int)) (*generator, error) {
	g := &generator{seed: c.Seed, size: c.Size, charted: &charted{Chart: c, entrances: map[image.Point]int{}}}
	if err := checkSize(g.size); err != nil {
		return nil, err
	}
	return g, run(ctx, []func(){
		g.chartCoasts, g.chartRegions, g.chartRelief, g.paintTerrain, g.chartStreams, g.surveyGround,
		g.chartTowns, g.buildSettlements, g.chartWays, g.chartPlaces, g.traceRoads, g.cutBanks, g.chartDanger,
	}, progress)
}

const noCell = -1

// rasterise gives each square the cell that holds its middle.
func (c *charted) rasterise() grid[int32] {
	cells := newGrid[int32](c.Size, cellTiles)
	for i := range cells.v {
		cells.v[i] = noCell
	}
	for k, cell := range c.Cells {
		var box image.Rectangle
		for _, p := range cell.Outline {
			box = box.Union(around(p, 0))
		}
		for i := range cells.within(box) {
			if holds(cell.Outline, cells.centre(i)) {
				cells.v[i] = int32(k)
			}
		}
	}
	return cells
}

func holds(polygon []image.Point, p image.Point) (inside bool) {
	for i, a := range polygon {
		if b := polygon[(i+1)%len(polygon)]; a.Y > p.Y != (b.Y > p.Y) && float64(p.X-a.X) < float64((b.X-a.X)*(p.Y-a.Y))/float64(b.Y-a.Y) {
			inside = !inside
		}
	}
	return inside
}

// softness is how many blurs round off a cell's corners.
func (c *charted) softness() int { return min(int(c.Spacing/cellTiles/2), 8) }

func (g *generator) chartCoasts() {
	c := g.charted
	exact := c.rasterise()
	rough := g.noise("shores", c.Spacing*0.8, 24, 0.6)
	area := func(in func(cell int32) bool) field {
		f := g.newField(func(i int, _, _ float64) float64 { return truth(in(exact.v[i])) }).blurred(c.softness())
		return g.newField(func(i int, x, y float64) float64 {
			if f.v[i] > 0 && f.v[i] < 1 {
				return f.v[i] + 0.8*f.v[i]*(1-f.v[i])*rough(x, y)
			}
			return f.v[i]
		}).inside(0.45)
	}
	g.coast = area(func(cell int32) bool { return cell != noCell })
	g.lakes = area(func(cell int32) bool { return cell != noCell && c.Cells[cell].Lake })
	c.spreadOverWater(exact)
	sway := g.sway("borders", c.Spacing*0.9, c.Spacing*0.3)
	fray := g.sway("fray", max(c.Spacing*0.3, 20), c.Spacing*0.15)
	c.cells = newGrid[int32](g.size, cellTiles)
	parallel.Each(c.cells.h, func(y int) {
		for i := y * c.cells.w; i < (y+1)*c.cells.w; i++ {
			c.cells.v[i] = exact.v[i]
			if g.coast.v[i] > -3*cellTiles {
				c.cells.v[i] = exact.at(fray(sway(pointOf(c.cells.centre(i)))).tile())
			}
		}
	})
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// spreadOverWater gives every square of sea and lake the nearest cell of land, so that shores have a biome and an owner.
func (c *charted) spreadOverWater(cells grid[int32]) {
	var open []int
	for i, cell := range cells.v {
		if cell != noCell && !c.Cells[cell].Lake {
			open = append(open, i)
		} else {
			cells.v[i] = noCell
		}
	}
	if len(open) == 0 { // the land is too small to hold the middle of any square
		clear(cells.v)
	}
	for ; len(open) > 0; open = open[1:] {
		for j := range cells.neighbours(open[0], 4) {
			if cells.v[j] == noCell {
				cells.v[j] = cells.v[open[0]]
				open = append(open, j)
			}
		}
	}
}

// chartField gives each square a number from its cell.
func (g *generator) chartField(value func(*Cell) float64) field {
	return g.newField(func(i int, _, _ float64) float64 { return value(&g.charted.Cells[g.charted.cells.v[i]]) })
}

// mixSteps is how finely a biome is shared among its terrains.
const mixSteps = 20

func (g *generator) chartRegions() {
	c := g.charted
	for _, cell := range c.Cells {
		c.mixes = append(c.mixes, mixOf(cell.Terrain))
	}
	groves := g.noise("groves", 260, 30, 0.6)
	g.wetness = g.newField(func(i int, x, y float64) float64 {
		if g.coast.v[i] < -3*cellTiles {
			return 0
		}
		return groves(x, y)
	}).ranked(g.land)
	g.warmth = g.chartField(func(cell *Cell) float64 { return cell.Warmth }).blurred(c.softness())
	g.swamps = g.newField(func(i int, x, y float64) float64 { return truth(c.biome(x, y, g.wetness.v[i]) == swamp) }).blurred(1).inside(0.5)
	g.ash = g.chartField(func(cell *Cell) float64 { return truth(cell.Ash) }).blurred(c.softness()).inside(0.5)
	g.elderwood = g.newField(func(int, float64, float64) float64 { return -far })
	g.frontier = g.elderwood // a chart says where its battlefields are
	g.realms = g.newLayer(func(i int) uint8 { return uint8(max(slices.Index(Realms, c.Cells[c.cells.v[i]].Realm), 0)) })
	c.states = g.newLayer(func(i int) uint8 { return c.Cells[c.cells.v[i]].State })
	g.assignZones()
}

func mixOf(shares []Share) []terrain {
	total := 0.0
	mix := make([]terrain, mixSteps)
	for _, s := range shares {
		total += s.Weight
	}
	for step := range mix {
		mix[step] = grassland
		for left, i := total*(float64(step)+0.5)/mixSteps, 0; left > 0 && i < len(shares); i++ {
			mix[step] = mountain + 1 + terrain(max(slices.Index(LandTerrains, shares[i].Terrain), 0))
			left -= shares[i].Weight
		}
	}
	return mix
}

// biome returns the terrain at a place. Patch, from 0 to 1, chooses within the mix of its cell. A cell's border is taken at
// the place less a share of the patch, so that it does not follow the squares.
func (c *charted) biome(x, y, patch float64) terrain {
	wobble := cellTiles * (2*math.Abs(math.Mod(patch*7, 1)-0.5) - 0.5)
	return c.mixes[c.cells.at(point{x + wobble, y - wobble}.tile())][min(max(int(patch*mixSteps), 0), mixSteps-1)]
}

// The heights from which land is hills, and from which it is mostly mountain.
const hillHeight, mountainHeight = 0.25, 0.52

func (g *generator) chartRelief() {
	c := g.charted
	level := g.chartField(func(cell *Cell) float64 { return cell.Height }).blurred(2 * c.softness())
	spurs := g.noise("spurs", 170, 28, 0.65)
	knolls := g.noise("knolls", 70, 35, 0.5)
	ridges := g.newField(func(i int, x, y float64) float64 {
		if !g.land(i) || level.v[i] < hillHeight/2 {
			return 0
		}
		return level.v[i] + 0.09 - 0.3*math.Abs(spurs(x, y)) - 0.3*(1-ramp(g.coast.v[i], 0, 60))
	})
	g.mountains = ridges.inside(mountainHeight)
	g.hills = ridges.inside(hillHeight)
	g.height = g.newField(func(i int, x, y float64) float64 {
		if !g.land(i) {
			return 0
		}
		rough := (0.012 + 0.03*ramp(g.hills.v[i], -20, 20)) * knolls(x, y)
		return min(max((0.04+0.8*level.v[i]+0.14*ramp(g.mountains.v[i], -50, 20)+rough)*ramp(g.coast.v[i], -30, 50), 0.004), 1)
	})
	g.flow = make([]float64, len(g.height.v))
	g.eachStreamStep(func(at point, flow float64) { g.flow[g.height.index(at.tile())] = flow })
	g.raiseCrags()
	g.openValleys()
	g.assignRock()
}

func isDug(kind string) bool {
	return slices.Contains([]string{"abandoned_mine", "quarry", "gem_seam", "deposit"}, kind)
}

// raiseCrags gives each place that is dug into rock some rock, behind it as the camera sees it, since a chart may have none there.
func (g *generator) raiseCrags() {
	const radius, behind = 56, 64
	lobes := g.noise("crags", 50, 25, 0.6)
	for _, p := range g.charted.Places {
		if !isDug(p.Kind) || g.mountains.at(p.At) > -furthestMove/2 {
			continue
		}
		top := p.At.Sub(image.Pt(behind, behind))
		for i := range g.mountains.within(around(top, 2*radius)) {
			at := g.mountains.centre(i)
			inside := min(radius*(1+0.3*lobes(float64(at.X), float64(at.Y)))-distance(at, top), g.coast.v[i]-cellTiles)
			g.mountains.v[i] = max(g.mountains.v[i], inside)
			g.hills.v[i] = max(g.hills.v[i], inside+cellTiles)
		}
	}
}

// openValleys pulls the mountains back from streams, lakes, ways and towns.
func (g *generator) openValleys() {
	open := g.newField(func(i int, _, _ float64) float64 { return far * truth(g.flow[i] < 1) })
	for _, w := range g.charted.Ways {
		eachStep(w.Points, func(at image.Point) { open.v[open.index(at)] = 0 })
	}
	for _, t := range g.charted.Towns {
		open.v[open.index(t.At)] = -float64(ranks[max(slices.Index(TownKinds, t.Kind), 0)].radius) / 2
	}
	spread(open.grid)
	for i, d := range open.v {
		g.mountains.v[i] = min(g.mountains.v[i], d-26, -g.lakes.v[i]-10)
	}
}

// eachStep visits places a node apart along a line.
func eachStep(line []image.Point, visit func(image.Point)) {
	for i := 1; i < len(line); i++ {
		steps := math.Ceil(distance(line[i-1], line[i])/nodeTiles) + 1
		for step := 0.0; step <= steps; step++ {
			visit(pointOf(line[i-1]).towards(pointOf(line[i]), step/steps).tile())
		}
	}
}

// eachStreamStep follows each stream in curves. They start and end on its own points, so that tributaries meet it.
func (g *generator) eachStreamStep(visit func(at point, flow float64)) {
	wide := g.sway("valleys", g.charted.Spacing*0.9, g.charted.Spacing*0.16)
	meander := g.sway("meanders", 42, 8)
	for _, s := range g.charted.Streams {
		at := func(i int) point { return pointOf(s.Points[min(max(i, 0), len(s.Points)-1)]) }
		for i := range len(s.Points) - 1 {
			steps := math.Ceil(1.5*distance(s.Points[i], s.Points[i+1])) + 1
			from := at(i)
			to := at(i + 1)
			out := from.plus(to.plus(at(i - 1).times(-1)).times(1.0 / 6))
			in := to.plus(from.plus(at(i + 2).times(-1)).times(1.0 / 6))
			for step := 0.0; step <= steps; step++ {
				t := step / steps
				middle := out.towards(in, t)
				curve := from.towards(out, t).towards(middle, t).towards(middle.towards(in.towards(to, t), t), t)
				visit(meander(wide(curve)), s.Flows[i]+(s.Flows[i+1]-s.Flows[i])*t)
			}
		}
	}
}

func (g *generator) chartStreams() { g.eachStreamStep(g.paintStream) }

func (g *generator) chartDanger() {
	unease := g.noise("danger", 4*g.charted.Spacing, 60, 0.55)
	g.danger = g.chartField(func(cell *Cell) float64 { return cell.Danger }).blurred(2 * g.charted.softness())
	g.danger = g.newField(func(i int, x, y float64) float64 {
		if g.coast.v[i] < -3*cellTiles {
			return 0
		}
		return g.danger.v[i] + 0.1*unease(x, y)
	})
	g.calmSettlements()
}

func (c *charted) stateLegend() (legend []class) {
	for i, name := range c.States {
		// An odd factor keeps the colours apart from each other.
		legend = append(legend, class{name, uint32(0x606060+i*0x9e3779) & 0xffffff})
	}
	return legend
}
