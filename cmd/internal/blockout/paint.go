package blockout

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// rgb is a colour, each channel from 0 to 1.
type rgb = vec

// palette names the materials that shapes are made of. A Look may use them too.
var palette = map[string]uint32{
	"wood": 0x9a7248, "oldwood": 0x7d7060, "bark": 0x5f4932, "pale": 0xd8b985, "straw": 0xd6b455, "rope": 0xb9a172,
	"stone": 0x9a978e, "slate": 0x5b6472, "marble": 0xdad6c8, "sand": 0xd3bb86, "clay": 0xb5633f, "plaster": 0xe6dbc0,
	"earth": 0x6b5238, "dark": 0x211c1b, "iron": 0x4d5058, "steel": 0xb4bcc6, "brass": 0xdcae3c, "bone": 0xe4dcc4,
	"leaf": 0x4f8a3a, "grass": 0x74a644, "needle": 0x2f6344, "moss": 0x5c8238, "snow": 0xf0f5fa, "ice": 0xaadcee,
	"water": 0x4f93c4, "canvas": 0xdccfa8, "hide": 0x94683f, "wine": 0xb03434, "royal": 0x3558a8, "plum": 0x8250b4,
	"flame": 0xff8a24, "light": 0xffe08a, "fey": 0x7deee0, "bloom": 0xe879a6,
}

// parseColour reads #rgb, #rrggbb, a material, or a CSS colour name.
func parseColour(word string) (rgb, bool) {
	if c, ok := colornames.Map[word]; ok && palette[word] == 0 {
		return rgb{float64(c.R), float64(c.G), float64(c.B)}.times(1.0 / 255), true
	}
	v, ok := palette[word]
	if digits, isHex := strings.CutPrefix(word, "#"); isHex {
		if len(digits) == 3 {
			digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
		}
		n, err := strconv.ParseUint(digits, 16, 24)
		v = uint32(n)
		ok = err == nil && len(digits) == 6
	}
	return rgb{float64(v >> 16), float64(v >> 8 & 255), float64(v & 255)}.times(1.0 / 255), ok
}

// splitLook reads "shape colour colour", each of them optional. The first word that could name a shape does.
func splitLook(look string) (name string, colours []rgb, unknown []string) {
	words := strings.Fields(strings.NewReplacer(",", " ", "#", " #", "`", "").Replace(strings.ToLower(look)))
	for _, word := range words {
		c, isColour := parseColour(word)
		switch {
		case name == "" && word[0] != '#':
			name = word
		case isColour && len(colours) < 2:
			colours = append(colours, c)
		default:
			unknown = append(unknown, word)
		}
	}
	return name, colours, unknown
}

// tint is a part's colour: a fixed one, or the first or second of its shape's, made lighter or darker.
type tint struct {
	fixed rgb
	slot  int
	shade float64
}

func parseTint(word string) (t tint, ok bool) {
	name := strings.TrimRight(word, "+-")
	t.shade = math.Pow(1.2, float64(strings.Count(word, "+")-strings.Count(word, "-")))
	t.slot = map[string]int{"a": 1, "b": 2}[name]
	if t.slot > 0 {
		return t, true
	}
	t.fixed, ok = parseColour(name)
	return t, ok
}

func (t tint) of(colours [2]rgb) rgb {
	if t.slot > 0 {
		return colours[t.slot-1].times(t.shade)
	}
	return t.fixed.times(t.shade)
}

// finish is a pattern on a surface.
type finish int

const (
	plain finish = iota
	glowing
	masonry
	planks
	courses
	shingles
	streaks
	foliage
	rough
	capped // rough, with the second colour lying on top like moss or snow
	stripes
	framed
	strata // capped, in level beds
	stain  // rough, and fading towards a patch's rim
)

var finishes = map[string]finish{
	"glow": glowing, "masonry": masonry, "planks": planks, "courses": courses, "shingles": shingles, "streaks": streaks,
	"foliage": foliage, "rough": rough, "capped": capped, "stripes": stripes, "framed": framed,
	"strata": strata, "stain": stain,
}

type paint struct {
	colour, second rgb
	finish         finish
}

// at gives the paint's colour at a point, in metres, of a surface that faces n.
func (p *paint) at(at, n vec) rgb {
	u := at.x
	v := at.z // along the surface, and up it
	if math.Abs(n.x) > math.Abs(n.y)+.01 {
		u = at.y
	}
	if n.z > .97 {
		u = at.x
		v = at.y
	}
	shade := 1.0
	switch p.finish {
	case masonry:
		shade = blocks(u/.62, v/.36, .8)
	case shingles:
		shade = blocks(u/.34, v/.24, .84)
	case planks:
		shade = boards(u / .25)
	case courses:
		shade = boards(v / .27)
	case streaks:
		shade = .88 + .22*noise(floor(u/.07), floor(v/.6+noise(floor(u/.07), 0, 1)), 0)
	case foliage:
		shade = .86 + .28*speckle(at, .2)
	case rough, stain:
		shade = .94 + .12*speckle(at, .13)
	case capped, strata:
		shade = .94 + .12*speckle(at, .13)
		if n.z+.3*speckle(at, .2)+.3*speckle(at, .7) > .98 {
			return p.second.times(shade)
		}
		if p.finish == strata && n.z < .8 {
			shade *= boards(v/.7+.25*speckle(at, .9))*.8 + .2
		}
	case stripes:
		if floor(u/.3)&1 == 0 {
			return p.second
		}
	case framed:
		if fraction(u+.07) < .14 || fraction(v/1.25) < .11 {
			return rgb{.33, .24, .17}
		}
	}
	return p.colour.times(shade)
}

func fraction(v float64) float64 { return v - math.Floor(v) }

// speckle is noise in cells that are sheared, so that no grid shows.
func speckle(p vec, size float64) float64 {
	p = p.times(1 / size)
	return noise(floor(p.x+.4*p.z+.3*p.y), floor(p.y-.5*p.x+.2*p.z), floor(p.z+.3*p.y-.4*p.x))
}

func blocks(u, v, joint float64) float64 {
	u += float64(floor(v)&1) / 2
	if fraction(v) < .14 || fraction(u) < .08 {
		return joint
	}
	return .93 + .16*noise(floor(u), floor(v), 0)
}

func boards(u float64) float64 {
	if fraction(u) < .18 {
		return .76
	}
	return .93 + .14*noise(floor(u), 0, 0)
}

var sun = vec{-.12, .6, .79}

// lit shades a colour: warm where it faces the sun, cool where it is turned away.
func lit(c rgb, n vec) rgb {
	k := clamp(n.dot(sun)*.85+.15, 0, 1)
	return c.mul(rgb{.58 + .56*k, .6 + .52*k, .68 + .36*k})
}
