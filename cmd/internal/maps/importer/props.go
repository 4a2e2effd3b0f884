package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/requests"
)

// PropDraft turns tiles into an order and a batch.
type PropDraft struct {
	Art  *tilemap.Art
	Grid tilemap.Grid
	// PixelsPerMetre is how tall a metre stands in the tiles.
	PixelsPerMetre float64
	// Reading is the map that shows how the tiles are used, or nil.
	Reading *mapping.Reading
	// Taken reports whether an id is in use already.
	Taken func(id string) bool

	uses   map[tileKey]*use
	beside map[[2]tileKey]bool
	// walled is set if the map says anywhere that a hand-placed thing blocks.
	walled bool
	ids    map[string]bool
}

// Props are the drafts for one tileset.
type Props struct {
	// Name is for the order's file and the batch's folder.
	Name  string
	Count int
	Order []byte
	Batch []File
}

type tileKey struct {
	set *tilemap.Tileset
	id  int
}

// use counts the places where a map has a tile.
type use struct{ placed, solid, wet, ground int }

// sprite is one prop: a tile, or several that make one picture.
type sprite struct {
	id     string
	tiles  []*tilemap.Tile
	pixels *image.NRGBA
}

// Draft returns the props of a tileset: all of its tiles that are not ground or, unless whole is set, those that the map
// places by hand. A collection of pictures is always taken whole. The result is nil if there are none.
func (d *PropDraft) Draft(set *tilemap.Tileset, whole bool) (*Props, error) {
	if d.uses == nil {
		d.survey()
	}
	pixels, err := d.candidates(set, whole || set.Image.File == "")
	if err != nil || len(pixels) == 0 {
		return nil, err
	}
	sprites := d.join(set, pixels)
	d.name(sprites)
	p := &Props{Name: cmp.Or(tilemap.Slug(set.Name), "tiles"), Count: len(sprites)}
	var order, settings text
	order.linef("## %s\n\nDrafted from a Tiled tileset. Check Footprint, Blocks and On, and delete the rows that are not props.\n", p.Name)
	order.linef("| Prop | Description | Footprint | Height | Blocks | On | Tags |\n|---|---|---|---|---|---|---|")
	settings.linef("# Each anchor is the pixel that stands on the middle of the prop's ground.\nanchors:")
	for _, s := range sprites {
		var data bytes.Buffer
		if err := png.Encode(&data, s.pixels); err != nil {
			return nil, err
		}
		footprint, anchor := d.stand(s)
		order.linef("%s", d.row(s, footprint, anchor, p.Name))
		settings.linef("  %s: [%d, %d]", mapping.Quote(s.id), anchor.X, anchor.Y)
		p.Batch = append(p.Batch, File{Name: s.id + ".png", Data: data.Bytes()})
	}
	p.Order = order.Bytes()
	p.Batch = append(p.Batch, File{Name: "batch.yaml", Data: settings.Bytes()})
	return p, nil
}

func (d *PropDraft) use(set *tilemap.Tileset, id int) *use {
	if d.uses[tileKey{set, id}] == nil {
		d.uses[tileKey{set, id}] = &use{}
	}
	return d.uses[tileKey{set, id}]
}

func (d *PropDraft) survey() {
	d.uses = map[tileKey]*use{}
	d.beside = map[[2]tileKey]bool{}
	d.ids = map[string]bool{}
	r := d.Reading
	if r == nil {
		return
	}
	for _, t := range r.Tally {
		d.use(t.Tile.Set, t.Tile.ID).ground += t.Cells
	}
	for _, l := range r.Map.Layers {
		if r.Roles[l] != mapping.PropsLayer && r.Roles[l] != mapping.ObjectsLayer {
			continue
		}
		at := map[image.Point]tileKey{}
		for cell, gid := range l.Cells() {
			if t := r.Map.Tile(gid); t != nil {
				at[cell] = tileKey{t.Set, t.ID}
				d.notePlaced(t, r.Map.TileIn(l, cell))
			}
		}
		for cell, key := range at {
			d.beside[[2]tileKey{key, at[cell.Add(image.Pt(1, 0))]}] = true
			d.beside[[2]tileKey{key, at[cell.Add(image.Pt(0, 1))]}] = true
		}
		for _, o := range l.Objects {
			if o.Tile != nil {
				d.notePlaced(o.Tile, mapping.Standing(r.Map.Grid, o).Floor())
			}
		}
	}
}

