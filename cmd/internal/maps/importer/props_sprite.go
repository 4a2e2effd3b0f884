package importer

import (
	"cmp"
	"image"
	"image/draw"
	"slices"

	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/stamp"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/requests"
)

// sprite is one prop: a tile, or several that make one picture.
type sprite struct {
	id     string
	pieces []piece
	// onGrid is set if it is drawn for the cells of a map, and not to stand anywhere.
	onGrid bool
	// places are where the maps have it. standsAlone is set if it touches no other tile in one of them.
	places      []place
	standsAlone bool

	pixels *image.NRGBA
	// anchor is the pixel that stands on the middle of the footprint.
	anchor image.Point
	stamp  stamp.Stamp
	// seen is set if the maps show whether it blocks.
	seen, blocks bool
}

// place is a map, and its tile that is a prop's cell 0,0.
type place struct {
	*mapping.Reading
	tile image.Point
}

func (s *sprite) isOnlyOver() bool {
	return !slices.ContainsFunc(s.pieces, func(p piece) bool { return p.part != mapping.OverPart })
}

func (s *sprite) hasTilesOf(other *sprite) bool {
	return !slices.ContainsFunc(other.pieces, func(p piece) bool {
		return !slices.ContainsFunc(s.pieces, func(own piece) bool { return own.set == p.set && own.id == p.id })
	})
}

// kindsOfTile counts its different tiles. A tree that stands twice on one spot has no more than one does.
func (s *sprite) kindsOfTile() int {
	kinds := map[tileKey]bool{}
	for _, p := range s.pieces {
		kinds[tileKey{p.set, p.id}] = true
	}
	return len(kinds)
}

func (s *sprite) covers(pixel, cell image.Point) bool {
	return slices.ContainsFunc(s.pieces, func(p piece) bool { return pixel.In(p.box(cell)) })
}

// first returns the tile that the prop is called after: the lowest id of the tileset that its foot is from.
func (s *sprite) first() *tilemap.Tile {
	first := s.pieces[len(s.pieces)-1].tile
	for _, p := range s.pieces {
		if p.set == first.Set.Name && p.id < first.ID {
			first = p.tile
		}
	}
	return first
}

// assemble makes the prop's picture, and works out where it stands, what it blocks, and its stamp.
func (s *sprite) assemble(g tilemap.Grid) {
	if g.Diamonds() {
		s.standOnDiamond(g)
		return
	}
	var whole image.Rectangle
	for _, p := range s.pieces {
		whole = whole.Union(p.box(g.Cell))
	}
	s.pixels = s.picture(g.Cell, whole)
	foot := footOf(s.pixels, g.Cell)
	width := max((foot.Dx()+g.Cell.X/2)/g.Cell.X, 1)
	middle := image.Pt((foot.Min.X+foot.Max.X)/2, foot.Max.Y-g.Cell.Y/2)
	corner := tilemap.Vec{X: float64(middle.X)/float64(g.Cell.X) - float64(width)/2, Y: float64(foot.Max.Y-g.Cell.Y/4) / float64(g.Cell.Y)}
	footprint := image.Rect(0, 0, width, 1).Add(image.Pt(corner.Round().X, corner.Floor().Y))
	if s.onGrid {
		footprint = s.withTallTiles(footprint, g.Cell)
	}
	solid := s.learnCollision(footprint, g.Covered(tilemap.BoxOf(tilemap.VecOf(whole.Min), tilemap.VecOf(whole.Max))))
	for _, t := range solid {
		footprint = footprint.Union(tilemap.Square(t.At))
	}
	body := tilemap.Body(s.pixels)
	s.anchor = image.Pt(middle.X, max(middle.Y, (body.Min.Y+body.Max.Y)/2))
	if s.onGrid {
		s.anchor = image.Pt((footprint.Min.X+footprint.Max.X)*g.Cell.X/2, (footprint.Min.Y+footprint.Max.Y)*g.Cell.Y/2)
		s.pixels = s.picture(g.Cell, whole.Union(tilemap.Square(s.anchor)))
	}
	s.anchor = s.anchor.Sub(s.pixels.Rect.Min)
	s.pixels.Rect = s.pixels.Rect.Sub(s.pixels.Rect.Min)
	s.setStamp(footprint, solid)
}

// standOnDiamond anchors a tile so that it is drawn where the editor would draw it.
func (s *sprite) standOnDiamond(g tilemap.Grid) {
	s.pixels = s.pieces[0].pixels
	size := s.pixels.Rect.Size()
	set := s.pieces[0].tile.Set
	s.anchor = image.Pt(size.X/2, max(size.Y-g.Cell.Y/2, size.Y/2))
	s.onGrid = set.Image.File != ""
	if s.onGrid {
		s.anchor = image.Pt(min(g.Cell.X/2-set.Shift.X, size.X), size.Y-g.Cell.Y/2-set.Shift.Y)
	}
	footprint := image.Rect(0, 0, 1, 1)
	s.setStamp(footprint, s.learnCollision(footprint, footprint))
}

