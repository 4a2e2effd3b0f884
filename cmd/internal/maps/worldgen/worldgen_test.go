package worldgen

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

var (
	seeds = flag.Int("seeds", 5, "how many seeds to try at the default size")
	full  = flag.Bool("full", false, "also try the full world")
)

// made is a generated world, and the same world as a bake reads it back, jitter and all.
type made struct {
	*testing.T
	g *generator
	*world.World
}

func makeWorld(t *testing.T, o Options) made {
	t.Helper()
	g, err := generate(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	files, err := g.files()
	if err != nil {
		t.Fatal(err)
	}
	fsys := fstest.MapFS{}
	for _, f := range files {
		fsys["main/"+f.Name] = &fstest.MapFile{Data: f.Data}
	}
	w, diags := world.Load(fsys, "main/"+MainFile)
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	return made{t, g, w}
}

func TestEverySeedGivesAWholeAndSoundWorld(t *testing.T) {
	var worlds []Options
	for seed := range int64(*seeds) {
		worlds = append(worlds, Options{Seed: seed + 1, Size: DefaultSize})
	}
	if *full {
		worlds = append(worlds, Options{Seed: 1, Size: image.Pt(16384, 12288)})
	}
	for _, o := range worlds {
		t.Run(fmt.Sprint(o.Seed, o.Size), func(t *testing.T) {
			m := makeWorld(t, o)
			m.checkSound()
			m.checkEveryName()
			m.checkEveryGround()
			m.checkCrossings()
			m.checkJoined()
		})
	}
}

func TestOddSizesAreSoundAndDeclareWhatTheyLack(t *testing.T) {
	for i, size := range []image.Point{{256, 256}, {256, 256}, {258, 1002}, {3000, 262}, {700, 500}} {
		m := makeWorld(t, Options{Seed: int64(i - 2), Size: size})
		if m.Bounds.Max != size {
			t.Errorf("asked for %v, got %v", size, m.Bounds.Max)
		}
		m.checkSound()
		has := m.g.names()
		for _, n := range vocabulary() {
			if slices.Contains(has, n) == slices.Contains(m.Declares[n[0]], n[1]) {
				t.Errorf("%v: %v should be either present or declared", size, n)
			}
		}
	}
}

func TestCoresMakeNoDifferenceButSeedsDo(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	files := func(cores int, seed int64) []File {
		runtime.GOMAXPROCS(cores)
		w, err := Generate(t.Context(), Options{Seed: seed, Size: image.Pt(1024, 768)})
		if err != nil {
			t.Fatal(err)
		}
		return w.Files
	}
	one := files(1, 3)
	for i, f := range files(7, 3) {
		if !slices.Equal(f.Data, one[i].Data) {
			t.Errorf("%s differs between 1 core and 7", f.Name)
		}
	}
	if cmp.Equal(files(2, 4)[0], one[0]) {
		t.Error("two seeds gave the same terrain")
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Generate(ctx, Options{Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func (m made) class(p image.Point) world.Class { return m.Terrain.Legend[m.Terrain.At(p.X, p.Y)] }
func (m made) onLand(p image.Point) bool       { return m.class(p).Ground == requests.OnLand }

func (m made) named(layer string, p image.Point) string {
	return m.Layers[layer].Legend[m.Layers[layer].At(p.X, p.Y)].Name
}

// eachPathTile visits the tiles that paths cover, with the step between the two points around each.
func (m made) eachPathTile(visit func(p *world.Path, tile, segment image.Point)) {
	for _, p := range m.Paths {
		for i := range len(p.Points) - 1 {
			p.Walk(i, func(middle image.Point) {
				for tile := range points(p.Brush(middle)) {
					visit(&p, tile, p.Points[i+1].Sub(p.Points[i]))
				}
			})
		}
	}
}

// paved returns the tiles of paths and squares.
func (m made) paved() map[image.Point]bool {
	paved := map[image.Point]bool{}
	m.eachPathTile(func(_ *world.Path, tile, _ image.Point) { paved[tile] = true })
	for _, s := range m.Settlements {
		for _, square := range s.Squares {
			for p := range points(square.Bounds()) {
				paved[p] = true
			}
		}
	}
	return paved
}

func (m made) checkSound() {
	m.checkBuildings()
	m.eachPathTile(func(p *world.Path, tile, segment image.Point) {
		name := m.class(tile).Name
		if bridge := (name == "river" || name == "brook") && segment.X*segment.Y == 0; !bridge && !m.onLand(tile) {
			m.Fatalf("a %s runs over %s at %v", p.Kind, name, tile)
		}
	})
	for _, s := range slices.Concat(m.Markers, m.KeepClear) {
		if !m.onLand(s.At) {
			m.Errorf("the %s at %v is on %s", s.Kind, s.At, m.class(s.At).Name)
		}
	}
	elevation := func(cell int) int { return int(m.g.height.v[cell]*255 + 0.5) }
	for i, next := range m.g.downstream {
		if next >= 0 && m.g.flow[i] >= 1 && elevation(next) > elevation(i) {
			m.Errorf("the stream at %v runs uphill", m.g.height.centre(i))
		}
	}
}

func (m made) checkBuildings() {
	paved := m.paved()
	near := map[image.Point]bool{}
	for _, b := range m.Buildings {
		if (b.Bounds.Min.X|b.Bounds.Min.Y)&1 != 0 || len(b.Windows) == 0 || !m.onLand(b.Doors[0]) {
			m.Errorf("%+v needs even corners, a window and a dry doorstep", b)
		}
		for p := range points(b.Bounds) {
			if !m.onLand(p) || paved[p] || near[p] {
				m.Fatalf("the %s at %v is on %s; on a path: %v; within 2 tiles of another: %v", b.Kind, p, m.class(p).Name, paved[p], near[p])
			}
		}
		for p := range points(b.Bounds.Inset(-2)) {
			near[p] = true
		}
		door := b.Doors[0]
		out := directions[slices.IndexFunc(directions[:4], func(d image.Point) bool { return door.Sub(d).In(b.Bounds) })]
		if b.Kind != "dock" && !slices.ContainsFunc(slices.Collect(points(around(door.Add(out.Mul(3)), 2))), func(p image.Point) bool { return paved[p] }) {
			m.Errorf("the door at %v faces no street", door)
		}
	}
}

func (m made) checkEveryName() {
	counts := map[name]int{}
	for _, n := range m.g.names() {
		counts[n]++
	}
	fewer := map[name]int{{"marker", "old_capital"}: 1, {"marker", "lighthouse"}: 2, {"settlement", "capital"}: 2}
	for _, n := range vocabulary() {
		if counts[n] < 3 && (fewer[n] == 0 || counts[n] < fewer[n]) {
			m.Errorf("only %d of %v", counts[n], n)
		}
	}
}

// checkEveryGround wants a useful area of each terrain, and of the mixtures that rules go by.
func (m made) checkEveryGround() {
	const step = 2
	tiles := map[string]int{}
	for p := range points(squares(m.Bounds, step)) {
		p = p.Mul(step)
		terrain := m.class(p).Name
		tiles[terrain] += step * step
		switch terrain {
		case "mountain":
			tiles[m.named("rock", p)+" rock"] += step * step
		case "farmland":
			tiles[m.named("climate", p)+" fields"] += step * step
			tiles[m.named("realm", p)+" fields"] += step * step
		}
	}
	for suffix, legend := range map[string][]class{"": terrainLegend, " rock": rockLegend, " fields": slices.Concat(climateLegend, realmLegend)} {
		for _, c := range legend {
			if n := tiles[c.name+suffix]; n < 1500 {
				m.Errorf("only %d tiles of %s", n, c.name+suffix)
			}
		}
	}
}

func (m made) checkCrossings() {
	crossed := map[string]bool{}
	m.eachPathTile(func(p *world.Path, tile, _ image.Point) {
		if !m.onLand(tile) {
			crossed[p.Kind+" over "+m.class(tile).Name] = true
			crossed["a bridge in "+m.named("realm", tile)] = true
		}
	})
	for _, want := range []string{"trail over brook", "street over river", "a bridge in wilds", "a bridge in north_crown", "a bridge in south_empire"} {
		if !crossed[want] {
			m.Errorf("no %s", want)
		}
	}
}

// checkJoined walks the roads from one capital to every settlement on its land.
func (m made) checkJoined() {
	paved := m.paved()
	start := m.Settlements[0].At
	reached := map[image.Point]bool{start: true}
	for open := []image.Point{start}; len(open) > 0; open = open[1:] {
		for _, d := range directions[:4] {
			if p := open[0].Add(d); paved[p] && !reached[p] {
				reached[p] = true
				open = append(open, p)
			}
		}
	}
	for _, s := range m.g.settlements {
		if s.realm != isles && !reached[s.at] {
			m.Errorf("no road leads to the %s of %s at %v", ranks[s.rank].name, s.name, s.at)
		}
	}
}
