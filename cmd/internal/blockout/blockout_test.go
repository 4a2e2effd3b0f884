package blockout

import (
	"image"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	_ "github.com/propmaster/propmaster/internal/seeded"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/requests"
)

var (
	isometric = View{Tile: image.Pt(64, 32), Metres: 1, Isometric: true, PixelsPerMetre: 40}
	topDown   = View{Tile: image.Pt(32, 32), Metres: 1, PixelsPerMetre: 32}
)

func prop(id, look string, w, h int, height float64) *requests.Prop {
	return &requests.Prop{ID: id, Look: look, Footprint: requests.Size{W: w, H: h}, Height: &height}
}

func edge(id string) *requests.Prop {
	p := prop(id, "box", 1, 1, 1)
	p.Blocks = requests.BlocksEdge
	return p
}

// drawFirst draws the first of an order's props.
func drawFirst(t rapid.TB, view View, props ...*requests.Prop) Sprite {
	a := Artist{Order: requests.NewOrder(props, nil), View: view}
	s, _, err := a.Draw(props[0])
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// body is the rectangle of a sprite's solid pixels, from its anchor. Shadows are fainter.
func body(s Sprite) (r image.Rectangle) {
	for y := range s.Image.Rect.Dy() {
		for x := range s.Image.Rect.Dx() {
			if s.Image.NRGBAAt(x, y).A > 80 {
				r = r.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return r.Sub(s.Anchor)
}

func TestABoxFillsItsFootprintAndHeightAboutTheAnchor(t *testing.T) {
	for name, c := range map[string]struct {
		view  View
		props []*requests.Prop
		want  image.Rectangle
	}{
		"one tile":   {isometric, []*requests.Prop{prop("a", "box", 1, 1, 2)}, image.Rect(-32, -96, 32, 16)},
		"3x1":        {isometric, []*requests.Prop{prop("a", "box", 3, 1, 1)}, image.Rect(-64, -72, 64, 32)},
		"top-down":   {topDown, []*requests.Prop{prop("a", "box", 3, 1, 2)}, image.Rect(-48, -80, 48, 16)},
		"its twin":   {topDown, []*requests.Prop{prop("a_y", "box", 3, 1, 2), prop("a_x", "box", 3, 1, 2)}, image.Rect(-16, -112, 16, 48)},
		"south edge": {isometric, []*requests.Prop{edge("a_s")}, image.Rect(-35, -41, 3, 17)},
		"bare edge":  {isometric, []*requests.Prop{edge("a")}, image.Rect(-35, -41, 3, 17)},
		"east edge":  {isometric, []*requests.Prop{edge("a_e")}, image.Rect(-3, -41, 35, 17)},
		"corner":     {isometric, []*requests.Prop{edge("a_corner")}, image.Rect(-35, -41, 35, 17)},
		"no corner":  {isometric, []*requests.Prop{edge("cornerstone")}, image.Rect(-35, -41, 3, 17)},
	} {
		got := body(drawFirst(t, c.view, c.props...))
		if !got.In(c.want.Inset(-1)) || !c.want.Inset(1).In(got) {
			t.Errorf("%s covers %v, want %v", name, got, c.want)
		}
	}
}

func TestEveryShapeIsVisibleDistinctAndAsTallAsOrdered(t *testing.T) {
	seen := map[string]string{}
	for _, name := range Shapes() {
		p := prop("thing", name, 2, 2, 1.5)
		a := Artist{Order: requests.NewOrder([]*requests.Prop{p}, nil), View: topDown}
		s, diags, err := a.Draw(p)
		if err != nil || len(diags) > 0 || body(s).Empty() {
			t.Errorf("%s covers %v: %v %v", name, body(s), diags, err)
		}
		if top := topOf(a.mesh); math.Abs(top-1.5) > 1e-6 && !strings.HasSuffix(name, "deck") {
			t.Errorf("%s is %g m tall, want 1.5", name, top)
		}
		hash := catalog.Hash(s.Image)
		if other := seen[hash]; other != "" {
			t.Errorf("%s looks the same as %s", name, other)
		}
		seen[hash] = name
	}
}

func TestADeckLiesBelowItsWalkingSurface(t *testing.T) {
	p := prop("pier", "deck", 1, 1, .5)
	p.On = requests.OnDeck
	got := body(drawFirst(t, isometric, p))
	want := image.Rect(-32, -16, 32, 36)
	if got != want {
		t.Errorf("covers %v, want %v", got, want)
	}
}

func TestATwinIsTheSamePropMirrored(t *testing.T) {
	south := prop("cart_s", "cart", 2, 1, 1)
	east := prop("cart_e", "cart", 2, 1, 1)
	s := body(drawFirst(t, isometric, south, east))
	e := body(drawFirst(t, isometric, east, south))
	if want := image.Rect(-s.Max.X, s.Min.Y, -s.Min.X, s.Max.Y); e != want || s == e {
		t.Errorf("the east twin covers %v, and the south %v", e, s)
	}
}

func TestPicturesVaryByIDAndByNothingElse(t *testing.T) {
	one := prop("oak_1", "oak", 1, 1, 3)
	two := prop("oak_2", "oak", 1, 1, 3)
	a := Artist{Order: requests.NewOrder([]*requests.Prop{two, one}, nil), View: isometric}
	first, _, _ := a.Draw(two)
	second, _, _ := a.Draw(one)
	if catalog.Hash(first.Image) == catalog.Hash(second.Image) {
		t.Error("two numbered props are alike")
	}
	if catalog.Hash(second.Image) != catalog.Hash(drawFirst(t, isometric, one).Image) {
		t.Error("a picture depends on what was drawn before it")
	}
}

func TestLooks(t *testing.T) {
	red := rgb{1, 0, 0}
	blue := rgb{0, 0, 1}
	bark, _ := parseColour("bark")
	for _, c := range []struct {
		look     string
		colours  [2]rgb
		labelled bool
		warning  string
	}{
		{"oak #ff0000 #0000ff", [2]rgb{red, blue}, false, ""},
		{"`Oak`, red", [2]rgb{red, bark}, false, ""},
		{"#f00 boulder", [2]rgb{red, red}, false, ""},
		{"#00f", [2]rgb{blue, blue}, true, ""},
		{"blue", [2]rgb{blue, blue}, true, ""},
		{"conifre #f00", [2]rgb{red, red}, true, `did you mean "conifer"?`},
		{"oak #f00 #12345", [2]rgb{red, bark}, false, `cannot use "#12345"`},
	} {
		var diags requests.Diagnostics
		got := readLook(&requests.Prop{Look: c.look}, &diags)
		if got.colours != c.colours || got.labelled != c.labelled || !strings.Contains(diags.Error(), c.warning) || (len(diags) > 0) != (c.warning != "") {
			t.Errorf("%q gives %v, labelled %v, %q", c.look, got.colours, got.labelled, diags)
		}
	}
}

func TestAnyRowGivesASpriteThatHoldsItsAnchor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := prop(rapid.StringN(1, 30, -1).Draw(t, "id"), rapid.SampledFrom(append(Shapes(), "", "", "")).Draw(t, "look"),
			rapid.IntRange(1, 500).Draw(t, "w"), rapid.IntRange(1, 500).Draw(t, "h"), rapid.Float64Range(0, 1e9).Draw(t, "height"))
		p.Size = requests.Size{W: rapid.IntRange(1, 64).Draw(t, "canvas w"), H: rapid.IntRange(1, 64).Draw(t, "canvas h")}
		p.Blocks = rapid.SampledFrom([]requests.Blocks{requests.BlocksNo, requests.BlocksEdge}).Draw(t, "blocks")
		s := drawFirst(t, rapid.SampledFrom([]View{isometric, topDown}).Draw(t, "view"), p)
		if s.Image.Rect != image.Rect(0, 0, p.Size.W, p.Size.H) || !s.Anchor.In(s.Image.Rect) {
			t.Fatalf("a canvas of %v with its anchor at %v", s.Image.Rect, s.Anchor)
		}
	})
}

func FuzzShapes(f *testing.F) {
	f.Add("by_height:\n  post wood: rod 0,0,0 0,0,100 a-/b thick=4 around=3 mirror=xy row=2:1,2,3 glow\n")
	f.Add("on_edge:\n  loop wood: loop 0,0,0 100\n")
	f.Fuzz(func(t *testing.T, file string) {
		shapes, _ := readShapes(fstest.MapFS{"shapes/a.yaml": {Data: []byte(file)}})
		for name, s := range shapes {
			for _, p := range s.parts {
				if p.shape == s {
					t.Errorf("%s holds itself", name)
				}
			}
		}
	})
}

func FuzzLook(f *testing.F) {
	f.Add("oak #4f7f3a, bark")
	f.Fuzz(func(t *testing.T, text string) {
		var diags requests.Diagnostics
		if readLook(&requests.Prop{Look: text}, &diags).shape == nil || diags.HasErrors() {
			t.Errorf("%q gives no shape: %v", text, diags)
		}
	})
}
