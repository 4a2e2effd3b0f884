// Package tilemap is the map of a level editor, whatever its file format: tilesets, layers of tiles and layers of objects.
//
// A format reads its files into a [Map], and writes a dressing back through an [Editor]. Package livemap lists the formats.
package tilemap

import (
	"image"
	"image/color"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/propmaster/propmaster/internal/diag"
)

// MaxCells is the limit on the cells of a map's bounds, and on those of all its layers together.
const MaxCells = 1 << 26

// Map is a map with its tilesets, and its objects' templates filled in.
type Map struct {
	Grid
	// Size is in cells. It means nothing if the map is Infinite.
	Size     image.Point
	Infinite bool
	// Tilesets are in order of their first gid.
	Tilesets []*Tileset
	// Layers are from bottom to top, with groups opened.
	Layers []*Layer
	// Files names the map, and the tilesets and templates that it needs, but for our own.
	Files []string
	// RenderOrder says in which order the cells of an orthogonal map are drawn, as in "right-down".
	RenderOrder string
	Properties  Properties
	// Hand is set by FindHandWork.
	Hand HandWork
	// Start is where the map begins in its file.
	Start diag.Pos
	// Source is the text that the map was read from.
	Source Source
}

// LayerKind says what a layer holds.
type LayerKind string

// The kinds of layer.
const (
	TileLayer   LayerKind = "layer"
	ObjectLayer LayerKind = "objectgroup"
	ImageLayer  LayerKind = "imagelayer"
)

// Sense is what the format itself says that a layer is for.
type Sense int

// The senses. A layer with none is guessed by its name and its tiles.
const (
	// Values are what the cells mean, whatever is drawn there.
	Values Sense = iota + 1
	// OnlyLooks shows what other layers mean.
	OnlyLooks
	// Markers has objects that each mark a place.
	Markers
)

// Layer is a layer of tiles, of objects or of one picture.
type Layer struct {
	Kind  LayerKind
	Sense Sense
	// ID is 0 in an old map.
	ID int
	// Path is its groups' names and its own, joined by slashes.
	Name, Path string
	Hidden     bool
	// Shift is its offset on the screen, with its groups'.
	Shift Vec
	// Opacity and Tint are with those of its groups. Colour is that of its shapes, if it has one.
	Opacity      float64
	Tint, Colour color.NRGBA
	// InOrder draws its objects as they are listed, in place of from the top down.
	InOrder bool
	// Ours is what an export wrote the layer for, or empty.
	Ours    string
	Chunks  []Chunk
	Objects []*Object
	Image   Image
	Pos     diag.Pos
}

// The layers that hold a designer's hand edits.
const (
	Pinned  = "Pinned"
	Removed = "Removed"
)

// Is reports whether the layer is an object layer of some name, in any case.
func (l *Layer) Is(name string) bool {
	return l.Kind == ObjectLayer && strings.EqualFold(strings.TrimSpace(l.Name), name)
}

// Pos is the place of the map as a whole.
func (m *Map) Pos() diag.Pos { return diag.Pos{File: m.Start.File} }

// Tile returns the tile that a gid stands for, or nil if it is before every tileset.
func (m *Map) Tile(gid GID) *Tile { return TileIn(m.Tilesets, gid) }

// TileIn returns the tile that a gid stands for among some tilesets, or nil.
func TileIn(sets []*Tileset, gid GID) *Tile {
	i := sort.Search(len(sets), func(i int) bool { return sets[i].FirstGID > gid.Plain() })
	if i == 0 || gid.Plain() == 0 {
		return nil
	}
	return sets[i-1].Tile(int(gid.Plain() - sets[i-1].FirstGID))
}

// Check reports a map whose cells cannot be laid on square tiles, or whose layers are not the size that they claim.
func (m *Map) Check() error {
	const maxSide, maxCell = 65536, 1 << 14
	fail := func(format string, args ...any) error { return Fault(m.Start, format, args...) }
	switch {
	case m.Orientation != Orthogonal && m.Orientation != Isometric && m.Orientation != Staggered:
		return fail("%s maps are not supported: props stand on square tiles, so a map must be orthogonal, isometric or staggered", m.Orientation)
	case min(m.Cell.X, m.Cell.Y) < 2 || max(m.Cell.X, m.Cell.Y) > maxCell:
		return fail("the map's tiles are %dx%d px; each side must be from 2 to 16,384", m.Cell.X, m.Cell.Y)
	case len(m.Layers) == 0:
		return fail("the map has no layers, or no list of tilesets")
	case !m.Infinite && min(m.Size.X, m.Size.Y) < 1:
		return fail("the map has no width or height")
	}
	for _, l := range m.Layers {
		for _, c := range l.Chunks {
			if size := c.Bounds.Size(); size.X < 1 || size.X*size.Y != len(c.GIDs) {
				return Fault(l.Pos, "the layer %q has %d tiles where %dx%d should be", l.Name, len(c.GIDs), size.X, size.Y)
			}
		}
	}
	switch size := m.Bounds().Size(); {
	case size.X == 0:
		return fail("the map has no tiles")
	case max(size.X, size.Y) > maxSide:
		return fail("the map is %dx%d tiles, over the limit of 65,536 a side", size.X, size.Y)
	case size.X*size.Y > MaxCells:
		return fail("the map is %dx%d tiles, over the limit of 67,108,864 for a Tiled map", size.X, size.Y)
	}
	return nil
}

// Bounds returns the tiles that hold the map: of an infinite one, those that hold the designer's chunks.
func (m *Map) Bounds() (tiles image.Rectangle) {
	if !m.Infinite {
		return m.TilesOf(image.Rectangle{Max: m.Size})
	}
	for _, l := range m.Layers {
		for _, c := range l.Chunks {
			if l.Ours == "" {
				tiles = tiles.Union(m.TilesOf(c.Bounds))
			}
		}
	}
	return tiles
}

// EditorPixel returns the pixel of a place on the ground as the editor counts it: on an isometric map, from the left corner.
func (m *Map) EditorPixel(ground Vec) Vec {
	pixel := m.Screen(ground)
	if m.Orientation == Isometric {
		pixel.X += float64(m.Size.Y*m.Cell.X) / 2
	}
	return pixel
}

// Slug turns a name from a map into one for rules: "Dark Dirt" becomes dark_dirt.
func Slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
	return strings.Join(words, "_")
}

// Pictures names the files of the designer's tilesets and image layers.
func (m *Map) Pictures() []string {
	var names []string
	for _, l := range m.Layers {
		names = append(names, l.Image.File)
		for _, o := range l.Objects {
			if o.Tile != nil && o.Tile.Set.Virtual {
				names = append(names, o.Tile.Image.File)
			}
		}
	}
	for _, set := range m.Tilesets {
		if set.Ours {
			continue
		}
		names = append(names, set.Image.File)
		for _, t := range set.Tiles {
			names = append(names, t.Image.File)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}
