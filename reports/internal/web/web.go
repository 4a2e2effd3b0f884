// Package web writes a bake as static files for a browser, with the JavaScript module that reads them and a page where one walks the world.
//
// The folder client has that module's sources, and the folder walk has the page.
package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"image"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/dress/world"
	"github.com/propmaster/propmaster/internal/parallel"
	"github.com/propmaster/propmaster/reports/internal/picture"
)

const (
	// IndexFile names the file that a client reads first.
	IndexFile = "world.json"
	// version is that of the format. client/art.js has it too.
	version = 1
	// packSide is how many regions one file holds, each way. With a file for each region, a large world would have 50,000.
	packSide = 8
)

// index is world.json. It starts with what the gate knows our files by.
type index struct {
	Generator   string                     `json:"generator"`
	Format      string                     `json:"format"`
	Version     int                        `json:"version"`
	Stamp       uint32                     `json:"stamp"`
	World       string                     `json:"world"`
	Digest      string                     `json:"digest"`
	Seed        int64                      `json:"seed,string"`
	Area        [4]int                     `json:"area"`
	Tile        [2]int                     `json:"tile"`
	Isometric   bool                       `json:"isometric"`
	TiledGround bool                       `json:"tiled_ground"`
	Day         int                        `json:"day"`
	Pack        int                        `json:"pack"`
	Longest     int                        `json:"longest"`
	ShadowCell  int                        `json:"shadow_cell"`
	Places      []place                    `json:"places"`
	Terrains    []terrain                  `json:"terrains"`
	Ecotypes    []statics.Ecotype          `json:"ecotypes"`
	Rules       []rule                     `json:"rules"`
	PinData     map[string]json.RawMessage `json:"pin_data,omitempty"`
	Pages       []page                     `json:"pages"`
	Frames      []frame                    `json:"frames"`
	Props       []prop                     `json:"props"`
}

