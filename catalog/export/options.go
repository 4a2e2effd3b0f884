// Package export writes a catalog in the formats that game engines load, and keeps those files fresh.
package export

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/propmaster/propmaster/catalog"
)

// Options say what to export. Only Format is required.
type Options struct {
	// Format is one of [Formats].
	Format string `yaml:"format"`
	// Name starts every file's name: "atlas" unless it is set.
	Name string `yaml:"name"`
	// Selection exports only some sprites, packed afresh.
	catalog.Selection `yaml:",inline"`
	// Tight packs afresh, where otherwise the catalog's layout is kept. So does setting MaxSize or Padding.
	Tight           bool `yaml:"tight"`
	catalog.Packing `yaml:",inline"`
	// Extrude repeats each frame's edge outward, by this many pixels, besides the gap.
	Extrude int `yaml:"extrude"`
	// Bleed fills transparent pixels with the nearest colour.
	Bleed       bool `yaml:"bleed"`
	Premultiply bool `yaml:"premultiply"`
	PowerOfTwo  bool `yaml:"power_of_two"`
	// Scales gives a set of files for each; those but 1 are named as in atlas@0.5x.
	Scales []float64 `yaml:"scales"`
	// Nearest scales without smoothing, and asks for the same filter where the format can: for pixel art.
	Nearest bool `yaml:"nearest"`
	// Texture is one of [Textures], and "png" unless it is set. A Quality from 1 to 100 makes WebP lossy in its colours.
	Texture string `yaml:"texture" json:",omitempty"`
	Quality int    `yaml:"quality" json:",omitempty"`
	// ByPlace packs what is seen in the same Places onto the same small pages, and lists the pages of each place.
	ByPlace bool    `yaml:"by_place" json:",omitempty"`
	Places  []Place `yaml:"-" json:"-"`
	// Template writes one more file. The format "template" has only that file and the pages.
	Template Template `yaml:"-" json:",omitzero"`
}

// format writes the files that describe an atlas.
type format struct {
	describe func(*atlas, *output) error
	// oneFileAnimations says that an animation's frames must share a page, and pageless that there are no pages.
	oneFileAnimations, pageless bool
	// keepsHomes says that a sprite must stay on its page from one export to the next.
	keepsHomes bool
	// onlyPNG says that the engine cannot load WebP.
	onlyPNG bool
}

var formats = map[string]format{
	"pixi":     {describe: describePixi, oneFileAnimations: true},
	"phaser":   {describe: describePhaser},
	"libgdx":   {describe: describeGDX, onlyPNG: true},
	"godot":    {describe: godot4.describe},
	"godot3":   {describe: godot3.describe},
	"tiled":    {describe: describeTiled, pageless: true, onlyPNG: true},
	"json":     {describe: describeJSON},
	"unity":    {describe: describeUnity, keepsHomes: true, onlyPNG: true},
	"sparrow":  {describe: describeSparrow, oneFileAnimations: true},
	"love":     {describe: love.describe, onlyPNG: true},
	"template": {describe: func(*atlas, *output) error { return nil }},
}

// Formats returns the names of the formats.
func Formats() []string { return slices.Sorted(maps.Keys(formats)) }

// HasPages reports whether the format packs sprites onto pages. Otherwise it has an image for each.
func (o Options) HasPages() bool { return !formats[o.Format].pageless }

func isPlainName(name string) bool {
	return len(name) <= 100 && !strings.HasPrefix(name, ".") && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	})
}

// Validate reports options that are out of range or contradict each other.
func (o Options) Validate() error {
	f, known := formats[o.Format]
	switch {
	case !known:
		return fmt.Errorf("unknown format %q: expected one of %s", o.Format, strings.Join(Formats(), ", "))
	case !isPlainName(o.Name):
		return fmt.Errorf("the name %q must be letters, digits, _, - and . only", o.Name)
	case o.Extrude < 0 || o.Extrude > 256:
		return errors.New("extrude must be from 0 to 256 px")
	case o.Bleed && o.Premultiply:
		return errors.New("choose bleed or premultiply: premultiplying wipes the colour that bleeding adds")
	case f.pageless && (o.Extrude > 0 || o.PowerOfTwo || o.Premultiply || o.Tight || o.ByPlace || o.Packing != catalog.Packing{}):
		return fmt.Errorf("%s has one plain image a sprite, so it takes no options for pages", o.Format)
	case o.Format == "template" && o.Template.File == "":
		return errors.New("the format template needs a template's file")
	case f.pageless && o.Template.File != "":
		return fmt.Errorf("%s has no pages, and a template describes pages", o.Format)
	case slices.ContainsFunc(o.Scales, func(s float64) bool { return !(s >= 0.01 && s <= 16) }):
		return errors.New("a scale must be from 0.01 to 16")
	}
	return cmp.Or(o.validateTexture(), o.Packing.Validate())
}

func (o Options) withDefaults() Options {
	if o.Name == "" {
		o.Name = "atlas"
	}
	o.Scales = slices.Compact(slices.Sorted(slices.Values(o.Scales)))
	if len(o.Scales) == 0 {
		o.Scales = []float64{1}
	}
	return o
}
