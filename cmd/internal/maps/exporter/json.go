package exporter

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/propmaster/propmaster/catalog"
	"github.com/propmaster/propmaster/dress/detail"
	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/safefile"
	"github.com/propmaster/propmaster/internal/tilemap"
)

const (
	jsonVersion = 1
	generator   = "propmaster"
	indexFile   = "world.json"
	atlasName   = "atlas"
	noPage      = -1
)

// header starts every file. The gate knows it, and takes no such file as proof.
type header struct {
	Generator string `json:"generator"`
	Version   int    `json:"version"`
}

// index is world.json.
type index struct {
	header
	World      string `json:"world"`
	Digest     string `json:"digest"`
	Width      int    `json:"width"`
	Height     int    `json:"height"`
	Projection string `json:"projection"`
	Tile       [2]int `json:"tile"`
	RegionSize int    `json:"region_size"`
	// Origin is the live map's tile that is the world's 0,0, and OriginPixel the editor's pixel that is our pixel 0,0.
	Origin      *[2]int            `json:"origin,omitempty"`
	OriginPixel *[2]float64        `json:"origin_pixel,omitempty"`
	Atlas       string             `json:"atlas,omitempty"`
	Pages       []string           `json:"pages"`
	Props       map[string]propArt `json:"props"`
	// Day is the length of a day, in milliseconds.
	Day      int           `json:"day"`
	Ecotypes []ecotype     `json:"ecotypes"`
	Regions  []regionEntry `json:"regions"`
}

// propArt says how to draw a prop.
type propArt struct {
	// Sprites has the id of its sprite, or of each of its frames. The rest is for the first.
	Sprites []string     `json:"sprites"`
	Page    int          `json:"page"`
	Frame   catalog.Rect `json:"frame"`
	// Shift leads from where the prop stands to the frame's top left corner.
	Shift    [2]int   `json:"shift"`
	Resource string   `json:"resource,omitempty"`
	Stages   []string `json:"stages,omitempty"`
}

type regionEntry struct {
	X       int    `json:"x"`
	Y       int    `json:"y"`
	File    string `json:"file"`
	Statics int    `json:"statics"`
}

func regionFile(x, y int) string { return fmt.Sprintf("regions/%d_%d.json", x, y) }

// region is the file of one region.
type region struct {
	header
	X       int     `json:"x"`
	Y       int     `json:"y"`
	Batches []batch `json:"batches"`
	// Collision was painted by hand, and overrules what the props say of its tiles.
	Collision []paintedTile `json:"collision,omitempty"`
	life
}

// paintedTile is the collision of one tile. An erased one has only its place.
type paintedTile struct {
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Blocks bool   `json:"blocks"`
	Edges  string `json:"edges,omitempty"`
	Deck   bool   `json:"deck,omitempty"`
}

// batch is the props of one atlas page, back to front.
type batch struct {
	Page  int      `json:"page"`
	Props []placed `json:"props"`
}

type placed struct {
	Prop string `json:"prop"`
	X    int32  `json:"x"`
	Y    int32  `json:"y"`
	W    uint8  `json:"w"`
	H    uint8  `json:"h"`
	// PX and PY are the pixel where it stands.
	PX     float64 `json:"px"`
	PY     float64 `json:"py"`
	Facing string  `json:"facing"`
	Level  uint8   `json:"level,omitempty"`
	Flat   bool    `json:"flat,omitempty"`
	Blocks bool    `json:"blocks,omitempty"`
	Edges  string  `json:"edges,omitempty"`
	Deck   bool    `json:"deck,omitempty"`
	Shadow bool    `json:"shadow,omitempty"`
	facts
	mapping.Edits
}

// JSON writes a folder with an index, an atlas, and a file for each region that the area touches and that has something in it.
func (j *Job) JSON(ctx context.Context, dir string) (*Result, error) {
	name := path.Join(dir, indexFile)
	return j.run(ctx, name, func() error {
		if j.refusesNewer(name, jsonVersion) {
			return nil
		}
		var old index
		data, _ := os.ReadFile(j.Path(name)) // the guard tells of a file that cannot be read
		isOurs := json.Unmarshal(data, &old) == nil && old.Generator == generator
		// The first release kept no hashes, so its files are known by its index.
		var released []string
		if isOurs {
			released = append(released, indexFile)
			for _, r := range old.Regions {
				released = append(released, regionFile(r.X, r.Y))
			}
		}
		folder := j.guard.Folder(j.Path(dir), dir, "bake")
		folder.Adopt(released)
		if !folder.Allows(indexFile) {
			return nil
		}
		return j.stageJSON(ctx, dir, folder, new(index))
	})
}

