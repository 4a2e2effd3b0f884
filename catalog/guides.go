package catalog

import (
	"image"
	"slices"

	"github.com/propmaster/propmaster/catalog/internal/record"
	"github.com/propmaster/propmaster/internal/format/png"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// Borders are the edges of a nine-patch, which do not stretch, in pixels of its canvas.
type Borders struct {
	Left   int `json:"left"`
	Top    int `json:"top"`
	Right  int `json:"right"`
	Bottom int `json:"bottom"`
}

// UnmarshalStrict reads a list of left, top, right and bottom.
func (b *Borders) UnmarshalStrict(n *YAMLNode) {
	var sides [4]int
	n.Decode(&sides)
	*b = *bordersOf(&sides)
	if slices.Min(sides[:]) < 0 || slices.Max(sides[:]) > png.MaxSide {
		n.Errorf("expected left, top, right and bottom, each from 0 to 16,384")
	}
}

func bordersOf(sides *[4]int) *Borders {
	if sides == nil {
		return nil
	}
	return &Borders{sides[0], sides[1], sides[2], sides[3]}
}

// farthestGuide bounds a slice's numbers. A slice may reach outside its canvas.
const farthestGuide = 1 << 24

// Slice is a named rectangle of a sprite's canvas, as Aseprite has them.
type Slice struct {
	Name   string `json:"name"`
	Bounds Rect   `json:"bounds"`
	// Center, the part of a nine-patch that stretches, and Pivot count from the corner of Bounds. Either may be nil.
	Center *Rect       `json:"center,omitempty"`
	Pivot  *Point[int] `json:"pivot,omitempty"`
}

// UnmarshalStrict reads a slice whose rectangles are lists of x, y, width and height.
func (s *Slice) UnmarshalStrict(n *YAMLNode) {
	var stored record.Slice
	n.Read(yaml.Keys{
		"name":   func(n *yaml.Node) { stored.Name = n.Text() },
		"bounds": func(n *yaml.Node) { n.Decode(&stored.Bounds) },
		"center": func(n *yaml.Node) { n.Decode(&stored.Centre) },
		"pivot":  func(n *yaml.Node) { n.Decode(&stored.Pivot) },
	})
	n.Require("name", "bounds")
	*s = sliceOf(stored)
	for _, key := range []string{"bounds", "center", "pivot"} {
		if list := n.Get(key); list != nil && list.Kind == yaml.List {
			for _, item := range list.Items() {
				item.IntIn(-farthestGuide, farthestGuide)
			}
		}
	}
}

func rectOf(r [4]int) Rect { return Rect{r[0], r[1], r[2], r[3]} }

func (r Rect) stored() [4]int { return [4]int{r.X, r.Y, r.W, r.H} }

func sliceOf(stored record.Slice) Slice {
	s := Slice{Name: stored.Name, Bounds: rectOf(stored.Bounds)}
	if stored.Centre != nil {
		s.Center = new(rectOf(*stored.Centre))
	}
	if stored.Pivot != nil {
		s.Pivot = &Point[int]{stored.Pivot[0], stored.Pivot[1]}
	}
	return s
}

func (s Slice) stored() record.Slice {
	stored := record.Slice{Name: cleanText(s.Name), Bounds: s.Bounds.stored()}
	if s.Center != nil {
		stored.Centre = new(s.Center.stored())
	}
	if s.Pivot != nil {
		stored.Pivot = &[2]int{s.Pivot.X, s.Pivot.Y}
	}
	return stored
}

func slicesOf(stored []record.Slice) *[]Slice {
	if len(stored) == 0 {
		return nil
	}
	all := make([]Slice, len(stored))
	for i, s := range stored {
		all[i] = sliceOf(s)
	}
	return &all
}

// applyGuides gives the sprites the borders and slices of the batch's settings, and drops borders that do not fit.
func (r *batchReader) applyGuides() {
	borders := newTable(r.Borders)
	named := newTable(r.Slices)
	for _, d := range r.deliveries {
		if b, ok := borders.find(d.names()...); ok {
			d.Borders = &[4]int{b.Left, b.Top, b.Right, b.Bottom}
			d.guidesGiven = true
		}
		if all, ok := named.find(d.names()...); ok {
			d.Slices = nil
			d.guidesGiven = true
			for _, s := range all {
				d.Slices = append(d.Slices, s.stored())
			}
		}
		if b := d.Borders; b != nil && !fitsCanvas(*b, d.art.Canvas) {
			r.diags.Warnf(d.at, "the borders %v of %q do not fit its canvas of %dx%d, and are left out", *b, d.ID, d.Source[0], d.Source[1])
			d.Borders = nil
		}
	}
	for _, key := range slices.Concat(borders.unused(), named.unused()) {
		if len(r.pictures) > 1 {
			r.diags.Warnf(r.at(""), "the settings give borders or slices for %q, and no sprite in the batch is called that", key)
		}
	}
}

func fitsCanvas(borders [4]int, canvas image.Point) bool {
	return slices.Min(borders[:]) >= 0 && borders[0]+borders[2] <= canvas.X && borders[1]+borders[3] <= canvas.Y
}
