// Package mapping says what a live map means to a bake: which tiles are which terrain, what ground is taken,
// and which objects are roads, sites and hand edits. A mapping file overrules what it would guess.
package mapping

import (
	"image/color"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/propmaster/propmaster/internal/diag"
	yaml "github.com/propmaster/propmaster/internal/strictyaml"
	"github.com/propmaster/propmaster/internal/tilemap"
)

// Version is that of the mapping file's format.
const Version = 1

// Mapping is a mapping file. The zero value leaves everything to be guessed.
type Mapping struct {
	terrains []Terrain
	layers   []layerRule
	tiles    []tileRule
	objects  []objectRule
	// stampLayers has the layers that each part of a stamp is written to.
	stampLayers map[Part][]selector
	// GuessAreas lets a shape be taken for an area by its class or its layer. It is for drafting a mapping:
	// a bake must not guess so, since the stored worlds that have such shapes keep them as clearings.
	GuessAreas bool
}

// Terrain is one name in a legend.
type Terrain struct {
	Name  string
	Color color.NRGBA
	// Ground is land, water or rock.
	Ground string
}

// Role is what a layer is for.
type Role string

// The roles of layers.
const (
	GroundLayer    Role = "terrain"
	PropsLayer     Role = "props"
	OverLayer      Role = "over"
	CollisionLayer Role = "collision"
	ObjectsLayer   Role = "objects"
	IgnoredLayer   Role = "ignore"
	// GuessedLayer is only written in a mapping. It stands for the role that is guessed in each map.
	GuessedLayer Role = "guess"
	AreaLayer    Role = "area"
	NumberLayer  Role = "number"
)

// IsMarking reports whether a layer only tells rules about the ground, and puts nothing on it.
func (r Role) IsMarking() bool { return r == AreaLayer || r == NumberLayer }

// Use is what an object stands for.
type Use string

// The uses of objects.
const (
	AsPath       Use = "path"
	AsMarker     Use = "marker"
	AsKeepClear  Use = "keep_clear"
	AsBuilding   Use = "building"
	AsSettlement Use = "settlement"
	AsClearing   Use = "clearing"
	AsArea       Use = "area"
	AsTerrain    Use = "terrain"
	AsProp       Use = "prop"
	AsCollision  Use = "collision"
	AsNothing    Use = "ignore"
)

var uses = []Use{AsPath, AsMarker, AsKeepClear, AsBuilding, AsSettlement, AsClearing, AsArea, AsTerrain, AsProp, AsCollision, AsNothing}

// What a tile's terrain can be besides a name.
const (
	// Undecided is what a draft leaves for the user.
	Undecided  = "?"
	seeThrough = "ignore"
)

// selector is a name that a rule asks for, and where it does. An empty one matches anything.
type selector struct {
	name string
	pos  diag.Pos
}

func (s *selector) read(n *yaml.Node) { *s = selector{n.Text(), n.Pos} }

func (s selector) matches(names ...string) bool {
	return s.pos == diag.Pos{} || slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, s.name) })
}

// layer is true of a layer by its name or path, and of every layer in a group that it names.
func (s selector) layer(l *tilemap.Layer) bool {
	return s.matches(l.Name, l.Path) || strings.HasPrefix(strings.ToLower(l.Path), strings.ToLower(s.name)+"/")
}

type layerRule struct {
	selector
	role Role
}

type tileRule struct {
	layer, tileset, named selector
	ids, gids             ranges
	terrain               string
	// asProp takes the tile for a hand-placed prop, even in a layer of terrain.
	asProp bool
	// kind is what rules call that prop.
	kind string
	// solid is nil if the line leaves that to the tile.
	solid *bool
	pos   diag.Pos
}

type objectRule struct {
	layer, class, name, shape selector
	as                        Use
	kind                      string
	width                     int
	pos                       diag.Pos
}

// ranges are pairs of a first and a last number. Nil holds every number.
type ranges [][2]int

func (r ranges) has(n int) bool {
	return r == nil || slices.ContainsFunc(r, func(pair [2]int) bool { return n >= pair[0] && n <= pair[1] })
}

func (r *ranges) read(n *yaml.Node) {
	*r = ranges{}
	for _, item := range n.OneOrMore() {
		from, to, isRange := strings.Cut(strings.NewReplacer("-", "..", "–", "..").Replace(item.Text()), "..")
		if !isRange {
			to = from
		}
		first, err1 := strconv.Atoi(strings.TrimSpace(from))
		last, err2 := strconv.Atoi(strings.TrimSpace(to))
		if err1 != nil || err2 != nil || first > last {
			item.Errorf("expected a tile's number or a range such as 16..31, not %q", item.Text())
		}
		*r = append(*r, [2]int{first, last})
	}
}

// Read reads a mapping file.
func Read(fsys fs.FS, name string, diags *diag.List) *Mapping {
	m := &Mapping{}
	if root := yaml.ReadFile(fsys, name, diags); root != nil && root.CheckVersion(Version) {
		if root.Kind == yaml.Empty {
			diags.Warnf(diag.Pos{File: name}, "the mapping is empty, so all that the map means is guessed")
		}
		root.Read(yaml.Keys{
			"version": func(*yaml.Node) {},
			"terrain": m.readTerrains, "layers": m.readLayers, "tiles": m.readTiles, "objects": m.readObjects, "stamps": m.readStampLayers,
		})
	}
	return m
}

