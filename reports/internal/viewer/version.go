package viewer

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"image"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/propmaster/propmaster/dress"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/diag"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/reports/internal/memo"
	"github.com/propmaster/propmaster/reports/internal/picture"
)

// version is a world as one save left it: planned, and baked only where it is looked at.
type version struct {
	ID        string `json:"id"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`
	Tile      [2]int `json:"tile"`
	Isometric bool   `json:"isometric"`
	Seed      int64  `json:"seed,string"`
	// Art differs whenever the sprites do.
	Art string `json:"art"`
	// Day is in milliseconds.
	Day    int     `json:"day"`
	Rules  []rule  `json:"rules"`
	Props  []prop  `json:"props"`
	Places []place `json:"places"`
	// Terrains is the legend of a live map. It is empty for any other world.
	Terrains []terrain `json:"terrains"`
	// These count the levels, from full size outward, that show creatures and detail, sprites, and any sign of statics.
	LifeLevels   int `json:"lifeLevels"`
	SpriteLevels int `json:"spriteLevels"`
	BakedLevels  int `json:"bakedLevels"`

	draft       *Draft
	plan        *dress.Plan
	tiler       *picture.Tiler
	parts       *memo.Memo[image.Rectangle, part]
	definitions map[definitionKey]definition
}

type rule struct {
	Name string `json:"name"`
	Verb string `json:"verb"`
	diag.Pos
}

type prop struct {
	ID          string `json:"id"`
	Description string `json:"description"`
	// Keywords are its group and its tags, for the search.
	Keywords string `json:"keywords"`
	diag.Pos
}

// place is a site, a settlement, or a marker that no rule has made a site of.
type terrain struct {
	Name   string `json:"name"`
	Colour string `json:"colour"`
}

type place struct {
	Sort   string `json:"sort"`
	Kind   string `json:"kind"`
	Name   string `json:"name,omitempty"`
	Rule   string `json:"rule,omitempty"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Radius int    `json:"radius"`
}

// levels is how many zooms there are: each is half the last, down to a pixel for the largest world of the largest tiles.
const levels = 24

func zoomOf(level int) float64 { return 1 / float64(int(1)<<level) }

func newVersion(ctx context.Context, id string, d *Draft, files fs.FS, cache picture.Cache) (*version, error) {
	definitions := sync.OnceValue(func() map[definitionKey]definition { return readDefinitions(files, d.RuleFiles) })
	go definitions()
	plan, err := d.Dresser.Plan(ctx, d.Options)
	if err != nil {
		return nil, err
	}
	// The bake of one tile lists the props and rules.
	s := &d.Scene
	s.Bake, err = plan.Bake(ctx, image.Rect(0, 0, 1, 1))
	if err != nil {
		return nil, err
	}
	v := &version{
		ID: id, Width: s.World.Bounds.Dx(), Height: s.World.Bounds.Dy(), Tile: [2]int{s.Tile.X, s.Tile.Y}, Isometric: s.Isometric, Seed: d.Options.Seed, Day: s.Bake.Day, Art: artKey(s),
		draft: d, plan: plan, tiler: picture.NewTiler(*s, worldKey(d), cache), parts: memo.New[image.Rectangle, part](keptParts),
		definitions: definitions(),
	}
	v.list()
	v.countLevels()
	return v, nil
}

// worldKey differs whenever a file that the world was read from does.
func worldKey(d *Draft) string {
	var key strings.Builder
	for _, name := range slices.Sorted(maps.Keys(d.Options.Inputs)) {
		if isFile := !strings.HasPrefix(name, "("); isFile && !slices.Contains(d.RuleFiles, name) {
			fmt.Fprintln(&key, name, d.Options.Inputs[name])
		}
	}
	return key.String()
}

func artKey(s *picture.Scene) string {
	hash := fnv.New64a()
	fmt.Fprintln(hash, s.Tile, s.Catalog.Records())
	if live := s.World.Live(); live != nil {
		reading := mapping.Of(live)
		missing := len(reading.Unreadable()) // this reads all the pictures
		fmt.Fprintln(hash, missing, reading.Art.Checksum())
	}
	for _, p := range s.Order.Props {
		fmt.Fprintln(hash, p.ID, p.Aliases, p.Footprint, p.Blocks)
	}
	return strconv.FormatUint(hash.Sum64(), 36)
}

func (v *version) looksLike(other *version) bool {
	return maps.Equal(v.draft.Options.Inputs, other.draft.Options.Inputs) && v.Seed == other.Seed && v.Isometric == other.Isometric && v.Art == other.Art
}

func (v *version) list() {
	v.Rules = []rule{}
	v.Props = []prop{}
	v.Places = []place{}
	v.Terrains = []terrain{}
	if w := v.draft.Scene.World; w.Live() != nil {
		for _, class := range w.Terrain.Legend {
			v.Terrains = append(v.Terrains, terrain{class.Name, mapping.ColourName(picture.MeaningColour(class))})
		}
	}
	for _, r := range v.draft.Scene.Bake.Rules {
		v.Rules = append(v.Rules, rule{r.Name, r.Verb, v.definitions[definitionKey{r.Name, true}].Pos})
	}
	for _, p := range v.draft.Scene.Bake.Props {
		ordered := v.draft.Scene.Order.Find(p.ID)
		v.Props = append(v.Props, prop{p.ID, ordered.Description, ordered.Group + " " + strings.Join(ordered.Tags, " "), ordered.Pos})
	}
	w := v.draft.Scene.World
	dressed := map[string]bool{}
	settled := map[string]bool{}
	for _, town := range slices.SortedStableFunc(slices.Values(w.Settlements), largestFirst) {
		settled[town.Kind] = true
		v.Places = append(v.Places, place{"settlement", town.Kind, town.Name, "", town.At.X, town.At.Y, town.Radius})
	}
	for _, s := range v.plan.Sites {
		dressed[s.Kind] = true
		if settled[s.Kind] {
			s.Kind = s.Rule // a windmill by a village is no village
		}
		v.Places = append(v.Places, place{"site", s.Kind, "", s.Rule, s.X, s.Y, s.Radius})
	}
	for _, m := range w.Markers {
		if !dressed[m.Kind] {
			v.Places = append(v.Places, place{"marker", m.Kind, m.Keys["name"], "", m.At.X, m.At.Y, 0})
		}
	}
}

func largestFirst(a, b world.Settlement) int { return cmp.Compare(b.Radius, a.Radius) }

// countLevels finds the zoom levels that show each kind of thing. From far away, a large world shows only its
// ground, because one screen would hold more than can be baked in a moment.
func (v *version) countLevels() {
	const smallWorld, smallestArea = 8 << 20, 0.5
	for level := range levels {
		if v.tiler.HasLife(zoomOf(level)) {
			v.LifeLevels++
		}
		if v.tiler.HasSprites(zoomOf(level)) {
			v.SpriteLevels++
		}
		if v.Width*v.Height <= smallWorld || v.tiler.TileArea(zoomOf(level)) >= smallestArea {
			v.BakedLevels++
		}
	}
}