// picture draws the pieces in the order of their layers.
func (s *sprite) picture(cell image.Point, bounds image.Rectangle) *image.NRGBA {
	img := image.NewNRGBA(bounds)
	for _, part := range mapping.Parts {
		for _, p := range s.pieces {
			if p.part == part {
				draw.Draw(img, p.box(cell), p.pixels, p.pixels.Rect.Min, draw.Over)
			}
		}
	}
	return img
}

// footOf returns the lowest pixels of a picture's body. From above, a tree stands on its trunk, and not on all that its crown hides.
func footOf(img *image.NRGBA, cell image.Point) image.Rectangle {
	foot := cmp.Or(tilemap.Body(img), tilemap.Visible(img, faint))
	foot.Min.Y = max(foot.Max.Y-cell.Y/2, foot.Min.Y)
	return cmp.Or(tilemap.Body(img.SubImage(foot).(*image.NRGBA)), foot)
}

// withTallTiles moves a footprint to the row of the prop's lowest tall tiles, and widens it to their cells. The game sorts
// a prop by those cells, wherever its pixels end, and two props could not share one.
func (s *sprite) withTallTiles(footprint image.Rectangle, cell image.Point) image.Rectangle {
	row := s.pieces[len(s.pieces)-1].cell.Y
	for _, p := range s.pieces {
		if p.cell.Y == row && p.pixels.Rect.Dy() > cell.Y && p.pixels.Rect.Dx() == cell.X {
			footprint = footprint.Add(image.Pt(0, row-footprint.Min.Y)).Union(tilemap.Square(p.cell))
		}
	}
	return footprint
}

// learnCollision returns the cells under a prop that its maps make solid. A place tells nothing if all around it is solid too.
// A cell that the prop does not stand on must be solid in nearly every place, since it may be a neighbour's.
func (s *sprite) learnCollision(foot, covered image.Rectangle) (solid []stamp.Tile) {
	const fewestForCrown = 3
	telling := slices.DeleteFunc(slices.Clone(s.places), func(p place) bool { return !p.tells(foot) })
	s.seen = len(telling) > 0
	covered = covered.Union(foot)
	for i := range covered.Dx() * covered.Dy() {
		at := covered.Min.Add(image.Pt(i%covered.Dx(), i/covered.Dx()))
		count := 0
		var tile *tilemap.Tile
		for _, p := range telling {
			if _, isSolid := p.GroundAt(p.tile.Add(at)); isSolid {
				count++
				tile = cmp.Or(tile, p.collisionAt(at))
			}
		}
		if at.In(foot) && 2*count > len(telling) || len(telling) >= fewestForCrown && 20*count >= 19*len(telling) {
			s.blocks = true
			if tile != nil {
				solid = append(solid, stamp.Tile{At: at, Part: mapping.CollisionPart, Tileset: tile.Set.Name, ID: tile.ID})
			}
		}
	}
	return solid
}

// tells reports whether a place shows if a prop blocks: it is on land, some ground around it is free, and the map has collision.
func (p place) tells(foot image.Rectangle) bool {
	ground, _ := p.GroundAt(p.tile.Add(foot.Min))
	hasCollision := slices.ContainsFunc(p.Map.Layers, func(l *tilemap.Layer) bool { return p.Roles[l] == mapping.CollisionLayer })
	around := foot.Inset(-1)
	for i := 0; i < around.Dx()*around.Dy() && hasCollision && ground == string(requests.OnLand); i++ {
		if _, solid := p.GroundAt(p.tile.Add(around.Min).Add(image.Pt(i%around.Dx(), i/around.Dx()))); !solid {
			return true
		}
	}
	return false
}

func (p place) collisionAt(at image.Point) *tilemap.Tile {
	for _, l := range p.Map.Layers {
		if t := p.Map.Tile(l.At(p.Map.CellOf(p.tile.Add(at)))); t != nil && p.Roles[l] == mapping.CollisionLayer {
			return t
		}
	}
	return nil
}

func (s *sprite) setStamp(footprint image.Rectangle, solid []stamp.Tile) {
	s.stamp.Size = footprint.Size()
	for _, p := range s.pieces {
		s.stamp.Tiles = append(s.stamp.Tiles, stamp.Tile{At: p.cell, Part: p.part, Tileset: p.set, ID: p.id, Flips: p.flips})
	}
	s.stamp.Tiles = append(s.stamp.Tiles, solid...)
	for i := range s.stamp.Tiles {
		s.stamp.Tiles[i].At = s.stamp.Tiles[i].At.Sub(footprint.Min)
	}
}

// isWet reports whether the maps mostly have the prop on water.
func (s *sprite) isWet() bool {
	foot := s.pieces[len(s.pieces)-1].cell
	wet := 0
	for _, p := range s.places {
		if ground, _ := p.GroundAt(p.tile.Add(foot)); ground == string(requests.OnWater) {
			wet++
		}
	}
	return 3*wet > 2*len(s.places)
}
