package importer

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/cmd/internal/maps/worldgen"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// AzgaarOptions say how to import a map from Azgaar's Fantasy Map Generator.
type AzgaarOptions struct {
	// File names the map, and Data is what it holds.
	File string
	Data []byte
	// Mapping names a file that is laid over the default mapping, or is empty.
	Mapping string
	// Scale is the tiles to a unit of the map, or 0 for enough to fit its towns.
	Scale    float64
	Progress func(done, total int)
}

// charter turns Azgaar's map into a chart.
type charter struct {
	*azgaar
	azgaarMapping
	scale    float64
	chart    worldgen.Chart
	unmapped unmapped
}

// FromAzgaar returns the files of a world, and of the default mapping unless another was given.
func FromAzgaar(ctx context.Context, fsys fs.FS, o AzgaarOptions, diags *diag.List) ([]File, error) {
	at := diag.Pos{File: o.File}
	c := newCharter(fsys, o, diags)
	if c == nil {
		return nil, nil
	}
	w, omitted, err := worldgen.FromChart(ctx, &c.chart, o.Progress)
	if err != nil {
		return nil, err
	}
	if len(omitted.Towns) > 0 {
		diags.Warnf(at, "no room was found for %s: %s", diag.Count(len(omitted.Towns), "burg"), diag.Some(omitted.Towns)).Hintf("a --scale above %g gives more", c.scale)
	}
	if len(omitted.Places) > 0 {
		diags.Addf(diag.Note, at, "left out %s with no open land near: %s", diag.Count(len(omitted.Places), "marker"), diag.Some(omitted.Places))
	}
	if omitted.Stretches > 0 {
		diags.Addf(diag.Note, at, "left out %s that water or rock cuts off", diag.Count(omitted.Stretches, "road"))
	}
	if o.Mapping == "" {
		return append([]File{{Name: MappingFile, Data: c.draftMapping()}}, w.Files...), nil
	}
	return w.Files, nil
}

func importOf(file string) string { return "import " + strconv.Quote(path.Base(file)) }

// IsFromAzgaar reports whether a world.yaml says that it was made from an export of some name.
func IsFromAzgaar(worldFile []byte, export string) bool {
	return strings.Contains(string(worldFile), "propmaster world "+importOf(export))
}

// newCharter reads a map and charts it. It returns nil after reporting an error.
func newCharter(fsys fs.FS, o AzgaarOptions, diags *diag.List) *charter {
	const smallest, largest = 256, 32768
	at := diag.Pos{File: o.File}
	a, err := parseAzgaar(o.Data)
	if err != nil {
		diags.Errorf(at, "%v", err)
		return nil
	}
	c := &charter{azgaar: a, unmapped: unmapped{}}
	c.states = c.guessRealms()
	c.scale = cmp.Or(o.Scale, c.fittingScale())
	c.read(yaml.Parse(MappingFile, defaultAzgaarMapping, diags))
	if o.Mapping != "" {
		c.read(yaml.ReadFile(fsys, o.Mapping, diags))
	}
	size := image.Pt(int(a.Info.Width*c.scale+1)&^1, int(a.Info.Height*c.scale+1)&^1)
	if min(size.X, size.Y) < smallest || max(size.X, size.Y) > largest {
		diags.Errorf(at, "at a scale of %g the world is %dx%d tiles, and each side must be from 256 to 32,768", c.scale, size.X, size.Y).Hintf("give another --scale")
	}
	if diags.HasErrors() {
		return nil
	}
	seed, _ := strconv.ParseInt(strings.Trim(string(a.Info.Seed), `"`), 10, 32) // any other seed is 0
	c.chart = worldgen.Chart{Command: fmt.Sprintf("%s --scale %g", importOf(o.File), c.scale), Seed: seed, Size: size}
	c.chartCells()
	c.chartStreams()
	c.chartFeatures()
	c.unmapped.report(at, diags)
	return c
}

// fittingScale leaves three burgs in four far enough from the next for two villages and the fields between them.
func (c *charter) fittingScale() float64 {
	const apart, usual, mostTiles, mostSampled = 90, 8, 16384 * 12288, 2000
	burgs := live(c.Pack.Burgs)
	gaps := []float64{}
	scale := float64(usual)
	for _, a := range burgs[:min(len(burgs), mostSampled)] {
		gap := math.Inf(1)
		for _, b := range burgs {
			if a != b {
				gap = min(gap, (a.X-b.X)*(a.X-b.X)+(a.Y-b.Y)*(a.Y-b.Y))
			}
		}
		gaps = append(gaps, math.Sqrt(gap))
	}
	slices.Sort(gaps)
	if len(gaps) > 1 {
		scale = max(math.Round(apart/gaps[len(gaps)/4]), 4)
	}
	w := c.Info.Width
	h := c.Info.Height
	return max(math.Floor(min(scale, math.Sqrt(mostTiles/(w*h)), 32768/max(w, h))), math.Ceil(256/min(w, h)))
}

