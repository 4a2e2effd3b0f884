package catalog

import (
	"image"
	"math"
	"slices"

	"github.com/propmaster/propmaster/internal/anchor"
	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/requests"
)

// Anchor is a point of a canvas: a share of its size, rounded down, plus a number of pixels.
type Anchor struct {
	Share, Pixels Point[float64]
	// Visible measures on the rectangle of the visible pixels in place of the canvas. The frames of an animation share one.
	Visible bool

	at diag.Pos
}

var bottomCentre = Anchor{Share: Point[float64]{0.5, 1}}

func anchorOf(a anchor.Anchor, at diag.Pos) Anchor {
	return Anchor{Point[float64]{a.X.Share, a.Y.Share}, Point[float64]{a.X.Pixels, a.Y.Pixels}, a.Visible, at}
}

// UnmarshalStrict reads a name such as bottom-centre, or x and y, each in pixels or as a percentage.
func (a *Anchor) UnmarshalStrict(n *YAMLNode) {
	var read anchor.Anchor
	measure := func(into *anchor.Measure) func(*yaml.Node) {
		return func(n *yaml.Node) {
			var err error
			*into, err = anchor.ReadMeasure(n.Text())
			if err != nil {
				n.Errorf("%v", err)
			}
		}
	}
	switch {
	case n.Kind == yaml.Scalar:
		var known bool
		read, known = anchor.Named(n.Text())
		if !known {
			n.Errorf("expected an anchor such as [32, 60] or bottom-centre, not %q", n.Text()).Suggest(anchor.Spell(n.Text()), anchor.Names())
		}
	case n.Kind == yaml.Map:
		n.Read(yaml.Keys{"x": measure(&read.X), "y": measure(&read.Y)})
		n.Require("x", "y")
	case len(n.Items()) == 2:
		measure(&read.X)(n.Items()[0])
		measure(&read.Y)(n.Items()[1])
	default:
		n.Errorf("expected an anchor such as [32, 60] or bottom-centre")
	}
	*a = anchorOf(read, n.Pos)
}

// String returns the anchor as an order's cell would have it.
func (a Anchor) String() string {
	x := anchor.Measure{Share: a.Share.X, Pixels: a.Pixels.X}
	y := anchor.Measure{Share: a.Share.Y, Pixels: a.Pixels.Y}
	return anchor.Anchor{X: x, Y: y, Visible: a.Visible}.String()
}

// On returns the anchor's place on a canvas that the visible pixels fill.
func (a Anchor) On(canvas requests.Size) Point[float64] {
	at := a.on(image.Pt(canvas.W, canvas.H), image.Rectangle{})
	return Point[float64]{at[0], at[1]}
}

// on returns the anchor's place on a canvas, of which a part is visible.
func (a Anchor) on(canvas image.Point, visible image.Rectangle) [2]float64 {
	box := image.Rectangle{Max: canvas}
	if a.Visible && !visible.Empty() {
		box = visible
	}
	const slack = 1e-6 // 29% of 100 is 29, though binary fractions make it a little less
	return [2]float64{
		math.Floor(float64(a.Share.X*float64(box.Dx()))+slack) + float64(box.Min.X) + a.Pixels.X,
		math.Floor(float64(a.Share.Y*float64(box.Dy()))+slack) + float64(box.Min.Y) + a.Pixels.Y,
	}
}

// DefaultAnchor is a project's anchor for the props with any of some groups or tags, on one canvas. What is zero sets no condition.
type DefaultAnchor struct {
	Groups []string `yaml:"group"`
	Tags   []string `yaml:"tag"`
	Canvas Canvas   `yaml:"canvas"`
	Anchor Anchor   `yaml:"anchor,required"`
}

func (d DefaultAnchor) selection() Selection { return Selection{Groups: d.Groups, Tags: d.Tags} }

// anchorSource is what gave a sprite its anchor.
type anchorSource int

const (
	fromNothing anchorSource = iota
	fromSettings
	fromOrder
	fromEarlier
	fromBatch
	// fromName is the batch's entry for this very sprite.
	fromName
)

// AnchorFor returns the anchor that a merge gives to a sprite on a canvas if its batch states none, and whether that
// is more than the plain default. The prop may be nil. Earlier are the sprites that the catalog has for it.
func (s Spec) AnchorFor(p *requests.Prop, canvas requests.Size, earlier []*Sprite) (Anchor, bool) {
	a, source := s.anchorFor(p, canvas, earlier)
	return a, source != fromNothing
}

func (s Spec) anchorFor(p *requests.Prop, canvas requests.Size, earlier []*Sprite) (Anchor, anchorSource) {
	if a, ok := orderedAnchor(p, canvas); ok {
		return a, fromOrder
	}
	var old *Sprite
	if i := slices.IndexFunc(earlier, func(s *Sprite) bool { return s != nil && s.Source == canvas && !s.Blockout }); i >= 0 {
		old = earlier[i]
	}
	if old != nil && old.anchorWasStated() {
		return Anchor{Pixels: old.Anchor}, fromEarlier
	}
	for _, d := range s.Anchors {
		onCanvas := d.Canvas == Canvas{} || d.Canvas == Canvas{canvas.W, canvas.H}
		if onCanvas && (d.selection().All() || d.selection().picksProp(p)) {
			return d.Anchor, fromSettings
		}
	}
	if old != nil && old.Anchor != bottomCentre.On(canvas) {
		return Anchor{Pixels: old.Anchor}, fromSettings
	}
	return bottomCentre, fromNothing
}

// CanvasFor returns the canvas of the first default anchor that is for a prop's group or tag, or zero.
func (s Spec) CanvasFor(p *requests.Prop) requests.Size {
	for _, d := range s.Anchors {
		if d.selection().picksProp(p) {
			return requests.Size{W: d.Canvas[0], H: d.Canvas[1]}
		}
	}
	return requests.Size{}
}

// orderedAnchor returns the order's anchor for a prop. One in pixels holds only on the ordered canvas.
func orderedAnchor(p *requests.Prop, canvas requests.Size) (Anchor, bool) {
	if p == nil || p.Anchor == "" {
		return Anchor{}, false
	}
	read, err := anchor.Parse(p.Anchor)
	a := anchorOf(read, p.Pos)
	return a, err == nil && (a.Pixels == Point[float64]{} || p.Size == requests.Size{} || p.Size == canvas)
}

// anchorWasStated reports whether a batch gave the sprite its anchor. A record of format 1 does not say, but its default was the bottom centre.
func (s *Sprite) anchorWasStated() bool {
	if s.version == nil || s.version.Record.Format == 1 {
		return s.Anchor != bottomCentre.On(s.Source)
	}
	return !s.version.ProjectAnchor
}
