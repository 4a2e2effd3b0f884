package dress_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/rules"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/requests"
)

const testOrder = `Prop,Footprint,Height,Blocks,On
"oak_{1,2}",1x1,9 m,yes,land
boulder,2x2,2 m,yes,land
"log_{x,y}",2x1,1 m,yes,land
giant,3x3,20 m,yes,land
"house_{s,e}",4x3,5 m,yes,land
well,1x1,2 m,yes,land
barrel,1x1,1 m,yes,land
"bench_{s,e}",1x1,0.8 m,yes,land
pillar,1x1,3 m,yes,land
outcrop,1x1,2 m,yes,rock
fern,1x1,0.6 m,no,land
moss,1x1,0.05 m,no,land
daisy,1x1,0.2 m,no,land
clover,1x1,0.2 m,no,land
bush,2x2,1 m,no,land
sapling,1x1,3 m,no,land
"wheat_{young,ripe}",1x1,1 m,no,land
lily,1x1,0.1 m,no,water
"fence_{x,y,corner}",1x1,1 m,edge,land
"cliff_{x,y,corner}",1x1,4 m,edge,land
"deck_{x,y}",1x1,0.1 m,no,deck
"span_{x,y}",3x1,0.1 m,no,deck
"slab_{x,y}",1x3,0.1 m,no,deck
raft,2x2,0.1 m,no,deck
"stage_{x,y}",4x3,0.1 m,no,deck
"rail_{x,y}",1x1,1 m,edge,deck
"long_rail_{x,y}",2x1,1 m,edge,deck
"sign_{s,e}",1x1,1 m,no,wall
"cat_{s,e}",1x1,0.3 m,no,land
"person_{s,e}",1x1,1.8 m,no,land
duck,1x1,0.3 m,no,water
grass,1x1,0.2 m,no,land
pebble,1x1,0.05 m,no,land
toadstool,1x1,0.2 m,no,land
slug,1x1,0.2 m,no,land
seedling,3x2,0.5 m,no,land
mat,2x3,0.2 m,no,land
lichen,1x1,0.2 m,no,land
thistle,1x1,0.5 m,no,land
candle,1x1,0.2 m,no,land
reed,1x1,1 m,no,land
stump,1x1,1 m,yes,land
cairn,2x1,1 m,yes,land
idol,1x1,2 m,yes,land
lamp,1x1,2 m,yes,land
chest,1x1,1 m,yes,land
`

// The terrains, in the order of the legend.
const (
	meadow = iota
	forest
	farm
	lake
	crag
)

const testTerrain = `terrain:
  image: terrain.png
  legend: {meadow: "#000000", forest: "#010000", farm: "#020000", lake: {color: "#030000", ground: water}, crag: {color: "#040000", ground: rock}}
`

// failer is a test, a benchmark or a property's run.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// project is a world with its rule files, by name.
type project struct {
	terrain   *image.Paletted
	features  string
	overrides string
	rules     map[string]string
	options   dress.Options
	order     string
}

func newProject(w, h int, features, rulesText string) *project {
	var palette color.Palette
	for i := range crag + 1 {
		palette = append(palette, color.NRGBA{R: uint8(i), A: 255})
	}
	return &project{terrain: image.NewPaletted(image.Rect(0, 0, w, h), palette), features: features, rules: map[string]string{"rules.yaml": rulesText}, options: dress.Options{Seed: 1}, order: testOrder}
}

func (p *project) paint(r image.Rectangle, terrain uint8) *project {
	for _, at := range tilesOf(r.Intersect(p.terrain.Rect)) {
		p.terrain.SetColorIndex(at.X, at.Y, terrain)
	}
	return p
}

// edited returns a changed copy.
func (p *project) edited(edit func(*project)) *project {
	terrain := *p.terrain
	terrain.Pix = slices.Clone(terrain.Pix)
	changed := &project{&terrain, p.features, p.overrides, maps.Clone(p.rules), p.options, p.order}
	edit(changed)
	return changed
}