// tile returns the tile at a place on the map. What lies far off the map is brought near to it.
func (c *charter) tile(x, y float64) image.Point {
	w := c.Info.Width
	h := c.Info.Height
	return tilemap.Vec{X: min(max(x, -w/8), w*9/8), Y: min(max(y, -h/8), h*9/8)}.Mul(c.scale).Round()
}

func (c *charter) stateName(i int) string {
	if s := item(c.Pack.States, i).value; s != nil && i > 0 {
		return cmp.Or(tilemap.Slug(s.Name), "state_"+strconv.Itoa(i))
	}
	return "neutrals"
}

// guessRealms gives small sea states to the isles, hunters and nomads to the wilds, and the rest to a crown by latitude.
func (c *charter) guessRealms() map[string]string {
	cells := map[int]float64{}
	south := map[int]float64{}
	land := 0.0
	middle := 0.0
	for _, cell := range c.Pack.Cells {
		if cell.land() {
			cells[cell.State]++
			south[cell.State] += cell.P[1]
			land++
			middle += cell.P[1]
		}
	}
	realms := map[string]string{"neutrals": "wilds"}
	for i, s := range c.Pack.States {
		switch name := c.stateName(i); {
		case s.value == nil || i == 0:
		case s.value.Type == "Hunting" || s.value.Type == "Nomadic":
			realms[name] = "wilds"
		case s.value.Type == "Naval" && cells[i] < land/float64(len(cells)):
			realms[name] = "isles"
		case south[i]*land <= middle*cells[i]:
			realms[name] = "north_crown"
		default:
			realms[name] = "south_empire"
		}
	}
	return realms
}

func (c *charter) draftMapping() []byte {
	var t text
	t.Write(defaultAzgaarMapping)
	t.linef("\n# The realm in whose style each state builds: %s. The layer `state` keeps their own names.\nstates:", strings.Join(worldgen.Realms, ", "))
	for _, name := range c.chart.States {
		t.linef("  %s: %s", mapping.Quote(name), c.states[name])
	}
	return t.Bytes()
}

func (c *charter) chartCells() {
	danger, ash := c.hazards()
	c.chart.States = []string{c.stateName(0)}
	area := 0.0
	count := 0.0
	for i, from := range c.Pack.Cells {
		feature := item(c.Pack.Features, from.F).value
		if !from.land() && (feature == nil || feature.Type != "lake") {
			continue
		}
		state := c.stateName(from.State)
		if !slices.Contains(c.chart.States, state) && len(c.chart.States) < mostColours {
			c.chart.States = append(c.chart.States, state)
		}
		cell := worldgen.Cell{
			Lake: !from.land(), Height: min(max(from.H-seaLevel, 0)/(100-seaLevel), 1), Warmth: c.warmth(from), Ash: ash[i],
			Realm: c.states[state], State: uint8(max(slices.Index(c.chart.States, state), 0)), Terrain: c.biomes[tilemap.Slug(c.biomeName(from.Biome))],
		}
		cell.Danger = cmp.Or(map[string]float64{"wilds": 0.5, "isles": 0.4}[cell.Realm], 0.22) + danger[i]
		if cell.Terrain == nil && from.land() && from.Biome != 0 { // land that was raised by hand may still be Marine
			c.unmapped.note("biomes", cmp.Or(c.biomeName(from.Biome), strconv.Itoa(from.Biome)))
		}
		for _, v := range from.V {
			cell.Outline = append(cell.Outline, c.tile(c.Pack.Vertices[v].P[0], c.Pack.Vertices[v].P[1]))
		}
		c.chart.Cells = append(c.chart.Cells, cell)
		area += areaOf(cell.Outline)
		count++
	}
	c.chart.Spacing = min(max(math.Sqrt(area/count), 16), 1024)
}

func areaOf(polygon []image.Point) float64 {
	twice := 0
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		twice += a.X*b.Y - a.Y*b.X
	}
	return math.Abs(float64(twice)) / 2
}

