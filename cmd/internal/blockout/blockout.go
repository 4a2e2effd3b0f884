// Package blockout draws stand-in sprites: shaded solids with a prop's footprint, height and facing.
package blockout

import (
	"hash/fnv"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/requests"
)

// View ties pixels, tiles and heights together.
type View struct {
	// Tile is a tile's size in pixels, and Metres the length of its side.
	Tile      image.Point
	Metres    float64
	Isometric bool
	// PixelsPerMetre is how tall a metre stands.
	PixelsPerMetre float64
}

func (v View) camera() camera {
	w := float64(v.Tile.X) / v.Metres
	h := float64(v.Tile.Y) / v.Metres
	if !v.Isometric {
		t := vec{0, v.PixelsPerMetre, h}.unit()
		return camera{axes{{w, 0, 0}, {0, h, t.y}, {0, -v.PixelsPerMetre, t.z}}, t}
	}
	t := vec{1, 1, h / v.PixelsPerMetre}.unit()
	return camera{axes{{w / 2, h / 2, t.x}, {-w / 2, h / 2, t.y}, {0, -v.PixelsPerMetre, t.z}}, t}
}

// Sprite is a prop's stand-in.
type Sprite struct {
	Image *image.NRGBA
	// Anchor is the ground under the centre of the footprint, in pixels from the top left.
	Anchor image.Point
}

// largest is the side of the largest drawing. It fits a catalog page of the default size.
const largest = 2040

// largestCanvas is the most pixels that a blockout's file has: 4096x4096.
const largestCanvas = 1 << 24

// Artist draws the props of an order. It reuses its buffers, so each goroutine needs its own.
type Artist struct {
	Order *requests.Order
	View  View

	canvas canvas
	mesh   []triangle
}

// Draw returns a prop's stand-in, and warnings of whatever in its row could not be followed.
func (a *Artist) Draw(p *requests.Prop) (Sprite, diag.List, error) {
	plan, diags, err := a.prepare(p)
	if err != nil {
		return Sprite{}, diags, err
	}
	c := &a.canvas
	anchor := c.anchor
	img := c.renderWindow(a.mesh, plan.blur)
	if plan.card != nil {
		plan.card.draw(img, anchor.Add(image.Pt(0, int(c.axes[2].y*plan.height/2))))
	}
	return Sprite{img, anchor}, diags, nil
}

// Frame returns the canvas and the anchor that a prop's stand-in would have. It draws nothing.
func (a *Artist) Frame(p *requests.Prop) (size, anchor image.Point, err error) {
	_, _, err = a.prepare(p)
	return a.canvas.size, a.canvas.anchor, err
}

// drawing is what Draw needs besides the mesh and the canvas.
type drawing struct {
	height float64
	blur   int
	card   *label
}

// prepare builds the prop's mesh, and fits the canvas to it.
func (a *Artist) prepare(p *requests.Prop) (d drawing, diags diag.List, err error) {
	look := readLook(p, &diags)
	d.height = a.height(p)
	a.model(p, look, d.height)
	a.canvas.camera = a.View.camera()
	if p.On != requests.OnWall && p.On != requests.OnDeck {
		d.blur = int(clamp(d.height*a.View.PixelsPerMetre/30, 1, 10))
	}
	if look.labelled {
		d.card, err = newLabel(p.ID, a.labelWidth(p))
		if err != nil {
			return d, diags, err
		}
	}
	a.frame(p, d.blur, d.card, &diags)
	return d, diags, nil
}

func (a *Artist) labelWidth(p *requests.Prop) int {
	if p.Size.W > 0 {
		return min(p.Size.W, 160)
	}
	return min(max(a.View.Tile.X*(p.Footprint.W+p.Footprint.H)/2, 64), 160)
}

// height is the order's or, failing that, what fills the prop's canvas, or else a tile's side.
func (a *Artist) height(p *requests.Prop) float64 {
	if p.Height != nil {
		return clamp(*p.Height, .01, 1e6)
	}
	if p.Size.H == 0 {
		return a.View.Metres
	}
	ground := a.View.Tile.Y * a.Order.Extent(p).H
	if a.View.Isometric {
		ground = a.View.Tile.Y * (p.Footprint.W + p.Footprint.H) / 2
	}
	return float64(max(p.Size.H-ground, p.Size.H/4, 1)) / a.View.PixelsPerMetre
}

type look struct {
	shape    *shape
	colours  [2]rgb
	labelled bool
}

func readLook(p *requests.Prop, diags *diag.List) look {
	name, colours, unknown := splitLook(p.Look)
	l := look{shape: library()[name]}
	if l.shape == nil {
		l.shape = library()["box"]
		l.labelled = true
		if c, isColour := parseColour(name); isColour {
			colours = []rgb{c}
		} else if name != "" {
			d := diags.Warnf(p.Pos, "%s has an unknown shape %q in its Look, so it gets a labelled box", p.ID, name)
			d.Hintf("propmaster order blockout --shapes lists them")
			d.Suggest(name, Shapes())
			if longer := shapesWithWord(name); len(longer) > 0 {
				d.Hintf("did you mean %s?", strings.Join(longer, " or "))
			}
			unknown = nil
		}
	}
	if len(unknown) > 0 {
		diags.Warnf(p.Pos, "cannot use %q in the Look of %s", unknown[0], p.ID).Hintf("write a shape and one or two colours, such as oak #4f7f3a #5b4630")
	}
	// A shape with one colour of its own is all of a piece, unless the Look gives it a second.
	colours = append(colours, l.shape.colours[min(len(colours), len(l.shape.colours)):]...)
	l.colours = [2]rgb{colours[0], colours[len(colours)-1]}
	return l
}

