package mapping

import (
	"encoding/hex"
	"fmt"
	"hash/fnv"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/internal/tilemap"
)

const (
	land  = "land"
	water = "water"
	rock  = "rock"
)

// The terrains of cells that have no tile, and of tiles that nothing names. Nothing is placed on either.
const (
	void    = "void"
	Unnamed = "unnamed"
)

// familiar are the words for terrain that designers commonly use.
var familiar = []struct {
	words, ground string
	rgb           uint32
}{
	{"water sea ocean lake river stream brook creek pond pool shallow moat canal", water, 0x4585ad},
	{"mountain cliff crag lava chasm", rock, 0x85817d},
	{void, rock, 0x202024},
	{"grass grassland meadow lawn plain", land, 0x88b05a},
	{"forest woodland jungle taiga", land, 0x5c8a45},
	{"sand beach desert dune", land, 0xe0d1a0},
	{"dirt mud soil earth farmland", land, 0x9a7b55},
	{"road path pavement cobblestone gravel", land, 0xb0a184},
	{"snow ice glacier tundra", land, 0xedf1f3},
	{"swamp marsh bog", land, 0x66754c},
}

var wordStart = lazy.Regexp(`(\p{Ll})(\p{Lu})|(\pL)(\d)`)

// words splits a name such as "DeepWater2", and drops the numbers.
func words(name string) []string {
	all := strings.Split(tilemap.Slug(wordStart().ReplaceAllString(name, "$1$3 $2$4")), "_")
	return slices.DeleteFunc(all, func(word string) bool { return strings.Trim(word, "0123456789") == "" })
}

// mentions reports whether a name has one of some words, or its plural.
func mentions(name, list string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return among(word, list) })
}

func among(word, list string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(w string) bool { return word == w || word == w+"s" })
}

// Familiar returns the terrain that a name plainly stands for. Its last word decides: a "river bank" is no river.
func Familiar(name string) (Terrain, bool) {
	if all := words(name); len(all) > 0 {
		for _, f := range familiar {
			if among(all[len(all)-1], f.words) || among(all[0], f.words) && len(all) == 2 && among(all[1], "deep shallow dark light tile layer") {
				return Terrain{strings.Join(all, "_"), rgb(f.rgb), f.ground}, true
			}
		}
	}
	return Terrain{}, false
}

// TerrainNamed returns a terrain with the ground and colour that its name suggests.
func TerrainNamed(name string) Terrain {
	t, ok := Familiar(name)
	t.Name = tilemap.Slug(name)
	if !ok {
		hash := fnv.New32a()
		hash.Write([]byte(t.Name))
		t.Color = rgb(hash.Sum32()&0x3f3f3f + 0x707060)
		t.Ground = land
	}
	return t
}

func rgb(v uint32) color.NRGBA { return color.NRGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 255} }

// ReadColour reads a colour in hex, or "transparent".
func ReadColour(n *yaml.Node) color.NRGBA {
	text := strings.TrimPrefix(strings.TrimSpace(n.Text()), "#")
	if strings.EqualFold(text, "transparent") {
		return color.NRGBA{}
	}
	if len(text) == 3 {
		text = string([]byte{text[0], text[0], text[1], text[1], text[2], text[2]})
	}
	rgb, err := hex.DecodeString(text)
	if err != nil || len(rgb) != 3 {
		n.Errorf("expected a colour such as \"#7fb24a\", not %q", n.Text())
		return color.NRGBA{}
	}
	return color.NRGBA{rgb[0], rgb[1], rgb[2], 255}
}

// Opaque drops what a legend cannot say: a colour's alpha, unless it is wholly transparent.
func Opaque(c color.Color) color.NRGBA {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	if n.A == 0 {
		return color.NRGBA{}
	}
	n.A = 255
	return n
}

// ColourName is the inverse of ReadColour.
func ColourName(c color.NRGBA) string {
	if c.A == 0 {
		return "transparent"
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

var plainWord = lazy.Regexp(`^\pL[\pL\pN_]*$`)

// Quote spells a user's name as a YAML value.
func Quote(name string) string {
	if plainWord().MatchString(name) && !strings.EqualFold(name, "null") {
		return name
	}
	return strconv.Quote(strings.ToValidUTF8(name, "?"))
}