func (p *project) withRules(text string) *project {
	return p.edited(func(p *project) { p.rules["more.yaml"] = text })
}

func tilesOf(r image.Rectangle) (tiles []image.Point) {
	for i := range r.Dx() * r.Dy() {
		tiles = append(tiles, r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx())))
	}
	return tiles
}

// linked is a project that has been read.
type linked struct {
	dresser *dress.Dresser
	world   *world.World
	order   *requests.Order
	book    *rules.Book
}

func (p *project) link(t failer) (linked, dress.Diagnostics) {
	t.Helper()
	var pixels bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&pixels, p.terrain); err != nil {
		t.Fatalf("%v", err)
	}
	fsys := fstest.MapFS{"order.csv": {Data: []byte(p.order)}, "main/terrain.png": {Data: pixels.Bytes()}, "main/world.yaml": {Data: []byte(testTerrain + p.features)}}
	fsys["main/overrides.yaml"] = &fstest.MapFile{Data: []byte(p.overrides)}
	for name, text := range p.rules {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	order, orderDiags, err := requests.Read(fsys, []string{"order.csv"}, requests.Options{})
	w, worldDiags := world.Load(fsys, "main/world.yaml")
	if err != nil || orderDiags.HasErrors() || w == nil {
		t.Fatalf("%v %v %v", err, orderDiags, worldDiags)
	}
	book, diags := rules.Load(fsys, slices.Sorted(maps.Keys(p.rules))...)
	dresser, linkDiags := dress.New(order, book, w)
	return linked{dresser, w, order, book}, append(diags, linkDiags...)
}

// baked is a bake with all its statics read back.
type baked struct {
	linked
	*dress.Result
	list []statics.Static
}

func (p *project) bake(t failer) *baked {
	t.Helper()
	l, diags := p.link(t)
	if diags.HasErrors() {
		t.Fatalf("%v", diags)
	}
	result, err := l.dresser.Bake(context.Background(), p.options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	b := &baked{linked: l, Result: result}
	for s, err := range result.In(result.Bounds()) {
		if err != nil {
			t.Fatalf("%v", err)
		}
		b.list = append(b.list, s)
	}
	return b
}

func (b *baked) id(s statics.Static) string   { return b.Props[s.Prop].ID }
func (b *baked) rule(s statics.Static) string { return b.Rules[s.Rule].Name }

func (b *baked) outcome(rule string) statics.Rule {
	return b.Rules[slices.IndexFunc(b.Rules, func(r statics.Rule) bool { return r.Name == rule })]
}

func (b *baked) count(id string) int {
	return b.Props[slices.IndexFunc(b.Props, func(p statics.Prop) bool { return p.ID == id })].Count
}

// of returns the statics whose ids start alike.
func (b *baked) of(prefix string) []statics.Static {
	return slices.DeleteFunc(slices.Clone(b.list), func(s statics.Static) bool { return !strings.HasPrefix(b.id(s), prefix) })
}

// named is a static with names in place of the indexes that differ between bakes.
type named struct {
	statics.Static
	prop, rule string
}

func (n named) String() string { return fmt.Sprintf("%s by %s at %d,%d", n.prop, n.rule, n.X, n.Y) }

func (b *baked) set() map[named]bool {
	set := map[named]bool{}
	for _, s := range b.list {
		n := named{s, b.id(s), b.rule(s)}
		n.Prop = 0
		n.Rule = 0
		set[n] = true
	}
	return set
}

// differences returns what only the first bake has, and what only the second has.
func differences(before, after *baked) (gone, come []named) {
	a := before.set()
	b := after.set()
	for n := range a {
		if !b[n] {
			gone = append(gone, n)
		}
	}
	for n := range b {
		if !a[n] {
			come = append(come, n)
		}
	}
	return gone, come
}

func (b *baked) creatures(t failer) (list []statics.Creature) {
	for c, err := range b.CreaturesIn(b.world.Bounds) {
		if err != nil {
			t.Fatalf("%v", err)
		}
		list = append(list, c)
	}
	return list
}
