package world

import (
	"cmp"
	"image"
	"image/color"
	"io"
	"io/fs"
	"slices"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/mapping"
)

// load turns the layer's image into one byte a pixel.
func (l *Layer) load(fsys fs.FS, seed int64, diags *diag.List) {
	if l.pix != nil { // it came from a live map
		l.index(seed)
		return
	}
	data, err := fs.ReadFile(fsys, l.image)
	if err != nil {
		diags.Errorf(l.pos, "cannot read %s: %s", l.image, diag.Cause(err))
		return
	}
	img, err := png.Decode(data)
	if err != nil {
		diags.Errorf(diag.Pos{File: l.image}, "%v", err)
		return
	}
	l.size = img.Bounds().Size()
	if strays := l.classify(img); len(strays) > 0 {
		l.reportStrays(strays, diags)
		return
	}
	l.index(seed)
}

// stray is a colour that means nothing in a layer.
type stray struct {
	colour       color.NRGBA
	first, count int
}

// value returns what a colour stands for.
func (l *Layer) value(c color.NRGBA) (uint8, bool) {
	if l.Legend == nil {
		return c.R, c.R == c.G && c.G == c.B
	}
	i := slices.IndexFunc(l.Legend, func(class Class) bool { return class.Color == c })
	return uint8(i), i >= 0
}

func (l *Layer) classify(img image.Image) []stray {
	const mostStrays = 4096
	strays := map[color.NRGBA]stray{}
	note := func(c color.NRGBA, pixel int) {
		if s, seen := strays[c]; seen || len(strays) < mostStrays {
			if !seen {
				s = stray{colour: c, first: pixel}
			}
			s.count++
			strays[c] = s
		}
	}
	if grey, ok := img.(*image.Gray); ok && l.Legend == nil {
		l.pix = grey.Pix
	} else if p, ok := img.(*image.Paletted); ok {
		l.classifyPaletted(p, note)
	} else {
		l.classifyColours(img, note)
	}
	var list []stray
	for _, s := range strays {
		list = append(list, s)
	}
	return list
}

// classifyPaletted works in place: a big world's image is the largest thing in memory.
func (l *Layer) classifyPaletted(img *image.Paletted, note func(color.NRGBA, int)) {
	var values [256]uint8
	var known [256]bool
	for i, c := range img.Palette {
		values[i], known[i] = l.value(mapping.Opaque(c))
	}
	l.pix = img.Pix
	inOrder := true
	for i := range img.Palette {
		inOrder = inOrder && known[i] && int(values[i]) == i
	}
	if inOrder {
		return // the palette is the legend, as in a generated world
	}
	for i, index := range img.Pix {
		if !known[index] {
			note(mapping.Opaque(img.Palette[index]), i)
		}
		img.Pix[i] = values[index]
	}
}

func (l *Layer) classifyColours(img image.Image, note func(color.NRGBA, int)) {
	l.pix = make([]uint8, l.size.X*l.size.Y)
	pixels := img.(image.RGBA64Image) // all of image/png's types are
	var last color.RGBA64
	var colour color.NRGBA
	value, known := l.value(colour)
	for y := range l.size.Y {
		for x := range l.size.X {
			if c := pixels.RGBA64At(x, y); c != last {
				last = c
				colour = mapping.Opaque(img.At(x, y))
				value, known = l.value(colour)
			}
			l.pix[y*l.size.X+x] = value
			if !known {
				note(colour, y*l.size.X+x)
			}
		}
	}
}

func (l *Layer) reportStrays(strays []stray, diags *diag.List) {
	const shown = 5
	slices.SortFunc(strays, func(a, b stray) int { return cmp.Or(b.count-a.count, a.first-b.first) })
	at := diag.Pos{File: l.image}
	for _, s := range strays[:min(len(strays), shown)] {
		x := s.first % l.size.X
		y := s.first / l.size.X
		if l.Legend == nil {
			diags.Errorf(at, "pixel %d,%d is %s, but the layer %s has no legend and so must be grey", x, y, mapping.ColourName(s.colour), l.Name).
				Hintf("give it a legend at %s", l.pos)
			return
		}
		near := slices.MinFunc(l.Legend, func(a, b Class) int { return distance(a.Color, s.colour) - distance(b.Color, s.colour) })
		diags.Errorf(at, "the colour %s at pixel %d,%d (%d in all) is not in the legend of %s", mapping.ColourName(s.colour), x, y, s.count, l.Name).
			Hintf("add it, or repaint it; the nearest is %s, %s", near.Name, mapping.ColourName(near.Color))
	}
	if len(strays) > shown {
		diags.Errorf(at, "unknown colours besides those: %d or more", len(strays)-shown).Hintf("paint with anti-aliasing off")
	}
}

func distance(a, b color.NRGBA) int {
	r := int(a.R) - int(b.R)
	g := int(a.G) - int(b.G)
	bl := int(a.B) - int(b.B)
	return r*r + g*g + bl*bl
}

// Tiles returns how many tiles the world has, even if it was read without its pixels.
// It is 0 if that is not known, as when the terrain's image is an LFS pointer.
func (w *World) Tiles() int64 {
	size := cmp.Or(w.Bounds.Size(), w.tiles)
	return int64(size.X) * int64(size.Y)
}

// measure returns the layer's size in tiles from the start of its image alone, or zero.
func (l *Layer) measure(fsys fs.FS) image.Point {
	const header = 4096
	if l.image == "" { // it came from a live map
		return l.size.Mul(l.scale)
	}
	f, err := fsys.Open(l.image)
	if err != nil {
		return image.Point{}
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, header)) // too few bytes give no size
	size, err := png.Size(start)
	if err != nil {
		return image.Point{}
	}
	return size.Mul(l.scale)
}
