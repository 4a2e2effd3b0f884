// Package anchor reads how people write a point of a canvas, in an order's cell or in settings.
package anchor

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// VisibleBottomCentre is the one name that is measured on the visible pixels, and not on the canvas.
const VisibleBottomCentre = "visible-bottom-centre"

// Measure is a place along one side: a share of its length, plus a number of pixels.
type Measure struct{ Share, Pixels float64 }

// Anchor is a point as it was written.
type Anchor struct {
	X, Y    Measure
	Visible bool
}

var shares = map[string][2]float64{
	"top-left": {0, 0}, "top-centre": {0.5, 0}, "top-right": {1, 0},
	"centre-left": {0, 0.5}, "centre": {0.5, 0.5}, "centre-right": {1, 0.5},
	"bottom-left": {0, 1}, "bottom-centre": {0.5, 1}, "bottom-right": {1, 1},
	VisibleBottomCentre: {0.5, 1},
}

// Names returns the names of anchors.
func Names() []string { return slices.Sorted(maps.Keys(shares)) }

// Spell returns text as a name would be spelt.
func Spell(text string) string {
	return strings.NewReplacer(" ", "-", "_", "-", "center", "centre").Replace(strings.ToLower(text))
}

// Named reads a name such as bottom-centre.
func Named(text string) (Anchor, bool) {
	name := Spell(text)
	share, known := shares[name]
	return Anchor{Measure{Share: share[0]}, Measure{Share: share[1]}, name == VisibleBottomCentre}, known
}

// ReadMeasure reads 32, 32px or 50%.
func ReadMeasure(text string) (Measure, error) {
	const farthest = 1 << 16
	text = strings.TrimSpace(text)
	digits := strings.TrimSuffix(strings.TrimSuffix(text, "%"), "px")
	value, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	switch {
	case err != nil || !(math.Abs(value) <= farthest):
		return Measure{}, fmt.Errorf("expected pixels such as 32, or a percentage such as 50%%, not %q", text)
	case strings.HasSuffix(text, "%"):
		return Measure{Share: value / 100}, nil
	case digits == text && value > 0 && value < 1:
		// Engines write anchors as fractions. Taken as pixels, one would put the sprite in the wrong place unnoticed.
		return Measure{}, fmt.Errorf("an anchor is in pixels, and %g looks like a share of the canvas; write %g%%, or %gpx", value, 100*value, value)
	}
	return Measure{Pixels: value}, nil
}

// Parse reads a name, or x and y as in "32, 60", "(50%; 100%)" or "32x60 px".
func Parse(text string) (Anchor, error) {
	if a, ok := Named(strings.TrimSpace(text)); ok {
		return a, nil
	}
	tidy := strings.NewReplacer(" px", "px", "px", "px", " %", "%", "x", ",", "×", ",").Replace(strings.ToLower(text))
	parts := strings.FieldsFunc(tidy, func(r rune) bool { return strings.ContainsRune("[](),;/ \t\u00a0", r) })
	if len(parts) != 2 {
		return Anchor{}, fmt.Errorf("%.40q is not an anchor; write x and y, as in \"32, 60\", or a name such as bottom-centre", text)
	}
	x, errX := ReadMeasure(parts[0])
	y, errY := ReadMeasure(parts[1])
	return Anchor{X: x, Y: y}, cmp.Or(errX, errY)
}

// String returns the anchor as Parse reads it.
func (a Anchor) String() string {
	for _, name := range Names() {
		if named, _ := Named(name); named == a {
			return name
		}
	}
	return a.X.String() + ", " + a.Y.String()
}

// String returns the measure as ReadMeasure reads it.
func (m Measure) String() string {
	if m.Share != 0 {
		return fmt.Sprintf("%.6g%%", 100*m.Share)
	} else if m.Pixels > 0 && m.Pixels < 1 {
		return fmt.Sprintf("%gpx", m.Pixels)
	}
	return fmt.Sprintf("%g", m.Pixels)
}
