package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	stdpng "image/png"
	"maps"
	"math"
	"slices"

	"github.com/propmaster/propmaster/cmd/internal/maps/worldgen"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/mapping"
)

const mostColours = 255

// painting is an image, with what is known of each of its colours.
type painting struct {
	size image.Point
	// pix has each pixel's place among the colours.
	pix     []int32
	colours []paint
}

type paint struct {
	color.NRGBA
	// pixels counts those that have it, and inner those of them whose eight neighbours do too.
	pixels, inner, first int
}

// FromPainting returns a world whose terrain is a painted image, with a legend of its colours. Snap gives each pixel that
// is a blend of others the nearest of those around it. Scale is the tiles to a pixel.
func FromPainting(name string, data []byte, scale, seed int, snap bool, diags *diag.List) []File {
	at := diag.Pos{File: name}
	p, err := readPainting(data)
	if err != nil {
		diags.Errorf(at, "%v", err)
		return nil
	}
	meant := p.meant()
	switch stray := len(p.colours) - len(meant); {
	case snap && len(meant) > mostColours:
		diags.Errorf(at, "the image has %d colours in solid patches, over the limit of %d in a legend", len(meant), mostColours).Hintf("paint each terrain in one flat colour")
		return nil
	case snap && stray > 0:
		var changed int
		data, changed = p.snapped(meant)
		diags.Addf(diag.Note, at, "snapped %s of %s to the nearest of %d", diag.Count(changed, "pixel"), diag.Count(stray, "colour"), len(meant))
	case len(p.colours) > mostColours:
		diags.Errorf(at, "the image has %d colours, over the limit of %d in a legend", len(p.colours), mostColours).Hintf("if it was painted with anti-aliasing, give --snap")
		return nil
	case stray > 0:
		diags.Warnf(at, "%d of the image's %d colours look like blends of the others", stray, len(p.colours)).Hintf("if it was painted with anti-aliasing, import it again with --snap")
		meant = p.commonestFirst()
	}
	return []File{{Name: "terrain.png", Data: data}, {Name: worldgen.MainFile, Data: p.legend(meant, scale, seed)}}
}

func readPainting(data []byte) (*painting, error) {
	img, err := png.Decode(data)
	if err != nil {
		return nil, err
	}
	p := &painting{size: img.Bounds().Size()}
	places := map[color.NRGBA]int32{}
	p.pix = make([]int32, p.size.X*p.size.Y)
	var last color.RGBA64
	var place int32
	for i := range p.pix {
		x := i % p.size.X
		y := i / p.size.X
		if raw := img.(image.RGBA64Image).RGBA64At(x, y); i == 0 || raw != last { // all of image/png's types are
			c := mapping.Opaque(img.At(x, y))
			if _, seen := places[c]; !seen {
				places[c] = int32(len(p.colours))
				p.colours = append(p.colours, paint{NRGBA: c, first: i})
			}
			last = raw
			place = places[c]
		}
		p.pix[i] = place
		p.colours[place].pixels++
	}
	p.countInner()
	return p, nil
}

func (p *painting) countInner() {
	w := p.size.X
	for y := 1; y < p.size.Y-1; y++ {
		for i := y*w + 1; i < (y+1)*w-1; i++ {
			c := p.pix[i]
			if same := func(k int) bool { return p.pix[k-1] == c && p.pix[k] == c && p.pix[k+1] == c }; same(i) && same(i-w) && same(i+w) {
				p.colours[c].inner++
			}
		}
	}
}

func (p *painting) commonestFirst() []int32 {
	places := make([]int32, len(p.colours))
	for i := range places {
		places[i] = int32(i)
	}
	slices.SortStableFunc(places, func(a, b int32) int { return p.colours[b].pixels - p.colours[a].pixels })
	return places
}

// meant returns the colours that were painted on purpose, commonest first: those with a solid patch, and those of thin lines
// that are no mix of others. What is only a shade off a commoner colour is noise.
func (p *painting) meant() (meant []int32) {
	const shade, fewest = 6 * 6, 4
	all := p.commonestFirst()
	near := func(c paint) bool {
		return slices.ContainsFunc(meant, func(k int32) bool { return distance(p.colours[k].NRGBA, c.NRGBA) <= shade })
	}
	for _, k := range all {
		if c := p.colours[k]; c.inner > 0 && (4*c.inner > c.pixels || len(meant) <= mostColours && !near(c)) {
			meant = append(meant, k)
		}
	}
	for _, k := range all[:min(len(all), 4*mostColours)] {
		if c := p.colours[k]; len(meant) == 0 || len(meant) < mostColours && c.inner == 0 && !near(c) && !p.mixes(c, meant, c.pixels < fewest) {
			meant = append(meant, k)
		}
	}
	slices.SortStableFunc(meant, func(a, b int32) int { return p.colours[b].pixels - p.colours[a].pixels })
	return meant
}

