package web

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/propmaster/propmaster/dress/statics"
	"github.com/propmaster/propmaster/internal/mapping"
	"github.com/propmaster/propmaster/internal/tilemap"
	"github.com/propmaster/propmaster/internal/tilemap/paint"
	"github.com/propmaster/propmaster/reports/internal/picture"
)

// The layers of a map's pieces, as client/sprite.js numbers them.
const (
	groundLayer = 0
	amongLayer  = 3
	roofLayer   = 4
)

const (
	blockSize    = 8
	blocksAcross = statics.RegionSize / blockSize
)

// ownMap is what a world that is a Tiled or LDtk map has besides its bake.
type ownMap struct {
	// pieces are by the block of 8x8 tiles under their middle.
	pieces map[image.Point][]piece
	// frames has the number of each picture's frame.
	frames map[pictureKey]int
	// painted has, for each region, the collision that was painted by hand.
	painted map[image.Point][]paintedTile
}

// piece is a tile or a picture of the map. Turn is its place in the order of drawing, and foot the row of pixels on which it stands.
type piece struct {
	frame, layer, turn, foot int
	at                       image.Point
}

type paintedTile struct{ tile, marks int }

type pictureKey [sha256.Size]byte

func keyOf(img *image.NRGBA) pictureKey {
	hash := sha256.New()
	fmt.Fprintln(hash, img.Rect.Size())
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		hash.Write(img.Pix[img.PixOffset(img.Rect.Min.X, y):][:4*img.Rect.Dx()])
	}
	return pictureKey(hash.Sum(nil))
}

// mapReader keeps each picture of a map once. Its frames are the first of the export, so a picture's index is its frame's number.
type mapReader struct {
	*Export
	pictures []*image.NRGBA
	parts    map[*image.NRGBA][]part
	turn     int
}

// part is a rectangle of a picture, from the picture's corner.
type part struct {
	frame  int
	pixels image.Rectangle
}

func (e *Export) addMap() error {
	live := e.scene.World.Live()
	if live == nil {
		return nil
	}
	e.ownMap = ownMap{map[image.Point][]piece{}, map[pictureKey]int{}, map[image.Point][]paintedTile{}}
	e.addPainted(mapping.Of(live))
	all := picture.PiecesOf(e.scene)
	e.index.TiledGround = all.Whole
	r := &mapReader{Export: e, parts: map[*image.NRGBA][]part{}}
	for _, p := range all.Under {
		r.add(p, groundLayer)
	}
	for _, p := range all.Among {
		if math.IsInf(p.Depth, 1) {
			r.add(p, roofLayer)
		} else {
			r.add(p, amongLayer)
		}
	}
	for _, img := range all.Pins {
		r.frameOf(img)
	}
	_, err := e.addPictures(r.pictures)
	return err
}

func (r *mapReader) frameOf(img *image.NRGBA) int {
	key := keyOf(img)
	if _, known := r.frames[key]; !known {
		r.frames[key] = len(r.pictures)
		r.pictures = append(r.pictures, &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect.Sub(img.Rect.Min)})
	}
	return r.frames[key]
}

// partsOf cuts a large picture, such as an image layer, so that it is streamed as tiles are.
func (r *mapReader) partsOf(img *image.NRGBA) []part {
	const side = 500 // four fit a page
	if r.parts[img] == nil {
		for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y += side {
			for x := img.Rect.Min.X; x < img.Rect.Max.X; x += side {
				cut := img.SubImage(image.Rect(x, y, x+side, y+side)).(*image.NRGBA)
				r.parts[img] = append(r.parts[img], part{r.frameOf(cut), cut.Rect.Sub(img.Rect.Min)})
			}
		}
	}
	return r.parts[img]
}

func (r *mapReader) add(p paint.Piece, layer int) {
	const farthest = 1 << 24
	bounds := r.scene.World.Bounds
	for _, part := range r.partsOf(p.Picture) {
		pixels := part.pixels.Add(p.Pixels.Min)
		tile := picture.TileUnder(r.scene, pixels.Min.Add(pixels.Max).Div(2))
		block := image.Pt(min(max(tile.X, 0), bounds.Max.X-1), min(max(tile.Y, 0), bounds.Max.Y-1)).Div(blockSize)
		foot := pixels.Min.Y
		if layer == amongLayer {
			foot = int(math.Ceil(max(p.Depth, -farthest)))
		}
		r.pieces[block] = append(r.pieces[block], piece{part.frame, layer, r.turn, foot, pixels.Min})
		r.turn++
	}
}

func (e *Export) addPainted(reading *mapping.Reading) {
	const blocks = 32 // as client/land.js marks a tile; its lower bits are those of our collision tiles
	for _, cell := range slices.SortedFunc(maps.Keys(reading.Map.Hand.Painted), tilemap.ByRow) {
		at := reading.Map.TileOf(cell).Sub(reading.Origin)
		if !at.In(e.area) {
			continue
		}
		marks := 0
		if t := reading.Map.Tile(reading.Map.Hand.Painted[cell]); t != nil {
			marks = cmp.Or(t.CollisionID(), blocks)
		}
		region := at.Div(statics.RegionSize)
		e.painted[region] = append(e.painted[region], paintedTile{tileIn(at), marks})
	}
}

// tileIn returns the place of a tile among those of its region.
func tileIn(at image.Point) int {
	return at.Y%statics.RegionSize*statics.RegionSize + at.X%statics.RegionSize
}