func (d *PropDraft) notePlaced(t *tilemap.Tile, tile image.Point) {
	u := d.use(t.Set, t.ID)
	r := d.Reading
	u.placed++
	if !tile.Sub(r.Origin).In(image.Rectangle{Max: r.Size}) {
		return
	}
	i := (tile.Y-r.Origin.Y)*r.Size.X + tile.X - r.Origin.X
	if ground := r.Legend[r.Terrain[i]].Ground; ground == string(requests.OnWater) {
		u.wet++
	} else if r.Marks[i]&mapping.Solid != 0 {
		u.solid = u.solid + 1
		d.walled = d.walled || ground == string(requests.OnLand)
	}
}

func (d *PropDraft) candidates(set *tilemap.Tileset, whole bool) (map[int]*image.NRGBA, error) {
	const most = 1 << 16
	pixels := map[int]*image.NRGBA{}
	ids := slices.Collect(maps.Keys(set.Tiles))
	later := map[int]bool{}
	for id := 0; set.Image.File != "" && id < min(set.Count, most); id++ {
		ids = append(ids, id)
	}
	for _, t := range set.Tiles {
		for _, frame := range t.Frames {
			later[frame.Tile] = later[frame.Tile] || frame.Tile != t.ID
		}
	}
	for _, id := range ids {
		t := set.Tile(id)
		u := d.use(set, id)
		isGround := u.ground > 0 || t.Wang != [8]string{} || t.Properties.Get("terrain") != ""
		if u.placed == 0 && (!whole || isGround || later[id] && len(t.Frames) == 0) {
			continue
		}
		img, err := d.Art.Pixels(t)
		if err != nil {
			return nil, err
		}
		if !tilemap.Body(img).Empty() && (u.placed > 0 || set.Image.File == "" || !img.Opaque()) {
			pixels[id] = img
		}
	}
	return pixels, nil
}

// name gives each sprite an id that can be a file's name, and numbers those that would share one.
func (d *PropDraft) name(sprites []*sprite) {
	shared := map[string]int{}
	for _, s := range sprites {
		s.id = s.tiles[0].PropID()
		if !plainID().MatchString(s.id) {
			s.id = cmp.Or(tilemap.Slug(s.id), "tile")
		}
		shared[requests.Fold(s.id)]++
	}
	for _, s := range sprites {
		taken := func(id string) bool { return d.ids[requests.Fold(id)] || d.Taken(id) }
		for n, base := 1, s.id; taken(s.id) || s.id == base && shared[requests.Fold(base)] > 1; n++ {
			s.id = fmt.Sprintf("%s_%d", base, n)
		}
		d.ids[requests.Fold(s.id)] = true
	}
}

var plainID = lazy.Regexp(`^[\pL\pN][\pL\pN_-]*$`)

// stand returns a sprite's footprint and anchor, such that it is drawn where Tiled would draw the tile.
func (d *PropDraft) stand(s *sprite) (footprint, anchor image.Point) {
	size := s.pixels.Rect.Size()
	cell := d.Grid.Cell
	body := tilemap.Body(s.pixels)
	if d.Grid.Diamonds() {
		if set := s.tiles[0].Set; set.Image.File != "" {
			return image.Pt(1, 1), image.Pt(min(cell.X/2-set.Shift.X, size.X), size.Y-cell.Y/2-set.Shift.Y)
		}
		return image.Pt(1, 1), image.Pt(size.X/2, max(size.Y-cell.Y/2, size.Y/2))
	}
	// From above, a tree stands on its trunk, and not on all that its crown hides.
	foot := body
	foot.Min.Y = max(body.Max.Y-cell.Y/2, body.Min.Y)
	foot = cmp.Or(tilemap.Body(s.pixels.SubImage(foot).(*image.NRGBA)), foot)
	width := max((foot.Dx()+cell.X/2)/cell.X, 1)
	return image.Pt(width, 1), image.Pt((foot.Min.X+foot.Max.X)/2, max(body.Max.Y-cell.Y/2, (body.Min.Y+body.Max.Y)/2))
}