type place struct {
	Name string `json:"name"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
}

type terrain struct {
	Name   string `json:"name"`
	Ground string `json:"ground"`
}

type rule struct {
	Name string          `json:"name"`
	Data json.RawMessage `json:"data,omitempty"`
}

// Export makes the files of one scene. It is safe for use by several goroutines.
type Export struct {
	scene *picture.Scene
	area  image.Rectangle
	index index
	// drawn has the pages that are no part of the atlas, by the name of their file.
	drawn map[string]*drawnPage
	// ownMap is what the world's own map adds.
	ownMap
}

// New prepares the files of the regions that an area touches. The scene's bake need only list the props and the rules.
// The atlas says where the sprites were exported to. If it is nil, each prop gets a page of its own.
func New(ctx context.Context, s *picture.Scene, area image.Rectangle, atlas *catalog.Catalog) (*Export, error) {
	e := &Export{scene: s, area: area, drawn: map[string]*drawnPage{}}
	e.index = index{
		Generator: "propmaster", Format: "web", Version: version, World: s.Bake.World, Digest: s.Bake.Digest, Seed: s.Bake.Seed,
		Area: [4]int{area.Min.X, area.Min.Y, area.Dx(), area.Dy()}, Tile: [2]int{s.Tile.X, s.Tile.Y}, Isometric: s.Isometric,
		Day: s.Bake.Day, Pack: packSide, ShadowCell: picture.ShadowCell(s), Places: places(s, area), PinData: s.Bake.PinData,
		Ecotypes: append([]statics.Ecotype{}, s.Bake.Ecotypes...), Rules: []rule{}, Pages: []page{}, Frames: []frame{}, Props: []prop{},
	}
	for _, class := range s.World.Terrain.Legend {
		e.index.Terrains = append(e.index.Terrains, terrain{class.Name, cmp.Or(string(class.Ground), "land")})
	}
	for _, r := range s.Bake.Rules {
		e.index.Rules = append(e.index.Rules, rule{r.Name, r.Data})
	}
	if err := e.addMap(); err != nil {
		return nil, err
	}
	// The stamp is taken before the art is added, so that new art leaves the files of regions as they are.
	described, err := json.Marshal([]any{e.index, s.Bake.Inputs, s.Bake.LifeDigest, s.Bake.Props})
	if err != nil {
		return nil, err
	}
	e.index.Stamp = crc32.ChecksumIEEE(described)
	return e, e.addProps(ctx, atlas)
}

// places lists the settlements, largest first, and then the first site or marker of each kind.
func places(s *picture.Scene, area image.Rectangle) []place {
	list := []place{}
	largestFirst := func(a, b world.Settlement) int { return b.Radius - a.Radius }
	for _, town := range slices.SortedStableFunc(slices.Values(s.World.Settlements), largestFirst) {
		if len(town.Squares) > 0 {
			town.At = town.Squares[0].At
		}
		if town.At.In(area) {
			list = append(list, place{cmp.Or(town.Name, town.Kind), town.At.X, town.At.Y})
		}
	}
	listed := map[string]bool{}
	for _, site := range s.Bake.Sites {
		if !listed[site.Rule] && image.Pt(site.X, site.Y).In(area) {
			listed[site.Rule] = true
			listed[site.Kind] = true
			list = append(list, place{site.Rule, site.X, site.Y})
		}
	}
	for _, marker := range s.World.Markers {
		if !listed[marker.Kind] && marker.At.In(area) {
			listed[marker.Kind] = true
			list = append(list, place{marker.Kind, marker.At.X, marker.At.Y})
		}
	}
	return list
}

// Whole returns the tiles of the regions that an area touches, as far as they were baked.
func Whole(area image.Rectangle, b *statics.Bake) image.Rectangle {
	regions := statics.RegionsOf(area)
	return image.Rectangle{regions.Min.Mul(statics.RegionSize), regions.Max.Mul(statics.RegionSize)}.Intersect(b.Bounds())
}

const packName = "regions/%d_%d.bin"

// packTiles returns the exported tiles of one file of regions.
func (e *Export) packTiles(pack image.Point) image.Rectangle {
	const side = packSide * statics.RegionSize
	return image.Rect(0, 0, side, side).Add(pack.Mul(side)).Intersect(e.area)
}

// File makes one file, or returns nil if the export has none of that name. Bake gives the bake of some tiles.
func (e *Export) File(ctx context.Context, name string, bake func(tiles image.Rectangle) (*statics.Bake, error)) ([]byte, error) {
	var pack image.Point
	if _, err := fmt.Sscanf(name, packName, &pack.X, &pack.Y); err == nil && name == fmt.Sprintf(packName, pack.X, pack.Y) {
		const mostPacks = 128
		if !pack.In(image.Rect(0, 0, mostPacks, mostPacks)) || e.packTiles(pack).Empty() {
			return nil, nil
		}
		b, err := bake(e.packTiles(pack))
		if err != nil {
			return nil, err
		}
		return new(packer).pack(e, b, e.scene.World, pack)
	}
	if page := e.drawn[name]; page != nil {
		return page.encode(ctx)
	}
	if name == IndexFile {
		data, err := json.Marshal(e.index)
		return append(data, '\n'), err
	}
	return PageFiles()[name], nil
}

// Write gives add each file but those of the atlas, one call at a time. The index is the last.
func (e *Export) Write(ctx context.Context, add func(name string, data []byte) error) error {
	if err := e.writePacks(ctx, add); err != nil {
		return err
	}
	names := slices.Concat(slices.Sorted(maps.Keys(e.drawn)), slices.Sorted(maps.Keys(PageFiles())), []string{IndexFile})
	for _, name := range names {
		data, err := e.File(ctx, name, nil)
		if err == nil {
			err = add(name, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *Export) writePacks(ctx context.Context, add func(name string, data []byte) error) error {
	const side = packSide * statics.RegionSize
	packs := image.Rectangle{e.area.Min.Div(side), e.area.Max.Add(image.Pt(side-1, side-1)).Div(side)}
	rows := make([]func() *world.World, packs.Dy())
	for i := range rows {
		top := (packs.Min.Y + i) * side
		rows[i] = sync.OnceValue(func() *world.World { return narrowed(e.scene.World, image.Rect(0, top, e.area.Max.X, top+side)) })
	}
	// A file is added when all before it are, so that the order never depends on the cores.
	files := make([][]byte, packs.Dx()*packs.Dy())
	at := func(i int) image.Point { return packs.Min.Add(image.Pt(i%packs.Dx(), i/packs.Dx())) }
	next := 0
	var mutex sync.Mutex
	return parallel.With(ctx, make([]packer, parallel.Cores()), len(files), func(p *packer, i int) error {
		data, err := p.pack(e, e.scene.Bake, rows[i/packs.Dx()](), at(i))
		mutex.Lock()
		defer mutex.Unlock()
		files[i] = data
		for ; err == nil && next < len(files) && files[next] != nil; next++ {
			err = add(fmt.Sprintf(packName, at(next).X, at(next).Y), files[next])
			files[next] = nil
		}
		return err
	})
}

// narrowed returns a world with only the features that can touch some tiles, so that each file need not look at them all.
func narrowed(w *world.World, tiles image.Rectangle) *world.World {
	const yard = 4
	near := tiles.Inset(-yard)
	part := &world.World{Bounds: w.Bounds, Terrain: w.Terrain, Layers: w.Layers}
	for i := range w.Paths {
		var bounds image.Rectangle
		for _, point := range w.Paths[i].Points {
			bounds = bounds.Union(w.Paths[i].Brush(point))
		}
		if bounds.Overlaps(near) {
			part.Paths = append(part.Paths, w.Paths[i])
		}
	}
	part.Settlements = w.Settlements
	for _, b := range w.Buildings {
		if b.Bounds.Overlaps(near) {
			part.Buildings = append(part.Buildings, b)
		}
	}
	for _, r := range w.Reserved {
		if r.Bounds.Overlaps(near) {
			part.Reserved = append(part.Reserved, r)
		}
	}
	return part
}

// versioned adds a hash to a file's address, so that no cache gives an older one.
func versioned(file string, hash uint32) string {
	return file + "?v=" + strconv.FormatUint(uint64(hash), 36)
}