func (j *Job) stageJSON(ctx context.Context, dir string, folder *safefile.Folder, x *index) error {
	*x = index{
		header: header{generator, jsonVersion}, World: j.Bake.World, Digest: j.Bake.Digest, Width: j.Bake.Width, Height: j.Bake.Height,
		Projection: j.grid().Orientation, Tile: [2]int{j.Tile.X, j.Tile.Y}, RegionSize: statics.RegionSize,
		Pages: []string{}, Props: map[string]propArt{}, Regions: []regionEntry{}, Day: j.Bake.Day, Ecotypes: j.ecotypes(),
	}
	if live := j.World.Live(); live != nil {
		pixel := mapping.Of(live).Map.EditorPixel(tilemap.VecOf(live.Origin))
		x.Origin = &[2]int{live.Origin.X, live.Origin.Y}
		x.OriginPixel = &[2]float64{pixel.X, pixel.Y}
	}
	if err := j.describeProps(ctx, dir, x); err != nil || j.Diags.HasErrors() {
		return err
	}
	regions := statics.RegionsOf(j.Area)
	field := detail.New(j.Bake)
	pins := j.pins()
	painted := j.paintedByRegion()
	for i := range regions.Dx() * regions.Dy() {
		at := regions.Min.Add(image.Pt(i%regions.Dx(), i/regions.Dx()))
		r, err := j.region(at, x, pins)
		if err == nil {
			r.Collision = painted[at]
			r.life, err = j.life(at, x, field)
		}
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return err
		} else if r.empty() {
			continue
		}
		entry := regionEntry{at.X, at.Y, regionFile(at.X, at.Y), j.Bake.Count(at.X, at.Y)}
		x.Regions = append(x.Regions, entry)
		j.result.Statics += entry.Statics
		if err := addJSON(folder, entry.File, r); err != nil {
			return err
		}
	}
	j.result.Regions = len(x.Regions)
	return cmp.Or(addJSON(folder, indexFile, x), folder.Finish())
}

func addJSON(folder *safefile.Folder, name string, value any) error {
	data, err := json.Marshal(value)
	return cmp.Or(err, folder.Add(name, append(data, '\n')))
}

// describeProps exports the atlas, and reads back where each sprite went.
func (j *Job) describeProps(ctx context.Context, dir string, x *index) error {
	atlas, err := j.writeAtlas(ctx, dir)
	if err != nil || j.Diags.HasErrors() {
		return err
	}
	if len(j.Catalog.Sprites) > 0 {
		x.Atlas = atlasName + ".json"
	}
	for _, page := range atlas.Pages {
		x.Pages = append(x.Pages, page.File)
	}
	exported := map[string]*catalog.Sprite{}
	for _, s := range atlas.Sprites {
		exported[s.ID] = s
	}
	for i, frames := range j.art() {
		p := j.Bake.Props[i]
		art := propArt{Sprites: []string{}, Page: noPage, Resource: p.Resource, Stages: p.Stages}
		for k, frame := range frames {
			if s := exported[frame.ID]; s != nil && k == 0 {
				art.Page = s.Page
				art.Frame = s.Frame
				art.Shift = [2]int{s.Standing().Min.X, s.Standing().Min.Y}
			}
			art.Sprites = append(art.Sprites, frame.ID)
		}
		x.Props[p.ID] = art
	}
	return nil
}

func (r *region) empty() bool {
	return len(r.Batches)+len(r.Collision)+len(r.Creatures)+len(r.Detail)+len(r.Footsteps) == 0
}

func (j *Job) region(at image.Point, x *index, pins pins) (*region, error) {
	r := &region{header: x.header, X: at.X, Y: at.Y, Batches: []batch{}}
	list, err := j.Bake.AppendRegion(nil, at.X, at.Y)
	byPage := map[int]int{}
	for i := range list {
		s := &list[i]
		id := j.Bake.Props[s.Prop].ID
		pin := pins.of(s)
		pixel := j.grid().Screen(pins.shownAt(s, pin))
		page := x.Props[id].Page
		if _, ok := byPage[page]; !ok {
			byPage[page] = len(r.Batches)
			r.Batches = append(r.Batches, batch{Page: page})
		}
		b := &r.Batches[byPage[page]]
		b.Props = append(b.Props, placed{
			Prop: id, X: s.X, Y: s.Y, W: s.W, H: s.H, PX: pixel.X, PY: pixel.Y, Facing: compass[s.Facing:][:1], Level: s.Level, Flat: lies(s),
			Blocks: s.Flags&statics.Blocks != 0, Edges: sides(s.Edges), Deck: s.Flags&statics.Deck != 0, Shadow: s.Flags&statics.Shadow != 0,
			facts: j.factsOf(s), Edits: pins.editsOf(s, pin),
		})
	}
	slices.SortFunc(r.Batches, func(a, b batch) int { return a.Page - b.Page })
	for _, b := range r.Batches {
		slices.SortStableFunc(b.Props, backToFront)
	}
	return r, err
}

func backToFront(a, b placed) int {
	switch {
	case a.Flat == b.Flat:
		return cmp.Compare(a.PY, b.PY)
	case a.Flat:
		return -1
	}
	return 1
}

func (j *Job) paintedByRegion() map[image.Point][]paintedTile {
	regions := map[image.Point][]paintedTile{}
	painted := j.painted()
	for _, at := range slices.SortedFunc(maps.Keys(painted), tilemap.ByRow) {
		tile := paintedTile{X: at.X, Y: at.Y}
		if t := painted[at]; t != nil {
			id := t.CollisionID()
			tile.Blocks = id == 0
			tile.Edges = sides(uint8(id % deckBit))
			tile.Deck = id >= deckBit
		}
		region := at.Div(statics.RegionSize)
		regions[region] = append(regions[region], tile)
	}
	return regions
}
