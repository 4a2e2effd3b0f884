package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/disintegration/imaging"

	"github.com/propmaster/propmaster/internal/lazy"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/stamp"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/requests"
)

// PropDraft turns tiles into an order, a batch and stamps.
type PropDraft struct {
	Art  *tilemap.Art
	Grid tilemap.Grid
	// PixelsPerMetre is how tall a metre stands in the tiles.
	PixelsPerMetre float64
	// Readings are the maps that show how the tiles are used.
	Readings []*mapping.Reading
	// Taken reports whether an id is in use already.
	Taken func(id string) bool

	// learnt are the props of the maps' layers. placed has all the tiles that are placed there by hand, and ground those of terrain.
	learnt         []*sprite
	placed, ground map[tileKey]bool
	// objects has the places of the tiles that are objects.
	objects map[tileKey][]place
	ids     map[string]bool
}

// Props are the drafts for one tileset.
type Props struct {
	// Name is for the order's file and the batch's folder.
	Name   string
	Order  []byte
	Batch  []File
	Stamps map[string]stamp.Stamp
}

type tileKey struct {
	set string
	id  int
}

// Survey learns how the maps use their tiles. Call it before Draft.
func (d *PropDraft) Survey() (err error) {
	d.ids = map[string]bool{}
	d.ground = map[tileKey]bool{}
	d.objects = map[tileKey][]place{}
	for _, r := range d.Readings {
		for _, t := range r.Tally {
			d.ground[tileKey{t.Tile.Set.Name, t.Tile.ID}] = true
		}
		for _, l := range r.Map.Layers {
			for _, o := range l.Objects {
				if o.Tile != nil && (r.Roles[l] == mapping.PropsLayer || r.Roles[l] == mapping.ObjectsLayer) {
					key := tileKey{o.Tile.Set.Name, o.Tile.ID}
					d.objects[key] = append(d.objects[key], place{r, mapping.Standing(r.Map.Grid, o).Floor()})
				}
			}
		}
	}
	d.learnt, d.placed, err = learn(d.Readings, d.Art, d.Grid)
	return err
}

// Skipped counts the hand-placed tiles that are in no prop of the maps, since they are parts of larger things.
func (d *PropDraft) Skipped() int {
	skipped := maps.Clone(d.placed)
	for _, s := range d.learnt {
		for _, p := range s.pieces {
			delete(skipped, tileKey{p.set, p.id})
		}
	}
	return len(skipped)
}

// Draft returns the props of a tileset: those that the maps place by hand and, if whole is set, all its other tiles that are
// not ground. A collection of pictures is always taken whole. The result is nil if there are none.
func (d *PropDraft) Draft(set *tilemap.Tileset, whole bool) (*Props, error) {
	sprites := slices.DeleteFunc(slices.Clone(d.learnt), func(s *sprite) bool { return s.first().Set.Name != set.Name })
	pixels, err := d.otherTiles(set, whole || set.Image.File == "")
	if err != nil {
		return nil, err
	}
	sprites = append(sprites, d.join(set, pixels)...)
	if len(sprites) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(sprites, func(a, b *sprite) int { return a.first().ID - b.first().ID })
	d.name(sprites)
	p := &Props{Name: cmp.Or(tilemap.Slug(set.Name), "tiles"), Stamps: map[string]stamp.Stamp{}}
	var order, settings text
	order.linef("## %s\n\nDrafted from a tileset. Check Footprint, Blocks and On, and delete the rows that are not props.\n", p.Name)
	order.linef("| Prop | Description | Footprint | Height | Blocks | On | Tags |\n|---|---|---|---|---|---|---|")
	settings.linef("# Each anchor is the pixel that stands on the middle of the prop's ground.\nanchors:")
	for _, s := range sprites {
		s.assemble(d.Grid)
		var data bytes.Buffer
		if err := png.Encode(&data, s.pixels); err != nil {
			return nil, err
		}
		order.linef("%s", d.row(s, p.Name))
		settings.linef("  %s: [%d, %d]", mapping.Quote(s.id), s.anchor.X, s.anchor.Y)
		p.Batch = append(p.Batch, File{Name: s.id + ".png", Data: data.Bytes()})
		p.Stamps[s.id] = s.stamp
	}
	p.Order = order.Bytes()
	p.Batch = append(p.Batch, File{Name: "batch.yaml", Data: settings.Bytes()})
	return p, nil
}