func oneOf[T ~string](n *yaml.Node, what string, values ...T) T {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = string(v)
	}
	return values[n.OneOf(what, words...)]
}

func (m *Mapping) readTerrains(n *yaml.Node) {
	for _, e := range n.Entries() {
		t := TerrainNamed(e.Name)
		colour := func(n *yaml.Node) { t.Color = ReadColour(n) }
		if e.Value.Kind == yaml.Map {
			e.Value.Read(yaml.Keys{
				"color": colour, "colour": colour,
				"ground": func(n *yaml.Node) { t.Ground = oneOf(n, "ground", land, water, rock) },
			})
		} else {
			colour(e.Value)
		}
		if slices.ContainsFunc(m.terrains, func(other Terrain) bool { return other.Name == t.Name }) {
			e.Key.Errorf("the terrain %q is listed twice", t.Name)
		}
		m.terrains = append(m.terrains, t)
	}
}

func (m *Mapping) readLayers(n *yaml.Node) {
	for _, e := range n.Entries() {
		role := oneOf(e.Value, "role", GroundLayer, PropsLayer, OverLayer, CollisionLayer, ObjectsLayer, AreaLayer, NumberLayer, IgnoredLayer, GuessedLayer)
		m.layers = append(m.layers, layerRule{selector{e.Name, e.Key.Pos}, role})
	}
}

func (m *Mapping) readTiles(n *yaml.Node) {
	for _, item := range n.Items() {
		r := tileRule{pos: item.Pos}
		item.Read(yaml.Keys{
			"layer": r.layer.read, "tileset": r.tileset.read, "named": r.named.read, "ids": r.ids.read, "gids": r.gids.read,
			"kind":  func(n *yaml.Node) { r.kind = n.Text() },
			"solid": func(n *yaml.Node) { r.solid = new(n.Bool()) },
			"as":    func(n *yaml.Node) { r.asProp = oneOf(n, "use", AsProp) == AsProp },
			"terrain": func(n *yaml.Node) {
				r.terrain = tilemap.Slug(n.Text())
				if strings.TrimSpace(n.Text()) == Undecided {
					r.terrain = Unnamed
				} else if r.terrain == "" {
					n.Errorf("expected a terrain's name, %q or %s", Undecided, seeThrough)
				}
			},
		})
		if !r.asProp {
			item.Require("terrain")
		} else if r.terrain != "" {
			item.Get("as").Errorf("a tile is either a prop or a terrain")
		}
		if r.kind != "" && !r.asProp {
			item.Get("kind").Errorf("kind names a prop").Hintf("write as: prop in place of terrain")
		}
		if r.ids != nil && item.Get("tileset") == nil {
			item.Get("ids").Errorf("ids count within one tileset").Hintf("name the tileset, or give the map's own numbers as gids")
		}
		m.tiles = append(m.tiles, r)
	}
}

func (m *Mapping) readObjects(n *yaml.Node) {
	for _, item := range n.Items() {
		r := objectRule{pos: item.Pos}
		item.Read(yaml.Keys{
			"layer": r.layer.read, "class": r.class.read, "name": r.name.read,
			"shape": func(n *yaml.Node) {
				shape := oneOf(n, "shape", tilemap.Point, tilemap.Polyline, tilemap.Rectangle, tilemap.Ellipse, tilemap.Polygon, tilemap.Picture, tilemap.Text)
				r.shape = selector{string(shape), n.Pos}
			},
			"as":    func(n *yaml.Node) { r.as = oneOf(n, "use", uses...) },
			"kind":  func(n *yaml.Node) { r.kind = n.Text() },
			"width": func(n *yaml.Node) { r.width = n.IntIn(1, widest) },
		})
		item.Require("as")
		m.objects = append(m.objects, r)
	}
}

// misspelt warns of each name that the map lacks but nearly has. One that it merely lacks may be for another map.
func (m *Mapping) misspelt(in *tilemap.Map, diags *diag.List) {
	var layers, tilesets []string
	for _, l := range in.Layers {
		layers = append(append(layers, l.Path), strings.Split(l.Path, "/")...)
	}
	for _, s := range in.Tilesets {
		tilesets = append(tilesets, s.Name)
	}
	check := func(s selector, what string, known []string, spoken func(string) bool) {
		if near := diag.Nearest(s.name, known); !s.matches(known...) && near != "" && !spoken(near) {
			diags.Warnf(s.pos, "the map has no %s %q", what, s.name).Hintf("did you mean %q?", near)
		}
	}
	listed := func(name string) bool {
		return slices.ContainsFunc(m.layers, func(r layerRule) bool { return r.matches(name) })
	}
	for _, r := range m.layers {
		check(r.selector, "layer", layers, listed)
	}
	for _, r := range m.tiles {
		// A name that is under layers too is that of a layer in another map.
		check(r.layer, "layer", layers, func(string) bool { return listed(r.layer.name) })
		check(r.tileset, "tileset", tilesets, func(name string) bool {
			return slices.ContainsFunc(m.tiles, func(r tileRule) bool { return strings.EqualFold(r.tileset.name, name) })
		})
	}
}