// facings turn a model that faces south to face south, east, north and west. East is a reflection,
// so that a twin is the same prop with x and y exchanged.
var facings = [4]axes{unturned, {{y: 1}, {x: 1}, {z: 1}}, {{x: -1}, {y: -1}, {z: 1}}, {{y: -1}, {x: -1}, {z: 1}}}

// model builds the prop's mesh, in metres from its anchor.
func (a *Artist) model(p *requests.Prop, l look, height float64) {
	twins, facing := a.Order.Twins(p)
	seed := fnv.New64a()
	_, _ = seed.Write([]byte(requests.Fold(twins[slices.IndexFunc(twins, func(t *requests.Prop) bool { return t != nil })].ID)))
	sides := []int{facing % 4}
	words := strings.FieldsFunc(requests.Fold(p.ID), func(r rune) bool { return !unicode.IsLetter(r) })
	if p.Blocks == requests.BlocksEdge && slices.Contains(words, "corner") {
		sides = []int{0, 1}
	}
	m := modeller{mesh: a.mesh[:0]}
	for _, side := range sides {
		m.random = rand.New(rand.NewPCG(seed.Sum64(), 0))
		extent := a.Order.Extent(p)
		size := vec{float64(extent.W) * a.View.Metres, float64(extent.H) * a.View.Metres, height}
		if side%2 == 1 {
			size.x, size.y = size.y, size.x
		}
		start := len(m.mesh)
		origin := m.facingSouth(l, size, p.Blocks == requests.BlocksEdge)
		// Whatever its shape and its chance, a prop is exactly as tall as ordered.
		stretch := vec{1, 1, 1}
		if top := topOf(m.mesh[start:]); top > height/4 { // a deck's height is its depth
			stretch.z = height / top
		}
		transform(m.mesh[start:], frame{facings[side].apply(origin), stretch, facings[side]})
	}
	a.mesh = m.mesh
	if p.On != requests.OnDeck {
		bury(a.mesh)
	}
}

// facingSouth adds a look at a size in metres, and returns where it belongs in its footprint.
func (m *modeller) facingSouth(l look, size vec, edge bool) (origin vec) {
	if edge {
		origin.y = size.y / 2
	}
	switch {
	case l.shape.fit == byHeight:
		size.x = size.z
		size.y = size.z
	case edge && l.shape.fit != onEdge:
		size.y = min(size.x, size.y) / 6
	}
	m.shape(l.shape, frame{scale: size.times(.01), axes: unturned}, l.colours)
	return origin
}

// frame sizes the canvas to the order's Size or else to the drawing, with the anchor on its middle line.
func (a *Artist) frame(p *requests.Prop, blur int, card *label, diags *diag.List) {
	c := &a.canvas
	fixed := p.Size.W > 0 && p.Size.H > 0
	room := image.Pt(largest, largest)
	if fixed {
		room = image.Pt(min(p.Size.W, largest), min(p.Size.H, largest))
		blur = 0
	}
	half, above, below := a.reach(p, blur)
	if zoom := min(float64(room.X)/(2*half), float64(room.Y)/(above+below)); zoom < 1 {
		c.camera = c.zoomed(zoom)
		half *= zoom
		above *= zoom
		below *= zoom
		if zoom < .9 && (!fixed || p.Height != nil) {
			diags.Warnf(p.Pos, "%s is drawn at %.2g of its true scale to fit %dx%d px", p.ID, zoom, room.X, room.Y).Hintf("check its footprint, height and size")
		}
	}
	whole := func(v float64) int { return max(int(math.Ceil(v-1e-6)), 1) }
	c.size = image.Pt(2*whole(half), whole(above)+whole(below))
	if fixed {
		c.size = image.Pt(min(p.Size.W, png.MaxSide), min(p.Size.H, png.MaxSide))
	} else if card != nil {
		c.size = image.Pt(max(c.size.X, (card.size.X+1)&^1), max(c.size.Y, card.size.Y))
	}
	c.anchor = image.Pt(c.size.X/2, c.size.Y-whole(below))
}

// reach measures, in pixels from the anchor, the room that the footprint, the mesh and its shadow take.
func (a *Artist) reach(p *requests.Prop, blur int) (half, above, below float64) {
	take := func(point vec, margin float64) {
		s := a.canvas.axes.apply(point)
		half = max(half, math.Abs(s.x)+margin)
		above = max(above, margin-s.y)
		below = max(below, s.y+margin)
	}
	extent := a.Order.Extent(p)
	for _, corner := range []vec{{1, 1, 0}, {1, -1, 0}, {-1, -1, 0}} {
		take(corner.mul(vec{float64(extent.W), float64(extent.H), 0}).times(a.View.Metres/2), 0)
	}
	for i := range a.mesh {
		for _, point := range a.mesh[i].at {
			take(point, 0)
			if blur > 0 {
				take(shadowOf(point), float64(blur))
			}
		}
	}
	return half, above, below
}

// shapesWithWord returns the shapes whose names have a word, as lamp_post has lamp.
func shapesWithWord(word string) []string {
	return slices.DeleteFunc(slices.Clone(Shapes()), func(shape string) bool { return !slices.Contains(strings.Split(shape, "_"), word) })
}