func (d *PropDraft) row(s *sprite, footprint, anchor image.Point, tag string) string {
	const tall = 1.1 // of a tile's width: what is taller probably blocks
	var all use
	says := false
	numbers := []string{}
	for _, t := range s.tiles {
		u := d.use(t.Set, t.ID)
		all = use{placed: all.placed + u.placed, solid: all.solid + u.solid, wet: all.wet + u.wet}
		says = says || t.Blocks()
		numbers = append(numbers, fmt.Sprint(t.ID))
	}
	body := tilemap.Body(s.pixels)
	blocks := "no"
	on := requests.OnLand
	if known := d.walled && all.placed > 0; says || known && 2*all.solid*len(s.tiles) > all.placed || !known && float64(body.Dy()) > tall*float64(d.Grid.Cell.X) {
		blocks = "yes"
	}
	if 3*all.wet > 2*all.placed {
		on = requests.OnWater
	}
	height := max(math.Round(float64(anchor.Y-body.Min.Y)/d.PixelsPerMetre*10)/10, 0.1)
	description := "Tile " + numbers[0]
	if len(numbers) > 1 {
		description = "Tiles " + strings.Join(numbers, " ")
	}
	return fmt.Sprintf("| `%s` | %s | %dx%d | %g m | %s | %s | %s |", s.id, description, footprint.X, footprint.Y, height, blocks, on, tag)
}

// join makes one sprite of the tiles that a picture runs across, such as a tree of four.
func (d *PropDraft) join(set *tilemap.Tileset, pixels map[int]*image.NRGBA) (sprites []*sprite) {
	done := map[int]bool{}
	for _, first := range slices.Sorted(maps.Keys(pixels)) {
		if done[first] {
			continue
		}
		done[first] = true
		ids := []int{first}
		for i := 0; i < len(ids) && !d.Grid.Diamonds() && set.Columns > 0 && set.TileSize == d.Grid.Cell; i++ {
			for _, next := range []int{ids[i] - 1, ids[i] + 1, ids[i] - set.Columns, ids[i] + set.Columns} {
				if pixels[next] != nil && !done[next] && d.runsAcross(set, pixels, min(ids[i], next), max(ids[i], next)) {
					done[next] = true
					ids = append(ids, next)
				}
			}
		}
		slices.Sort(ids)
		sprites = append(sprites, assemble(set, pixels, ids))
	}
	return sprites
}

// runsAcross reports whether a picture goes on from a tile to the one right of it or below it.
func (d *PropDraft) runsAcross(set *tilemap.Tileset, pixels map[int]*image.NRGBA, a, b int) bool {
	below := b-a == set.Columns
	if !below && b%set.Columns == 0 {
		return false
	} else if d.use(set, a).placed+d.use(set, b).placed > 0 && !d.beside[[2]tileKey{{set, a}, {set, b}}] {
		return false
	}
	p := pixels[a].Rect
	q := pixels[b].Rect
	along := image.Pt(0, 1)
	from := image.Pt(p.Max.X-1, p.Min.Y)
	to := q.Min
	touching := 0
	if below {
		from = image.Pt(p.Min.X, p.Max.Y-1)
		along = image.Pt(1, 0)
	}
	for ; from.In(p); from, to = from.Add(along), to.Add(along) {
		if pixels[a].NRGBAAt(from.X, from.Y).A > 0 && pixels[b].NRGBAAt(to.X, to.Y).A > 0 {
			touching++
		}
	}
	return touching > 0
}

func assemble(set *tilemap.Tileset, pixels map[int]*image.NRGBA, ids []int) *sprite {
	place := func(id int) image.Rectangle {
		columns := max(set.Columns, 1)
		return image.Rectangle{Max: pixels[id].Rect.Size()}.Add(image.Pt(id%columns*set.TileSize.X, id/columns*set.TileSize.Y))
	}
	s := &sprite{}
	whole := image.Rectangle{}
	for _, id := range ids {
		s.tiles = append(s.tiles, set.Tile(id))
		whole = whole.Union(place(id))
	}
	s.pixels = image.NewNRGBA(whole.Sub(whole.Min))
	for _, id := range ids {
		draw.Draw(s.pixels, place(id).Sub(whole.Min), pixels[id], pixels[id].Rect.Min, draw.Src)
	}
	return s
}