// otherTiles returns the pictures of the tiles that no learnt prop has, and that are objects of a map or, if whole is set, not ground.
func (d *PropDraft) otherTiles(set *tilemap.Tileset, whole bool) (map[int]*image.NRGBA, error) {
	const most = 1 << 16
	ids := slices.Collect(maps.Keys(set.Tiles))
	for id := 0; set.Image.File != "" && id < min(set.Count, most); id++ {
		ids = append(ids, id)
	}
	laterFrame := map[int]bool{}
	for _, t := range set.Tiles {
		for _, frame := range t.Frames {
			laterFrame[frame.Tile] = laterFrame[frame.Tile] || frame.Tile != t.ID
		}
	}
	learnt := map[tileKey]bool{}
	for _, s := range d.learnt {
		for _, p := range s.pieces {
			learnt[tileKey{p.set, p.id}] = true
		}
	}
	pixels := map[int]*image.NRGBA{}
	for _, id := range ids {
		t := set.Tile(id)
		key := tileKey{set.Name, id}
		isGround := d.ground[key] || t.Wang != [8]string{} || t.Properties.Get("terrain") != ""
		used := len(d.objects[key]) > 0 || whole && d.placed[key] && !isGround
		if learnt[key] || !used && (!whole || isGround || laterFrame[id] && len(t.Frames) == 0) {
			continue
		}
		img, err := d.Art.Pixels(t)
		if err != nil {
			return nil, err
		}
		if !tilemap.Body(img).Empty() && (used || set.Image.File == "" || !img.Opaque()) {
			pixels[id] = imaging.Clone(img)
		}
	}
	return pixels, nil
}

// join makes one sprite of the tiles that a picture runs across in a tileset, such as a tree of four. No map shows them together.
func (d *PropDraft) join(set *tilemap.Tileset, pixels map[int]*image.NRGBA) (sprites []*sprite) {
	cell := d.Grid.Cell
	fits := !d.Grid.Diamonds() && set.Columns > 0 && set.TileSize.X%cell.X == 0 && set.TileSize.Y%cell.Y == 0
	pieceOf := func(id int) piece {
		p := piece{kind: kind{set: set.Name, id: id}, tile: set.Tile(id), pixels: pixels[id], part: mapping.PropsPart}
		if fits {
			p.cell = image.Pt(id%set.Columns*set.TileSize.X/cell.X, id/set.Columns*set.TileSize.Y/cell.Y)
		}
		return p
	}
	isObject := func(id int) bool { return len(d.objects[tileKey{set.Name, id}]) > 0 }
	done := map[int]bool{}
	for _, first := range slices.Sorted(maps.Keys(pixels)) {
		if done[first] {
			continue
		}
		done[first] = true
		s := &sprite{pieces: []piece{pieceOf(first)}, onGrid: fits && !isObject(first), places: d.objects[tileKey{set.Name, first}]}
		for i := 0; i < len(s.pieces) && s.onGrid; i++ {
			a := s.pieces[i]
			for _, next := range []int{a.id - 1, a.id + 1, a.id - set.Columns, a.id + set.Columns} {
				// Tall tiles are whole from top to bottom.
				inReach := next/set.Columns == a.id/set.Columns || set.TileSize.Y == cell.Y
				if pixels[next] != nil && !done[next] && !isObject(next) && inReach && runsAcross(a, pieceOf(next), cell) {
					done[next] = true
					s.pieces = append(s.pieces, pieceOf(next))
				}
			}
		}
		slices.SortFunc(s.pieces, func(a, b piece) int { return a.id - b.id })
		origin := s.pieces[0].cell
		for i := range s.pieces {
			s.pieces[i].cell = s.pieces[i].cell.Sub(origin)
		}
		sprites = append(sprites, s)
	}
	return sprites
}

func runsAcross(a, b piece, cell image.Point) bool {
	return touching(a.pixels, a.box(cell), b.pixels, b.box(cell)) || touching(b.pixels, b.box(cell), a.pixels, a.box(cell))
}

// name gives each sprite an id that can be a file's name, and numbers those that would share one.
func (d *PropDraft) name(sprites []*sprite) {
	shared := map[string]int{}
	for _, s := range sprites {
		s.id = s.first().PropID()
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

func (d *PropDraft) row(s *sprite, tags string) string {
	const tall = 1.1 // of a tile's width: what is taller probably blocks
	body := cmp.Or(tilemap.Body(s.pixels), s.pixels.Rect)
	on := requests.OnLand
	if s.isWet() {
		on = requests.OnWater
	}
	says := slices.ContainsFunc(s.pieces, func(p piece) bool { return p.tile.Blocks() })
	seems := !s.seen && on == requests.OnLand && float64(body.Dy()) > tall*float64(d.Grid.Cell.X)
	blocks := "no"
	if says || s.blocks || seems {
		blocks = "yes"
	}
	if s.onGrid {
		tags += ", " + tilemap.GridTag
	}
	height := max(math.Round(float64(s.anchor.Y-body.Min.Y)/d.PixelsPerMetre*10)/10, 0.1)
	size := s.stamp.Size
	return fmt.Sprintf("| `%s` | %s | %dx%d | %g m | %s | %s | %s |", s.id, s.description(), size.X, size.Y, height, blocks, on, tags)
}

func (s *sprite) description() string {
	var numbers []string
	for _, p := range s.pieces {
		numbers = append(numbers, strconv.Itoa(p.id))
	}
	if len(numbers) == 1 {
		return "Tile " + numbers[0]
	}
	return "Tiles " + strings.Join(numbers, " ")
}
