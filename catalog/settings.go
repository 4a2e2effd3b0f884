package catalog

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/format/png"
	"github.com/propmaster/propmaster/internal/format/raster"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
)

// BatchSettings are the keys of a batch.yaml.
type BatchSettings struct {
	// Name is the folder's or the zip's unless it is set.
	Name   string `yaml:"name"`
	Author string `yaml:"author"`
	// Prefix goes before every id.
	Prefix string `yaml:"prefix"`
	// IDs is the merge's own style unless it is set.
	IDs IDStyle `yaml:"ids"`
	// Anchor is for all sprites, and Anchors for those that an id or a pattern names.
	Anchor  *Anchor           `yaml:"anchor"`
	Anchors map[string]Anchor `yaml:"anchors"`
	// Canvases gives the width and height that a brief asked for, by id or pattern. A sprite on another canvas is
	// reported, and does not take its entry of Anchors.
	Canvases map[string]Canvas `yaml:"canvases"`
	// Animations are keyed by id or pattern.
	Animations map[string]Frames `yaml:"animations"`
	// Blockouts gives the [Hash] of each stand-in, by id. One that has been painted over is real art.
	Blockouts map[string]string `yaml:"blockouts"`
	// Stills names, by id or pattern, the numbered sprites that are no frames of an animation.
	Stills []string `yaml:"stills"`
	// Borders makes nine-patches, and Slices names parts of canvases. Both are by id or pattern.
	Borders map[string]Borders `yaml:"borders"`
	Slices  map[string][]Slice `yaml:"slices"`
	// Scale wins over an atlas's own, unless it is zero.
	Scale Scale `yaml:"scale"`
	// Intake adds to the project's.
	Intake Intake `yaml:"intake"`
}

// YAMLNode is a node of a settings file, as the UnmarshalStrict methods receive it from Propmaster's YAML decoder.
type YAMLNode = yaml.Node

// IDStyle says what a sprite's id is.
type IDStyle string

// An id is its file's name, or its path in the batch, without the extension.
const (
	StemIDs IDStyle = "stem"
	PathIDs IDStyle = "path"
)

// UnmarshalStrict reads an id style from YAML.
func (s *IDStyle) UnmarshalStrict(n *YAMLNode) {
	*s = []IDStyle{StemIDs, PathIDs}[n.OneOf("id style", string(StemIDs), string(PathIDs))]
}

// or fills what is unset from other settings.
func (s BatchSettings) or(o BatchSettings) BatchSettings {
	return BatchSettings{
		Name:       cmp.Or(s.Name, o.Name),
		Author:     cmp.Or(s.Author, o.Author),
		Prefix:     cmp.Or(s.Prefix, o.Prefix),
		IDs:        cmp.Or(s.IDs, o.IDs),
		Anchor:     cmp.Or(s.Anchor, o.Anchor),
		Anchors:    union(s.Anchors, o.Anchors),
		Canvases:   union(s.Canvases, o.Canvases),
		Animations: union(s.Animations, o.Animations),
		Blockouts:  union(s.Blockouts, o.Blockouts),
		Stills:     slices.Concat(s.Stills, o.Stills),
		Borders:    union(s.Borders, o.Borders),
		Slices:     union(s.Slices, o.Slices),
		Scale:      cmp.Or(s.Scale, o.Scale),
		Intake:     s.Intake.and(o.Intake),
	}
}

func union[V any](first, second map[string]V) map[string]V {
	all := make(map[string]V, len(first)+len(second))
	maps.Copy(all, second)
	maps.Copy(all, first)
	return all
}

// Canvas is a width and a height in pixels.
type Canvas [2]int

// UnmarshalStrict reads a pair such as [64, 96].
func (c *Canvas) UnmarshalStrict(n *YAMLNode) {
	n.Decode((*[2]int)(c))
	if min(c[0], c[1]) < 1 || max(c[0], c[1]) > png.MaxSide {
		n.Errorf("expected two whole numbers from 1 to 16,384")
	}
}

// Frames says how an animation was delivered: as numbered files, or as one strip that is cut by Count, Grid or Size.
type Frames struct {
	// Count alone cuts a strip into that many. With Grid or Size it leaves out the cells after it.
	Count int
	// Grid is columns and rows, and Size a frame's width and height.
	Grid, Size [2]int
	// FPS is 10 unless it is set.
	FPS float64
	// Once plays the animation one time, not in a loop.
	Once bool
	// Durations has each frame's milliseconds, in place of FPS. Sprites has the frames' ids, in place of numbered
	// files or a strip. Either may be nil. They are pointers so that Frames can be compared.
	Durations *[]float64
	Sprites   *[]string
	// Stack, if not zero, makes the frames the slices of one model, each drawn this many pixels above the one before.
	Stack float64

	at        diag.Pos
	loopGiven bool
}

// UnmarshalStrict reads the settings from YAML.
func (f *Frames) UnmarshalStrict(n *YAMLNode) {
	pair := func(into *[2]int) func(*yaml.Node) {
		return (*Canvas)(into).UnmarshalStrict
	}
	f.at = n.Pos
	n.Read(yaml.Keys{
		"frames": func(n *yaml.Node) { f.Count = n.IntIn(1, maxFrames) },
		"grid":   pair(&f.Grid),
		"size":   pair(&f.Size),
		"fps":    func(n *yaml.Node) { f.FPS = n.FloatIn(0.001, 1000) },
		"loop": func(n *yaml.Node) {
			f.Once = !n.Bool()
			f.loopGiven = true
		},
		"durations": func(n *yaml.Node) {
			f.Durations = new([]float64)
			for _, item := range n.Items() {
				*f.Durations = append(*f.Durations, item.FloatIn(1, 1e6))
			}
		},
		"sprites": func(n *yaml.Node) { n.Decode(&f.Sprites) },
		"stack":   func(n *yaml.Node) { f.Stack = n.FloatIn(leastStack, mostStack) },
	})
	if f.Stack > 0 && (f.FPS > 0 || f.Durations != nil) {
		n.Errorf("the slices of a stack are all drawn at once, so it takes no fps or durations")
	}
	if f.FPS > 0 && f.Durations != nil {
		n.Errorf("give fps or durations, not both")
	}
	if f.Sprites != nil && f.cuts() {
		n.Errorf("give sprites or a way to cut a strip, not both")
	}
	if f.Grid != [2]int{} && f.Size != [2]int{} {
		n.Errorf("give grid or size, not both")
	}
}

func isPNG(name string) bool { return strings.EqualFold(path.Ext(name), ".png") }

// trimPicture takes a picture's extension off a name.
func trimPicture(name string) string {
	if raster.IsPicture(name) {
		return trimExtension(name)
	}
	return name
}