// mixes reports whether a colour lies between two that were meant and that are near its first pixel. A rare one need
// only be among them, as where three meet.
func (p *painting) mixes(c paint, meant []int32, rare bool) bool {
	const reach, off = 6, 12
	near := p.around(c.first, reach, func(k int32) bool { return slices.Contains(meant, k) })
	for i, a := range near {
		for _, b := range near[:i] {
			if offLine(c.NRGBA, p.colours[a].NRGBA, p.colours[b].NRGBA) <= off {
				return true
			}
		}
	}
	return len(near) > 2 && (rare || c.pixels*20000 < len(p.pix))
}

// offLine returns how far a colour is from the nearest mix of two others.
func offLine(c, a, b color.NRGBA) float64 {
	ab := float64(distance(a, b))
	ac := float64(distance(a, c))
	bc := float64(distance(b, c))
	along := min(max((ab+ac-bc)/(2*ab), 0), 1)
	return math.Sqrt(max(ac-along*(ab+ac-bc)+along*along*ab, 0))
}

// around returns the colours within some reach of a pixel that pass a test.
func (p *painting) around(pixel, reach int, test func(int32) bool) (found []int32) {
	r := image.Rect(-reach, -reach, reach+1, reach+1).Add(image.Pt(pixel%p.size.X, pixel/p.size.X)).Intersect(image.Rectangle{Max: p.size})
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for _, k := range p.pix[y*p.size.X+r.Min.X : y*p.size.X+r.Max.X] {
			if !slices.Contains(found, k) && test(k) {
				found = append(found, k)
			}
		}
	}
	return found
}

// snapped chooses among the colours near each pixel, so that a blend of sea and grass never becomes a swamp from elsewhere.
func (p *painting) snapped(meant []int32) (data []byte, changed int) {
	const reach = 3
	img := image.NewPaletted(image.Rectangle{Max: p.size}, nil)
	index := map[int32]uint8{}
	for i, k := range meant {
		img.Palette = append(img.Palette, p.colours[k].NRGBA)
		index[k] = uint8(i)
	}
	kept := make([]bool, len(p.colours))
	counts := map[int32]int{}
	for k := range maps.Keys(index) {
		kept[k] = true
	}
	for i, k := range p.pix {
		if c := p.colours[k]; !kept[k] {
			near := p.around(i, reach, func(k int32) bool { return kept[k] })
			if len(near) < 2 {
				near = meant
			}
			k = slices.MinFunc(near, func(a, b int32) int {
				return distance(p.colours[a].NRGBA, c.NRGBA) - distance(p.colours[b].NRGBA, c.NRGBA)
			})
			changed++
			counts[k]++
		}
		img.Pix[i] = index[k]
	}
	for k, n := range counts {
		p.colours[k].pixels += n
	}
	var file bytes.Buffer
	_ = stdpng.Encode(&file, img) // the palette is within its limit, and a buffer cannot fail
	return file.Bytes(), changed
}

func (p *painting) legend(colours []int32, scale, seed int) []byte {
	var t text
	t.linef("version: 1\nseed: %d\nterrain:\n  image: terrain.png", seed)
	t.noted(fmt.Sprint("  scale: ", scale), "tiles to a pixel")
	t.noted(fmt.Sprint("  jitter: ", min(scale/2, 127)), "tiles by which borders wander, so that pixels do not show")
	t.linef("  # The names and grounds are guessed from the colours: use the names that your rules do.\n  legend:")
	used := map[string]int{}
	for _, k := range colours {
		c := p.colours[k]
		name := nameColour(c.NRGBA)
		ground := mapping.TerrainNamed(name).Ground
		used[name]++
		if used[name] > 1 {
			name = fmt.Sprintf("%s_%d", name, used[name])
		}
		t.noted(fmt.Sprintf("    %s: {color: %q, ground: %s}", name, mapping.ColourName(c.NRGBA), ground),
			"%.3g%%, first at pixel %d,%d", 100*float64(c.pixels)/float64(len(p.pix)), c.first%p.size.X, c.first/p.size.X)
	}
	return t.Bytes()
}

// nameColour returns the reference project's name for what map makers usually paint in a colour.
func nameColour(c color.NRGBA) string {
	r := float64(c.R)
	g := float64(c.G)
	b := float64(c.B)
	light := max(r, g, b)
	pick := func(limit float64, dark, pale string) string {
		return cmp.Or(map[bool]string{true: dark}[light < limit], pale)
	}
	switch {
	case c.A == 0:
		return "void"
	case min(r, g, b) > 215:
		return "snow"
	case light-min(r, g, b) < 24:
		return "mountain"
	case b >= g && b > r+20:
		return pick(180, "sea", "river")
	case g > r && g >= b:
		return pick(140, "forest", "grassland")
	case r >= g && g > b && g > 0.5*r:
		return pick(190, "farmland", "beach")
	}
	return "terrain"
}