// warmth makes the north of what is under 6 degrees, and the south of what is over 19.
func (c *charter) warmth(cell azgaarCell) float64 {
	degrees := 12.0
	if len(c.Grid.Cells) > 0 {
		degrees = item(c.Grid.Cells, cell.G).Temp
	}
	return min(max(0.33+(degrees-5.5)*0.025, 0), 1)
}

// hazards returns, by cell, the danger that zones add, and where an eruption has left ash.
func (c *charter) hazards() (danger map[int]float64, ash map[int]bool) {
	danger = map[int]float64{}
	ash = map[int]bool{}
	for _, z := range live(c.Pack.Zones) {
		added, ok := c.zones[tilemap.Slug(z.Type)]
		if !ok {
			c.unmapped.note("zones", z.Type)
		}
		for _, cell := range slices.Compact(slices.Sorted(slices.Values(z.Cells))) {
			danger[cell] += added
			ash[cell] = ash[cell] || z.Type == "Eruption"
		}
	}
	return danger, ash
}

func (c *charter) chartStreams() {
	const fluxOfBrook, widest = 25, 60
	for _, r := range live(c.Pack.Rivers) {
		var s worldgen.Stream
		flux := 0.0
		for _, i := range r.Cells {
			if i < 0 || i >= len(c.Pack.Cells) {
				s = c.offTheMap(s)
				break
			}
			// Its last cell may be a greater river's.
			cell := c.Pack.Cells[i]
			flux = max(flux, min(cell.Fl, r.Discharge))
			s.Points = append(s.Points, c.tile(cell.P[0], cell.P[1]))
			s.Flows = append(s.Flows, min(max(flux/fluxOfBrook, 1), widest))
		}
		c.chart.Streams = append(c.chart.Streams, s)
	}
}

// offTheMap runs a stream on past the nearest edge.
func (c *charter) offTheMap(s worldgen.Stream) worldgen.Stream {
	if len(s.Points) == 0 {
		return s
	}
	const past = 64
	p := s.Points[len(s.Points)-1]
	size := c.chart.Size
	end := slices.MinFunc([]image.Point{{-past, p.Y}, {size.X + past, p.Y}, {p.X, -past}, {p.X, size.Y + past}}, func(a, b image.Point) int {
		a = a.Sub(p)
		b = b.Sub(p)
		return a.X*a.X + a.Y*a.Y - b.X*b.X - b.Y*b.Y
	})
	return worldgen.Stream{Points: append(s.Points, end), Flows: append(s.Flows, s.Flows[len(s.Flows)-1])}
}

func (c *charter) chartFeatures() {
	towns := map[int]image.Point{}
	for _, b := range slices.SortedStableFunc(slices.Values(live(c.Pack.Burgs)), func(a, b *burg) int { return cmp.Compare(b.Population, a.Population) }) {
		t := worldgen.Town{Name: cmp.Or(b.Name, "Nameless"), Kind: c.kindOf(b), At: c.tile(b.X, b.Y), Port: bool(b.Port)}
		c.chart.Towns = append(c.chart.Towns, t)
		towns[b.Cell] = t.At
	}
	for _, r := range live(c.Pack.Routes) {
		w := worldgen.Way{Kind: c.routes[tilemap.Slug(r.Group)]}
		if w.Kind == "" {
			c.unmapped.note("routes", r.Group)
			w.Kind = "trail"
		}
		for _, p := range r.Points {
			if at, inTown := towns[int(item(p, 2))]; inTown && len(p) > 2 {
				w.Points = append(w.Points, at)
			} else {
				w.Points = append(w.Points, c.tile(item(p, 0), item(p, 1)))
			}
		}
		if w.Kind != ignored {
			c.chart.Ways = append(c.chart.Ways, w)
		}
	}
	for _, m := range live(c.Pack.Markers) {
		p, ok := c.markers[tilemap.Slug(m.Type)]
		if !ok {
			p.Kind = cmp.Or(tilemap.Slug(m.Type), "marker")
			c.unmapped.note("markers", p.Kind)
		}
		p.At = c.tile(m.X, m.Y)
		if p.Kind != ignored {
			c.chart.Places = append(c.chart.Places, p)
		}
	}
}

func (c *charter) kindOf(b *burg) string {
	switch {
	case bool(b.Capital):
		return "capital"
	case b.Population >= c.town:
		return "town"
	case b.Population >= c.village:
		return "village"
	}
	return "hamlet"
}
